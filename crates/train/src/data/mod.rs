//! Self-play games: playing them, and the file that holds them.
//!
//! A file is nothing but records, one for each game, so files can be joined end to end. Numbers are
//! little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 3 | `TbG` |
//! | 1 | The format's version: 1 |
//! | 2 | `n`, the number of moves |
//! | 8 | The game's seed |
//! | 32 | The start, as a [`PackedPosition`](tabiya_chess::PackedPosition) |
//! | 1 | White's result: 0 for a loss, 1 for a draw, 2 for a win |
//! | 4 × `n` | Each move as origin + 64 × target + 4096 × promotion (0 for none, 1 to 4 for knight to queen), with castling as king takes rook; then the mover's score, signed |
//! | 4 | The CRC-32 of all the above |

mod adjudication;
mod game;
mod labels;
mod opening;
mod playout;
mod reader;
mod record;
mod self_play;
mod units;
mod writer;

pub use game::Players;
pub use labels::Labels;
pub use playout::Starts;
pub use reader::{ReadError, Reader};
pub(crate) use record::HELD_OUT_EVERY;
pub(crate) use record::is_played_out;
pub use record::{Record, Sample, TooFewGames};
pub use self_play::{Challenger, Played, SelfPlay};
pub use units::{Sink, Units};
pub use writer::{Totals, Writer};
