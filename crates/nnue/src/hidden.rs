//! The optional layers between the accumulators and the score.

use bytemuck::Zeroable;

use crate::kernels::{Block, Kernel, LANES, vectors, vectors_mut};
use crate::quantisation::{FIRST_HIDDEN_SHIFT, HIDDEN_BITS, Integers};
use crate::{Dense, Shape};

/// The units whose sums fill a block.
const GROUP: usize = LANES / 2;
/// Sums that are kept apart, so that no multiplication waits for the one before.
const CHAINS: usize = 4;

#[derive(Clone)]
pub struct HiddenLayers {
    first: Layer,
    second: Layer,
    last_weights: Vec<i16>,
    last_bias: i16,
}

#[derive(Clone)]
struct Layer {
    /// For each group of units and each pair of inputs, each unit's two weights.
    weights: Vec<Block>,
    biases: Vec<i16>,
    /// The bits by which a sum is finer than a unit's value.
    shift: u32,
}

impl HiddenLayers {
    /// Each accumulator is padded to `padded_width` values.
    pub fn new(integers: &Integers, padded_width: usize) -> HiddenLayers {
        let (width, [first, second, last]) =
            (integers.shape.width(), integers.shape.hidden_layers());
        let padded = |input: usize| input / width * padded_width + input % width;
        HiddenLayers {
            first: Layer::new(integers, first, 2 * padded_width, padded, FIRST_HIDDEN_SHIFT),
            second: Layer::new(integers, second, integers.shape.hidden(), |it| it, HIDDEN_BITS),
            last_weights: integers.get(last.weights).into(),
            last_bias: integers.get(last.biases)[0],
        }
    }

    /// The result, in which 1 has twice [`HIDDEN_BITS`], from both accumulators' squares.
    #[inline(always)]
    pub fn output<K: Kernel>(&self, kernel: K, squares: &[Block]) -> i32 {
        let mut first = [Block::zeroed(); Shape::MAX_HIDDEN / LANES];
        let mut second = [Block::zeroed(); Shape::SECOND_HIDDEN / LANES];
        self.first.apply(kernel, bytemuck::cast_slice(squares), &mut first);
        let pairs = &bytemuck::cast_slice(&first)[..self.first.biases.len() / 2];
        self.second.apply(kernel, pairs, &mut second);
        let mut sum = i32::from(self.last_bias) << HIDDEN_BITS;
        for (&value, &weight) in second[0].0.iter().zip(&self.last_weights[..LANES]) {
            sum += i32::from(value) * i32::from(weight);
        }
        sum
    }
}

impl Layer {
    /// `place` gives each input's place among the `inputs` that the layer will be fed.
    fn new(
        integers: &Integers,
        dense: Dense,
        inputs: usize,
        place: impl Fn(usize) -> usize,
        shift: u32,
    ) -> Layer {
        let (units, row) = (dense.biases.len(), dense.weights.len() / dense.biases.len());
        let mut weights: Vec<Block> = bytemuck::zeroed_vec(inputs * units / LANES);
        for (number, &weight) in integers.get(dense.weights).iter().enumerate() {
            let (input, unit) = (place(number % row), number / row);
            weights[(unit / GROUP * inputs + input) / 2].0[unit % GROUP * 2 + input % 2] = weight;
        }
        Layer { weights, biases: integers.get(dense.biases).into(), shift }
    }

    /// Gives each unit's value, clipped, from the inputs taken two at a time.
    #[inline(always)]
    fn apply<K: Kernel>(&self, kernel: K, pairs: &[i32], values: &mut [Block]) {
        let values = bytemuck::cast_slice_mut::<_, [i16; GROUP]>(values);
        for (group, biases) in self.biases.as_chunks::<GROUP>().0.iter().enumerate() {
            let weights = self.weights[group * pairs.len()..][..pairs.len()].as_chunks::<CHAINS>();
            let mut chains = [Block::zeroed(); CHAINS];
            for (pairs, weights) in pairs.as_chunks::<CHAINS>().0.iter().zip(weights.0) {
                let (sums, weights) = (vectors_mut::<K>(&mut chains), vectors::<K>(weights));
                for place in 0..sums.len() {
                    let pair = kernel.splat(pairs[place * CHAINS / sums.len()]);
                    sums[place] = kernel.dot(sums[place], pair, weights[place]);
                }
            }
            let chains: [[i32; GROUP]; CHAINS] = bytemuck::cast(chains);
            for unit in 0..GROUP {
                let sum = chains.iter().fold(0, |sum: i32, chain| sum.wrapping_add(chain[unit]));
                let value = (sum >> self.shift) + i32::from(biases[unit]);
                values[group][unit] = value.clamp(0, 1 << HIDDEN_BITS) as i16;
            }
        }
    }
}
