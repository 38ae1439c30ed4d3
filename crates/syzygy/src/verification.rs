//! Verifying a set: small files at once, and the others in the background, with a receipt for each.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::catalogue::Catalogue;
use crate::error::Fault;
use crate::file::TableFile;
use crate::source::Stamp;
use crate::{Options, TablebaseError};

/// The folder of this version's receipts, inside the cache. Another version has a folder of its own.
const RECEIPTS: &str = "syzygy-verified-1";

/// Sets `done` when every file is trusted or left out. Stops early once nobody else holds the
/// catalogue.
pub fn start(
    catalogue: &Arc<Catalogue>,
    options: &Options,
    done: &Arc<OnceLock<()>>,
) -> Result<(), TablebaseError> {
    let receipts = options.cache.as_ref().map(|cache| cache.join(RECEIPTS));
    let (mut bytes, mut later) = (0, Vec::new());
    for (place, file) in catalogue.files.iter().enumerate() {
        bytes = file.stamp.length.saturating_add(bytes);
        if bytes <= options.bytes_at_once {
            settle(catalogue, file, file.verify(|| true));
        } else if receipts.as_ref().is_some_and(|it| Receipt::new(it, file).is_filed()) {
            settle(catalogue, file, Some(Ok(())));
        } else {
            later.push(place);
        }
    }
    if later.is_empty() {
        done.get_or_init(|| ());
        return Ok(());
    }
    let (catalogue, done) = (Arc::clone(catalogue), Arc::clone(done));
    let thread = thread::Builder::new().name("syzygy".into()).spawn(move || {
        verify_in_background(&catalogue, &later, receipts.as_deref());
        done.get_or_init(|| ());
    });
    thread.map(drop).map_err(TablebaseError::Thread)
}

fn verify_in_background(catalogue: &Arc<Catalogue>, places: &[usize], receipts: Option<&Path>) {
    let is_wanted = || Arc::strong_count(catalogue) > 1;
    let files = places.iter().map(|&place| &catalogue.files[place]).take_while(|_| is_wanted());
    // A large set takes hours, and a download that was cut short can be named long before.
    for file in files.clone() {
        file.inspect().unwrap_or_else(|fault| catalogue.leave_out(file, fault));
    }
    for file in files.filter(|file| file.fault.get().is_none()) {
        let outcome = match receipts {
            Some(folder) => Receipt::new(folder, file).verify_once(|| file.verify(is_wanted)),
            None => file.verify(is_wanted),
        };
        settle(catalogue, file, outcome);
    }
}

fn settle(catalogue: &Catalogue, file: &TableFile, outcome: Option<Result<(), Fault>>) {
    match outcome {
        Some(Ok(())) => _ = file.verified.set(()),
        Some(Err(fault)) => catalogue.leave_out(file, fault),
        None => {}
    }
}

/// A file which says that one version of a table has matched its checksum. Any other text in it, as
/// after a write that was cut short, only makes the table be verified again.
struct Receipt {
    path: PathBuf,
    text: String,
}

impl Receipt {
    fn new(folder: &Path, file: &TableFile) -> Receipt {
        let table = file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
        let hash = cityhash_rs::cityhash_103_128(table.as_os_str().as_encoded_bytes()) as u64;
        let name = format!("{}.{}.{hash:016x}", file.material, file.kind.extension());
        let Stamp { length, modified, changed } = file.stamp;
        let text = format!("{}\n{length} {modified} {changed}\n", table.display());
        Receipt { path: folder.join(name), text }
    }

    fn is_filed(&self) -> bool {
        fs::read(&self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }

    /// Engines that start together take turns, so that only one of them reads the table. A cache
    /// that cannot be written costs time, and nothing else.
    fn verify_once(
        &self,
        verify: impl FnOnce() -> Option<Result<(), Fault>>,
    ) -> Option<Result<(), Fault>> {
        let Ok(mut file) = self.lock() else { return verify() };
        let mut text = String::new();
        if file.read_to_string(&mut text).is_ok() && text == self.text {
            return Some(Ok(()));
        }
        let outcome = verify();
        if outcome == Some(Ok(())) {
            _ = self.write(&mut file);
        }
        outcome
    }

    fn lock(&self) -> io::Result<File> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        // Some network file systems have no locks.
        _ = file.lock();
        Ok(file)
    }

    fn write(&self, file: &mut File) -> io::Result<()> {
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(self.text.as_bytes())
    }
}
