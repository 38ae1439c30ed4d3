//! `BaseBoard`: making, copying, turning and showing one.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use tabiya_chess::{Bitboard, Color, File, Position, Rank, Square};

use super::{Held, History, grid};
use crate::arguments::{Side, Squares, flag, optional_flag};
use crate::diagram::Diagram;
use crate::errors::{fen_error, value_error};
use crate::gil_cell::GilCell;
use crate::piece::figurine;

const STARTING_BOARD_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

/// Pieces on squares, with no turn, rights or moves. `BaseBoard(None)` is empty.
#[pyclass(module = "tabiya", frozen, subclass, dict, weakref)]
#[derive(Debug)]
pub struct BaseBoard(pub GilCell<History>);

pub fn chess960_start(number: i64) -> PyResult<&'static Diagram> {
    let start = usize::try_from(number).ok().and_then(Diagram::chess960_start);
    start.ok_or_else(|| value_error(format_args!("starts are from 0 to 959, not {number}")))
}

/// Moves the pieces, the rights and the en passant square as a function moves a mask's squares.
fn transformed(
    mut diagram: Diagram,
    map: impl Fn(Bitboard) -> PyResult<Bitboard>,
) -> PyResult<Diagram> {
    let Diagram { roles, colors, occupied, promoted, castling_rights, ep_square, .. } =
        &mut diagram;
    for set in roles.iter_mut().chain(colors).chain([occupied, promoted, castling_rights]) {
        *set = map(*set)?;
    }
    *ep_square =
        ep_square.map(|square| map(square.bitboard())).transpose()?.and_then(Bitboard::last);
    Ok(diagram)
}

/// Puts other pieces on the board, and empties the pockets.
fn refill(this: &Bound<'_, BaseBoard>, pieces: &Diagram) -> PyResult<()> {
    this.restart(|now| {
        now.take_pieces(pieces);
        (now.pockets, now.remaining_checks) = (pieces.pockets, pieces.remaining_checks);
    })
}

#[pymethods]
impl BaseBoard {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(board_fen=...)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> BaseBoard {
        BaseBoard(GilCell::new(History::new(Diagram::EMPTY)))
    }

    #[pyo3(signature = (board_fen = Some(STARTING_BOARD_FEN)))]
    fn __init__(this: &Bound<'_, Self>, board_fen: Option<&str>) -> PyResult<()> {
        board_fen.map_or(Ok(()), |fen| Self::set_board_fen(this, fen))
    }

    /// A board with no pieces.
    #[classmethod]
    fn empty<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        class.call1((class.py().None(),))
    }

    /// The Chess960 start with this number, from 0 to 959.
    #[classmethod]
    fn from_chess960_pos<'py>(
        class: &Bound<'py, PyType>,
        scharnagl: i64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = class.call_method0("empty")?;
        board.call_method1("set_chess960_pos", (scharnagl,)).map(|_| board)
    }

    /// Puts the pieces as a Chess960 start has them.
    fn set_chess960_pos(this: &Bound<'_, Self>, scharnagl: i64) -> PyResult<()> {
        refill(this, chess960_start(scharnagl)?)
    }

    /// The number of the Chess960 start that has these pieces, or `None`.
    fn chess960_pos(this: &Bound<'_, Self>) -> Option<usize> {
        this.now().chess960_number()
    }

    /// Puts the pieces on their usual squares.
    fn reset_board(this: &Bound<'_, Self>) -> PyResult<()> {
        refill(this, &Diagram::from(&Position::START))
    }

    /// Takes all the pieces off.
    fn clear_board(this: &Bound<'_, Self>) -> PyResult<()> {
        refill(this, &Diagram::EMPTY)
    }

    /// The FEN's first field. With `promoted`, a `~` follows each piece that was a pawn.
    #[pyo3(signature = (*, promoted = None))]
    fn board_fen(
        this: &Bound<'_, Self>,
        #[pyo3(from_py_with = optional_flag)] promoted: Option<bool>,
    ) -> String {
        this.now().board_fen(promoted)
    }

    /// Puts the pieces as a FEN's first field has them.
    fn set_board_fen(this: &Bound<'_, Self>, fen: &str) -> PyResult<()> {
        let mut read = Diagram::EMPTY;
        read.read_pieces(fen.trim()).map_err(fen_error)?;
        this.restart(|now| now.take_pieces(&read))
    }

    /// Moves everything as `f` moves the squares of a mask; `flip_horizontal` is such a function.
    fn apply_transform(this: &Bound<'_, Self>, f: &Bound<'_, PyAny>) -> PyResult<()> {
        let moved = transformed(this.now(), |set| Ok(f.call1((set.0,))?.extract::<Squares>()?.0))?;
        this.restart(|now| *now = moved)
    }

    /// A copy after `apply_transform`.
    fn transform<'py>(
        this: &Bound<'py, Self>,
        f: &Bound<'_, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = this.call_method0("copy")?;
        board.call_method1("apply_transform", (f,)).map(|_| board)
    }

    /// Turns the board upside down, and swaps the colours.
    fn apply_mirror(this: &Bound<'_, Self>) -> PyResult<()> {
        let mut flipped = transformed(this.now(), |set| Ok(set.relative_to(Color::Black)))?;
        flipped.swap_sides();
        this.restart(|now| *now = flipped)
    }

    /// A copy after `apply_mirror`.
    fn mirror<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let board = this.call_method0("copy")?;
        board.call_method0("apply_mirror").map(|_| board)
    }

    /// An independent board.
    fn copy<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, BaseBoard>> {
        let (board, pieces) =
            (Self::empty(&this.get_type())?.cast_into::<BaseBoard>()?, this.now());
        board.edit(|now| now.take_pieces(&pieces));
        Ok(board)
    }

    /// The board in figurines, with one side at the bottom.
    #[pyo3(signature = (*, invert_color = false, borders = false, empty_square = "⭘", orientation = Side(Color::White)))]
    fn unicode(
        this: &Bound<'_, Self>,
        #[pyo3(from_py_with = flag)] invert_color: bool,
        #[pyo3(from_py_with = flag)] borders: bool,
        empty_square: &str,
        orientation: Side,
    ) -> String {
        let (now, mut files, mut ranks) = (this.now(), File::ALL, Rank::ALL);
        if orientation.0 == Color::White {
            ranks.reverse()
        } else {
            files.reverse()
        }
        let cell = |square| {
            now.piece_at(square)
                .map_or(empty_square.into(), |it| figurine(it, invert_color).to_string())
        };
        let cells = |rank| files.map(|file| cell(Square::new(file, rank)));
        if !borders {
            return ranks.map(|rank| cells(rank).join(" ")).join("\n");
        }
        let rule = format!("  {}\n", "-".repeat(17));
        let rows = ranks.map(|rank| format!("{rule}{rank} |{}|\n", cells(rank).join("|")));
        format!("{}{rule}   {}", rows.concat(), files.map(|file| file.to_string()).join(" "))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya.svg")?.call_method1("_for_notebook", (this,))
    }

    fn __str__(this: &Bound<'_, Self>) -> String {
        let now = this.now();
        grid(|square| now.piece_at(square).map_or('.', |piece| piece.letter()))
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("{}('{}')", this.get_type().name()?, this.now().board_fen(None)))
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        let (ours, theirs) = (this.now(), other.now());
        if !(this.is_instance_of::<super::Board>() && other.is_instance_of::<super::Board>()) {
            return (ours.roles, ours.colors) == (theirs.roles, theirs.colors);
        }
        let counters = |it: &Diagram| (it.rules, it.halfmove_clock, it.fullmove_number);
        counters(&ours) == counters(&theirs) && ours.is_same_position(&theirs)
    }

    fn __copy__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.call_method0("copy")
    }

    fn __deepcopy__<'py>(
        this: &Bound<'py, Self>,
        _memo: &Bound<'_, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        this.call_method0("copy")
    }
}
