//! The bot's log, its saved games and its outside engine, on this machine.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;
use tabiya_arena::Engine;
use tabiya_lichess::bot::{Fault, Host};

use crate::output::{self, Draft};
use crate::{saved_games, terminal};

pub struct Machine {
    games: PathBuf,
    /// The folder of the settings, in which an engine runs.
    home: PathBuf,
}

impl Machine {
    pub fn new(games: Option<PathBuf>, home: PathBuf) -> anyhow::Result<Machine> {
        let usual = || saved_games::folder().map(|folder| folder.join("lichess"));
        Ok(Machine { games: games.map_or_else(usual, Ok)?, home })
    }

    /// A folder that cannot be written should show now, and not after the first game.
    pub fn prepare_folder(&self) -> anyhow::Result<()> {
        fs::create_dir_all(&self.games).with_context(|| output::cannot_write(&self.games))?;
        Draft::new(&self.games.join("game.pgn"))?;
        log(&format!("games are saved in {}", self.games.display()));
        Ok(())
    }
}

pub fn log(line: &str) {
    terminal::note(format_args!("{} {line}", jiff::Zoned::now().strftime("%Y-%m-%d %H:%M:%S")));
}

impl Host for Machine {
    fn log(&self, line: &str) {
        log(line);
    }

    fn save(&self, name: &str, pgn: &str) -> Result<(), Fault> {
        // In weeks of running, someone may have tidied it away. If this fails, so does writing.
        let _ = fs::create_dir_all(&self.games);
        Ok(output::write(&self.games.join(name), pgn).map_err(|error| format!("{error:#}"))?)
    }

    fn command(&self, text: &str) -> Result<Command, Fault> {
        let mut engine = Engine::new(text);
        engine.directory = Some(self.home.clone());
        Ok(tabiya_arena::Host::default().command(&engine)?)
    }
}
