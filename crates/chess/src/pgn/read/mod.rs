//! Reading PGN, in two passes. The first finds where a game ends and where its tags are, touching
//! as few bytes as it can. The second, which a caller may skip or move to another thread, replays it.

mod braces;
mod build;
mod bytes;
mod comment;
mod error;
mod forfeit;
mod head;
mod language;
mod letters;
mod lexer;
#[cfg(feature = "parallel")]
mod parallel;
mod plain;
mod prose;
mod raw_game;
mod reader;
mod replay;
mod scan;
mod split;
mod tag_pair;

pub use comment::clock_and_eval;
pub use error::{Error, Fault};
#[cfg(feature = "parallel")]
pub use parallel::map_games;
pub use raw_game::RawGame;
pub use reader::Reader;
pub use replay::{Replay, Visitor};

/// The most that a [`Reader`] accepts. A game beyond a limit is an error, and the next is read.
pub mod limits {
    /// Bytes in one game, tags and comments included.
    pub const GAME_BYTES: usize = 8 << 20;
    /// Bytes in one move, or other word of movetext outside a comment.
    pub const WORD_BYTES: usize = 255;
    /// Bytes in one tag pair.
    pub const TAG_BYTES: usize = 65_536;
    /// Tags in one game.
    pub const TAGS: usize = 1_000;
    /// Half-moves from the start to the end of any line. The rules allow fewer than 18,000.
    pub const PLIES: usize = 50_000;
    /// Variations inside one another.
    pub const VARIATION_DEPTH: usize = 1_000;
}
