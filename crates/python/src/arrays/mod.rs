//! Many positions or games at once, as NumPy arrays.

mod batch;
mod encoding;
mod fill;
mod from_pgn;
mod from_self_play;
mod move_table;
mod positions;
mod rows;
mod table;

pub use batch::PositionFeed;
pub use move_table::MoveFeed;
pub use positions::Positions;
pub use table::TableFeed;
