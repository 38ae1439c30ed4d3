//! Keeping the game on disk after every move.

use std::path::{Path, PathBuf};
use std::{fs, process};

use anyhow::{Context, ensure};
use tabiya_play::live::LiveGame;

use crate::output::{self, Draft, Lock};
use crate::saved_games;
use crate::usage::usage;

#[derive(Debug)]
pub struct Saver {
    path: PathBuf,
    /// The game's revision when it was last saved, or that was last tried.
    revision: u64,
    /// A game in which nothing has happened gets no file.
    has_begun: bool,
    _lock: Lock,
}

impl Saver {
    /// Makes sure that the game can be saved, and not over anything else.
    pub fn new(
        wanted: Option<&Path>,
        resumed: Option<PathBuf>,
        revision: u64,
    ) -> anyhow::Result<Saver> {
        let has_begun = resumed.is_some();
        let path = match (wanted, resumed) {
            (Some(path), resumed) if Some(path) != resumed.as_deref() => {
                ensure!(
                    path != "-",
                    usage("--save needs a file, which is rewritten after every move")
                );
                let advice = "name a new file, or go on with that game by --resume";
                ensure!(!path.exists(), "{} exists already; {advice}", path.display());
                path.into()
            }
            (_, Some(path)) => path,
            (_, None) => new_path()?,
        };
        Draft::new(&path)?;
        Ok(Saver { _lock: Lock::claim(&path)?, path, revision, has_begun })
    }

    /// Saves the game if it has changed. After a failure it tries again at the next change.
    pub fn keep_up(&mut self, game: &LiveGame) -> anyhow::Result<()> {
        if self.revision == game.revision() {
            return Ok(());
        }
        (self.revision, self.has_begun) = (game.revision(), true);
        self.write(game)
    }

    /// Saves the game with its clocks as they are now, and says where, unless nothing has happened.
    pub fn finish(&self, game: &LiveGame) -> anyhow::Result<Option<&Path>> {
        if !self.has_begun && self.revision == game.revision() {
            return Ok(None);
        }
        self.write(game).map(|()| Some(&*self.path))
    }

    fn write(&self, game: &LiveGame) -> anyhow::Result<()> {
        output::write(&self.path, game.to_pgn())
    }
}

fn new_path() -> anyhow::Result<PathBuf> {
    let folder = saved_games::folder()?;
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}; name a file with --save", folder.display()))?;
    // The process's number keeps apart games that start in the same second.
    let time = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S");
    Ok(folder.join(format!("{time}-{}.pgn", process::id())))
}
