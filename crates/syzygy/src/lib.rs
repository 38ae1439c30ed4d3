#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod catalogue;
mod checksum;
mod compression;
mod encoding;
mod error;
mod file;
mod material;
mod probe;
mod source;
mod table;
mod tablebases;
#[cfg(test)]
mod tests;
mod verification;
mod wdl;

pub use error::{Fault, LeftOut, TablebaseError};
pub use tablebases::{Options, Tablebases};
pub use wdl::Wdl;

/// The most pieces that a Syzygy table holds, kings included.
pub const MAX_PIECES: u32 = 7;
