#![doc = include_str!("../README.md")]
//!
//! [`Control`] also takes a stop signal, and a listener for progress.

pub mod bench;
mod best_first;
mod bishop_knight;
mod chances;
mod classical;
mod danger;
mod engine;
mod evaluator;
mod fifty_moves;
mod hashing;
mod level;
mod neural;
pub mod openings;
pub mod people;
mod root_ranks;
mod search;
mod settings;
pub mod suite;
mod tablebases;
mod threads;
mod voting;

pub use best_first::BestFirst;
pub use chances::WinModel;
pub use classical::{Explanation, Term, TermValue, explain, tuning};
pub use engine::Engine;
pub use evaluator::network_opinion;
pub use level::{Candidates, Level};
#[cfg(feature = "tune")]
pub use search::tunable::Tunable;
pub use settings::{Method, Settings};
#[doc(no_inline)]
pub use tabiya_nnue::Network;
#[doc(no_inline)]
pub use tabiya_search::{
    Bound, Clock, Control, Decision, Limits, Line, Progress, STACK_BYTES, Score, Signals,
    Statistics, TimeLeft, Verdict, memory::OutOfMemory,
};
#[doc(no_inline)]
pub use tabiya_syzygy::{TablebaseError, Tablebases, Wdl};
pub use threads::TooManyThreads;
