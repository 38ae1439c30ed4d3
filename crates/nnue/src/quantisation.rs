//! Real parameters as the integers that a file holds.

use std::ops::Range;

use crate::kernels::{ONE, SQUARE_SHIFT};
use crate::{Network, Shape};

/// The integer that stands for 1 among the output weights, if they have no extra bits.
const OUTPUT_ONE: i32 = 64;
/// What stands for 1 in the output, its biases and the measures' weights.
pub const OUTPUT_SCALE: i64 = ONE as i64 * OUTPUT_ONE as i64;
/// In the hidden layers, 1 is 2 to this power.
pub const HIDDEN_BITS: u32 = 10;
/// The first hidden layer's sums have so many bits more.
pub const FIRST_HIDDEN_SHIFT: u32 = 9;
/// What stands for 1 among the facts' weights.
pub const FACT_ONE: f32 = ONE as f32 / 2.0;

/// A network's parameters, rounded.
pub struct Integers {
    pub shape: Shape,
    /// All but the facts'.
    pub words: Vec<i16>,
    /// The facts' weights, signed, each the mover's beside the other side's.
    pub facts: Vec<u8>,
}

/// Whether version 1 of the format can hold a network. Only a larger one is written in version 2.
pub fn fits_version_1(shape: Shape) -> bool {
    shape.king_buckets() == 1 && shape.hidden() == 0 && !shape.has_all_inputs()
}

/// By how many bits a file's output weights are finer than [`OUTPUT_ONE`] says. Most of a wide
/// network's are below a tenth, and rounding them to 64ths adds 1% to its loss.
pub fn extra_bits(shape: Shape) -> u32 {
    if fits_version_1(shape) { 0 } else { 3 }
}

/// The parameters that take two bytes, in runs, each with the integer that stands for 1 in it.
fn runs(shape: Shape) -> [(Range<usize>, f32); 7] {
    let (one, output_one) = (f32::from(ONE), (OUTPUT_ONE << extra_bits(shape)) as f32);
    let hidden_one = (1 << HIDDEN_BITS) as f32;
    let squared_one = one * one / (1 << SQUARE_SHIFT) as f32;
    let [first, ..] = shape.hidden_layers();
    [
        (0..shape.fact_weights().start, one),
        (shape.biases(), one),
        (shape.all_output_weights(), output_one),
        (shape.output_bias(0)..first.weights.start, OUTPUT_SCALE as f32),
        (first.weights, hidden_one * (1 << FIRST_HIDDEN_SHIFT) as f32 / squared_one),
        (first.biases.start..shape.measure_weights().start, hidden_one),
        (shape.measure_weights(), OUTPUT_SCALE as f32),
    ]
}

/// Where a fact's weights for both perspectives lie, among [`Integers::facts`].
pub fn fact_row(shape: Shape, fact: usize) -> Range<usize> {
    2 * fact * shape.width()..2 * (fact + 1) * shape.width()
}

impl Integers {
    /// Clips and rounds the parameters.
    pub fn new(shape: Shape, parameters: &[f32]) -> Integers {
        let mut words = Vec::with_capacity(parameters.len() - shape.fact_weights().len());
        for (run, one) in runs(shape) {
            let round = |value: &f32| (value.clamp(-Network::LIMIT, Network::LIMIT) * one).round();
            words.extend(parameters[run].iter().map(|value| round(value) as i16));
        }
        let mut facts = Vec::with_capacity(shape.fact_weights().len());
        let byte = |value: &f32| (value * FACT_ONE).round() as i8 as u8;
        for rows in parameters[shape.fact_weights()].chunks(2 * shape.width()) {
            let (ours, theirs) = rows.split_at(shape.width());
            facts.extend(ours.iter().zip(theirs).flat_map(|(low, high)| [byte(low), byte(high)]));
        }
        Integers { shape, words, facts }
    }

    /// Some parameters, none of them a fact's.
    pub fn get(&self, places: Range<usize>) -> &[i16] {
        let facts = self.shape.fact_weights();
        let skipped = if places.start < facts.start { 0 } else { facts.len() };
        &self.words[places.start - skipped..places.end - skipped]
    }

    /// The parameters as real numbers.
    pub fn real(&self) -> Vec<f32> {
        let (mut parameters, width) = (vec![0.0; self.shape.parameters()], self.shape.width());
        for (run, one) in runs(self.shape) {
            for (value, &word) in parameters[run.clone()].iter_mut().zip(self.get(run)) {
                *value = f32::from(word) / one;
            }
        }
        let rows = parameters[self.shape.fact_weights()].chunks_mut(width);
        for (number, row) in rows.enumerate() {
            let pairs = self.facts[fact_row(self.shape, number / 2)].chunks(2);
            for (value, both) in row.iter_mut().zip(pairs) {
                *value = f32::from(both[number % 2] as i8) / FACT_ONE;
            }
        }
        parameters
    }

    /// The first parameter beyond the limit.
    pub fn find_excess(&self) -> Option<usize> {
        runs(self.shape).into_iter().find_map(|(run, one)| {
            let most = (Network::LIMIT * one + 0.5) as u16;
            let is_excessive = |word: &i16| word.unsigned_abs() > most;
            self.get(run.clone()).iter().position(is_excessive).map(|place| run.start + place)
        })
    }
}
