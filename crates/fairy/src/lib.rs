//! Chess variants from a few lines of text: custom pieces and rules, their notation, and an engine
//! that plays them.
//!
//! ```
//! use std::time::Instant;
//! use tabiya_fairy::{Catalog, Engine, Game};
//! use tabiya_search::{Control, Limits};
//!
//! let text = "[unicorns:chess]
//!             customPiece1 = u:NN
//!             startFen = rubqkbur/pppppppp/8/8/8/8/PPPPPPPP/RUBQKBUR w KQkq - 0 1";
//! let variant = Catalog::parse("unicorns.ini", text)?.variant("unicorns")?;
//!
//! let mut game = Game::new(variant.start());
//! game.play_text("Ud5")?;
//! let decision = Engine::new(1)?.search(&game, &Limits::depth(4), Control::new(&Instant::now()));
//! game.play(decision.best_move().unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Catalog`] reads definitions in the `variants.ini` format and makes a [`Variant`] of each.
//! [`Position`], [`Move`] and [`Game`] then work as their namesakes in `tabiya-chess` do.
//!
//! [`AnyGame`] is a game on either board, for a program that need not know which is underneath.
//!
//! The crate prints nothing, opens no file and reads no clock of its own. Only the feature `parallel`
//! starts threads.

#![forbid(unsafe_code)]

mod any;
mod board;
mod definition;
mod engine;
mod evaluation;
mod game;
mod movement;
mod moves;
mod notation;
pub mod perft;
pub mod pgn;
mod piece;
mod position;
mod rules;
pub mod self_play;
mod square;
mod variant;

pub use any::{AnyError, AnyGame, AnyMove, AnyPosition, AnyTree, AnyVariant};
pub use definition::{Catalog, DefinitionError, VariantError};
pub use engine::{Engine, Level, Settings};
pub use game::Game;
pub use movement::{Manner, Mark, Movement};
pub use moves::Move;
pub use notation::fen::{FenError, Repair, Validated};
pub use piece::{Piece, PieceType};
pub use position::{IllegalMove, Position};
pub use square::Square;
pub use tabiya_chess::{Color, MoveError, Outcome, Reason};
pub use variant::Variant;
