#![doc = include_str!("../README.md")]
//!
//! The feature `client` adds the module of that name, which drives an engine as a child process.

#![forbid(unsafe_code)]

#[cfg(feature = "client")]
pub mod client;
mod command;
mod info;
mod lines;
mod option;
mod reply;
mod words;

pub use command::{Command, Go};
pub use info::{Bound, Info, Score};
pub use lines::{Line, Lines, MAX_LINE_BYTES};
pub use option::{OptionError, OptionKind, OptionSpec, OptionValue};
pub use reply::Reply;
