//! What a person of a given rating plays. It takes no part in the engine's own play.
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

mod file;
mod inputs;
mod model;
mod observer;

pub use file::ModelError;
pub use model::{Model, Pass};
pub use observer::{Choices, Observer};
