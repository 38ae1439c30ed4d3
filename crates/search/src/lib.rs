#![doc = include_str!("../README.md")]

mod budget;
mod control;
mod depth;
mod game_clock;
mod hardware;
mod limits;
pub mod memory;
mod progress;
mod score;
mod tie_break;
mod time_control;
mod transposition;

pub use budget::TimeBudget;
pub use control::{Clock, Control, Signals};
pub use depth::Depth;
pub use game_clock::GameClock;
pub use hardware::prefetch;
pub use limits::{Limits, TimeLeft};
pub use progress::{Decision, Line, Progress, Statistics};
pub use score::{Bound, Score, Verdict, Window};
pub use tie_break::TieBreak;
pub use time_control::TimeControl;
pub use transposition::{Entry, TranspositionTable};

/// The stack for a thread that searches: several times what the deepest line needs, even unoptimised.
pub const STACK_BYTES: usize = 8 << 20;
