//! The tables of the settings file, with their defaults. `docs/lichess.md` explains each key.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use serde::Deserialize;

use super::{Clock, GAMES_A_DAY};
use crate::bot::kinds::{Speed, Variant};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Challenges {
    pub speeds: Vec<Speed>,
    /// None is all that the engine plays.
    pub variants: Option<Vec<Variant>>,
    pub rated: bool,
    pub casual: bool,
    pub people: bool,
    pub bots: bool,
    pub min_rating: u32,
    pub max_rating: u32,
    /// If there are any, the only users who get a game.
    pub allow: Vec<String>,
    pub block: Vec<String>,
}

impl Default for Challenges {
    fn default() -> Challenges {
        Challenges {
            speeds: Speed::REAL_TIME.into(),
            variants: None,
            rated: true,
            casual: true,
            people: true,
            bots: true,
            min_rating: 0,
            max_rating: 4_000,
            allow: Vec::new(),
            block: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Engine {
    pub command: Option<String>,
    pub arguments: Vec<String>,
    pub level: Option<u16>,
    pub nodes: Option<NonZeroU64>,
    pub depth: Option<NonZeroU32>,
    pub ponder: bool,
    pub book: Option<PathBuf>,
    pub tablebases: Vec<PathBuf>,
    pub options: toml::Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resources {
    pub games: Option<u32>,
    pub threads: Option<u32>,
    /// Megabytes of hash table, for all games together.
    pub memory: u32,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources { games: None, threads: None, memory: 256 }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manners {
    pub greeting: String,
    pub farewell: String,
    pub takebacks: TakeBacks,
    /// Seconds, where 0 is never.
    pub abort_after: u32,
    pub claim_victory: bool,
}

/// In which games a take-back is granted.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TakeBacks {
    Never,
    Casual,
    Always,
}

impl Default for Manners {
    fn default() -> Manners {
        Manners {
            greeting: "Hello, {opponent}. Have a good game!".into(),
            farewell: "Thanks for the game.".into(),
            takebacks: TakeBacks::Casual,
            abort_after: 30,
            claim_victory: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draws {
    pub accept: bool,
    pub offer: bool,
    /// Centipawns within which a game is level.
    pub margin: u16,
    pub moves: NonZeroU16,
    pub from_move: u32,
}

impl Default for Draws {
    fn default() -> Draws {
        let moves = const { NonZeroU16::new(5).unwrap() };
        Draws { accept: true, offer: false, margin: 20, moves, from_move: 30 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resigning {
    pub enabled: bool,
    /// Centipawns behind which a game is lost.
    pub behind: u16,
    pub moves: NonZeroU16,
}

impl Default for Resigning {
    fn default() -> Resigning {
        Resigning { enabled: false, behind: 1_000, moves: const { NonZeroU16::new(3).unwrap() } }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matchmaking {
    pub enabled: bool,
    pub clocks: Vec<Clock>,
    pub variants: Vec<Variant>,
    pub rated: bool,
    pub rating_range: u32,
    /// Seconds without a game before each challenge.
    pub pause: u32,
    pub daily_games: u32,
}

impl Default for Matchmaking {
    fn default() -> Matchmaking {
        Matchmaking {
            enabled: false,
            clocks: vec![Clock { initial: 180, increment: 2, speed: Speed::Blitz }],
            variants: vec![Variant::Standard],
            rated: true,
            rating_range: 300,
            pause: 60,
            daily_games: GAMES_A_DAY,
        }
    }
}
