//! What any game-tree search needs, knowing no board: scores, depths, limits, time allocation,
//! progress reports and a hash table that threads share without locks.
//!
//! Types that mention moves are generic over them.

mod budget;
mod control;
mod depth;
mod hardware;
mod limits;
pub mod memory;
mod progress;
mod score;
mod table;
mod tie_break;

pub use budget::TimeBudget;
pub use control::{Clock, Control, Signals};
pub use depth::Depth;
pub use hardware::prefetch;
pub use limits::{Limits, TimeLeft};
pub use progress::{Decision, Line, Progress, Statistics};
pub use score::{Bound, Score, Verdict, Window};
pub use table::{Entry, Table};
pub use tie_break::TieBreak;

/// The stack for a thread that searches: several times what the deepest line needs, even unoptimised.
pub const STACK_BYTES: usize = 8 << 20;
