//! Records in an SQLite file, each with a checksum.
//!
//! The journal is SQLite's default, not a write-ahead log: an import only appends, so its pages are
//! written once, and a library at rest is one file.

use std::fs::OpenOptions;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, OptionalExtension, params};

use super::{Store, VERSION};
use crate::{Error, Result};

const APPLICATION_ID: u32 = u32::from_be_bytes(*b"TbLy");
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct SqliteStore(Connection);

impl SqliteStore {
    pub fn open(path: &Path) -> Result<SqliteStore> {
        if !path.exists() {
            let mut options = OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.append(true).create(true).open(path)?;
        }
        // An absolute path is never taken for `:memory:` or a URI.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut store =
            SqliteStore(Connection::open_with_flags(std::path::absolute(path)?, flags)?);
        store.0.busy_timeout(BUSY_TIMEOUT)?;
        // SQLite takes a file of one byte for an empty one.
        if store.pragma("page_count")? == 0 && path.metadata()?.len() != 1 {
            store.create()?;
        }
        match (store.pragma("application_id")?, store.pragma("user_version")?) {
            (APPLICATION_ID, VERSION) => Ok(store),
            (APPLICATION_ID, version) => Err(Error::TooNew(version)),
            _ => Err(Error::Foreign),
        }
    }

    fn create(&mut self) -> Result<()> {
        Ok(self.0.execute_batch(&format!(
            "PRAGMA page_size = 8192;
             BEGIN IMMEDIATE;
             CREATE TABLE IF NOT EXISTS records (
                 name TEXT PRIMARY KEY NOT NULL, crc32 INTEGER NOT NULL, bytes BLOB NOT NULL);
             PRAGMA application_id = {APPLICATION_ID};
             PRAGMA user_version = {VERSION};
             COMMIT;"
        ))?)
    }

    fn pragma(&self, name: &str) -> Result<u32> {
        Ok(self.0.pragma_query_value(None, name, |row| row.get::<_, i64>(0))? as u32)
    }
}

impl Store for SqliteStore {
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let mut select =
            self.0.prepare_cached("SELECT rowid, crc32 FROM records WHERE name = ?")?;
        let row: Option<(i64, u32)> = select.query_row([name], |row| row.try_into()).optional()?;
        let Some((row, sum)) = row else { return Ok(None) };
        // Selecting the bytes would copy them twice, each time into fresh memory.
        let blob = self.0.blob_open(MAIN_DB, c"records", c"bytes", row, true)?;
        let mut bytes = vec![0; blob.len()];
        blob.read_at_exact(&mut bytes, 0)?;
        if sum != checksum(name, &bytes) {
            return Err(Error::Damaged(format!("the record {name} does not match its checksum")));
        }
        Ok(Some(bytes))
    }

    fn names(&self, prefix: &str) -> Result<Vec<String>> {
        let mut select = self.0.prepare_cached(
            "SELECT name FROM records WHERE name >= ? AND name < ? ORDER BY name",
        )?;
        let names =
            select.query_map([prefix, &format!("{prefix}{}", char::MAX)], |row| row.get(0))?;
        Ok(names.collect::<rusqlite::Result<_>>()?)
    }

    fn put(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<()> {
        match bytes {
            Some(bytes) => (self.0.prepare_cached("REPLACE INTO records VALUES (?, ?, ?)")?)
                .execute(params![name, checksum(name, bytes), bytes])?,
            None => self.0.prepare_cached("DELETE FROM records WHERE name = ?")?.execute([name])?,
        };
        Ok(())
    }

    fn begin(&mut self, writes: bool) -> Result<()> {
        Ok(self.0.execute_batch(if writes { "BEGIN IMMEDIATE" } else { "BEGIN" })?)
    }

    fn commit(&mut self) -> Result<()> {
        Ok(self.0.execute_batch("COMMIT")?)
    }

    fn verify(&self) -> Result<()> {
        let verdict: String =
            self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        (verdict == "ok").then_some(()).ok_or(Error::Damaged(verdict))
    }

    fn roll_back(&mut self) {
        // After some faults SQLite has done so already.
        let _ = self.0.execute_batch("ROLLBACK");
    }
}

fn checksum(name: &str, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name.as_bytes());
    hasher.update(bytes);
    hasher.finalize()
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Error::Foreign,
            Some(ErrorCode::DiskFull) => Error::Full,
            Some(ErrorCode::DatabaseBusy) => Error::Busy,
            // The statements are fixed, so only the file can make one wrong.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
                Error::Damaged(error.to_string())
            }
            Some(_) => Error::Store(format!("{error}; what was stored before is safe")),
        }
    }
}
