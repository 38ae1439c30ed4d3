//! A game in progress: players, clocks, take-backs, draw offers, and saving as PGN.
//!
//! A [`LiveGame`] starts no thread and reads no clock, so it also runs in a browser. The feature
//! `threads` adds a `Referee`, which keeps the time and has engines think in the background.
//!
//! ```
//! use tabiya_chess::Game;
//! use tabiya_play::live::{LiveGame, Occupant, Seat, TimeControl};
//!
//! let seats = ["Anderssen", "Kieseritzky"].map(|name| Seat::new(name, Occupant::Person));
//! let mut game = LiveGame::new(&Game::default(), seats, TimeControl::from_minutes("5+3"));
//! for text in ["e4", "e5", "f2f4"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.opening(), Some("C30 King's Gambit"));
//!
//! let resumed = LiveGame::resume(game.to_tree())?;
//! assert_eq!(resumed.plies().len(), 3);
//! # Ok::<(), tabiya_play::Fault>(())
//! ```

mod game;
mod next_level;
mod offers;
mod pace;
mod pointing;
mod record;
#[cfg(feature = "threads")]
mod referee;
mod seat;
#[cfg(feature = "threads")]
mod thinker;

pub use game::{LiveGame, Ply};
pub use next_level::next_level;
pub use offers::DrawOffer;
#[cfg(feature = "threads")]
pub use referee::{Event, Referee};
pub use seat::{Level, Occupant, Seat};
#[doc(no_inline)]
pub use tabiya_search::TimeControl;
#[cfg(feature = "threads")]
pub use thinker::Thought;

/// [`TimeControl::from_minutes`] for what a person has typed.
///
/// # Errors
/// If it is no time control, with advice.
pub fn read_time_control(text: &str) -> Result<TimeControl, &'static str> {
    TimeControl::from_minutes(text).ok_or(
        "a clock is minutes for the game and seconds for each move, such as 5+3, and at most a year",
    )
}
