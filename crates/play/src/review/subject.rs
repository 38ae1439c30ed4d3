//! A game that is to be reviewed.

use std::collections::BTreeSet;
use std::ops::Range;

use tabiya_chess::Color;
use tabiya_chess::pgn::Tree;
use tabiya_fairy::{AnyGame, AnyPosition, AnyTree};

use crate::Fault;

/// A game that can be reviewed: its record, and the moves of its main line.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(super) record: AnyTree,
    pub(super) game: AnyGame,
}

impl Subject {
    /// The most half-moves that are reviewed in one game.
    pub const MAX_PLIES: usize = 2_000;

    /// Takes the record of a game of chess or Chess960.
    ///
    /// # Errors
    /// If its main line is beyond [`MAX_PLIES`](Subject::MAX_PLIES), or has a null move.
    pub fn new(record: Tree) -> Result<Subject, Fault> {
        let record = record.convert(|it| Some(AnyPosition::Chess(it)), |mv| Some(mv.into()));
        Subject::of_any(record.expect("everything has its counterpart"))
    }

    /// Takes the record of a game under any rules.
    ///
    /// # Errors
    /// As for [`new`](Subject::new).
    pub fn of_any(record: AnyTree) -> Result<Subject, Fault> {
        let moves = record.moves_to(record.end());
        if moves.len() > Subject::MAX_PLIES {
            let most = Subject::MAX_PLIES;
            return Err(format!("it is longer than the {most} half-moves that are reviewed").into());
        }
        if moves.iter().any(|mv| mv.is_null()) {
            return Err("its main line has a null move, which cannot be judged".into());
        }
        Ok(Subject { game: AnyGame::main_line(&record), record })
    }

    /// The record, as it was given.
    pub fn record(&self) -> &AnyTree {
        &self.record
    }

    /// The sides that a player had, by [`sides_of`].
    pub fn sides_of(&self, player: &str) -> Vec<Color> {
        sides_of(
            player,
            ["White", "Black"].map(|side| self.record.tags().get(side).unwrap_or_default()),
        )
    }

    /// The units of work: the index of each move.
    pub fn plies(&self) -> Range<usize> {
        0..self.game.plies()
    }

    /// The game up to the position in which a move was played.
    pub(super) fn before(&self, ply: usize) -> AnyGame {
        let mut game = self.game.clone();
        game.truncate(ply);
        game
    }
}

/// Which of White's and Black's names contain each word of `player`, in any case of letters and with
/// or without accents. A name that is given in full rules out one that only contains it.
pub fn sides_of(player: &str, names: [&str; 2]) -> Vec<Color> {
    let words = |text: &str| {
        let text = deunicode::deunicode(text).to_lowercase();
        text.split([' ', ','])
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect::<BTreeSet<_>>()
    };
    let (wanted, names) = (words(player), names.map(words));
    let fits = |name: &BTreeSet<String>| match names.contains(&wanted) {
        true => *name == wanted,
        false => wanted.iter().all(|part| name.iter().any(|word| word.contains(part))),
    };
    Color::ALL.into_iter().filter(|side| fits(&names[side.index()])).collect()
}
