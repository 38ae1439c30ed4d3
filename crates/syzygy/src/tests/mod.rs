//! Tests, and the writer of the tables in `tests/tables`.

mod damage;
mod packing;
mod probing;
mod solving;
mod verification;
mod writing;

use std::fs;
use std::path::{Path, PathBuf};

use tabiya_chess::Position;
use tempfile::TempDir;

use crate::checksum::{CHECKSUM_BYTES, CHUNK_BYTES, Checksum};
use crate::{Options, Tablebases};

fn committed() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables")
}

fn copy_of_tables() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(committed()).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// Verifies everything at once, and leaves the user's cache alone.
fn open(folder: &Path) -> Tablebases {
    Tablebases::open_with([folder], &Options { bytes_at_once: u64::MAX, cache: None }).unwrap()
}

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

/// Pads a table's content, and adds its checksum.
fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(64), 0);
    let mut checksum = Checksum::default();
    bytes.chunks(CHUNK_BYTES).for_each(|chunk| checksum.update(chunk));
    bytes.extend(checksum.finish());
    bytes
}

fn read_unsealed(path: &Path) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    bytes.truncate(bytes.len() - CHECKSUM_BYTES);
    bytes
}
