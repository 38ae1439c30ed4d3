//! The bot's settings, and reading them from TOML.

mod clock;
mod sections;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, thread};

use serde::Deserialize;
use tabiya_chess::text;

pub use clock::Clock;
pub use sections::{
    Challenges, Draws, Engine, Manners, Matchmaking, Resigning, Resources, TakeBacks,
};

use super::kinds::Variant;

/// The version of the file's format. A file of a later one is refused.
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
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

/// Why settings were refused.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ConfigError {
    /// Where the fault is, from 1, if it is in one place.
    pub line: Option<usize>,
    /// What is wrong. It quotes no line, since a token may have been pasted there.
    pub message: String,
}

/// What each game gets of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub games: u32,
    pub threads: u32,
    pub megabytes: u32,
}

impl Config {
    /// Reads TOML of up to 1 MiB, in any encoding that editors save.
    ///
    /// # Errors
    /// If it is not TOML, has a key that means nothing, or has a value that cannot be used.
    pub fn read(input: impl Read) -> Result<Config, ConfigError> {
        let whole = |message: String| ConfigError { line: None, message };
        let mut bytes = Vec::new();
        let read = text::Decoder::new(input).take(MAX_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| whole(error.to_string()))? as u64 > MAX_BYTES {
            return Err(whole("it is longer than 1 MiB, so it cannot be a bot's settings".into()));
        }
        let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let table: toml::Table = text.parse().map_err(|error| locate(&error, &text))?;
        if let Some(version) = table.get("version").and_then(toml::Value::as_integer)
            && version != i64::from(VERSION)
        {
            let known = format!("this Tabiya reads version {VERSION}");
            return Err(whole(format!("it is of version {version}, and {known}")));
        }
        let config: Config = toml::from_str(&text).map_err(|error| locate(&error, &text))?;
        config.contradiction().map_or(Ok(config), |message| Err(whole(message)))
    }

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

/// What the parser expects, and how to say that to someone who knows no Rust.
const PLAIN_WORDS: [(&str, &str); 9] = [
    ("expected struct", "expected the section"),
    ("wanted string or table", "expected a word in quotation marks"),
    ("expected u16", "expected a whole number from 0 to 65535, without quotation marks"),
    ("expected u32", "expected a whole number from 0, without quotation marks"),
    ("a nonzero u16", "a whole number from 1 to 65535"),
    ("a nonzero u32", "a whole number from 1"),
    ("a nonzero u64", "a whole number from 1"),
    ("expected a sequence", "expected a list in square brackets"),
    ("expected a boolean", "expected true or false"),
];

fn locate(error: &toml::de::Error, text: &str) -> ConfigError {
    let before = error.span().and_then(|span| text.get(..span.start));
    let line = before.map(|before| before.matches('\n').count() + 1);
    let source = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    let message: String = error.message().chars().take(400).collect();
    let message = PLAIN_WORDS.iter().fold(message, |text, (rust, plain)| text.replace(rust, plain));
    let message = if source.contains("lip_") || message.contains("`token`") {
        format!("the token does not belong in this file; put it in {}", super::TOKEN_VARIABLE)
    } else if source.contains('\\') && source.contains('"') && !message.contains("unknown field") {
        format!("{message}; write a Windows path in single quotes, as in 'C:\\books\\main.bin'")
    } else if source.contains(['“', '”', '‘', '’', '\u{a0}']) {
        format!("{message}; TOML needs straight quotation marks and plain spaces")
    } else {
        message
    };
    ConfigError { line, message }
}

#[cfg(test)]
mod tests;
