//! Writing files whole or not at all, and never over someone else's.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};
use tabiya_chess::compression::Compression;
use tempfile::TempPath;

/// A file of this program's own says so within so many bytes.
const MARK_BYTES: u64 = 512;

/// A file that takes its place only when it is finished. Dropped before that, it leaves no trace.
/// It is compressed if its name says so.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// What a killed run leaves there is in plain sight, and the next one clears it away.
    part: TempPath,
    path: PathBuf,
    compression: Option<Compression>,
}

impl Draft {
    pub fn new(path: &Path) -> anyhow::Result<Draft> {
        let start = || {
            let (compression, path) = (Compression::of_name(path)?, real_path(path)?);
            let part = path.with_added_extension("tabiya-part");
            if let Ok(stale) = File::open(&part) {
                lock(&stale)?;
                fs::remove_file(&part)?;
            }
            let (file, part) = (File::create_new(&part)?, TempPath::try_from_path(part)?);
            lock(&file)?;
            path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            anyhow::Ok(Draft { file, part, path, compression })
        };
        start().with_context(|| cannot_write(path))
    }

    pub fn append(&mut self, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let content = content.as_ref();
        let compressed = self.compression.map(|it| it.compress(content)).transpose();
        let written =
            compressed.and_then(|it| self.file.write_all(it.as_deref().unwrap_or(content)));
        written.with_context(|| cannot_write(&self.path))
    }

    /// Puts the file in place of any other.
    pub fn finish(self) -> anyhow::Result<()> {
        let Draft { file, part, path, .. } = self;
        let placed = file.sync_all().and_then(|()| part.persist(&path).map_err(io::Error::from));
        // Closing is not enough while a child that another thread is starting shares the file.
        let _ = file.unlock();
        placed.with_context(|| cannot_write(&path))
    }
}

/// Keeps other runs of this program from a file that is written again and again.
#[derive(Debug)]
pub struct Lock {
    _file: File,
    path: PathBuf,
}

impl Lock {
    pub fn claim(target: &Path) -> anyhow::Result<Lock> {
        let claim = || {
            let path = real_path(target)?.with_added_extension("tabiya-lock");
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            lock(&file).map(|()| Lock { _file: file, path })
        };
        claim().with_context(|| cannot_write(target))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind is not locked, and does no harm.
        let _ = fs::remove_file(&self.path);
    }
}

fn lock(file: &File) -> anyhow::Result<()> {
    // Some network file systems have no locks, which is no reason not to work.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(!is_taken, "another process is writing it");
    Ok(())
}

/// Through a link, the file that it leads to is written.
fn real_path(path: &Path) -> anyhow::Result<PathBuf> {
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    ensure!(path.is_file() || !path.exists(), "it is not an ordinary file");
    ensure!(path.parent().is_some_and(Path::is_dir), "its folder does not exist");
    Ok(path)
}

/// Refuses a file that has content, unless its start shows it to be `what` this command writes.
pub fn require_own(path: &Path, what: &str, is_own: impl Fn(&str) -> bool) -> anyhow::Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(MARK_BYTES).read_to_end(&mut start));
        read.with_context(|| cannot_write(path))?;
    }
    ensure!(
        start.is_empty() || is_own(&String::from_utf8_lossy(&start)),
        "{} exists, and is not {what} that this command wrote; remove it, or name another file",
        path.display()
    );
    Ok(())
}

/// Replaces a file, or leaves it as it was.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.append(content)?;
    draft.finish()
}

/// Refuses a name that promises compression, for a file that cannot have it.
pub fn require_plain_name(path: &Path) -> anyhow::Result<()> {
    let is_plain = Compression::of_name(path).is_ok_and(|compression| compression.is_none());
    ensure!(is_plain, "{} would not be compressed, so give it another ending", path.display());
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_has_one_writer_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let game = folder.path().join("game.pgn");
        let held = (Lock::claim(&game).unwrap(), Draft::new(&game).unwrap());
        for refusal in [Lock::claim(&game).unwrap_err(), Draft::new(&game).unwrap_err()] {
            assert!(format!("{refusal:#}").contains("another process"));
        }
        drop(held);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        assert!(Lock::claim(&game).is_ok());
    }

    #[test]
    fn what_a_killed_run_left_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.txt.tabiya-part"), "half").unwrap();
        write(&folder.path().join("a.txt"), "whole").unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
