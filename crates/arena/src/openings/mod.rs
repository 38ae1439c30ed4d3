//! Where games start.

mod dice;
mod generate;
mod read;
mod variant;

use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use tabiya_chess::{Move, Position};
use tabiya_fairy::{AnyGame, AnyVariant};
use twox_hash::XxHash64;

use crate::{Error, Rules, Settings};
use dice::Dice;

/// A start position, and moves that are played before the engines take over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Opening {
    /// The position, or none for the standard start.
    pub fen: Option<String>,
    /// The moves, in UCI notation.
    pub moves: Vec<String>,
}

impl Opening {
    /// A few random developing moves that leave the material level; in a variant, a few that leave
    /// the game even. The same arguments give the same opening on every platform.
    ///
    /// ```
    /// use tabiya_arena::{Opening, Rules};
    ///
    /// assert_eq!(Opening::generate(&Rules::Standard, 7, 0).moves.len(), 8);
    /// ```
    pub fn generate(rules: &Rules, seed: u64, index: u64) -> Opening {
        let dice = &mut Dice::new(seed, index);
        let game: AnyGame = match rules.variant() {
            AnyVariant::Chess(variant) => generate::generate(variant, dice).into(),
            AnyVariant::Fairy(it) => variant::generate(&it, dice).into(),
        };
        Line::from(&game).opening()
    }
}

/// An opening in as little memory as its rules allow, since books run to millions.
#[derive(Debug)]
enum Line {
    Chess { start: Position, moves: Box<[Move]> },
    Variant(Opening),
}

impl From<&AnyGame> for Line {
    fn from(game: &AnyGame) -> Line {
        match game.chess() {
            Some(game) => Line::Chess { start: *game.start(), moves: game.moves().into() },
            None => Line::Variant(Opening { fen: game.start_fen(), moves: game.uci_moves() }),
        }
    }
}

impl Line {
    fn opening(&self) -> Opening {
        match self {
            Line::Chess { start, moves } => Opening {
                fen: (*start != Position::START).then(|| start.fen()),
                moves: moves.iter().map(|&mv| start.uci(mv).to_string()).collect(),
            },
            Line::Variant(opening) => opening.clone(),
        }
    }
}

/// The opening of every round.
#[derive(Debug)]
pub struct Book {
    /// In playing order. With none, openings are generated.
    lines: Vec<Line>,
    rules: Rules,
    seed: u64,
    pub warnings: Vec<String>,
}

impl Book {
    pub fn open(settings: &Settings) -> Result<Book, Error> {
        let Settings { seed, rounds, .. } = *settings;
        let rules = settings.rules.clone();
        let Some(file) = &settings.book else {
            return Ok(Book { lines: Vec::new(), rules, seed, warnings: Vec::new() });
        };
        let (mut lines, mut warnings) = read::read(file, &rules)?;
        let count = lines.len();
        if file.skip >= count {
            let problem = format!("it has {count} openings, so none is number {}", file.skip + 1);
            return Err(Error::file(&file.path, problem));
        }
        if file.shuffle {
            Dice::new(seed, 0).shuffle(&mut lines);
        }
        lines.rotate_left(file.skip);
        if rounds > count as u64 {
            warnings.push(format!(
                "{}: the openings wrap after {count} of {rounds} rounds, so games may repeat",
                file.path.display()
            ));
        }
        lines.truncate(rounds.try_into().unwrap_or(usize::MAX));
        lines.shrink_to_fit();
        Ok(Book { lines, rules, seed, warnings })
    }

    /// The opening of a round, counted from 0.
    pub fn opening(&self, round: u64) -> Opening {
        match round.checked_rem(self.lines.len() as u64) {
            Some(index) => self.lines[index as usize].opening(),
            None => Opening::generate(&self.rules, self.seed, round),
        }
    }

    /// Changes if the openings of so many rounds do. A few generated ones stand for the generator.
    pub fn fingerprint(&self, rounds: u64) -> u64 {
        let (mut hasher, used) = (XxHash64::default(), rounds.min(self.lines.len() as u64));
        for round in 0..used.max(8) {
            let Opening { fen, moves } = self.opening(round.checked_rem(used).unwrap_or(round));
            hasher.write(format!("{} {}\n", fen.unwrap_or_default(), moves.join(" ")).as_bytes());
        }
        hasher.finish()
    }
}
