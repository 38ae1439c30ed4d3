//! `Board`: making and copying one. Its other methods are in the submodules, by topic.

mod base;
mod endings;
mod fast_calls;
mod fields;
mod history;
mod legal_moves;
mod move_facts;
mod notation;
mod pickle;
mod pieces;
mod stack;
mod state;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use tabiya_chess::{Color, File, Position, Rank, Role, Square, Variant};

pub use base::BaseBoard;
pub use fast_calls::install as install_fast_calls;
pub use fields::ByColor;
pub use history::{Held, History};
pub use legal_moves::{LegalMoveGenerator, PseudoLegalMoveGenerator};

use crate::arguments::flag;
use crate::diagram::{Diagram, FenStyle, Rules};
use crate::errors::fen_error;
use crate::gil_cell::GilCell;

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A position with the moves that led to it. `Board(None)` is empty.
///
/// It holds any arrangement of pieces. `is_valid` and `status` say whether a game could have it.
#[pyclass(module = "tabiya", frozen, subclass, extends = BaseBoard)]
#[derive(Debug)]
pub struct Board;

pub fn variant(chess960: bool) -> Variant {
    if chess960 { Variant::Chess960 } else { Variant::Standard }
}

/// Eight lines of eight characters, with White at the bottom.
pub fn grid(show: impl Fn(Square) -> char) -> String {
    let row = |&rank| File::ALL.map(|file| show(Square::new(file, rank)).to_string()).join(" ");
    Rank::ALL.iter().rev().map(row).collect::<Vec<_>>().join("\n")
}

impl Board {
    fn holding(history: History) -> PyClassInitializer<Board> {
        PyClassInitializer::from(BaseBoard(GilCell::new(history))).add_subclass(Board)
    }

    pub fn of(py: Python<'_>, history: History) -> PyResult<Bound<'_, Board>> {
        Bound::new(py, Board::holding(history))
    }

    /// Another board of the same class. A subclass gets to set its own attributes.
    fn sibling<'py>(this: &Bound<'py, Board>, history: History) -> PyResult<Bound<'py, Board>> {
        if this.is_exact_instance_of::<Board>() {
            return Board::of(this.py(), history);
        }
        let board = this.get_type().call1((this.py().None(),))?.cast_into::<Board>()?;
        drop(board.history().replace(history));
        Ok(board)
    }
}

#[pymethods]
impl Board {
    /// `__init__` takes the arguments, so that a subclass may have others.
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(fen=..., *, chess960=False)")]
    fn new(
        class: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Board>> {
        let mut rules = Rules::Chess;
        if !class.is(class.py().get_type::<Board>()) {
            rules = Rules::named(class.getattr("_rules")?.extract()?);
        }
        Ok(Board::holding(History::new(Diagram { rules, ..Diagram::EMPTY })))
    }

    #[pyo3(signature = (fen = Some(STARTING_FEN), *, chess960 = false))]
    fn __init__(
        this: &Bound<'_, Self>,
        fen: Option<&str>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<()> {
        this.edit(|now| now.chess960 = chess960);
        if this.is_exact_instance_of::<Board>() {
            return fen.map_or_else(|| Board::clear(this), |fen| Board::set_fen(this, fen));
        }
        // A subclass may keep state of its own in step by overriding these.
        match fen {
            None => this.call_method0("clear"),
            Some(fen) if this.getattr("starting_fen")?.eq(fen)? => this.call_method0("reset"),
            Some(fen) => this.call_method1("set_fen", (fen,)),
        }
        .map(drop)
    }

    #[classattr]
    fn _rules() -> &'static str {
        "chess"
    }

    #[classattr]
    fn aliases() -> [&'static str; 6] {
        ["Standard", "Chess", "Classical", "Normal", "Illegal", "From Position"]
    }

    #[classattr]
    fn uci_variant() -> &'static str {
        "chess"
    }

    #[classattr]
    fn xboard_variant() -> &'static str {
        "normal"
    }

    #[classattr]
    fn starting_fen() -> &'static str {
        STARTING_FEN
    }

    #[classattr]
    fn connected_kings() -> bool {
        false
    }

    #[classattr]
    fn one_king() -> bool {
        true
    }

    #[classattr]
    fn captures_compulsory() -> bool {
        false
    }

    /// A board with no pieces.
    #[classmethod]
    #[pyo3(signature = (*, chess960 = false))]
    fn empty<'py>(
        class: &Bound<'py, PyType>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<Bound<'py, Board>> {
        let board = class.call1((class.py().None(),))?.cast_into::<Board>()?;
        board.edit(|now| now.chess960 = chess960);
        Ok(board)
    }

    /// A board and the operations, from a line of EPD.
    #[classmethod]
    #[pyo3(signature = (epd, *, chess960 = false))]
    fn from_epd<'py>(
        class: &Bound<'py, PyType>,
        epd: &str,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<(Bound<'py, Board>, Bound<'py, PyAny>)> {
        let board = Board::empty(class, chess960)?;
        board.call_method1("set_epd", (epd,)).map(|operations| (board, operations))
    }

    /// Starts anew from a FEN. Raises `InvalidFenError` if it cannot be read, and changes nothing.
    fn set_fen(this: &Bound<'_, Self>, fen: &str) -> PyResult<()> {
        let read = this.now().read_fen(fen).map_err(fen_error)?;
        this.restart(|now| *now = read)
    }

    /// Starts anew from the usual position.
    fn reset(this: &Bound<'_, Self>) -> PyResult<()> {
        Board::set_fen(this, this.getattr("starting_fen")?.extract()?)
    }

    /// Starts anew from an empty board, with White to move.
    fn clear(this: &Bound<'_, Self>) -> PyResult<()> {
        this.restart(|now| *now = now.cleared())
    }

    /// Starts anew from the Chess960 start with this number, from 0 to 959.
    fn set_chess960_pos(this: &Bound<'_, Self>, scharnagl: i64) -> PyResult<()> {
        let start = base::chess960_start(scharnagl)?;
        this.restart(|now| *now = Diagram { rules: now.rules, ..*start })
    }

    /// The number of the Chess960 start that this is, or `None`.
    #[pyo3(signature = (*, ignore_turn = false, ignore_castling = false, ignore_counters = true))]
    fn chess960_pos(
        this: &Bound<'_, Self>,
        #[pyo3(from_py_with = flag)] ignore_turn: bool,
        #[pyo3(from_py_with = flag)] ignore_castling: bool,
        #[pyo3(from_py_with = flag)] ignore_counters: bool,
    ) -> Option<usize> {
        let now = this.now();
        let is_start = now.ep_square.is_none()
            && (ignore_turn || now.turn == Color::White)
            && (ignore_castling || now.clean_castling_rights() == now.by_role(Role::Rook))
            && (ignore_counters || (now.halfmove_clock, now.fullmove_number) == (0, 1));
        now.chess960_number().filter(|_| is_start)
    }

    /// An independent board. `stack` keeps all the moves, none, or the last so many.
    #[pyo3(signature = (*, stack = Kept(usize::MAX)))]
    fn copy<'py>(this: &Bound<'py, Self>, stack: Kept) -> PyResult<Bound<'py, Board>> {
        let past = {
            let past = &this.history().borrow().past;
            past[past.len().saturating_sub(stack.0)..].to_vec()
        };
        Board::sibling(this, History { past, ..History::new(this.now()) })
    }

    /// A board with the position before the first move.
    fn root<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Board>> {
        let root = this.history().borrow().root();
        Board::sibling(this, History::new(root))
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (name, now) = (this.get_type().name()?, this.now());
        let rules = if now.chess960 { ", chess960=True" } else { "" };
        Ok(format!("{name}('{}'{rules})", now.fen(FenStyle::default())))
    }
}

impl From<Position> for History {
    fn from(position: Position) -> History {
        History::new(Diagram::from(&position))
    }
}

/// How many moves a copy keeps, given as a boolean or a count.
#[derive(Debug)]
struct Kept(usize);

impl FromPyObject<'_, '_> for Kept {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Kept> {
        match object.extract::<bool>() {
            Ok(all) => Ok(Kept(if all { usize::MAX } else { 0 })),
            Err(_) if object.is_none() => Ok(Kept(0)),
            Err(_) => object.extract().map(Kept),
        }
    }
}
