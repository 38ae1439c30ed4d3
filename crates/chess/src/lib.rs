#![doc = include_str!("../README.md")]
//!
//! Start with [`Position`], [`Move`] and [`Game`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | Reading files, and choosing the CPU's fastest instructions at run time. Without it the crate needs only `alloc`. |
//! | `parallel` | Perft and replaying PGN on many threads |
//! | `compression` | Reading and writing gzip and Zstandard |
//! | `serde` | `Serialize` and `Deserialize` for the main types |

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod attacks;
mod bitboard;
mod castling;
#[cfg(feature = "compression")]
pub mod compression;
pub mod cpu;
mod game;
pub mod movegen;
mod moves;
mod notation;
mod outcome;
pub mod perft;
pub mod pgn;
mod piece;
mod position;
#[cfg(feature = "serde")]
mod serialize;
mod setup;
mod square;
#[cfg(feature = "std")]
pub mod text;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::{Variant, Wing};
pub use game::Game;
pub use movegen::MoveList;
pub use moves::Move;
pub use notation::epd::{self, Epd, EpdError};
pub use notation::fen::FenError;
pub use notation::move_error::{IllegalReason, MoveError};
pub use notation::uci::UciMove;
pub use outcome::{Outcome, Reason};
pub use piece::{Color, Piece, Role};
pub use position::{IllegalMove, PackedPosition, PieceObserver, Position, UnpackError};
pub use setup::{Repair, Setup, SetupError, Validated};
pub use square::{File, ParseSquareError, Rank, Square};
