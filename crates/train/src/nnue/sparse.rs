//! The first layer's two passes, in integers.
//!
//! A position switches on only some 35 rows in each view, and the work is all in moving those from
//! memory. So rows and derivatives are 16-bit copies, and each pass keeps its sum in registers: the
//! forward one goes by position, and the backward one by row. Sums of integers are also the same in
//! any order, and so on any number of threads.

use bytemuck::{Pod, Zeroable};

/// The values in a [`Line`]. A width is a multiple of this.
pub const LANES: usize = 32;
/// What stands for 1 in a row: sixteen times as fine as in the engine, with sums up to 8.
pub const WEIGHT_ONE: f32 = 4_096.0;
/// What stands for 1 in a derivative.
pub const SLOPE_ONE: f32 = 8_192.0;
/// So many derivatives can be summed in 16 bits, since each is clipped to [`MOST_SLOPE`].
const GROUP: usize = 8;
const MOST_SLOPE: f32 = (i16::MAX as usize / GROUP) as f32;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [i16; LANES]);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct WideLine(pub [i32; LANES]);

/// Evaluates `$work` for each strip of a row, with `$lines` a constant: the strip's length.
macro_rules! for_strips {
    ($length:expr, |$start:ident, $lines:ident| $work:expr) => {
        let mut $start = 0;
        while $start + 4 <= $length {
            const $lines: usize = 4;
            $work;
            $start += 4;
        }
        if $start + 2 <= $length {
            const $lines: usize = 2;
            $work;
            $start += 2;
        }
        if $start < $length {
            const $lines: usize = 1;
            $work;
        }
    };
}

/// Rounds a number that fits 16 bits. Unlike `as`, this becomes one vector instruction.
#[inline(always)]
fn round(value: f32) -> i16 {
    /// In a sum with this, the last bit is the units.
    const SHIFTER: f32 = (3 << 22) as f32;
    (value + SHIFTER).to_bits() as i16
}

/// Makes a row's copy.
#[inline(always)]
pub fn copy_weights(weights: &[f32], row: &mut [Line]) {
    for (to, from) in bytemuck::cast_slice_mut(row).iter_mut().zip(weights) {
        *to = round(from * WEIGHT_ONE);
    }
}

/// Makes the copy of the loss's derivatives by an accumulator.
#[inline(always)]
pub fn copy_slopes(slopes: &[f32], row: &mut [Line]) {
    for (to, from) in bytemuck::cast_slice_mut(row).iter_mut().zip(slopes) {
        *to = round((from * SLOPE_ONE).clamp(-MOST_SLOPE, MOST_SLOPE));
    }
}

/// Sums some rows of a table, and clips each sum to between 0 and 1.
#[inline(always)]
pub fn accumulate(table: &[Line], rows: &[u16], values: &mut [f32]) {
    let values = values.as_chunks_mut::<LANES>().0;
    let length = values.len();
    for_strips!(length, |start, N| {
        let sums = sum::<N>(table, length, start, rows, i16::saturating_add);
        for (value, &sum) in values[start..][..N].as_flattened_mut().iter_mut().zip(flat(&sums)) {
            *value = f32::from(sum.clamp(0, WEIGHT_ONE as i16)) / WEIGHT_ONE;
        }
    });
}

/// Adds to a row's gradient the derivatives by the accumulators that it went into.
#[inline(always)]
pub fn distribute(slopes: &[Line], accumulators: &[u16], gradient: &mut [WideLine]) {
    let length = gradient.len();
    for_strips!(length, |start, N| for group in accumulators.chunks(GROUP) {
        let sums = sum::<N>(slopes, length, start, group, i16::wrapping_add);
        let totals: &mut [i32] = bytemuck::cast_slice_mut(&mut gradient[start..][..N]);
        for (total, &sum) in totals.iter_mut().zip(flat(&sums)) {
            *total = total.wrapping_add(sum.into());
        }
    });
}

#[inline(always)]
fn flat(lines: &[Line]) -> &[i16] {
    bytemuck::cast_slice(lines)
}

#[inline(always)]
fn sum<const N: usize>(
    table: &[Line],
    length: usize,
    start: usize,
    rows: &[u16],
    add: impl Fn(i16, i16) -> i16,
) -> [Line; N] {
    let mut sums = [Line::zeroed(); N];
    for &row in rows {
        let row = &table[usize::from(row) * length + start..][..N];
        for line in 0..N {
            for lane in 0..LANES {
                sums[line].0[lane] = add(sums[line].0[lane], row[line].0[lane]);
            }
        }
    }
    sums
}
