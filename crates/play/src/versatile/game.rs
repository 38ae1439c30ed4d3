//! A game of chess or of a variant, as a UCI option may decide.

use std::sync::atomic::AtomicBool;

use tabiya_chess::{self as chess, Color};
use tabiya_fairy as fairy;

use crate::{Fault, Rules};

/// A game on whichever board its rules need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyGame {
    /// Chess or Chess960.
    Chess(chess::Game),
    /// Any other rules.
    Variant {
        /// The game.
        game: fairy::Game,
        /// Whether castling is always written as the king taking its rook.
        is_chess960: bool,
    },
}

/// A move of an [`AnyGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyMove {
    /// In chess or Chess960.
    Chess(chess::Move),
    /// In a variant.
    Variant(fairy::Move),
}

impl From<chess::Move> for AnyMove {
    fn from(mv: chess::Move) -> AnyMove {
        AnyMove::Chess(mv)
    }
}

impl From<fairy::Move> for AnyMove {
    fn from(mv: fairy::Move) -> AnyMove {
        AnyMove::Variant(mv)
    }
}

/// The same expression for either kind of game.
macro_rules! either {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Chess($game) => $body,
            AnyGame::Variant { game: $game, .. } => $body,
        }
    };
}

impl Rules for AnyGame {
    type Move = AnyMove;

    fn set_up(fen: Option<&str>, chess960: bool) -> Result<(AnyGame, Vec<String>), Fault> {
        chess::Game::set_up(fen, chess960).map(|(game, repairs)| (AnyGame::Chess(game), repairs))
    }

    fn turn(&self) -> Color {
        either!(self, game => game.turn())
    }

    fn legal_moves(&self) -> Vec<AnyMove> {
        either!(self, game => game.legal_moves().into_iter().map(Into::into).collect())
    }

    fn is_mated(&self) -> bool {
        either!(self, game => game.is_mated())
    }

    fn has_won(&self) -> bool {
        either!(self, game => game.has_won())
    }

    fn read_move(&self, text: &str) -> Result<AnyMove, Fault> {
        either!(self, game => game.read_move(text).map(Into::into))
    }

    fn write_move(&self, mv: AnyMove) -> String {
        match (self, mv) {
            (AnyGame::Chess(game), AnyMove::Chess(mv)) => game.write_move(mv),
            (AnyGame::Variant { game, is_chess960 }, AnyMove::Variant(mv)) => {
                match game.position().castling_rook(mv).filter(|_| *is_chess960) {
                    Some(rook) => format!("{}{rook}", mv.from()),
                    None => game.write_move(mv),
                }
            }
            _ => "0000".into(),
        }
    }

    fn play_uci(&mut self, text: &str) -> Result<(), Fault> {
        either!(self, game => game.play_uci(text))
    }

    fn describe(&self) -> String {
        either!(self, game => game.describe())
    }

    fn divide(&self, depth: u32, stop: &AtomicBool) -> Result<Vec<(AnyMove, u64)>, Fault> {
        either!(self, game => {
            Ok(game.divide(depth, stop)?.into_iter().map(|(mv, count)| (mv.into(), count)).collect())
        })
    }
}
