//! `SquareSet`

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyType};
use tabiya_chess::{Bitboard, Color, Square, attacks};

use crate::arguments::{SquareNumber, Squares};
use crate::diagram::{descending, ray};

/// A set of squares, made from squares or from a mask in which a1 is bit 0.
///
/// It has the methods of a `set`, and the operators of a set and of an `int`.
#[pyclass(module = "tabiya", frozen)]
#[derive(Debug)]
pub struct SquareSet(AtomicU64);

impl From<Bitboard> for SquareSet {
    fn from(squares: Bitboard) -> SquareSet {
        SquareSet(squares.0.into())
    }
}

impl SquareSet {
    pub fn get(&self) -> Bitboard {
        Bitboard(self.0.load(Relaxed))
    }

    fn set(&self, squares: Bitboard) {
        self.0.store(squares.0, Relaxed);
    }
}

fn iterator(
    py: Python<'_>,
    squares: impl Iterator<Item = Square>,
) -> PyResult<Bound<'_, PyIterator>> {
    PyList::new(py, Vec::from_iter(squares.map(Square::index)))?.try_iter()
}

/// Each operation for a new set, and in place.
macro_rules! operations {
    ($($sign:tt $what:literal: $method:ident $update:ident $in_place:ident;)*) => {$(
        #[pymethods]
        impl SquareSet {
            #[doc = $what]
            fn $method(&self, other: Squares) -> SquareSet {
                (self.get() $sign other.0).into()
            }

            /// Changes this set as the operator would, with each of the others in turn.
            #[pyo3(signature = (*others))]
            fn $update(&self, others: Vec<Squares>) {
                others.into_iter().for_each(|other| self.$in_place(other));
            }

            fn $in_place(&self, other: Squares) {
                self.set(self.get() $sign other.0);
            }
        }
    )*};
}

operations! {
    | "The squares in either.": union update __ior__;
    & "The squares in both.": intersection intersection_update __iand__;
    - "The squares that are not in the other.": difference difference_update __isub__;
    ^ "The squares in only one.": symmetric_difference symmetric_difference_update __ixor__;
}

#[pymethods]
impl SquareSet {
    #[new]
    #[pyo3(signature = (squares = None))]
    fn new(squares: Option<Squares>) -> SquareSet {
        squares.map_or(Bitboard::EMPTY, |squares| squares.0).into()
    }

    /// The set of one square.
    #[staticmethod]
    fn from_square(square: SquareNumber) -> SquareSet {
        square.0.bitboard().into()
    }

    /// The rank, file or diagonal through two squares; empty if there is none.
    #[staticmethod]
    fn ray(a: SquareNumber, b: SquareNumber) -> SquareSet {
        ray(a.0, b.0).into()
    }

    /// The squares on a line between two, without either.
    #[staticmethod]
    fn between(a: SquareNumber, b: SquareNumber) -> SquareSet {
        attacks::between(a.0, b.0).into()
    }

    /// The squares as bits.
    #[getter]
    fn mask(&self) -> u64 {
        self.get().0
    }

    #[setter]
    fn set_mask(&self, mask: Squares) {
        self.set(mask.0);
    }

    /// Puts a square in.
    fn add(&self, square: SquareNumber) {
        self.set(self.get() | square.0.bitboard());
    }

    /// Takes a square out, if it is in.
    fn discard(&self, square: SquareNumber) {
        self.set(self.get() - square.0.bitboard());
    }

    /// Takes a square out. Raises `KeyError` if it is not in.
    fn remove(&self, square: SquareNumber) -> PyResult<()> {
        let is_in = self.__contains__(square);
        is_in.then(|| self.discard(square)).ok_or_else(|| PyKeyError::new_err(square.0.index()))
    }

    /// Takes the lowest square out, and returns it. Raises `KeyError` if there is none.
    fn pop(&self) -> PyResult<usize> {
        let square = self.get().first().ok_or_else(|| PyKeyError::new_err("the set is empty"))?;
        self.discard(SquareNumber(square));
        Ok(square.index())
    }

    /// Takes all squares out.
    fn clear(&self) {
        self.set(Bitboard::EMPTY);
    }

    /// An independent set.
    fn copy(&self) -> SquareSet {
        self.get().into()
    }

    /// Whether the two share no square.
    fn isdisjoint(&self, other: Squares) -> bool {
        (self.get() & other.0).is_empty()
    }

    /// Whether the other has all of these squares.
    fn issubset(&self, other: Squares) -> bool {
        (self.get() - other.0).is_empty()
    }

    /// Whether this has all of the other's squares.
    fn issuperset(&self, other: Squares) -> bool {
        (other.0 - self.get()).is_empty()
    }

    /// The set upside down.
    fn mirror(&self) -> SquareSet {
        self.get().relative_to(Color::Black).into()
    }

    /// For each of the 64 squares, whether it is in.
    fn tolist(&self) -> [bool; 64] {
        Square::ALL.map(|square| self.get().contains(square))
    }

    /// The mask of every subset.
    fn carry_rippler<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("tabiya._bitboards")?.call_method1("_subsets", (self.mask(),))
    }

    fn __int__(&self) -> u64 {
        self.mask()
    }

    fn __index__(&self) -> u64 {
        self.mask()
    }

    fn __len__(&self) -> usize {
        self.get().count() as usize
    }

    fn __contains__(&self, square: SquareNumber) -> bool {
        self.get().contains(square.0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        iterator(py, self.get().into_iter())
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        iterator(py, descending(self.get()))
    }

    fn __eq__(&self, other: Squares) -> bool {
        self.get() == other.0
    }

    /// That of the mask, which it equals.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.mask().into_pyobject(py)?.hash()
    }

    fn __or__(&self, other: Squares) -> SquareSet {
        self.union(other)
    }

    fn __and__(&self, other: Squares) -> SquareSet {
        self.intersection(other)
    }

    fn __sub__(&self, other: Squares) -> SquareSet {
        self.difference(other)
    }

    fn __xor__(&self, other: Squares) -> SquareSet {
        self.symmetric_difference(other)
    }

    fn __invert__(&self) -> SquareSet {
        (!self.get()).into()
    }

    fn __lshift__(&self, shift: u32) -> SquareSet {
        Bitboard(self.mask().unbounded_shl(shift)).into()
    }

    fn __rshift__(&self, shift: u32) -> SquareSet {
        Bitboard(self.mask().unbounded_shr(shift)).into()
    }

    fn __ilshift__(&self, shift: u32) {
        self.set(self.__lshift__(shift).get());
    }

    fn __irshift__(&self, shift: u32) {
        self.set(self.__rshift__(shift).get());
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya.svg")?.call_method1("_for_notebook", (this,))
    }

    fn __str__(&self) -> String {
        crate::board::grid(|square| if self.get().contains(square) { '1' } else { '.' })
    }

    fn __repr__(&self) -> String {
        let groups = [48, 32, 16, 0].map(|shift| format!("{:04x}", self.mask() >> shift & 0xffff));
        format!("SquareSet(0x{})", groups.join("_"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<SquareSet>(), (self.mask(),))
    }
}
