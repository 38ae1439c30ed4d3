//! A board's attributes. Assigning to one changes nothing else, and keeps the moves.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::{BaseBoard, Board, Held};
use crate::arguments::{PieceType, Side, SquareNumber, Squares, is_white};

macro_rules! masks {
    ($($class:ident: $name:ident, $setter:ident, $what:literal, |$now:ident| $field:expr;)*) => {$(
        #[pymethods]
        impl $class {
            #[doc = $what]
            #[getter]
            fn $name(this: &Bound<'_, Self>) -> u64 {
                this.edit(|$now| $field.0)
            }

            #[setter]
            fn $setter(this: &Bound<'_, Self>, mask: Squares) {
                this.edit(|$now| $field = mask.0);
            }
        }
    )*};
}

masks! {
    BaseBoard: pawns, set_pawns, "A mask of both sides' pawns.", |now| now.roles[0];
    BaseBoard: knights, set_knights, "A mask of both sides' knights.", |now| now.roles[1];
    BaseBoard: bishops, set_bishops, "A mask of both sides' bishops.", |now| now.roles[2];
    BaseBoard: rooks, set_rooks, "A mask of both sides' rooks.", |now| now.roles[3];
    BaseBoard: queens, set_queens, "A mask of both sides' queens.", |now| now.roles[4];
    BaseBoard: kings, set_kings, "A mask of both sides' kings.", |now| now.roles[5];
    BaseBoard: occupied, set_occupied, "A mask of all the pieces.", |now| now.occupied;
    BaseBoard: promoted, set_promoted, "A mask of the pieces that were pawns.", |now| now.promoted;
    Board: castling_rights, set_castling_rights, "A mask of the rooks that are said to have a right.", |now| now.castling_rights;
}

#[derive(Clone, Copy, Debug)]
enum Field {
    Occupied,
    RemainingChecks,
}

/// Two numbers of a board, Black's and then White's. Assigning to one changes the board.
#[pyclass(module = "tabiya._tabiya", frozen, sequence)]
#[derive(Debug)]
pub struct ByColor(Py<BaseBoard>, Field);

impl ByColor {
    /// The place in a diagram's arrays, where White is first.
    fn place(index: isize) -> PyResult<usize> {
        match index {
            1 | -1 => Ok(0),
            0 | -2 => Ok(1),
            _ => Err(PyIndexError::new_err("the index is WHITE or BLACK")),
        }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, [self.__getitem__(py, 0)?, self.__getitem__(py, 1)?])
    }

    fn assign(&self, values: &Bound<'_, PyAny>) -> PyResult<()> {
        let [black, white] = [values.get_item(0)?, values.get_item(1)?];
        self.__setitem__(0, &black).and_then(|()| self.__setitem__(1, &white))
    }
}

#[pymethods]
impl ByColor {
    fn __len__(&self) -> usize {
        2
    }

    fn __getitem__<'py>(
        &self,
        py: Python<'py>,
        index: isize,
    ) -> PyResult<Bound<'py, pyo3::types::PyInt>> {
        let (now, place) = (self.0.bind(py).now(), ByColor::place(index)?);
        Ok(match self.1 {
            Field::Occupied => now.colors[place].0.into_pyobject(py)?,
            Field::RemainingChecks => now.remaining_checks[place].into_pyobject(py)?,
        })
    }

    fn __setitem__(&self, index: isize, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (board, place) = (self.0.bind(value.py()), ByColor::place(index)?);
        match self.1 {
            Field::Occupied => {
                value.extract().map(|it: Squares| board.edit(|now| now.colors[place] = it.0))
            }
            Field::RemainingChecks => {
                value.extract().map(|it| board.edit(|now| now.remaining_checks[place] = it))
            }
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    /// The two numbers as a list of their own.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.list(py)
    }

    /// Copies and pickles are lists.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<PyList>(), (self.list(py)?,)).into_pyobject(py)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        other.eq(self.list(other.py())?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.list(py)?.to_string())
    }
}

#[pymethods]
impl BaseBoard {
    /// A mask of each side's pieces, by colour.
    #[getter]
    fn occupied_co(this: &Bound<'_, Self>) -> ByColor {
        ByColor(this.clone().unbind(), Field::Occupied)
    }

    #[setter]
    fn set_occupied_co(this: &Bound<'_, Self>, masks: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::occupied_co(this).assign(masks)
    }
}

#[pymethods]
impl Board {
    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(this: &Bound<'_, Self>) -> bool {
        is_white(this.now().turn)
    }

    #[setter]
    fn set_turn(this: &Bound<'_, Self>, turn: Side) {
        this.edit(|now| now.turn = turn.0);
    }

    /// The number of the move about to be played, from 1.
    #[getter]
    fn fullmove_number(this: &Bound<'_, Self>) -> u32 {
        this.now().fullmove_number
    }

    #[setter]
    fn set_fullmove_number(this: &Bound<'_, Self>, number: u32) {
        this.edit(|now| now.fullmove_number = number);
    }

    /// Half-moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(this: &Bound<'_, Self>) -> u32 {
        this.now().halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(this: &Bound<'_, Self>, plies: u32) {
        this.edit(|now| now.halfmove_clock = plies);
    }

    /// The square that a pawn has just passed with a double step, whether or not it can be taken.
    #[getter]
    fn ep_square(this: &Bound<'_, Self>) -> Option<usize> {
        this.now().ep_square.map(|square| square.index())
    }

    #[setter]
    fn set_ep_square(this: &Bound<'_, Self>, square: Option<SquareNumber>) {
        this.edit(|now| now.ep_square = square.map(|it| it.0));
    }

    /// Whether castling follows Chess960's rules and notation.
    #[getter]
    fn chess960(this: &Bound<'_, Self>) -> bool {
        this.now().chess960
    }

    #[setter]
    fn set_chess960(this: &Bound<'_, Self>, chess960: &Bound<'_, PyAny>) -> PyResult<()> {
        chess960.is_truthy().map(|chess960| this.edit(|now| now.chess960 = chess960))
    }

    fn _remaining_checks(this: &Bound<'_, Self>) -> ByColor {
        ByColor(this.base().clone().unbind(), Field::RemainingChecks)
    }

    fn _in_pocket(this: &Bound<'_, Self>, color: Side, piece_type: PieceType) -> u8 {
        this.now().pockets[color.0.index()][piece_type.0.index()]
    }

    fn _fill_pocket(this: &Bound<'_, Self>, color: Side, piece_type: PieceType, count: u8) {
        this.edit(|now| now.pockets[color.0.index()][piece_type.0.index()] = count);
    }
}
