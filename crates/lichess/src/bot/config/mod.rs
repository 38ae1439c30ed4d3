//! The bot's settings, and what makes them unusable.

mod clock;
mod file;
mod sections;

use std::path::{Path, PathBuf};
use std::{env, thread};

use serde::Deserialize;

pub use clock::Clock;
pub use file::ConfigError;
pub use sections::{
    Challenges, Draws, Engine, Manners, Matchmaking, Resigning, Resources, TakeBacks,
};

use super::kinds::Variant;

const USUAL_GAMES: u32 = 2;
const MOST_GAMES: u32 = 64;
/// Lichess refuses a longer line of chat.
pub const LONGEST_CHAT: usize = 140;
/// Lichess's limit on a bot's games against other bots.
const GAMES_A_DAY: u32 = 100;

/// The bot's settings. The default accepts every real-time game, and plays it at full strength.
///
/// ```
/// use tabiya_lichess::bot::Config;
///
/// assert!(Config::read("[engine]\nlevel = 1500".as_bytes()).is_ok());
/// let error = Config::read("[engine]\nlevle = 1500".as_bytes()).unwrap_err();
/// assert_eq!(error.line, Some(2));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    version: Option<u32>,
    /// The folder in which the host is asked to keep games.
    pub folder: Option<PathBuf>,
    pub(crate) challenges: Challenges,
    pub(crate) engine: Engine,
    resources: Resources,
    pub(crate) manners: Manners,
    pub(crate) draws: Draws,
    pub(crate) resigning: Resigning,
    pub(crate) matchmaking: Matchmaking,
}

/// What each game gets of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub games: u32,
    pub threads: u32,
    pub megabytes: u32,
}

impl Config {
    /// Makes relative paths start from `folder`, which should be the file's own.
    pub fn anchor(&mut self, folder: &Path) {
        let Engine { book, tablebases, .. } = &mut self.engine;
        for path in self.folder.iter_mut().chain(book).chain(tablebases) {
            let home =
                path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
            *path = home.unwrap_or_else(|| folder.join(&path));
        }
    }

    pub(crate) fn share(&self) -> Share {
        let Resources { games, threads, memory } = self.resources;
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let threads = threads.unwrap_or_else(cores);
        let games = games.unwrap_or(USUAL_GAMES.min(threads)).max(1);
        Share { games, threads: (threads / games).max(1), megabytes: memory / games }
    }

    fn contradiction(&self) -> Option<String> {
        let Config { challenges, engine, resources, manners, matchmaking, .. } = self;
        let Share { games, megabytes, .. } = self.share();
        let is_long = |text: &String| text.chars().count() > LONGEST_CHAT;
        let Challenges { speeds, rated, casual, people, bots, .. } = challenges;
        let accepts_some = !speeds.is_empty() && (*rated || *casual) && (*people || *bots);
        let is_budget = |name: &String| ["hash", "threads"].contains(&name.to_lowercase().as_str());
        let faults = [
            (
                !accepts_some && !matchmaking.enabled,
                "[challenges] rules out every game, and matchmaking is off".into(),
            ),
            (
                engine.options.keys().any(is_budget),
                "Hash and Threads come from resources.memory and resources.threads".into(),
            ),
            (
                resources.games.is_some_and(|games| !(1..=MOST_GAMES).contains(&games)),
                format!("resources.games must be from 1 to {MOST_GAMES}"),
            ),
            (
                resources.threads.is_some_and(|threads| threads < games),
                format!("resources.threads must be at least {games}, one for each game"),
            ),
            (
                megabytes == 0,
                format!("resources.memory must be at least {games}, 1 MB for each game"),
            ),
            (
                challenges.min_rating > challenges.max_rating,
                "challenges.min_rating is above challenges.max_rating".into(),
            ),
            (
                engine.command.is_none() && !engine.arguments.is_empty(),
                "engine.arguments needs engine.command".into(),
            ),
            (
                is_long(&manners.greeting) || is_long(&manners.farewell),
                format!("manners.greeting and farewell may have {LONGEST_CHAT} characters at most"),
            ),
            (
                matchmaking.daily_games > GAMES_A_DAY,
                format!("matchmaking.daily_games is above Lichess's limit of {GAMES_A_DAY}"),
            ),
            (
                matchmaking.clocks.is_empty() || matchmaking.variants.is_empty(),
                "matchmaking needs at least one clock and one variant".into(),
            ),
            (
                matchmaking.variants.contains(&Variant::FromPosition),
                "matchmaking.variants cannot hold fromPosition, which needs a position".into(),
            ),
        ];
        faults.into_iter().find_map(|(applies, message)| applies.then_some(message))
    }
}

#[cfg(test)]
mod tests;
