//! Games as trees, and reading them one at a time.

mod game;
mod node;
mod reader;

pub use game::Game;
pub use node::GameNode;
pub use reader::GameReader;
