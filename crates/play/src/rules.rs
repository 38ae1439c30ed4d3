//! The types of game that a player may take.

use std::error::Error;

use tabiya_chess as chess;
use tabiya_fairy::{self as fairy, AnyGame, AnyMove, AnyVariant, Catalog};

/// Why something was refused, in words for the user.
pub type Fault = Box<dyn Error + Send + Sync>;

/// A type of game that a [`Player`](crate::Player) may take: either board, or [`AnyGame`].
pub trait Rules: Send + Sized + 'static {
    /// A move.
    type Move: Copy + Send + Into<AnyMove> + 'static;

    /// The variant of a player that has no option for it.
    fn usual_variant() -> AnyVariant {
        AnyVariant::CHESS
    }

    /// The game, if it is of this type.
    fn narrow(game: &AnyGame) -> Option<&Self>;

    /// The move, if it is of this type.
    fn narrow_move(mv: AnyMove) -> Option<Self::Move>;
}

impl Rules for chess::Game {
    type Move = chess::Move;

    fn narrow(game: &AnyGame) -> Option<&Self> {
        game.chess()
    }

    fn narrow_move(mv: AnyMove) -> Option<chess::Move> {
        mv.chess()
    }
}

impl Rules for fairy::Game {
    type Move = fairy::Move;

    fn usual_variant() -> AnyVariant {
        AnyVariant::Fairy(Catalog::built_in().variant("chess").expect("it is built in"))
    }

    fn narrow(game: &AnyGame) -> Option<&Self> {
        game.fairy()
    }

    fn narrow_move(mv: AnyMove) -> Option<fairy::Move> {
        mv.fairy()
    }
}

impl Rules for AnyGame {
    type Move = AnyMove;

    fn narrow(game: &AnyGame) -> Option<&Self> {
        Some(game)
    }

    fn narrow_move(mv: AnyMove) -> Option<AnyMove> {
        Some(mv)
    }
}
