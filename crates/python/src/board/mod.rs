//! `Board`: making, copying and showing one. Its other methods are in the submodules, by topic.

mod endings;
mod legal_moves;
mod notation;
mod pieces;
mod stack;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tabiya_chess::{File, Game, Position, Rank, Setup, Square, Validated, Variant};

pub use legal_moves::LegalMoves;

use crate::errors::{check_pickle_version, fen_error, move_error, value_error, warn};
use crate::opening::Opening;
use crate::piece::Piece;

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PICKLE_VERSION: u32 = 1;

/// The version, the first position, whether it is Chess960, and the moves in UCI notation.
type Pickled = (u32, String, bool, String);

/// A position with the moves that led to it.
///
/// A board is always playable: a FEN that is not raises `InvalidFenError`. A fault with one
/// sensible reading, such as a castling right without its rook, is repaired with an `InputWarning`.
#[pyclass(module = "tabiya")]
#[derive(Debug)]
pub struct Board {
    pub game: Game,
}

impl From<Position> for Board {
    fn from(position: Position) -> Board {
        Board { game: Game::new(position) }
    }
}

pub fn variant(chess960: bool) -> Variant {
    if chess960 { Variant::Chess960 } else { Variant::Standard }
}

/// Eight lines of eight characters, with White at the bottom.
pub fn grid(show: impl Fn(Square) -> char) -> String {
    let row = |&rank| File::ALL.map(|file| show(Square::new(file, rank)).to_string()).join(" ");
    Rank::ALL.iter().rev().map(row).collect::<Vec<_>>().join("\n")
}

fn read_fen(py: Python<'_>, fen: &str, variant: Variant) -> PyResult<Position> {
    if fen == STARTING_FEN && variant == Variant::Standard {
        return Ok(Position::START);
    }
    let Validated { position, repairs } = Position::read_fen(fen, variant).map_err(fen_error)?;
    repairs.iter().try_for_each(|repair| warn(py, repair))?;
    Ok(position)
}

impl Board {
    #[inline]
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Starts anew from a changed position, silently dropping the rights that it no longer has.
    fn edit(&mut self, change: impl FnOnce(&mut Setup)) -> PyResult<()> {
        let mut setup = Setup { en_passant: None, ..self.position().setup() };
        change(&mut setup);
        *self = setup.validate().map_err(fen_error)?.position.into();
        Ok(())
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = STARTING_FEN, *, chess960 = false))]
    fn new(py: Python<'_>, fen: &str, chess960: bool) -> PyResult<Board> {
        read_fen(py, fen, variant(chess960)).map(Board::from)
    }

    /// The Chess960 start with this number, from 0 to 959.
    #[staticmethod]
    fn from_chess960_pos(scharnagl: i64) -> PyResult<Board> {
        let position = u32::try_from(scharnagl).ok().and_then(Position::chess960);
        let refusal = || value_error(format_args!("starts are from 0 to 959, not {scharnagl}"));
        position.map(Board::from).ok_or_else(refusal)
    }

    /// Whether castling follows Chess960's rules and notation.
    #[getter]
    fn chess960(&self) -> bool {
        self.position().variant() == Variant::Chess960
    }

    /// Starts anew from a FEN.
    fn set_fen(&mut self, py: Python<'_>, fen: &str) -> PyResult<()> {
        *self = read_fen(py, fen, self.position().variant())?.into();
        Ok(())
    }

    /// Starts anew from the usual position.
    fn reset(&mut self, py: Python<'_>) -> PyResult<()> {
        self.set_fen(py, STARTING_FEN)
    }

    /// An independent board. `stack` keeps all the moves, none, or the last so many.
    #[pyo3(signature = (*, stack = Kept(usize::MAX)))]
    fn copy(&self, stack: Kept) -> Board {
        let first = self.game.moves().len().saturating_sub(stack.0);
        if first == 0 {
            return self.__copy__();
        }
        let mut board = Board::from(self.game.positions()[first]);
        self.game.moves()[first..].iter().for_each(|&mv| board.advance(mv));
        board
    }

    /// A board with the position before the first move.
    fn root(&self) -> Board {
        Board::from(*self.game.start())
    }

    /// A board with this position upside down and the colours swapped, and no moves.
    fn mirror(&self) -> Board {
        self.position().mirrored().into()
    }

    /// The opening of the last position in the game that has a name, or `None`.
    fn opening(&self) -> Option<Opening> {
        tabiya_openings::Opening::of_game(&self.game).map(Opening::from)
    }

    /// A 64-bit hash of all that the repetition rule compares. It is not Polyglot's.
    fn key(&self) -> u64 {
        self.position().key()
    }

    /// The board in figurines.
    #[pyo3(signature = (*, invert_color = false, empty_square = '⭘'))]
    fn unicode(&self, invert_color: bool, empty_square: char) -> String {
        let figurine = |piece| Piece(piece).unicode_symbol(invert_color);
        grid(|square| self.position().piece_at(square).map_or(empty_square, figurine))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Board>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya.svg")?.call_method1("board", (this,))
    }

    fn __str__(&self) -> String {
        grid(|square| self.position().piece_at(square).map_or('.', |piece| piece.letter()))
    }

    fn __repr__(&self) -> String {
        let rules = if self.chess960() { ", chess960=True" } else { "" };
        format!("Board('{}'{rules})", self.position().fen())
    }

    fn __eq__(&self, other: &Board) -> bool {
        self.position().fen() == other.position().fen()
    }

    fn __copy__(&self) -> Board {
        Board { game: self.game.clone() }
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Board {
        self.__copy__()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, Bound<'py, PyTuple>, Pickled) {
        let start = self.game.start();
        let moves: Vec<_> = self.game.moves().iter().map(|&mv| start.uci(mv).to_string()).collect();
        let state = (PICKLE_VERSION, start.fen(), self.chess960(), moves.join(" "));
        (py.get_type::<Board>(), PyTuple::empty(py), state)
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        check_pickle_version("board", state.get_item(0)?.extract()?, PICKLE_VERSION)?;
        let (_, fen, chess960, moves): Pickled = state.extract()?;
        let mut board = Board::new(state.py(), &fen, chess960)?;
        for text in moves.split_whitespace() {
            board.advance(board.position().parse_move_or_null(text).map_err(move_error)?);
        }
        *self = board;
        Ok(())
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
            Err(_) => object.extract().map(Kept),
        }
    }
}
