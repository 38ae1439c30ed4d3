//! The size of a network, and the order of its parameters.

use std::ops::Range;

use crate::kernels::LANES;
use crate::{Facts, View};

/// The size of a network.
///
/// Its parameters come in this order: for each input a row of `width` weights; a row of biases;
/// for each bucket two rows of output weights, the mover's first; and each bucket's bias.
/// The inputs are those of a [`View`] and then, if it has facts, two for each fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
    inputs: usize,
}

/// A size that no network may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// Of the accumulator.
    #[error("the width is {0}; it must be a multiple of {LANES}, up to {max}", max = Shape::MAX_WIDTH)]
    Width(usize),
    /// Of the output layer.
    #[error("there are {0} output buckets; there must be 1 to {max}", max = Shape::MAX_BUCKETS)]
    Buckets(usize),
}

impl Shape {
    /// The most values in an accumulator.
    pub const MAX_WIDTH: usize = 4096;
    /// The most output layers.
    pub const MAX_BUCKETS: usize = 16;

    /// Accumulators of `width` values, and `buckets` output layers, of which the number of pieces
    /// on the board picks one. Its inputs are the pieces alone.
    ///
    /// # Errors
    /// If the width is not a multiple of 16, or either number is 0 or too large.
    pub const fn new(width: usize, buckets: usize) -> Result<Shape, ShapeError> {
        if width == 0 || width > Shape::MAX_WIDTH || !width.is_multiple_of(LANES) {
            return Err(ShapeError::Width(width));
        }
        if buckets == 0 || buckets > Shape::MAX_BUCKETS {
            return Err(ShapeError::Buckets(buckets));
        }
        Ok(Shape { width, buckets, inputs: View::INPUTS })
    }

    /// The same, with inputs for [`Facts`] too.
    pub const fn with_facts(self) -> Shape {
        Shape { inputs: Shape::fact_input(Facts::COUNT), ..self }
    }

    #[inline(always)]
    pub(crate) const fn without_facts(self) -> Shape {
        Shape { inputs: View::INPUTS, ..self }
    }

    /// The same, with a width that is known to be valid.
    #[inline(always)]
    pub(crate) const fn with_width(self, width: usize) -> Shape {
        Shape { width, ..self }
    }

    /// Whether it has inputs for [`Facts`].
    #[inline(always)]
    pub const fn has_facts(self) -> bool {
        self.inputs > View::INPUTS
    }

    /// The number of inputs.
    #[inline(always)]
    pub const fn inputs(self) -> usize {
        self.inputs
    }

    /// A fact's input in the mover's view. The next is its input in the other side's.
    #[inline(always)]
    pub const fn fact_input(fact: usize) -> usize {
        View::INPUTS + 2 * fact
    }

    /// The number of values in each side's accumulator.
    #[inline(always)]
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of output layers.
    pub const fn buckets(self) -> usize {
        self.buckets
    }

    /// The output layer for a board with so many pieces, kings included.
    #[inline(always)]
    pub fn bucket(self, pieces: u32) -> usize {
        (pieces.clamp(1, 32) as usize - 1) * self.buckets / 32
    }

    /// The number of parameters.
    pub const fn parameters(self) -> usize {
        self.output_bias(self.buckets)
    }

    /// Where an input's weights lie among the parameters.
    #[inline(always)]
    pub const fn input_weights(self, input: usize) -> Range<usize> {
        input * self.width..(input + 1) * self.width
    }

    /// Where the weights of all facts lie.
    pub const fn fact_weights(self) -> Range<usize> {
        View::INPUTS * self.width..self.inputs * self.width
    }

    /// Where the accumulator's biases lie.
    #[inline(always)]
    pub const fn biases(self) -> Range<usize> {
        self.input_weights(self.inputs)
    }

    /// Where a bucket's two rows of output weights lie.
    #[inline(always)]
    pub const fn output_weights(self, bucket: usize) -> Range<usize> {
        let start = self.biases().end + 2 * bucket * self.width;
        start..start + 2 * self.width
    }

    /// Where a bucket's bias lies.
    #[inline(always)]
    pub const fn output_bias(self, bucket: usize) -> usize {
        self.output_weights(self.buckets).start + bucket
    }
}
