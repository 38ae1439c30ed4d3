//! Portable Game Notation: a move tree, a streaming reader and a writer.
//!
//! A [`Reader`] cuts its input into [`RawGame`]s, whose tags can be read before any move is parsed.
//! Each can then be dropped, replayed, or built into a [`Tree`], which displays as export PGN.
//!
//! ```
//! use tabiya_chess::pgn::Reader;
//!
//! let file = r#"[White "Réti"] 1. Nf3 d5 (1... Nf6 {flexible}) 2. c4! 1-0
//!               [White "Tal"]  1. e4 c5 *"#;
//! let mut reader = Reader::new(file.as_bytes());
//! while let Some(game) = reader.next_game() {
//!     let game = game?;
//!     if game.tag("White").as_deref() == Some("Réti") {
//!         let text = game.tree()?.to_string();
//!         assert!(text.ends_with("1. Nf3 d5 (1... Nf6 {flexible}) 2. c4 $1 1-0\n\n"));
//!     }
//! }
//! # Ok::<(), tabiya_chess::pgn::Error>(())
//! ```
//!
//! The syntax and the tree know the rules only through [`Board`], so other variants can use them.
//! Reading needs the `std` feature.

mod annotations;
mod board;
mod commands;
#[cfg(feature = "std")]
mod read;
mod result;
mod tags;
mod tree;
mod warning;
mod write;

pub use annotations::{Annotations, Glyph};
pub use board::{Board, variant_named};
pub use commands::{Eval, Score};
#[cfg(feature = "parallel")]
pub use read::map_games;
#[cfg(feature = "std")]
pub use read::{Error, Fault, RawGame, Reader, Replay, Visitor, clock_and_eval, limits};
pub use result::GameResult;
pub use tags::Tags;
pub use tree::{NodeId, Tree};
pub use warning::{Concern, Warning};
