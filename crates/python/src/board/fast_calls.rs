//! `push`, `pop` and `piece_at` without PyO3's bookkeeping, which takes longer than they do.
//!
//! Each answers only its usual call. Keywords, other types and errors go to the ordinary method.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr;

use pyo3::ffi::{self, Py_ssize_t, PyObject};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyTuple};
use tabiya_chess::Square;

use super::{Board, Held};
use crate::diagram::{PIECE_CODES, piece_of_code};
use crate::moves::{self, PyMove};
use crate::piece;

/// A method's usual call. It may neither panic nor run Python code.
trait FastCall {
    const NAME: &str;
    const ARGUMENTS: Py_ssize_t;
    /// Its place in `ORDINARY`.
    const PLACE: usize;

    /// None leaves the call to the ordinary method. Without an argument, it gets the board twice.
    fn answer<'py>(
        board: &Bound<'py, Board>,
        argument: &Bound<'py, PyAny>,
    ) -> Option<Bound<'py, PyAny>>;
}

static ORDINARY: [PyOnceLock<Py<PyAny>>; 3] = [const { PyOnceLock::new() }; 3];

struct Push;
struct Pop;
struct PieceAt;

impl FastCall for Push {
    const NAME: &str = "push";
    const ARGUMENTS: Py_ssize_t = 1;
    const PLACE: usize = 0;

    #[inline(always)]
    fn answer<'py>(board: &Bound<'py, Board>, mv: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
        let mv = mv.cast_exact::<PyMove>().ok()?.get().get();
        let (py, mut history) = (board.py(), board.history().try_borrow_mut().ok()?);
        if !history.now.is_pseudo_legal(mv) {
            return None;
        }
        if let Some(list) = &history.move_stack {
            let written = history.now.as_written(mv, history.now.chess960);
            list.bind(py).append(moves::shared(py, written)?).ok()?;
        }
        history.push(mv);
        Some(py.None().into_bound(py))
    }
}

impl FastCall for Pop {
    const NAME: &str = "pop";
    const ARGUMENTS: Py_ssize_t = 0;
    const PLACE: usize = 1;

    #[inline(always)]
    fn answer<'py>(board: &Bound<'py, Board>, _: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
        let mut history = board.history().try_borrow_mut().ok()?;
        let object = moves::shared(board.py(), history.past.last()?.1)?;
        if let Some(list) = history.move_stack.as_ref().map(|list| list.bind(board.py())) {
            // Letting go of anything else that a program has put there might run Python code.
            let last = list.len().checked_sub(1)?;
            list.get_item(last).ok().filter(|item| item.is(object))?;
            list.del_item(last).ok()?;
        }
        history.pop();
        Some(object.clone().into_any())
    }
}

impl FastCall for PieceAt {
    const NAME: &str = "piece_at";
    const ARGUMENTS: Py_ssize_t = 1;
    const PLACE: usize = 2;

    #[inline(always)]
    fn answer<'py>(
        board: &Bound<'py, Board>,
        square: &Bound<'py, PyAny>,
    ) -> Option<Bound<'py, PyAny>> {
        let tables = TABLES.get(board.py())?;
        let (known, index) = &tables.squares[slot(square)];
        let square = if known.is(square) { *index } else { read_square(square)? };
        let code = board.history().try_borrow().ok()?.now.piece_code(square);
        Some(tables.pieces[code].bind(board.py()).clone())
    }
}

/// What `piece_at` takes and gives, so that it needs no call into CPython to read its argument.
struct Tables {
    /// CPython has one object for each small number. Here are the squares', by their addresses.
    squares: [(Py<PyAny>, Square); 64],
    pieces: [Py<PyAny>; PIECE_CODES],
}

static TABLES: PyOnceLock<Tables> = PyOnceLock::new();

/// The small numbers stand in a row, four words each. If they did not, some would only be slower.
#[inline(always)]
fn slot(number: &Bound<'_, PyAny>) -> usize {
    number.as_ptr().addr() / (4 * size_of::<usize>()) % 64
}

#[cold]
fn read_square(number: &Bound<'_, PyAny>) -> Option<Square> {
    Square::from_index(number.cast_exact::<PyInt>().ok()?.extract().ok()?)
}

fn tables(py: Python<'_>) -> PyResult<Tables> {
    let number = |square: Square| PyInt::new(py, square.index()).into_any();
    let mut squares = Square::ALL.map(|square| (number(square).unbind(), square));
    for (object, square) in Square::ALL.map(|square| (number(square), square)) {
        let place = slot(&object);
        squares[place] = (object.unbind(), square);
    }
    let mut pieces = std::array::from_fn(|_| py.None());
    for (code, object) in pieces.iter_mut().enumerate() {
        *object = piece::object(py, piece_of_code(code))?.unbind();
    }
    Ok(Tables { squares, pieces })
}

/// # Safety
/// Only CPython may call it, as a method of `Board` with `METH_FASTCALL | METH_KEYWORDS`.
unsafe extern "C" fn enter<F: FastCall>(
    this: *mut PyObject,
    arguments: *const *mut PyObject,
    count: Py_ssize_t,
    keywords: *mut PyObject,
) -> *mut PyObject {
    if count == F::ARGUMENTS && keywords.is_null() {
        // SAFETY: CPython holds the GIL, has checked the type of `this`, and lends `count` arguments.
        let (board, argument) = unsafe {
            let py = Python::assume_attached();
            let argument = if count == 0 { this } else { *arguments };
            (
                Borrowed::from_ptr(py, this).cast_unchecked::<Board>(),
                Borrowed::from_ptr(py, argument),
            )
        };
        if let Some(answer) = F::answer(&board, &argument) {
            return answer.into_ptr();
        }
    }
    // SAFETY: these are the arguments that CPython gave.
    unsafe { call_ordinary(F::PLACE, this, arguments, count, keywords) }
}

/// # Safety
/// As for [`enter`].
#[inline(never)]
unsafe fn call_ordinary(
    place: usize,
    this: *mut PyObject,
    arguments: *const *mut PyObject,
    count: Py_ssize_t,
    keywords: *mut PyObject,
) -> *mut PyObject {
    let call = |py: Python<'_>| {
        // SAFETY: `keywords` is null or a tuple of names, whose values follow the `count` others.
        let (mut values, names) = unsafe {
            let names =
                Borrowed::from_ptr_or_opt(py, keywords).map(|it| it.cast_unchecked::<PyTuple>());
            let length = count as usize + names.map_or(0, |names| names.len());
            let pointers = std::iter::once(this).chain((0..length).map(|at| *arguments.add(at)));
            (Vec::from_iter(pointers.map(|it| Borrowed::from_ptr(py, it))), names)
        };
        let named = names.map(|names| {
            let named = PyDict::new(py);
            let mut pairs = names.iter().zip(values.drain(1 + count as usize..));
            pairs.try_for_each(|(name, value)| named.set_item(name, value)).map(|()| named)
        });
        let named = named.transpose()?;
        let method = ORDINARY[place].get(py).expect("it was kept before it was replaced");
        method.call(py, PyTuple::new(py, values)?, named.as_ref())
    };
    Python::attach(|py| call(py).map(Py::into_ptr).map_err(|error| error.restore(py)))
        .unwrap_or(ptr::null_mut())
}

fn replace<F: FastCall>(py: Python<'_>) -> PyResult<()> {
    let class = py.get_type::<Board>();
    let ordinary = class.getattr(F::NAME)?;
    let (signature, text) = (ordinary.getattr("__text_signature__")?, ordinary.getattr("__doc__")?);
    if ORDINARY[F::PLACE].set(py, ordinary.unbind()).is_err() {
        return Ok(());
    }
    let definition = Box::leak(Box::new(ffi::PyMethodDef {
        ml_name: CString::new(F::NAME)?.into_raw(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: enter::<F> },
        ml_flags: ffi::METH_FASTCALL | ffi::METH_KEYWORDS,
        ml_doc: CString::new(format!("{}{signature}\n--\n\n{text}", F::NAME))?.into_raw(),
    }));
    // SAFETY: the definition lives for ever, and its flags are those that `enter` asks for.
    let method = unsafe {
        Bound::from_owned_ptr_or_err(py, ffi::PyDescr_NewMethod(class.as_type_ptr(), definition))
    };
    class.setattr(F::NAME, method?)
}

pub fn install(py: Python<'_>) -> PyResult<()> {
    TABLES.get_or_try_init(py, || tables(py))?;
    replace::<Push>(py)?;
    replace::<Pop>(py)?;
    replace::<PieceAt>(py)
}
