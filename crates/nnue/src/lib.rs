//! An efficiently updatable neural network (NNUE) that evaluates chess positions.
//!
//! Each side has a [`Perspective`] of the board, in which every piece switches on one of 768
//! inputs. The weights of those inputs add up to that side's *accumulator*. Each of its values is
//! clipped to between 0 and 1 and squared, and a weighted sum over both sides, the mover's first,
//! is the score. A move changes at most four inputs, so [`Accumulators`] follow a search at little
//! cost. Before the clipping, a network may add the weights of the position's [`Facts`]. Its
//! [`Shape`] may also have king buckets, and hidden layers beside the weighted sum.
//!
//! ```
//! use tabiya_chess::Position;
//! use tabiya_nnue::Network;
//!
//! let queen_up = Position::from_fen("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")?;
//! assert!(Network::shipped().evaluate(&queen_up) > 500);
//! # Ok::<(), tabiya_chess::FenError>(())
//! ```

mod accumulators;
mod facts;
mod file;
mod hidden;
mod kernels;
mod layers;
mod network;
mod perspective;
mod quantisation;
mod refresh;
mod shape;
mod simd;

pub use accumulators::Accumulators;
pub use facts::{Board, Facts};
pub use file::FileError;
pub use network::Network;
pub use perspective::Perspective;
pub use shape::{Dense, Shape, ShapeError};
pub use simd::Simd;
