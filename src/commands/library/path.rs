//! Which library is meant.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, ensure};
use tabiya_library::{Error, Library};

use crate::saved_games;

#[derive(Debug, clap::Args)]
pub struct LibraryPath {
    /// The library's file [default: TABIYA_LIBRARY, or library.sqlite in Tabiya's data folder]
    #[arg(long, global = true, value_name = "PATH")]
    library: Option<PathBuf>,
}

impl LibraryPath {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let variable = || env::var_os("TABIYA_LIBRARY").filter(|it| !it.is_empty()).map(Into::into);
        match self.library.clone().or_else(variable) {
            Some(path) => Ok(path),
            None => {
                Ok(saved_games::data_folder().context("pass --library")?.join("library.sqlite"))
            }
        }
    }

    /// The games of `tabiya play` go only to the user's own library, since another may be for sharing.
    pub fn played_games(&self) -> Option<PathBuf> {
        saved_games::folder().ok().filter(|_| self.library.is_none())
    }

    /// Opens a library that must exist, unless it is the user's own.
    pub fn open(&self) -> anyhow::Result<Library> {
        if let Some(path) = &self.library {
            ensure!(
                path.exists(),
                "there is no library {}; `tabiya library import` makes one",
                path.display()
            );
        }
        let path = self.path()?;
        let is_empty = path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        ensure!(
            !is_empty,
            "{} is empty, as a failed copy leaves it; restore it, or remove it",
            path.display()
        );
        self.open_or_create()
    }

    pub fn open_or_create(&self) -> anyhow::Result<Library> {
        let path = self.path()?;
        ensure!(!path.is_dir(), "{} is a folder, and a library is a file", path.display());
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::Io)?;
        let mut library = Library::open(path)?;
        self.played_games().map_or(Ok(()), |folder| library.follow_folder(&folder))?;
        Ok(library)
    }

    /// Names the file in an error that is about it.
    pub fn name_file(&self, error: anyhow::Error) -> anyhow::Error {
        match (error.downcast_ref(), self.path()) {
            (None | Some(Error::Refused(_)), _) | (_, Err(_)) => error,
            (Some(_), Ok(path)) => error.context(path.display().to_string()),
        }
    }
}
