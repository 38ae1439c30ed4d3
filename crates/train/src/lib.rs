#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod adam;
pub mod checkpoint;
pub mod classical;
pub mod danger;
pub mod data;
pub mod evolve;
pub mod interchange;
pub mod nnue;
pub mod people;
mod sigmoid;
pub mod spsa;
pub mod training_loop;
pub mod wdl;
