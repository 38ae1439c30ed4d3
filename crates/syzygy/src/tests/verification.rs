use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{copy_of_tables, position};
use crate::checksum::Checksum;
use crate::{Fault, Options, Tablebases, Wdl};

const ROOK_ENDING: &str = "8/8/8/8/8/2k5/8/KR6 b - -";

/// Treats the set as a large one.
fn open_large(folder: &Path, cache: &Path) -> Tablebases {
    Tablebases::open_with([folder], &Options { bytes_at_once: 0, cache: Some(cache.into()) })
        .unwrap()
}

fn receipts(cache: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(cache.join("syzygy-verified-1")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// Holds up the background thread, as another process that is verifying would.
fn lock_all(receipts: &[PathBuf]) -> Vec<File> {
    let lock = |path| File::options().write(true).open(path).inspect(|it| it.lock().unwrap());
    receipts.iter().map(|path| lock(path).unwrap()).collect()
}

#[test]
fn small_set_is_verified_at_once_and_leaves_no_trace() {
    let (folder, cache) = (copy_of_tables(), tempfile::tempdir().unwrap());
    let options = Options { cache: Some(cache.path().into()), ..Options::default() };
    assert!(Tablebases::open_with([folder.path()], &options).unwrap().is_verified());
    assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
}

#[test]
fn large_set_is_verified_once_and_remembered() {
    let (folder, cache) = (copy_of_tables(), tempfile::tempdir().unwrap());
    open_large(folder.path(), cache.path()).wait_until_verified();
    assert_eq!(receipts(cache.path()).len(), 6);
    let tables = open_large(folder.path(), cache.path());
    assert!(tables.is_verified());
    assert_eq!(tables.wdl(&position(ROOK_ENDING)), Some(Wdl::Loss));
}

#[test]
fn unverified_table_neither_answers_nor_delays_a_probe() {
    let (folder, cache) = (copy_of_tables(), tempfile::tempdir().unwrap());
    open_large(folder.path(), cache.path()).wait_until_verified();
    receipts(cache.path()).iter().for_each(|path| fs::write(path, "cut sh").unwrap());
    let locks = lock_all(&receipts(cache.path()));

    let tables = open_large(folder.path(), cache.path());
    assert_eq!((tables.wdl(&position(ROOK_ENDING)), tables.is_verified()), (None, false));
    drop(locks);
    tables.wait_until_verified();
    assert_eq!(tables.wdl(&position(ROOK_ENDING)), Some(Wdl::Loss));
}

#[test]
fn receipt_does_not_vouch_for_a_changed_file() {
    let (folder, cache) = (copy_of_tables(), tempfile::tempdir().unwrap());
    let path = folder.path().join("KRvK.rtbw");
    File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    open_large(folder.path(), cache.path()).wait_until_verified();
    let mut bytes = fs::read(&path).unwrap();
    *bytes.iter_mut().nth_back(100).unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();

    let tables = open_large(folder.path(), cache.path());
    tables.wait_until_verified();
    let left_out = Vec::from_iter(tables.left_out().into_iter().map(|it| (it.path, it.fault)));
    assert_eq!(left_out, [(path, Fault::Damaged)]);
    assert_eq!(tables.wdl(&position(ROOK_ENDING)), None);
}

#[test]
fn cache_that_cannot_be_written_costs_only_time() {
    let folder = copy_of_tables();
    let tables = open_large(folder.path(), &folder.path().join("KRvK.rtbz"));
    tables.wait_until_verified();
    assert_eq!(tables.wdl(&position(ROOK_ENDING)), Some(Wdl::Loss));
}

/// The figures are from CityHash 1.0.3 in C++. A file of so many chunks takes each of its ways.
#[test]
fn checksum_is_city_hash_for_any_number_of_chunks() {
    for (chunks, expected) in [
        (1, 0xf0243e3a2eb594cc_75e293c9bd8781cb),
        (2, 0x29df192bbedbb435_7cda943bf1c557a6),
        (4, 0xca06c0780bb3bf81_baad654755283000),
        (5, 0x3c7b223961280069_4423b3d7cf43535d),
        (28, 0x9dc03690ebaf90e3_6ceb9b8cbdb70831),
        (29, 0x1a227760f3ea092a_a15fd5c43dfd8895),
        (40, 0xe40b842a613216fc_49a98d925a4aa77c),
    ] {
        let mut checksum = Checksum::default();
        for chunk in 0..chunks {
            checksum.update(&Vec::from_iter(
                (0..64 * (chunk + 1)).map(|it: u32| (it * it + chunk) as u8),
            ));
        }
        assert_eq!(u128::from_le_bytes(checksum.finish()), expected, "{chunks}");
    }
}
