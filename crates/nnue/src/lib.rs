#![doc = include_str!("../README.md")]

mod accumulators;
mod facts;
mod file;
mod hidden;
mod kernels;
mod layers;
mod network;
mod packing;
mod pawn_pairs;
mod perspective;
mod quantisation;
mod refresh;
mod shape;
mod simd;

pub use accumulators::Accumulators;
pub use facts::{Board, Facts, Measures};
pub use file::FileError;
pub use network::Network;
pub use pawn_pairs::PawnPairs;
pub use perspective::Perspective;
pub use shape::{Dense, Shape, ShapeError};
pub use simd::Simd;
