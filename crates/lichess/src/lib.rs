#![doc = include_str!("../README.md")]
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
