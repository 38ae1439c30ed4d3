#![doc = include_str!("../README.md")]
//!
//! A [`Catalog`] reads definitions in the `variants.ini` format and makes a [`Variant`] of each.
//! [`Position`], [`Move`] and [`Game`] then work as their namesakes in `tabiya-chess` do.
//!
//! [`AnyGame`] is a game on either board, for a program that need not know which is underneath.
//!
//! The crate prints nothing, opens no file and reads no clock of its own. Only the feature `parallel`
//! and [`Settings::threads`] start threads.

#![forbid(unsafe_code)]

mod any;
mod board;
mod definition;
mod engine;
mod evaluation;
mod game;
pub mod learning;
mod movement;
mod moves;
mod notation;
mod objectives;
pub mod perft;
pub mod pgn;
mod piece;
mod position;
mod rules;
pub mod self_play;
mod square;
mod variant;

pub use any::{AnyError, AnyGame, AnyMove, AnyPosition, AnyTree, AnyVariant};
pub use definition::{Catalog, DefinitionError, NewPiece, VariantError};
pub use engine::{Engine, Level, Settings};
pub use game::Game;
pub use movement::{Manner, Mark, Movement, Sketch};
pub use moves::Move;
pub use notation::fen::{FenError, Repair, Validated};
pub use piece::{Piece, PieceType};
pub use position::{IllegalMove, Position};
pub use square::Square;
pub use tabiya_chess::{Color, MoveError, Outcome, Reason};
pub use variant::Variant;
