//! `Positions`

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PySlice, PyString, PyTuple, PyType};
use tabiya_chess::{Color, PackedPosition, Position};
use tabiya_engine::{Network, explain};

use super::encoding::{self, PIECE_PLANES, STATE_PLANES};
use super::fill::{self, Array};
use crate::board::{Board, Held, variant};
use crate::errors::{fen_error, file_error, value_error, warn};
use crate::{memory, move_index};

/// Many positions, at 64 bytes each, which become arrays on request.
///
/// Made from FENs or boards. A number as index gives a `Board`; a slice, a boolean mask or an
/// array of numbers gives `Positions`.
#[pyclass(module = "tabiya.arrays", frozen, sequence)]
#[derive(Debug)]
pub struct Positions(pub Vec<Position>);

impl Positions {
    fn at(&self, index: i64) -> PyResult<Position> {
        let place = if index < 0 { index.saturating_add(self.0.len() as i64) } else { index };
        let found = usize::try_from(place).ok().and_then(|place| self.0.get(place));
        let missing = || format!("there is no position {index} among {}", self.0.len());
        found.copied().ok_or_else(|| PyIndexError::new_err(missing()))
    }

    fn take(&self, index: &Bound<'_, PyAny>) -> PyResult<Vec<Position>> {
        if let Ok(slice) = index.cast::<PySlice>() {
            let span = slice.indices(self.0.len() as isize)?;
            let place = |count: usize| span.start + count as isize * span.step;
            return memory::collect(
                (0..span.slicelength).map(|count| self.at(place(count) as i64)),
            );
        }
        let array = index.py().import("numpy")?.call_method1("asarray", (index,))?;
        if let Ok(mask) = array.extract::<PyReadonlyArray1<'_, bool>>() {
            let (mask, count) = (mask.as_array(), self.0.len());
            if mask.len() != count {
                let message = format!("a mask of {} does not fit {count} positions", mask.len());
                return Err(PyIndexError::new_err(message));
            }
            return memory::collect(self.0.iter().zip(mask).filter(|it| *it.1).map(|it| Ok(*it.0)));
        }
        let kind: char = array.getattr("dtype")?.getattr("kind")?.extract()?;
        let is_flat = array.getattr("ndim")?.extract::<usize>()? == 1;
        if !is_flat || (!matches!(kind, 'i' | 'u') && array.len()? > 0) {
            return Err(PyTypeError::new_err("an index is a number, a slice, a mask or numbers"));
        }
        // The largest unsigned numbers would turn into negative ones, which count from the end.
        if let Ok(places) = array.extract::<PyReadonlyArray1<'_, u64>>() {
            let signed = |&place: &u64| i64::try_from(place).unwrap_or(i64::MAX);
            return memory::collect(places.as_array().iter().map(|place| self.at(signed(place))));
        }
        let places: PyReadonlyArray1<'_, i64> =
            array.call_method1("astype", ("int64",))?.extract()?;
        memory::collect(places.as_array().iter().map(|&place| self.at(place)))
    }
}

enum Given {
    Fen(PyBackedStr),
    Ready(Position),
}

impl Given {
    fn new(item: &Bound<'_, PyAny>, index: usize) -> PyResult<Given> {
        if let Ok(fen) = item.cast::<PyString>() {
            return Ok(Given::Fen(fen.clone().try_into()?));
        }
        let board = item.cast::<Board>().map_err(|_| {
            PyTypeError::new_err(format!("item {index} is neither a FEN nor a Board"))
        })?;
        Ok(Given::Ready(board.position()?))
    }
}

#[pymethods]
impl Positions {
    #[new]
    #[pyo3(signature = (items, *, chess960 = false))]
    fn new(items: &Bound<'_, PyAny>, chess960: bool) -> PyResult<Positions> {
        if items.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("give a list of FENs, not one FEN"));
        }
        let numbered = items.try_iter()?.enumerate();
        let given = memory::collect(numbered.map(|(index, item)| Given::new(&item?, index)))?;
        let mut read = memory::with_room(given.len())?;
        read.resize(given.len(), Ok((Position::START, None)));
        fill::rows(items.py(), &given, &mut read, |given, row| {
            row[0] = match given {
                Given::Ready(position) => Ok((*position, None)),
                Given::Fen(fen) => Position::read_fen(fen, variant(chess960))
                    .map(|read| (read.position, read.repairs.first().copied())),
            }
        })?;
        let (mut positions, mut repairs) = (memory::with_room(read.len())?, 0_u64);
        let mut first_repair = None;
        for (index, result) in read.into_iter().enumerate() {
            let (position, repair) =
                result.map_err(|it| fen_error(format!("item {index}: {it}")))?;
            positions.push(position);
            first_repair = first_repair.or(repair.map(|repair| (index, repair)));
            repairs += u64::from(repair.is_some());
        }
        if let Some((index, repair)) = first_repair {
            warn(items.py(), format!("item {index}: {repair} ({repairs} repaired in all)"))?;
        }
        Ok(Positions(positions))
    }

    /// Joins several into one.
    #[staticmethod]
    fn concatenate(parts: Vec<Bound<'_, Positions>>) -> PyResult<Positions> {
        let lengths = parts.iter().map(|part| part.get().0.len());
        let mut all = memory::with_room(lengths.fold(0, usize::saturating_add))?;
        parts.iter().for_each(|part| all.extend_from_slice(&part.get().0));
        Ok(Positions(all))
    }

    /// `uint64` of shape (n, 12): White's pawns to king, then Black's, with a1 as bit 0.
    fn bitboards<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u64>> {
        fill::array(py, &self.0, &[PIECE_PLANES], |it, row| {
            row.copy_from_slice(&encoding::pieces(it))
        })
    }

    /// `uint8` of shape (n, 12, 8, 8): the bitboards by plane, rank and file, with a1 at [0, 0].
    ///
    /// `state` adds six planes: White to move, the rights K, Q, k and q, and the en passant square.
    #[pyo3(signature = (*, state = false))]
    fn planes<'py>(&self, py: Python<'py>, state: bool) -> PyResult<Array<'py, u8>> {
        let count = PIECE_PLANES + if state { STATE_PLANES } else { 0 };
        fill::array(py, &self.0, &[count, 8, 8], encoding::planes)
    }

    /// `bool` of shape (n, 1968): whether each of `MOVES` is legal.
    fn legal_masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        fill::array(py, &self.0, &[move_index::COUNT], encoding::legal_mask)
    }

    /// `bool` of shape (n,): whether White is to move.
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        fill::array(py, &self.0, &[], |it, row| row[0] = it.turn() == Color::White)
    }

    /// `uint64` of shape (n,): each `Board.key`, for finding duplicates.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u64>> {
        fill::array(py, &self.0, &[], |it, row| row[0] = it.key())
    }

    /// `int32` of shape (n,): the static evaluation in centipawns for White, with no search.
    ///
    /// It is the built-in network's, that of the network in `eval_file`, or the `classical` one.
    #[pyo3(signature = (*, classical = false, eval_file = None))]
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        classical: bool,
        eval_file: Option<PathBuf>,
    ) -> PyResult<Array<'py, i32>> {
        let network = match eval_file {
            Some(_) if classical => return Err(value_error("classical uses no eval_file")),
            None if classical => {
                return fill::array(py, &self.0, &[], |it, row| row[0] = explain(it).total);
            }
            None => Network::shipped(),
            Some(path) => Arc::new(Network::open(&path).map_err(|error| {
                file_error(
                    anyhow::Error::new(error).context(format!("cannot use {}", path.display())),
                )
            })?),
        };
        fill::array(py, &self.0, &[], |it, row| {
            row[0] = network.evaluate(it) * it.turn().pick(1, -1)
        })
    }

    /// The positions with White always to move: the others upside down, with the colours swapped.
    fn oriented(&self) -> PyResult<Positions> {
        let orient = |it: &Position| if it.turn() == Color::White { *it } else { it.mirrored() };
        memory::collect(self.0.iter().map(orient).map(Ok)).map(Positions)
    }

    /// Each position as FEN.
    fn fens<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        const AT_ONCE: usize = 65_536;
        // Python makes the strings, since there a lack of memory is an exception.
        let all = PyList::empty(py);
        for positions in self.0.chunks(AT_ONCE) {
            let mut fens = vec![String::new(); positions.len()];
            fill::rows(py, positions, &mut fens, |it, row| row[0] = it.fen())?;
            fens.iter()
                .try_for_each(|fen| all.append(PyString::from_bytes(py, fen.as_bytes())?))?;
        }
        Ok(all)
    }

    /// `uint8` of shape (n, 32), for storage. Each row carries the version of its format.
    fn pack<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        fill::array(py, &self.0, &[32], |it, row| row.copy_from_slice(&it.pack().0))
    }

    /// The reverse of `pack`.
    #[classmethod]
    fn unpack(_class: &Bound<'_, PyType>, packed: &Bound<'_, PyAny>) -> PyResult<Positions> {
        let wrong_shape = || value_error("packed positions are a uint8 array of shape (n, 32)");
        packed.py().import("numpy")?;
        let array = packed.extract::<PyReadonlyArray2<'_, u8>>().map_err(|_| wrong_shape())?;
        let array = Some(array.as_array()).filter(|it| it.ncols() == 32).ok_or_else(wrong_shape)?;
        let unpack = |index| {
            let bytes = PackedPosition(std::array::from_fn(|column| array[[index, column]]));
            bytes.unpack().map_err(|error| value_error(format_args!("row {index}: {error}")))
        };
        memory::collect((0..array.nrows()).map(unpack)).map(Positions)
    }

    fn __iter__<'py>(this: &Bound<'py, Positions>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let places = builtins.call_method1("range", (this.get().0.len(),))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, places))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, index: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = index.py();
        Ok(match index.extract() {
            Ok(place) => Board::of(py, self.at(place)?.into())?.into_any().unbind(),
            Err(_) => Py::new(py, Positions(self.take(index)?))?.into_any(),
        })
    }

    fn __repr__(&self) -> String {
        format!("<{} Positions>", self.0.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Positions>().getattr("unpack")?, (self.pack(py)?,)).into_pyobject(py)
    }
}
