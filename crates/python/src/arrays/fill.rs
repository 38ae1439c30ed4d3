//! Filling an array with a row for each input, on all cores and without the GIL.

use std::thread;

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::cores;
use crate::waiting::guarded;

/// Fewer rows than this are not worth a thread.
const LEAST_SHARE: usize = 16_384;
/// Each core's rows between two looks for Ctrl-C.
const MOST_SHARE: usize = 65_536;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array of `inputs.len()` rows of `row_shape`. `write` gets each row full of zeros.
pub fn array<'py, I: Sync, T: Element + Send>(
    py: Python<'py>,
    inputs: &[I],
    row_shape: &[usize],
    write: impl Fn(&I, &mut [T]) + Sync,
) -> PyResult<Array<'py, T>> {
    // Through Python, where a lack of memory is an exception.
    let (zeros, shape) =
        (py.import("numpy")?.getattr("zeros")?, [&[inputs.len()], row_shape].concat());
    let array: Array<'py, T> = zeros.call1((shape, T::get_dtype(py)))?.cast_into()?;
    if !inputs.is_empty() {
        rows(py, inputs, array.try_readwrite()?.as_slice_mut()?, write)?;
    }
    Ok(array)
}

/// Gives `write` each input with its equal part of `outputs`.
pub fn rows<I: Sync, T: Send>(
    py: Python<'_>,
    inputs: &[I],
    outputs: &mut [T],
    write: impl Fn(&I, &mut [T]) + Sync,
) -> PyResult<()> {
    let Some(width) = outputs.len().checked_div(inputs.len()) else { return Ok(()) };
    let write_all = &|(inputs, outputs): (&[I], &mut [T])| {
        inputs
            .iter()
            .zip(outputs.chunks_exact_mut(width))
            .for_each(|(input, row)| write(input, row));
    };
    let stride = MOST_SHARE * cores();
    for (inputs, outputs) in inputs.chunks(stride).zip(outputs.chunks_mut(stride * width)) {
        let share = inputs.len().div_ceil((inputs.len() / LEAST_SHARE).clamp(1, cores()));
        let mut shares = inputs.chunks(share).zip(outputs.chunks_mut(share * width));
        // Not a lasting pool, which would be dead in the forked workers of a data loader.
        let work = move || {
            thread::scope(|scope| {
                let own = shares.next();
                for share in shares {
                    thread::Builder::new().spawn_scoped(scope, move || write_all(share))?;
                }
                own.into_iter().for_each(write_all);
                Ok(())
            })
        };
        py.detach(|| guarded(work))?;
        py.check_signals()?;
    }
    Ok(())
}
