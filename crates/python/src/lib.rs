//! The native half of the Python package `tabiya`. The doc comments of classes, methods and
//! functions are their Python docstrings, and `python/tabiya/_tabiya.pyi` has their types.

#![allow(unexpected_cfgs, reason = "`#[pymethods]` names a system that this compiler may not know")]

mod arguments;
mod arrays;
mod board;
mod cluster;
mod command;
mod diagram;
mod engine;
mod errors;
mod gil_cell;
mod memory;
mod move_index;
mod moves;
mod opening;
mod pgn;
mod piece;
mod reading;
mod review;
mod server;
mod square_set;
mod tablebases;
mod uci_engine;
mod waiting;

/// Native code. Import its names from `tabiya` and its submodules.
#[pyo3::pymodule(gil_used = true)]
mod _tabiya {
    #[pymodule_export]
    use crate::{
        arrays::{MoveFeed, PositionFeed, Positions, TableFeed},
        board::{BaseBoard, Board, ByColor, LegalMoveGenerator, PseudoLegalMoveGenerator},
        cluster::{ClusterError, Coordinator, Crew},
        command::{name_own_command, run_command},
        engine::Searcher,
        errors::{
            AmbiguousMoveError, IllegalMoveError, InputWarning, InvalidFenError, InvalidMoveError,
            PgnError,
        },
        move_index::indexed_moves,
        moves::PyMove,
        opening::Opening,
        pgn::{GameReader, GameText, Record, names_standard_chess, read_only_game},
        piece::Piece,
        review::{predict_moves, review_game},
        server::UciServer,
        square_set::SquareSet,
        tablebases::SyzygyTables,
        uci_engine::{EngineError, EngineTerminatedError, UciProcess},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The numbers that Polyglot's keys are made of.
    #[pyo3::pyfunction]
    fn polyglot_random() -> &'static [u64] {
        &tabiya_openings::POLYGLOT_RANDOM
    }

    #[pymodule_init]
    fn prepare(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::moves::make_shared(module.py())?;
        crate::piece::make_shared(module.py())?;
        crate::board::install_fast_calls(module.py())
    }
}
