//! A client for the Lichess API, and a [bot] that plays there.
//!
//! ```no_run
//! let client = tabiya_lichess::Client::new(tabiya_lichess::LICHESS)?;
//! let pgn = client.latest_games("DrNykterstein", 5)?;
//! println!("{}", String::from_utf8_lossy(&pgn));
//! # Ok::<(), tabiya_lichess::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod bot;
mod client;
mod error;
mod games;
mod lines;
mod messages;
mod session;
mod token;

pub use client::{Client, LICHESS};
pub use error::{Error, NEW_TOKEN};
pub use session::{Account, Session};
pub use token::Token;
