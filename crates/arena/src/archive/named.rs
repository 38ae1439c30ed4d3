//! A file that grows by whole pieces, and knows its name for messages.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Error;

#[derive(Debug)]
pub struct Named {
    pub file: File,
    pub path: PathBuf,
}

impl Named {
    pub fn open(path: &Path) -> Result<Named, Error> {
        if path.exists() && !path.is_file() {
            return Err(Error::file(path, "it is not an ordinary file"));
        }
        // Not in append mode, in which Windows can neither lock nor shorten a file.
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        Ok(Named { file: file.map_err(|error| Error::file(path, error))?, path: path.into() })
    }

    pub fn with<'a, T>(&'a self, act: impl FnOnce(&'a File) -> io::Result<T>) -> Result<T, Error> {
        act(&self.file).map_err(|error| Error::file(&self.path, error))
    }

    pub fn length(&self) -> Result<u64, Error> {
        self.with(|file| Ok(file.metadata()?.len()))
    }

    /// Puts all of `bytes` on the disk or, if that is full, none of them.
    pub fn append(&self, bytes: &[u8]) -> Result<(), Error> {
        self.with(|mut file| {
            let end = file.seek(SeekFrom::End(0))?;
            let written = file.write_all(bytes).and_then(|()| file.sync_data());
            written.inspect_err(|_| drop(file.set_len(end)))
        })
    }

    pub fn append_line(&self, value: &impl Serialize) -> Result<(), Error> {
        self.append((self.with(|_| Ok(serde_json::to_string(value)?))? + "\n").as_bytes())
    }

    pub fn read(&self, start: u64, length: u64) -> Result<Vec<u8>, Error> {
        self.with(|mut file| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            file.take(length).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }
}
