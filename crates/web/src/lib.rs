#![doc = include_str!("../README.md")]
//!
//! The feature `server` adds a `Server`, which has the page built in.

#![forbid(unsafe_code)]

mod answers;
mod engine;
mod handler;
mod protocol;
mod rulebook;
#[cfg(feature = "server")]
mod server;
mod upload;

pub use handler::{Handler, Host, Surroundings};
pub use protocol::Message;
use rulebook::Rulebook;
#[cfg(feature = "server")]
pub use server::Server;
pub use upload::Uploading;
