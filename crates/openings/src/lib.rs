#![doc = include_str!("../README.md")]
//!
//! The names are Lichess's, which are in the public domain.

#![forbid(unsafe_code)]

mod book;
mod data;
mod opening;

pub use book::{Book, BookError, BookMove};
pub use data::POLYGLOT_RANDOM;
pub use opening::Opening;
