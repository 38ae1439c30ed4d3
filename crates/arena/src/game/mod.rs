//! Refereeing one game. Only `board` and `laws` know the rules.

mod adjudicator;
mod board;
mod clock;
mod laws;
mod record;
mod referee;
mod seat;

pub(crate) use board::{Board, suits};
pub(crate) use laws::{Laws, Notes};
pub use record::{Ending, Game, Turn, Verdict};
pub(crate) use referee::{forfeit, play};
pub(crate) use seat::Fault;
