//! What the readers of games share: which games to take, and what to do about broken ones.

mod feed;
pub mod input;
mod selection;
mod troubles;

pub use feed::{Feed, Job, Outlet, require_process};
pub use selection::Selection;
pub use troubles::Troubles;
