//! Where the games of `play` and of the bot are kept.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Context;
use etcetera::BaseStrategy;

/// The folder of saved games, which need not exist yet.
pub fn folder() -> anyhow::Result<PathBuf> {
    if let Some(folder) = env::var_os("TABIYA_GAMES").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    Ok(data_folder().context("set TABIYA_GAMES")?.join("games"))
}

/// Tabiya's place in the user's data folder, which need not exist yet.
pub fn data_folder() -> anyhow::Result<PathBuf> {
    let places =
        etcetera::choose_base_strategy().context("there is no home folder to keep games in")?;
    Ok(places.data_dir().join("tabiya"))
}

/// A folder's PGN files, by when they were last written.
pub fn latest_first(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pgn"));
    paths.sort_by_cached_key(|path| {
        Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
    });
    paths
}
