//! Tabiya for browsers and Node: the page's handler, which also runs the engine, and the rules as a
//! class. `cargo xtask web` joins it with the JavaScript in `package/` and with the page.

#![forbid(unsafe_code)]

mod game;
mod handler;
