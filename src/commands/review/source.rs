//! The games to review: from a file, from Lichess, or the last one played.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tabiya_chess::pgn::{Fault, RawGame, Reader};
use tabiya_fairy::{Catalog, pgn};
use tabiya_lichess::{Client, LICHESS};
use tabiya_play::review::{Subject, sides_of};

use crate::commands::variants::read_catalog;
use crate::usage::{require_distinct, usage};
use crate::{arguments, input, saved_games, terminal};

const USUAL_LICHESS_GAMES: u32 = 5;
const MOST_LICHESS_GAMES: u32 = 1_000;

#[derive(Debug, clap::Args)]
pub struct Source {
    /// A PGN file, which may be packed with gzip or Zstandard; - is standard input [default: the
    /// last game of `tabiya play`]
    file: Option<PathBuf>,
    /// Fetch this Lichess user's latest games, and review them from their side
    #[arg(long, value_name = "USER", conflicts_with = "file")]
    pub lichess: Option<String>,
    /// The server that --lichess asks
    #[arg(long, default_value = LICHESS, requires = "lichess", conflicts_with = "file")]
    url: String,
    /// Review at most this many games [default: all of a file, 5 from Lichess]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Pass over this many games first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u32,
    /// Definitions, for games that name a variant without carrying its rules
    #[arg(long, value_name = "FILE.ini")]
    variant_file: Option<PathBuf>,
    #[command(flatten)]
    encoding: arguments::Encoding,
}

/// The games that can be reviewed, with their numbers. The others are reported and counted.
pub struct Games {
    pub name: String,
    pub faults: u64,
    reader: Reader<Box<dyn Read + Send>>,
    catalog: Catalog,
    player: Option<String>,
    skip: u64,
    last: u64,
    /// How many of the player's games, or of all, were read.
    selected: u64,
    /// The number of the last game that was read.
    reached: u64,
}

impl Source {
    /// Opens the games, which must not be in the file `out`.
    pub fn open(&self, out: Option<&Path>, player: Option<String>) -> anyhow::Result<Games> {
        let (name, input) = match &self.lichess {
            Some(user) => (format!("{user} on Lichess"), self.fetch(user)?),
            None => {
                let path = self.file.clone().map_or_else(last_played, Ok)?;
                require_distinct(&[("games", Some(&path)), ("review", out)])?;
                (input::name(&path), Box::new(self.encoding.decode(input::open(&path)?)) as _)
            }
        };
        let skip = u64::from(self.skip);
        let last = self.games.map_or(u64::MAX, |games| skip + u64::from(games));
        Ok(Games {
            name,
            faults: 0,
            reader: Reader::new(input),
            catalog: read_catalog(self.variant_file.as_deref())?.0,
            player,
            skip,
            last,
            selected: 0,
            reached: 0,
        })
    }

    fn fetch(&self, user: &str) -> anyhow::Result<Box<dyn Read + Send>> {
        let count = self.games.unwrap_or(USUAL_LICHESS_GAMES).saturating_add(self.skip);
        if count > MOST_LICHESS_GAMES {
            let limit = format_args!("at most {MOST_LICHESS_GAMES} games are fetched from Lichess");
            return Err(usage(limit).into());
        }
        Ok(Box::new(Cursor::new(Client::new(&self.url)?.latest_games(user, count)?)))
    }
}

fn last_played() -> anyhow::Result<PathBuf> {
    let latest = saved_games::latest_first(&saved_games::folder()?).into_iter().next();
    latest.context("no game has been played here yet; name a PGN file, or use --lichess USER")
}

fn is_of(player: Option<&str>, game: &RawGame<'_>) -> bool {
    let names = ["White", "Black"].map(|side| game.tag(side).unwrap_or_default());
    player.is_none_or(|player| !sides_of(player, [&names[0], &names[1]]).is_empty())
}

impl Games {
    fn fail(&mut self, line: u64, message: impl std::fmt::Display) {
        self.faults += 1;
        terminal::error(format_args!("{}:{line}: {message}", self.name));
    }
}

impl Iterator for Games {
    type Item = (u64, Subject);

    fn next(&mut self) -> Option<(u64, Subject)> {
        while self.selected < self.last {
            let read = match self.reader.next_game()? {
                Err(error) if matches!(error.fault, Fault::StrayText(_)) => {
                    let (name, line) = (&self.name, error.line);
                    terminal::warning(format_args!("{name}:{line}: {}", error.message()));
                    continue;
                }
                read => read,
            };
            self.reached += 1;
            let number = self.reached;
            if read.as_ref().is_ok_and(|game| !is_of(self.player.as_deref(), game)) {
                continue;
            }
            self.selected += 1;
            if self.selected <= self.skip {
                continue;
            }
            match read.map(|game| (game.line(), pgn::read(&self.catalog, &game))) {
                Ok((line, Ok(record))) => {
                    for warning in record.warnings() {
                        let (name, line, concern) = (&self.name, warning.line, &warning.concern);
                        terminal::warning(format_args!("{name}:{line}: game {number}: {concern}"));
                    }
                    match Subject::of_any(record) {
                        Ok(subject) => return Some((number, subject)),
                        Err(fault) => self.fail(line, format_args!("game {number}: {fault}")),
                    }
                }
                Err(error) | Ok((_, Err(pgn::Error::Movetext(error)))) => {
                    self.fail(error.line, error.message())
                }
                Ok((line, Err(error))) => self.fail(line, format_args!("game {number}: {error}")),
            }
        }
        None
    }
}
