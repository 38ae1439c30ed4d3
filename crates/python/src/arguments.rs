//! Squares, piece types and colours as python-chess gives them: numbers and booleans.

use std::sync::LazyLock;

use pyo3::prelude::*;
use pyo3::types::PyInt;
use tabiya_chess::{Bitboard, Color, Role, Square};

use crate::errors::value_error;
use crate::square_set::SquareSet;

/// A square from 0 for a1 to 63 for h8.
#[derive(Clone, Copy, Debug)]
pub struct SquareNumber(pub Square);

impl FromPyObject<'_, '_> for SquareNumber {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<SquareNumber> {
        let number: i64 = object.extract()?;
        let square = usize::try_from(number).ok().and_then(Square::from_index);
        let refusal = || value_error(format_args!("squares are from 0 to 63, not {number}"));
        square.map(SquareNumber).ok_or_else(refusal)
    }
}

/// A mask, or any collection of squares.
#[derive(Clone, Copy, Debug)]
pub struct Squares(pub Bitboard);

pub const ALL: Squares = Squares(Bitboard::FULL);

impl FromPyObject<'_, '_> for Squares {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Squares> {
        if let Ok(set) = object.cast::<SquareSet>() {
            return Ok(Squares(set.get().get()));
        }
        if object.is_instance_of::<PyInt>() {
            // `~mask` is negative in Python.
            let mask = object.extract().or_else(|_| object.bitand(u64::MAX)?.extract())?;
            return Ok(Squares(Bitboard(mask)));
        }
        if !object.hasattr("__iter__")? {
            return Ok(Squares(Bitboard(object.extract()?)));
        }
        let squares = object.try_iter()?.map(|item| Ok(item?.extract::<SquareNumber>()?.0));
        squares.collect::<PyResult<_>>().map(Squares)
    }
}

/// A role from 1 for a pawn to 6 for a king.
#[derive(Clone, Copy, Debug)]
pub struct PieceType(pub Role);

impl FromPyObject<'_, '_> for PieceType {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<PieceType> {
        let number: i64 = object.extract()?;
        let role = Role::ALL.into_iter().find(|&role| piece_type(role) as i64 == number);
        let refusal = || value_error(format_args!("piece types are from 1 to 6, not {number}"));
        role.map(PieceType).ok_or_else(refusal)
    }
}

pub fn piece_type(role: Role) -> usize {
    role.index() + 1
}

/// A colour: `True` or 1 for White, `False` or 0 for Black.
#[derive(Clone, Copy, Debug)]
pub struct Side(pub Color);

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Side> {
        match object.extract::<bool>().map(i64::from).or_else(|_| object.extract())? {
            1 => Ok(Side(Color::White)),
            0 => Ok(Side(Color::Black)),
            number => Err(value_error(format_args!("colours are WHITE and BLACK, not {number}"))),
        }
    }
}

pub fn is_white(color: Color) -> bool {
    color == Color::White
}

/// A flag, which is read as `if` would read it: programs pass 0, 1 and `None`.
pub fn flag(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    object.is_truthy()
}

/// A flag for which `None` means the board's own choice.
pub fn optional_flag(object: &Bound<'_, PyAny>) -> PyResult<Option<bool>> {
    (!object.is_none()).then(|| flag(object)).transpose()
}

/// The cores that this process may use.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}
