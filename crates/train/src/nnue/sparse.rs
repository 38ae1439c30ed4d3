//! The first layer's two passes, in integers.
//!
//! A position switches on only some 70 rows in each perspective, and the work is all in moving
//! those from memory. So rows and derivatives are 16-bit copies, and each pass keeps its sum in
//! registers: the forward one goes by position, and the backward one by row. The tiles' sums are
//! integers too, so they add up to the same on any number of threads.

use bytemuck::{Pod, Zeroable};

/// The values in a [`Line`]. A width is a multiple of this.
pub const LANES: usize = 32;
/// What stands for 1 in a row: sixteen times as fine as in the engine, with sums up to 8.
pub const WEIGHT_ONE: f32 = 4_096.0;
/// A fact's row is finer by so many bits, so that its sums stop at 1, as they do in the engine.
const FACT_BITS: u32 = 3;
/// What stands for 1 in a derivative.
pub const SLOPE_ONE: f32 = 8_192.0;
/// So many derivatives are summed in 16 bits. A usual one is about 30, so a sum that saturates is
/// an outlier, and is as well clipped.
const GROUP: usize = 64;
const MOST_SLOPE: f32 = SLOPE_ONE / 2.0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [i16; LANES]);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct WideLine(pub [i32; LANES]);

/// Evaluates `$work` with `$lines` a constant: the longest strip that divides a row, and fits in
/// registers.
macro_rules! with_strip {
    ($length:expr, |$lines:ident| $work:expr) => {
        if $length % 4 == 0 {
            const $lines: usize = 4;
            $work
        } else if $length % 2 == 0 {
            const $lines: usize = 2;
            $work
        } else {
            const $lines: usize = 1;
            $work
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
pub fn copy_weights(weights: &[f32], is_fact: bool, row: &mut [Line]) {
    let one = if is_fact { WEIGHT_ONE * (1 << FACT_BITS) as f32 } else { WEIGHT_ONE };
    for (to, from) in bytemuck::cast_slice_mut(row).iter_mut().zip(weights) {
        *to = round((from * one).clamp(i16::MIN.into(), i16::MAX.into()));
    }
}

/// Makes the copy of the loss's derivatives by an accumulator.
#[inline(always)]
pub fn copy_slopes(slopes: &[f32], row: &mut [Line]) {
    for (to, from) in bytemuck::cast_slice_mut(row).iter_mut().zip(slopes) {
        *to = round((from * SLOPE_ONE).clamp(-MOST_SLOPE, MOST_SLOPE));
    }
}

/// Sums some rows of a table and some facts' rows, and clips each sum to between 0 and 1.
#[inline(always)]
pub fn accumulate(table: &[Line], [rows, facts]: [&[u16]; 2], values: &mut [f32]) {
    let values = values.as_chunks_mut::<LANES>().0;
    with_strip!(values.len(), |N| {
        let (table, values) = (table.as_chunks::<N>().0, values.as_chunks_mut::<N>().0);
        let strips = values.len();
        for (strip, values) in values.iter_mut().enumerate() {
            let mut sums = sum(&table[strip..], strips, rows);
            let facts = sum(&table[strip..], strips, facts);
            for (sum, fact) in bytemuck::cast_slice_mut(&mut sums).iter_mut().zip(flat(&facts)) {
                *sum = i16::saturating_add(*sum, fact >> FACT_BITS);
            }
            for (value, &sum) in values.as_flattened_mut().iter_mut().zip(flat(&sums)) {
                *value = f32::from(sum.clamp(0, WEIGHT_ONE as i16)) / WEIGHT_ONE;
            }
        }
    });
}

/// Adds to a row's gradient the derivatives by the accumulators that it went into.
#[inline(always)]
pub fn distribute(slopes: &[Line], accumulators: &[u16], gradient: &mut [WideLine]) {
    with_strip!(gradient.len(), |N| {
        let (slopes, gradient) = (slopes.as_chunks::<N>().0, gradient.as_chunks_mut::<N>().0);
        let strips = gradient.len();
        for group in accumulators.chunks(GROUP) {
            for (strip, totals) in gradient.iter_mut().enumerate() {
                let sums = sum(&slopes[strip..], strips, group);
                let totals: &mut [i32] = bytemuck::cast_slice_mut(totals);
                for (total, &sum) in totals.iter_mut().zip(flat(&sums)) {
                    *total = total.wrapping_add(sum.into());
                }
            }
        }
    });
}

#[inline(always)]
fn flat(lines: &[Line]) -> &[i16] {
    bytemuck::cast_slice(lines)
}

/// Sums the first strip of some rows, each of which has `strips`.
#[inline(always)]
fn sum<const N: usize>(table: &[[Line; N]], strips: usize, rows: &[u16]) -> [Line; N] {
    let mut sums = [Line::zeroed(); N];
    for &row in rows {
        let row = &table[usize::from(row) * strips];
        for line in 0..N {
            for lane in 0..LANES {
                sums[line].0[lane] = sums[line].0[lane].saturating_add(row[line].0[lane]);
            }
        }
    }
    sums
}
