//! A game in progress: players, clocks, take-backs, draw offers, and saving as PGN.
//!
//! A [`LiveGame`] starts no thread and reads no clock, so it also runs in a browser. The feature
//! `threads` adds a `Referee`, which keeps the time and has engines think in the background.
//!
//! ```
//! use tabiya_chess::Game;
//! use tabiya_play::live::{LiveGame, Occupant, Seat};
//!
//! let seats = ["Anderssen", "Kieseritzky"].map(|name| Seat::new(name, Occupant::Person));
//! let mut game = LiveGame::new(&Game::default(), seats, Some("5+3".parse()?));
//! for text in ["e4", "e5", "f2f4"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.opening(), Some("C30 King's Gambit"));
//!
//! let resumed = LiveGame::<Game>::resume(game.to_pgn().parse()?)?;
//! assert_eq!(resumed.plies().len(), 3);
//! # Ok::<(), tabiya_play::Fault>(())
//! ```

mod courtesies;
mod ending;
mod game;
mod pointing;
mod record;
#[cfg(feature = "threads")]
mod referee;
mod seat;
#[cfg(feature = "threads")]
mod thinker;
mod time_control;

pub use courtesies::DrawOffer;
pub use ending::{Cause, Ending};
pub use game::{LiveGame, Ply};
#[cfg(feature = "threads")]
pub use referee::{Event, Referee};
pub use seat::{Level, Occupant, Seat};
#[cfg(feature = "threads")]
pub use thinker::Thought;
pub use time_control::TimeControl;
