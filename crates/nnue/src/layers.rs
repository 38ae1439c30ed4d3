//! Inference over a network's weights.

use std::ops::Range;

use tabiya_chess::{Position, cpu::Cpu};

use crate::kernels::{self, Block, Extras, LANES, ONE};
use crate::{Network, Shape, View};

/// The integer that stands for 1 among the output weights.
pub const OUTPUT_ONE: i32 = 64;

/// A network, borrowed. Its shape is a copy, so the compiler can unroll for a known width.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    /// The shape without facts, which `blocks` follow.
    pub shape: Shape,
    pub blocks: &'a [Block],
    pub facts: &'a [Block],
}

impl<'a> Layers<'a> {
    /// The length of an accumulator.
    #[inline(always)]
    pub fn row_blocks(self) -> usize {
        self.shape.width() / LANES
    }

    /// An input's weights. The row after the last input's holds the biases.
    #[inline(always)]
    pub fn row(self, input: usize) -> &'a [Block] {
        &self.blocks[input * self.row_blocks()..][..self.row_blocks()]
    }

    /// Fills an accumulator from nothing.
    #[inline(always)]
    pub fn accumulate(self, cpu: impl Cpu, position: &Position, view: View, sums: &mut [Block]) {
        sums.copy_from_slice(self.row(View::INPUTS));
        view.visit_inputs(
            position,
            #[inline(always)]
            |input| kernels::add(cpu, sums, self.row(input)),
        );
    }

    /// The score that follows from the facts, and the mover's and the other side's accumulators.
    #[inline(always)]
    pub fn output(
        self,
        cpu: impl Cpu,
        position: &Position,
        both: [&[Block]; 2],
        facts: &[u16],
    ) -> i32 {
        let bucket = self.shape.bucket(position.occupied().count());
        let Range { start, .. } = self.shape.output_weights(bucket);
        let weights = &self.blocks[start / LANES..][..2 * self.row_blocks()];
        let extras = Extras { table: self.facts, chosen: facts };
        let sum = kernels::weigh(cpu, both, extras, weights) / i32::from(ONE);
        let bias: i16 = bytemuck::cast_slice(self.blocks)[self.shape.output_bias(bucket)];
        let biased = i64::from(sum) + i64::from(bias);
        (biased * i64::from(Network::CENTIPAWNS) / i64::from(i32::from(ONE) * OUTPUT_ONE)) as i32
    }
}
