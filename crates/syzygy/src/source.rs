//! A table's bytes, in memory or on disk.
//!
//! Files are read and not mapped, since a process dies when it touches a mapped file that has been
//! cut short, or whose disk is gone.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::UNIX_EPOCH;

use crate::error::{Fault, ensure};

/// A set has thousands of files, and macOS lets a process open 256.
const MAX_HANDLES: usize = 96;

/// Open files, each with the number of its [`Disk`]. Those that share a slot take turns.
static HANDLES: [RwLock<Option<Handle>>; MAX_HANDLES] = [const { RwLock::new(None) }; MAX_HANDLES];
static DISKS: AtomicUsize = AtomicUsize::new(0);

type Handle = (usize, Arc<File>);

pub enum Source {
    Memory(Vec<u8>),
    Disk(Disk),
}

impl Source {
    pub fn length(&self) -> u64 {
        match self {
            Source::Memory(bytes) => bytes.len() as u64,
            Source::Disk(disk) => disk.stamp.length,
        }
    }

    pub fn read(&self, start: u64, count: usize) -> Result<Cow<'_, [u8]>, Fault> {
        ensure(start.saturating_add(count as u64) <= self.length())?;
        match self {
            Source::Memory(bytes) => Ok(bytes[start as usize..][..count].into()),
            Source::Disk(disk) => disk.read(start, count).map(Cow::Owned),
        }
    }

    /// Fails if what was read so far may not be from the file that was opened.
    pub fn confirm(&self) -> Result<(), Fault> {
        match self {
            Source::Memory(_) => Ok(()),
            Source::Disk(disk) => disk.confirm(),
        }
    }
}

/// What tells one version of a file from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    /// In nanoseconds since 1970.
    pub modified: u128,
    /// Unix's `ctime`, which a program that restores the time of modification cannot set.
    pub changed: i128,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Stamp {
        let modified = metadata.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            i128::from(metadata.ctime()) * 1_000_000_000 + i128::from(metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = 0;
        Stamp { length: metadata.len(), modified: modified.unwrap_or_default().as_nanos(), changed }
    }
}

/// One version of a file.
pub struct Disk {
    number: usize,
    path: PathBuf,
    stamp: Stamp,
}

impl Disk {
    pub fn new(path: PathBuf, stamp: Stamp) -> Disk {
        Disk { number: DISKS.fetch_add(1, Relaxed), path, stamp }
    }

    pub fn read(&self, start: u64, count: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(count).map_err(io::Error::from)?;
        bytes.resize(count, 0);
        match read_at(&*self.handle()?, &mut bytes, start) {
            Ok(()) => Ok(bytes),
            Err(error) => self.confirm().and(Err(error.into())),
        }
    }

    pub fn confirm(&self) -> Result<(), Fault> {
        let is_same = Stamp::of(&self.handle()?.metadata()?) == self.stamp;
        if is_same { Ok(()) } else { Err(Fault::Changed) }
    }

    fn slot(&self) -> &'static RwLock<Option<Handle>> {
        &HANDLES[self.number % MAX_HANDLES]
    }

    fn handle(&self) -> io::Result<Arc<File>> {
        if let Some((number, file)) = &*self.slot().read().unwrap_or_else(PoisonError::into_inner)
            && *number == self.number
        {
            return Ok(Arc::clone(file));
        }
        let file = Arc::new(File::open(&self.path)?);
        *self.slot().write().unwrap_or_else(PoisonError::into_inner) =
            Some((self.number, Arc::clone(&file)));
        Ok(file)
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let mut slot = self.slot().write().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|(number, _)| *number == self.number);
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], start: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, start)
}

#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], start: u64) -> io::Result<()> {
    let mut done = 0;
    while done < bytes.len() {
        let from = start + done as u64;
        match std::os::windows::fs::FileExt::seek_read(file, &mut bytes[done..], from)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => done += count,
        }
    }
    Ok(())
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Reads a table's header from front to back. Numbers are little-endian.
pub struct Cursor<'a> {
    source: &'a Source,
    at: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source) -> Cursor<'a> {
        Cursor { source, at: 0 }
    }

    /// Passes over some bytes, and returns where they start.
    pub fn skip(&mut self, count: u64) -> Result<u64, Fault> {
        let start = self.at;
        self.at = start.saturating_add(count);
        ensure(self.at <= self.source.length()).map(|()| start)
    }

    pub fn align(&mut self, multiple: u64) {
        self.at = self.at.next_multiple_of(multiple);
    }

    pub fn bytes(&mut self, count: usize) -> Result<Cow<'a, [u8]>, Fault> {
        self.source.read(self.skip(count as u64)?, count)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.bytes(N)?.first_chunk().copied().ok_or(Fault::Damaged)
    }

    pub fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u16s(&mut self, count: usize) -> Result<Vec<u16>, Fault> {
        Ok(self.bytes(2 * count)?.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect())
    }
}
