//! Spaced repetition by FSRS: when a position should come back.

use std::collections::BTreeMap;

use rs_fsrs::{Parameters, Rating};
use serde::{Deserialize, Serialize};
use tabiya_chess::Color;

use super::record;
use crate::catalog::Catalog;
use crate::{Error, GameId, Library, Result};

const DAY: f64 = 86_400_000.0;
/// The record with the cards of a game's puzzles.
pub const PUZZLES: &str = "puzzles";

/// The record with the cards of a game's drill for a side.
pub fn drill(side: Color) -> &'static str {
    side.pick("white", "black")
}

json_types! {
    /// A position to solve. Moves are in UCI notation.
    pub struct Exercise {
        /// The name under which it is graded.
        pub card: String,
        /// When it should come back, in milliseconds since 1970. A new one has no time.
        pub due: Option<f64>,
        /// The number of the game that it is from.
        pub game: String,
        /// Whether castling is that of Chess960.
        pub is_chess960: bool,
        /// Where `moves` start.
        pub fen: String,
        /// They lead to the position.
        pub moves: Vec<String>,
        /// The solver's moves, with the answers between them.
        pub solution: Vec<String>,
        /// In a repertoire, the other moves that it has here.
        pub alternatives: Vec<String>,
        /// The error that was made here.
        pub played: Option<String>,
        /// What may be said beforehand.
        pub task: String,
        /// What is said afterwards.
        pub moral: String,
        /// The name of a puzzle's motif.
        pub motif: Option<String>,
        /// The probability that a player rated 1500 would play a puzzle's whole solution in a game.
        pub ease: Option<f32>,
    }

    /// How an exercise went.
    #[derive(Copy, Eq)]
    pub enum Grade {
        /// A wrong move was tried, or the answer was shown.
        Again,
        /// It took a hint.
        Hard,
        /// It was solved at once.
        Good,
    }
}

/// The state of the memory of one position. Times are in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Card {
    stability: f64,
    difficulty: f64,
    last: f64,
    pub due: f64,
}

/// By the key of their position.
pub type Deck = BTreeMap<u64, Card>;

pub fn card_name(game: GameId, deck: &str, key: u64) -> String {
    format!("{game}/{deck}/{key:x}")
}

fn parse(card: &str) -> Option<(GameId, &str, u64)> {
    let [game, deck, key] = card.split('/').collect::<Vec<_>>()[..] else { return None };
    let is_deck = deck == PUZZLES || Color::ALL.map(drill).contains(&deck);
    is_deck.then_some((game.parse().ok()?, deck, u64::from_str_radix(key, 16).ok()?))
}

impl Library {
    /// Notes how an exercise went at a time, and gives the time at which it is due again.
    pub fn grade(&mut self, card: &str, grade: Grade, now: f64) -> Result<f64> {
        let (game, deck, key) = parse(card)
            .filter(|_| now.is_finite())
            .ok_or_else(|| Error::refused("that is not an exercise"))?;
        self.write(|store| {
            if !Catalog::load(store)?.holds(game) {
                return Err(game.unknown());
            }
            let mut cards: Deck = store.load(&record(game, deck))?.unwrap_or_default();
            let card = Card::after(cards.get(&key), grade, now);
            cards.insert(key, card);
            store.save(&record(game, deck), &cards).map(|()| card.due)
        })
    }

    pub(super) fn deck(&mut self, game: GameId, deck: &str) -> Result<Deck> {
        self.read(|store| Ok(store.load(&record(game, deck))?.unwrap_or_default()))
    }
}

impl Card {
    fn after(old: Option<&Card>, grade: Grade, now: f64) -> Card {
        let fsrs = Parameters::default();
        let rating = match grade {
            Grade::Again => Rating::Again,
            Grade::Hard => Rating::Hard,
            Grade::Good => Rating::Good,
        };
        let (stability, difficulty) = match old {
            None => (fsrs.init_stability(rating), fsrs.init_difficulty(rating)),
            Some(&Card { stability, difficulty, last, .. }) => {
                let recall = Parameters::forgetting_curve(((now - last) / DAY).max(0.0), stability);
                let next = match grade {
                    Grade::Again => {
                        fsrs.next_forget_stability(difficulty, stability, recall).min(stability)
                    }
                    _ => fsrs.next_recall_stability(difficulty, stability, recall, rating),
                };
                (next, fsrs.next_difficulty(difficulty, rating))
            }
        };
        // What was forgotten comes back the next day, however well it was once known.
        let days = if grade == Grade::Again { 1.0 } else { fsrs.next_interval(stability, 0) };
        Card { stability, difficulty, last: now, due: now + days * DAY }
    }
}
