//! A set of tables, as callers see it.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::{env, fmt};

use tabiya_chess::Position;

use crate::catalogue::Catalogue;
use crate::table::Kind;
use crate::{LeftOut, TablebaseError, Wdl, verification};

/// How a set is verified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The smallest files, up to this many bytes together, are verified while the set is opened.
    pub bytes_at_once: u64,
    /// Where it is remembered which of the others are sound: by default `tabiya` in the user's
    /// cache folder.
    pub cache: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Options {
        #[cfg(not(target_family = "wasm"))]
        let cache = {
            use etcetera::BaseStrategy;
            etcetera::choose_base_strategy().ok().map(|places| places.cache_dir().join("tabiya"))
        };
        #[cfg(target_family = "wasm")]
        let cache = None;
        Options { bytes_at_once: 16 << 20, cache }
    }
}

/// Syzygy tables, which know the result of every position with few pieces and no castling right.
///
/// Clones share the files, and any number of threads may probe at once. A probe gives `None` if a table
/// that it needs is absent, left out or not yet verified.
#[derive(Clone)]
pub struct Tablebases {
    catalogue: Arc<Catalogue>,
    verified: Arc<OnceLock<()>>,
    max_pieces: u32,
}

impl Tablebases {
    /// Opens the tables in some folders, which are parted as in `PATH`: by `;` on Windows, and by `:`
    /// elsewhere.
    ///
    /// # Errors
    /// If a folder cannot be read, or none has a table. A damaged table is only [left
    /// out](Self::left_out).
    pub fn open(folders: impl AsRef<OsStr>) -> Result<Tablebases, TablebaseError> {
        // There `split_paths` panics.
        if cfg!(target_family = "wasm") {
            return Tablebases::open_with([folders.as_ref()], &Options::default());
        }
        let folders = env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty());
        Tablebases::open_with(folders, &Options::default())
    }

    /// Opens the tables in a list of folders.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_with(
        folders: impl IntoIterator<Item = impl Into<PathBuf>>,
        options: &Options,
    ) -> Result<Tablebases, TablebaseError> {
        let folders: Vec<PathBuf> = folders.into_iter().map(Into::into).collect();
        let (catalogue, verified) = (Arc::new(Catalogue::scan(&folders)?), Arc::default());
        verification::start(&catalogue, options, &verified)?;
        let results = catalogue.files.iter().filter(|file| file.kind == Kind::Wdl);
        let max_pieces = results.map(|file| file.material.total() as u32).max().unwrap_or(0);
        Ok(Tablebases { catalogue, verified, max_pieces })
    }

    /// The most pieces in any table, kings included.
    #[inline]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// Whether every table is by now either trusted or left out.
    pub fn is_verified(&self) -> bool {
        self.verified.get().is_some()
    }

    /// Waits until the set [is verified](Self::is_verified). The first time, that reads all of it.
    pub fn wait_until_verified(&self) {
        self.verified.wait();
    }

    /// The tables that are not used. The list only grows: by verification, or when a file changes.
    pub fn left_out(&self) -> Vec<LeftOut> {
        self.catalogue.left_out()
    }

    /// The names of the files that those present need, and that are absent.
    pub fn missing(&self) -> Vec<String> {
        self.catalogue.missing()
    }

    /// Whether the position has few enough pieces, and no castling right.
    #[inline]
    pub fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.max_pieces && position.castling_rooks().is_empty()
    }

    /// The result, as though the half-move clock stood at zero.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.covers(position).then(|| self.catalogue.wdl(position))?
    }

    /// The result with the position's own half-move clock, which may need the DTZ tables. It is
    /// `None`, too, if it hangs on the one half-move by which those may be off.
    pub fn wdl_with_clock(&self, position: &Position) -> Option<Wdl> {
        let (wdl, clock) = (self.wdl(position)?, position.halfmove_clock());
        if clock == 0 || !matches!(wdl, Wdl::Win | Wdl::Loss) || position.is_checkmate() {
            return Some(wdl);
        }
        let dtz = self.dtz(position)?;
        let result = Wdl::from_dtz(dtz, clock);
        (result == Wdl::from_dtz(dtz, clock + 1)).then_some(result)
    }

    /// The distance to zeroing: the half-moves until the next capture, pawn move or mate with best
    /// play, which may be given one too low.
    ///
    /// It is negative if the side to move loses, -1 if it is mated, and 0 in a draw. It is beyond
    /// 100 for a cursed win and a blessed loss. The half-move clock is ignored.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        self.covers(position).then(|| self.catalogue.dtz(position))?
    }
}

/// A set equals its clones.
impl PartialEq for Tablebases {
    fn eq(&self, other: &Tablebases) -> bool {
        Arc::ptr_eq(&self.catalogue, &other.catalogue)
    }
}

impl Eq for Tablebases {}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebases")
            .field("files", &self.catalogue.files.len())
            .field("max_pieces", &self.max_pieces)
            .finish_non_exhaustive()
    }
}
