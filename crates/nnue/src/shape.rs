//! The size of a network, and the order of its parameters.

use std::fmt;
use std::ops::Range;

use crate::{Facts, Measures, PawnPairs, Perspective};

/// Widths and hidden layers come in multiples of this.
const GRAIN: usize = 16;

/// The size of a network.
///
/// Its parameters come in this order: for each input a row of `width` weights; a row of biases;
/// for each bucket two rows of output weights, the mover's first; each bucket's bias; and the
/// [hidden layers](Shape::hidden_layers) and the [measures' weights](Shape::measure_weights), if it
/// has them. The inputs are those of a [`Perspective`] for each king bucket, one for each of its
/// [pawn pairs](Shape::pawn_pairs), and two for each of its [facts](Shape::facts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
    king_buckets: usize,
    hidden: usize,
    has_facts: bool,
    has_all_inputs: bool,
}

/// Where a fully connected layer lies among the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dense {
    /// For each unit, a row with its weight for each input.
    pub weights: Range<usize>,
    /// One for each unit.
    pub biases: Range<usize>,
}

/// A size that no network may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// Of the accumulator.
    #[error("the width is {0}; it must be a multiple of {GRAIN}, up to {max}", max = Shape::MAX_WIDTH)]
    Width(usize),
    /// Of the output layer.
    #[error("there are {0} output buckets; there must be 1 to {max}", max = Shape::MAX_BUCKETS)]
    Buckets(usize),
    /// Of the inputs.
    #[error("there are {0} king buckets; there must be 1 to {max}", max = Shape::MAX_KING_BUCKETS)]
    KingBuckets(usize),
    /// Of the first hidden layer.
    #[error("there are {0} hidden units; there must be 0, 16, 32, 48 or 64")]
    Hidden(usize),
}

impl Shape {
    /// The most values in an accumulator.
    pub const MAX_WIDTH: usize = 4096;
    /// The most output layers.
    pub const MAX_BUCKETS: usize = 16;
    /// The most sets of inputs for the pieces.
    pub const MAX_KING_BUCKETS: usize = 16;
    /// The most units in the first hidden layer.
    pub const MAX_HIDDEN: usize = 64;
    /// The units in the second hidden layer.
    pub const SECOND_HIDDEN: usize = 32;

    /// Accumulators of `width` values, and `buckets` output layers, of which the number of pieces
    /// on the board picks one. Its inputs are the pieces alone, and it has no hidden layers.
    ///
    /// # Errors
    /// If the width is not a multiple of 16, or either number is 0 or too large.
    pub const fn new(width: usize, buckets: usize) -> Result<Shape, ShapeError> {
        if width == 0 || width > Shape::MAX_WIDTH || !width.is_multiple_of(GRAIN) {
            return Err(ShapeError::Width(width));
        }
        if buckets == 0 || buckets > Shape::MAX_BUCKETS {
            return Err(ShapeError::Buckets(buckets));
        }
        Ok(Shape {
            width,
            buckets,
            king_buckets: 1,
            hidden: 0,
            has_facts: false,
            has_all_inputs: false,
        })
    }

    /// The same, with inputs for the [basic facts](Facts::BASIC_COUNT) too.
    pub const fn with_facts(self) -> Shape {
        Shape { has_facts: true, ..self }
    }

    /// The same, with all [`Facts`], the [`Measures`] that are found with those, and [`PawnPairs`].
    pub const fn with_all_inputs(self) -> Shape {
        Shape { has_all_inputs: true, ..self.with_facts() }
    }

    /// The same, with so many sets of inputs for the pieces, of which the king's place picks one.
    ///
    /// # Errors
    /// If the number is 0 or too large.
    pub const fn with_king_buckets(self, king_buckets: usize) -> Result<Shape, ShapeError> {
        if king_buckets == 0 || king_buckets > Shape::MAX_KING_BUCKETS {
            return Err(ShapeError::KingBuckets(king_buckets));
        }
        Ok(Shape { king_buckets, ..self })
    }

    /// The same, with so many units in the first hidden layer. With 0 it has no hidden layers.
    ///
    /// # Errors
    /// If the number is not a multiple of 16, or too large.
    pub const fn with_hidden(self, hidden: usize) -> Result<Shape, ShapeError> {
        if hidden > Shape::MAX_HIDDEN || !hidden.is_multiple_of(GRAIN) {
            return Err(ShapeError::Hidden(hidden));
        }
        Ok(Shape { hidden, ..self })
    }

    /// Whether it has inputs for [`Facts`].
    #[inline(always)]
    pub const fn has_facts(self) -> bool {
        self.has_facts
    }

    /// Whether it has [all inputs](Shape::with_all_inputs).
    #[inline(always)]
    pub const fn has_all_inputs(self) -> bool {
        self.has_all_inputs
    }

    /// The number of facts that it has inputs for, which are the first so many.
    #[inline(always)]
    pub const fn facts(self) -> usize {
        match (self.has_facts, self.has_all_inputs) {
            (false, _) => 0,
            (true, false) => Facts::BASIC_COUNT,
            (true, true) => Facts::COUNT,
        }
    }

    /// The number of pawn pairs that it has inputs for: all or none.
    #[inline(always)]
    pub const fn pawn_pairs(self) -> usize {
        if self.has_all_inputs { PawnPairs::COUNT } else { 0 }
    }

    /// The number of inputs.
    #[inline(always)]
    pub const fn inputs(self) -> usize {
        self.fact_input(self.facts())
    }

    /// A pawn pair's input. The pieces' all come before the first.
    #[inline(always)]
    pub const fn pawn_pair_input(self, pair: usize) -> usize {
        self.king_buckets * Perspective::INPUTS + pair
    }

    /// A fact's input in the mover's perspective. The next is its input in the other side's.
    #[inline(always)]
    pub const fn fact_input(self, fact: usize) -> usize {
        self.pawn_pair_input(self.pawn_pairs()) + 2 * fact
    }

    /// Whether an input is a fact's.
    #[inline(always)]
    pub const fn is_fact(self, input: usize) -> bool {
        self.fact_input(0) <= input && input < self.inputs()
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

    /// The number of king buckets.
    #[inline(always)]
    pub const fn king_buckets(self) -> usize {
        self.king_buckets
    }

    /// The units in the first hidden layer, or 0 if there is none.
    #[inline(always)]
    pub const fn hidden(self) -> usize {
        self.hidden
    }

    /// The output layer for a board with so many pieces, kings included.
    #[inline(always)]
    pub fn bucket(self, pieces: u32) -> usize {
        (pieces.clamp(1, 32) as usize - 1) * self.buckets / 32
    }

    /// The number of parameters.
    pub const fn parameters(self) -> usize {
        self.measure_weights().end
    }

    /// Where an input's weights lie among the parameters.
    #[inline(always)]
    pub const fn input_weights(self, input: usize) -> Range<usize> {
        input * self.width..(input + 1) * self.width
    }

    /// Where the weights of all facts lie.
    pub const fn fact_weights(self) -> Range<usize> {
        self.fact_input(0) * self.width..self.inputs() * self.width
    }

    /// Where the accumulator's biases lie.
    #[inline(always)]
    pub const fn biases(self) -> Range<usize> {
        self.input_weights(self.inputs())
    }

    /// Where a bucket's two rows of output weights lie.
    #[inline(always)]
    pub const fn output_weights(self, bucket: usize) -> Range<usize> {
        let start = self.biases().end + 2 * bucket * self.width;
        start..start + 2 * self.width
    }

    /// Where the output weights of all buckets lie.
    pub const fn all_output_weights(self) -> Range<usize> {
        self.biases().end..self.output_bias(0)
    }

    /// Where a bucket's bias lies.
    #[inline(always)]
    pub const fn output_bias(self, bucket: usize) -> usize {
        self.output_weights(self.buckets).start + bucket
    }

    /// Two layers whose units are clipped to between 0 and 1, and the one unit that sums the second.
    /// They read what the output layer does, and their result is added to its. Without hidden
    /// layers, all are empty.
    #[inline(always)]
    pub const fn hidden_layers(self) -> [Dense; 3] {
        const fn dense(start: usize, inputs: usize, units: usize) -> Dense {
            let end = start + inputs * units;
            Dense { weights: start..end, biases: end..end + units }
        }
        let (units, outputs) = if self.hidden > 0 { (Shape::SECOND_HIDDEN, 1) } else { (0, 0) };
        let first = dense(self.output_bias(self.buckets), 2 * self.width, self.hidden);
        let second = dense(first.biases.end, self.hidden, units);
        let last = dense(second.biases.end, units, outputs);
        [first, second, last]
    }

    /// Where the weights lie by which the measures' inputs are added to the output.
    #[inline(always)]
    pub const fn measure_weights(self) -> Range<usize> {
        let start = self.hidden_layers()[2].biases.end;
        start..start + if self.has_all_inputs { Measures::INPUTS } else { 0 }
    }
}

/// Such as "width 256, 8 output buckets, 4 king buckets, 16 hidden units".
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "width {}", self.width)?;
        let parts = [
            (self.buckets, "output buckets"),
            (self.king_buckets, "king buckets"),
            (self.hidden, "hidden units"),
        ];
        for (count, name) in parts.into_iter().filter(|&(count, _)| count > 1) {
            write!(f, ", {count} {name}")?;
        }
        f.write_str(match (self.has_facts, self.has_all_inputs) {
            (false, _) => ", no facts",
            (true, false) => ", basic facts only",
            (true, true) => "",
        })
    }
}
