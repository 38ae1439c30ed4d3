//! The handler and the server, through their messages. `tests/browser` tries the page itself.

mod handler;
#[cfg(feature = "server")]
mod server;
