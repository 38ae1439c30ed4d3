//! The native half of the Python package `tabiya`. The doc comments of classes, methods and
//! functions are their Python docstrings, and `python/tabiya/_tabiya.pyi` has their types.

#![forbid(unsafe_code)]
#![allow(unexpected_cfgs, reason = "`#[pymethods]` names a system that this compiler may not know")]

mod arguments;
mod arrays;
mod board;
mod cluster;
mod command;
mod engine;
mod errors;
mod memory;
mod move_index;
mod moves;
mod opening;
mod pgn;
mod piece;
mod reading;
mod server;
mod square_set;
mod waiting;

/// Native code. Import its names from `tabiya` and its submodules.
#[pyo3::pymodule]
mod _tabiya {
    #[pymodule_export]
    use crate::{
        arrays::{PositionFeed, Positions, TableFeed},
        board::{Board, LegalMoves},
        cluster::{ClusterError, Coordinator, Crew},
        command::{name_own_command, run_command},
        engine::Searcher,
        errors::{
            AmbiguousMoveError, IllegalMoveError, InputWarning, InvalidFenError, InvalidMoveError,
            PgnError,
        },
        move_index::indexed_moves,
        moves::Move,
        opening::Opening,
        pgn::{Game, GameNode, GameReader},
        piece::Piece,
        server::UciServer,
        square_set::SquareSet,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
