#![doc = include_str!("../README.md")]
//!
//! Imported games never change. They are stored in segments of up to 16,384, each with its own
//! indexes. What a person edits is an [`Item`], which has revisions.
//!
//! The default feature `file` adds `Library::open` and `Import::run`. Without it the crate needs no
//! C compiler, file or thread, and runs in a browser over a [`MemoryStore`]. The feature `coach`
//! adds what reviews of a player's games teach, and with it the engine.

#![forbid(unsafe_code)]

/// Declares results that the page receives as JSON.
macro_rules! json_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod account;
mod catalog;
#[cfg(feature = "coach")]
pub mod coach;
mod collections;
mod date;
mod error;
mod explore;
mod find;
mod import;
mod items;
mod library;
mod parsed;
#[cfg(feature = "file")]
mod played;
mod players;
mod query;
mod row;
mod search_words;
mod segment;
mod store;
mod words;

pub use account::{Account, Site};
pub use catalog::{ANALYSES, GameId, MY_GAMES};
pub use collections::{Collection, Deleted};
pub use date::Period;
pub use error::{Error, Result};
pub use explore::{Continuation, Explored};
pub use find::Found;
pub use import::{Import, ImportFault, Imported, Importing};
pub use items::{Item, ItemKind, Saved};
pub use library::Library;
pub use players::PlayerName;
pub use query::{Query, ResultFilter};
pub use row::{ItemName, Original, Row};
pub use store::{MemoryStore, Store};
