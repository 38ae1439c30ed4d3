//! Reading games, under `tabiya.pgn`, where the nodes are.
//!
//! `pgn.read` has Tabiya's own reader, which knows many dialects and reads ahead. `read_game` goes
//! line by line and passes over what it does not know, as python-chess's programs expect.

mod game_text;
mod listener;
mod reader;
mod record;
mod surrogates;
mod tokens;

pub use game_text::GameText;
pub use reader::{GameReader, names_standard_chess, read_only_game};
pub use record::Record;
