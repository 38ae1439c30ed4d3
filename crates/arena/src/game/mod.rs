//! Refereeing one game.

mod adjudicator;
mod board;
mod clock;
mod record;
mod referee;
mod seat;

pub(crate) use board::Board;
pub use record::{Ending, Game, Turn, Verdict};
pub(crate) use referee::{forfeit, play};
pub(crate) use seat::Fault;
