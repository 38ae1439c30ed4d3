//! Everything that decides which games a match consists of.

mod adjudication;
mod engine;
mod limits;
mod variant;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tabiya_fairy::{AnyGame, AnyVariant};

pub use adjudication::{Adjudication, DrawRule, ResignRule, TablebaseRule};
pub use engine::Engine;
pub use limits::Limits;
pub use variant::Variant;

use crate::error::require;
use crate::{Error, Sprt};

/// The description of a match or tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Two or more. Results are given from the first one's side.
    pub engines: Vec<Engine>,
    /// Who meets whom.
    pub format: Format,
    /// How often they meet. Each round has its own opening.
    pub rounds: u64,
    /// Whether a meeting is two games with the colours swapped. If not, it is one game, and the
    /// colours swap from round to round.
    pub paired: bool,
    /// Whether the statistics count pairs, where there are pairs, rather than games.
    pub pentanomial: bool,
    /// The game that is played.
    pub rules: Rules,
    /// The openings, or none to generate them from the seed.
    pub book: Option<BookFile>,
    /// When a game is cut short.
    pub adjudication: Adjudication,
    /// A test that ends a match of two engines as soon as it is decided.
    pub sprt: Option<Sprt>,
    /// Fixes generated openings and the shuffle of a book, alike on every platform.
    pub seed: u64,
}

/// Who meets whom in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Each engine meets every other.
    #[default]
    RoundRobin,
    /// Each of the first engines meets each of the rest.
    Gauntlet {
        /// How many engines run the gauntlet.
        seeds: usize,
    },
}

/// The game that is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// Standard chess.
    #[default]
    Standard,
    /// Chess960, for engines that have the option `UCI_Chess960`.
    Chess960,
    /// Any other rules, for engines that have the option `UCI_Variant`.
    Variant(Variant),
}

impl Rules {
    /// The same rules, to set games up by.
    pub fn variant(&self) -> AnyVariant {
        match self {
            Rules::Standard => AnyVariant::CHESS,
            Rules::Chess960 => AnyVariant::CHESS960,
            Rules::Variant(Variant(variant)) => AnyVariant::Fairy(variant.clone()),
        }
    }

    /// Reading a position may turn it into Chess960, which engines play only when they are told to.
    pub(crate) fn suits(&self, game: &AnyGame) -> bool {
        *self != Rules::Standard || game.variant() == AnyVariant::CHESS
    }
}

impl From<AnyVariant> for Rules {
    fn from(variant: AnyVariant) -> Rules {
        match variant {
            AnyVariant::Fairy(variant) => Rules::Variant(Variant(variant)),
            _ if variant == AnyVariant::CHESS => Rules::Standard,
            _ => Rules::Chess960,
        }
    }
}

/// The built-in `chess` gives [`Rules::Standard`].
impl From<tabiya_fairy::Variant> for Rules {
    fn from(variant: tabiya_fairy::Variant) -> Rules {
        AnyVariant::from(variant).into()
    }
}

/// A file of openings, and how to go through it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BookFile {
    /// The file, or `-` for standard input.
    pub path: PathBuf,
    /// Its format, or none to tell from its name or its first bytes.
    pub format: Option<BookFormat>,
    /// Whether the openings are shuffled by the seed.
    pub shuffle: bool,
    /// The most half-moves to take from a PGN game.
    pub plies: Option<usize>,
    /// How many openings to pass over at first.
    pub skip: usize,
}

/// The format of a [`BookFile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BookFormat {
    /// One position a line, as EPD or FEN.
    Epd,
    /// One game for each opening.
    Pgn,
}

impl BookFile {
    /// All the openings of a file, in order.
    pub fn new(path: impl Into<PathBuf>) -> BookFile {
        BookFile { path: path.into(), format: None, shuffle: false, plies: None, skip: 0 }
    }
}

impl Settings {
    /// The most rounds that can be asked for.
    pub const MAX_ROUNDS: u64 = 1_000_000_000;

    /// Ten rounds of paired games from generated openings, played to the end.
    pub fn new(engines: Vec<Engine>) -> Settings {
        Settings {
            engines,
            format: Format::RoundRobin,
            rounds: 10,
            paired: true,
            pentanomial: true,
            rules: Rules::Standard,
            book: None,
            adjudication: Adjudication::default(),
            sprt: None,
            seed: 0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let count = self.engines.len();
        require(count >= 2, format_args!("a match needs two engines or more, not {count}"))?;
        require(
            (1..=Self::MAX_ROUNDS).contains(&self.rounds),
            format_args!("rounds must be from 1 to {}, not {}", Self::MAX_ROUNDS, self.rounds),
        )?;
        if let Format::Gauntlet { seeds } = self.format {
            require(
                (1..count).contains(&seeds),
                format_args!("seeds must be from 1 to {} with {count} engines", count - 1),
            )?;
        }
        require(
            self.adjudication.tablebases.is_none() || !matches!(self.rules, Rules::Variant(_)),
            "tablebases can adjudicate only chess and Chess960",
        )?;
        if let Some(sprt) = &self.sprt {
            require(count == 2, format_args!("an SPRT compares two engines, not {count}"))?;
            sprt.check()?;
        }
        for (index, engine) in self.engines.iter().enumerate() {
            let name = &engine.name;
            require(
                name.is_empty() || self.engines[..index].iter().all(|other| other.name != *name),
                format_args!("two engines are named {name:?}; give each its own name"),
            )?;
            engine.check()?;
            // It would write castling as the king taking its rook, and not read the usual way.
            let expects_960 =
                engine.option("UCI_Chess960").is_some_and(|on| on.eq_ignore_ascii_case("true"));
            require(
                !expects_960 || self.rules == Rules::Chess960,
                format_args!(
                    "engine {:?} has UCI_Chess960 on, but the variant is not chess960",
                    engine.label()
                ),
            )?;
            let is_variant = matches!(self.rules, Rules::Variant(_));
            let own = engine.option("UCI_Variant");
            require(
                own.is_none_or(|name| !is_variant && name.eq_ignore_ascii_case("chess")),
                format_args!(
                    "engine {:?} has its own UCI_Variant; set the match's variant instead",
                    engine.label()
                ),
            )?;
        }
        Ok(())
    }
}
