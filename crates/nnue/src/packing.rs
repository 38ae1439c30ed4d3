//! How a file lays a network's integers out.
//!
//! Version 2 is made to compress well, since browsers download the network. Rows that are alike are
//! stored as differences, and the bytes that are nearly always zero stand together.

use std::ops::Range;

use crate::quantisation::{Integers, fact_row, fits_version_1};
use crate::{Perspective, Shape};

/// A fact's row is compared with so many before it, most of which differ from it in one trait or two.
const FARTHEST_REFERENCE: usize = 16;

/// The bytes that the parameters take.
pub fn length(shape: Shape) -> usize {
    let distances = if fits_version_1(shape) { 0 } else { shape.facts() };
    word_bytes(shape) + shape.fact_weights().len() + distances
}

fn word_bytes(shape: Shape) -> usize {
    2 * (shape.parameters() - shape.fact_weights().len())
}

pub fn pack(bytes: &mut Vec<u8>, Integers { shape, mut words, mut facts }: Integers) {
    if fits_version_1(shape) {
        bytes.extend(words.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(facts);
        return;
    }
    // From the last row back, so that each reference is still whole.
    for (rows, parent) in king_buckets(shape).rev() {
        combine(&mut words, rows, parent, i16::wrapping_sub);
    }
    let mut distances = vec![0; shape.facts()];
    for (fact, distance) in distances.iter_mut().enumerate().rev() {
        *distance = nearest_reference(shape, &facts, fact);
        combine_facts(shape, &mut facts, fact, *distance, u8::wrapping_sub);
    }
    bytes.extend(words.iter().map(|&word| word as u8));
    bytes.extend(words.iter().map(|&word| (word.wrapping_sub((word as i8).into()) >> 8) as u8));
    bytes.extend(facts);
    bytes.extend(distances);
}

/// Reads what [`pack`] wrote, from bytes of the right [`length`].
pub fn unpack(shape: Shape, bytes: &[u8]) -> Integers {
    let (words, rest) = bytes.split_at(word_bytes(shape));
    let (facts, distances) = rest.split_at(shape.fact_weights().len());
    let mut facts = facts.to_vec();
    if fits_version_1(shape) {
        let words = words.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        return Integers { shape, words, facts };
    }
    let (lows, highs) = words.split_at(words.len() / 2);
    let join = |(&low, &high)| (i16::from(high as i8) << 8).wrapping_add((low as i8).into());
    let mut words: Vec<_> = lows.iter().zip(highs).map(join).collect();
    for (rows, parent) in king_buckets(shape) {
        combine(&mut words, rows, parent, i16::wrapping_add);
    }
    for (fact, &distance) in distances.iter().enumerate() {
        combine_facts(shape, &mut facts, fact, distance, u8::wrapping_add);
    }
    Integers { shape, words, facts }
}

/// Where each king bucket but the first lies, and where the one that it was split off begins.
fn king_buckets(shape: Shape) -> impl DoubleEndedIterator<Item = (Range<usize>, usize)> {
    let start = move |bucket: usize| bucket * Perspective::INPUTS * shape.width();
    (1..shape.king_buckets())
        .map(move |it| (start(it)..start(it + 1), start(Perspective::ancestor(it, it))))
}

/// How far back the row lies that is most like a fact's; 0 if a row of zeros is more so.
fn nearest_reference(shape: Shape, facts: &[u8], fact: usize) -> u8 {
    let row = &facts[fact_row(shape, fact)];
    let size = |byte: u8| u32::from((byte as i8).unsigned_abs());
    let cost = |&distance: &usize| -> u32 {
        if distance == 0 {
            return row.iter().copied().map(size).sum();
        }
        let reference = &facts[fact_row(shape, fact - distance)];
        row.iter().zip(reference).map(|(byte, &reference)| size(byte.wrapping_sub(reference))).sum()
    };
    (0..=FARTHEST_REFERENCE.min(fact)).min_by_key(cost).unwrap_or(0) as u8
}

fn combine_facts(
    shape: Shape,
    facts: &mut [u8],
    fact: usize,
    distance: u8,
    operation: impl Fn(u8, u8) -> u8,
) {
    if let Some(reference) = fact.checked_sub(distance.into()).filter(|_| distance > 0) {
        combine(facts, fact_row(shape, fact), fact_row(shape, reference).start, operation);
    }
}

/// Combines some values with as many earlier ones, which begin at `reference`.
fn combine<T: Copy>(
    values: &mut [T],
    places: Range<usize>,
    reference: usize,
    operation: impl Fn(T, T) -> T,
) {
    let (earlier, values) = values[..places.end].split_at_mut(places.start);
    for (value, &reference) in values.iter_mut().zip(&earlier[reference..]) {
        *value = operation(*value, reference);
    }
}
