//! Tabiya's page for browsers, and what answers it.
//!
//! The page knows no rules. It sends JSON requests, each of which carries all that its answer
//! depends on, so any [`Handler`] can take any of them: behind the local server, or in a Web Worker.
//! The messages are declared in `ui/protocol.d.ts`. They change with the page, and are no interface
//! for other programs.
//!
//! ```
//! use std::time::Instant;
//! use tabiya_web::{Handler, Message, Surroundings};
//!
//! let text = r#"{"id": 1, "type": "look", "request": {"rules": {"variant": "standard"}, "moves": ["e2e4"]}}"#;
//! let message = Message::parse(text).expect("it is well formed");
//! let reply = Handler::default().reply(message, Surroundings::new(&Instant::now()));
//! assert!(reply.contains("King's Pawn Game"));
//! ```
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

pub use handler::{Handler, Host, Surroundings};
pub use protocol::Message;
use rulebook::Rulebook;
#[cfg(feature = "server")]
pub use server::Server;
