//! Teaching the engine from its own games: making self-play [`data`], fitting the [`classical`]
//! evaluation or a network ([`nnue`]) to it, and improving by games alone, with [`evolve`] and
//! [`spsa`]. The [`training_loop`] plays, trains and tests unattended, and [`interchange`] has
//! others' formats.

#![forbid(unsafe_code)]

mod adam;
pub mod checkpoint;
pub mod classical;
pub mod data;
pub mod evolve;
pub mod interchange;
pub mod nnue;
mod sigmoid;
pub mod spsa;
pub mod training_loop;
pub mod wdl;
