//! What a person of a given rating plays. The levels choose by it, and it takes no part in play at
//! full strength.
//!
//! An [`Observer`] describes each legal move by what shallow searches and the board say of it. A
//! [`Model`], which was fitted to people's games, turns that into probabilities.
//!
//! ```
//! use tabiya_chess::Game;
//! use tabiya_engine::people::{Model, Observer};
//!
//! let game = Game::default();
//! let choices = Observer::new()?.observe(&game);
//! let (likeliest, _) = Model::shipped().predict(&choices, 1500)[0];
//! assert_eq!(game.position().san(likeliest), "e4");
//! # Ok::<(), tabiya_engine::OutOfMemory>(())
//! ```

mod book;
pub mod chances;
mod file;
mod inputs;
mod knots;
mod model;
mod network;
mod observer;

pub use book::OpeningCounts;
pub use file::ModelError;
pub use knots::{CALIBRATED, KNOTS};
pub use model::Model;
pub use network::{MoveNetwork, Pass};
pub use observer::{Choices, Observer};
