//! A network's weights, as the integers that inference uses.

use std::fmt;
use std::sync::{Arc, LazyLock};

use tabiya_chess::{Position, cpu::Cpu, with_cpu};

use crate::blocks::Blocks;
use crate::kernels::{Block, ONE};
use crate::layers::{Layers, OUTPUT_ONE};
use crate::{Board, Facts, Shape, View};

/// What stands for 1 among the facts' weights.
const FACT_ONE: f32 = ONE as f32 / 2.0;

/// A quantised network.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    /// The parameters of the same shape without facts.
    blocks: Blocks,
    /// A row for each fact, as [`Extras`](crate::kernels::Extras) has them.
    facts: Blocks,
}

impl Network {
    /// Centipawns for an output of 1.
    pub const CENTIPAWNS: i32 = 400;
    /// No parameter lies farther from 0, so that neither an accumulator nor the product of one of
    /// its values with an output weight outgrows 16 bits.
    pub const LIMIT: f32 = 1.98;

    /// The network that is built in.
    pub fn shipped() -> Arc<Network> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../shipped.nnue"));
            Arc::new(network.expect("the shipped network is valid"))
        });
        Arc::clone(&SHIPPED)
    }

    /// Rounds real parameters, after clipping them to ±[`LIMIT`](Network::LIMIT), and those of facts
    /// to ±1. The weights of a position's facts are also summed only as far as ±1.
    ///
    /// # Panics
    /// If they are not as many as the shape has.
    pub fn quantise(shape: Shape, parameters: &[f32]) -> Network {
        assert_eq!(parameters.len(), shape.parameters(), "the parameters must fit the shape");
        let (plain, facts) = (shape.without_facts(), shape.fact_weights());
        let round = |(place, value): (usize, &f32)| {
            (value.clamp(-Network::LIMIT, Network::LIMIT) * scale(plain, place)).round() as i16
        };
        let others = parameters[..facts.start].iter().chain(&parameters[facts.end..]);
        let byte = |value: &f32| (value * FACT_ONE).round() as i8 as u8;
        let packed = parameters[facts].chunks(2 * shape.width()).flat_map(|rows| {
            let (ours, theirs) = rows.split_at(shape.width());
            ours.iter().zip(theirs).map(|(low, high)| i16::from_le_bytes([byte(low), byte(high)]))
        });
        Network::from_integers(shape, others.enumerate().map(round), packed)
    }

    /// The parameters as real numbers, from which training can go on.
    pub fn parameters(&self) -> Vec<f32> {
        let real = |(place, &value): (usize, &i16)| f32::from(value) / scale(self.plain(), place);
        let mut parameters: Vec<f32> = self.integers().iter().enumerate().map(real).collect();
        let facts = self.fact_integers().chunks(self.shape.width()).flat_map(|row| {
            let view =
                move |byte: usize| row.iter().map(move |both| both.to_le_bytes()[byte] as i8);
            view(0).chain(view(1)).map(|value| f32::from(value) / FACT_ONE)
        });
        let start = self.shape.fact_weights().start;
        parameters.splice(start..start, facts);
        parameters
    }

    /// Its size.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The score in centipawns, for the side to move. A search gets the same number sooner from
    /// [`Accumulators`](crate::Accumulators).
    pub fn evaluate(&self, position: &Position) -> i32 {
        let (layers, mut facts) = (self.layers(), Facts::default());
        let mut both = vec![Block::ZERO; 2 * layers.row_blocks()];
        let (ours, theirs) = both.split_at_mut(layers.row_blocks());
        with_cpu!(|cpu| {
            layers.accumulate(cpu, position, View::of(position, position.turn()), ours);
            layers.accumulate(cpu, position, View::of(position, !position.turn()), theirs);
            layers.output(cpu, position, [ours, theirs], self.find_facts(cpu, position, &mut facts))
        })
    }

    pub(crate) fn from_integers(
        shape: Shape,
        integers: impl Iterator<Item = i16>,
        facts: impl Iterator<Item = i16>,
    ) -> Network {
        let blocks = Blocks::filled(shape.without_facts().parameters(), integers);
        Network { shape, blocks, facts: Blocks::filled(shape.fact_weights().len() / 2, facts) }
    }

    #[inline(always)]
    fn plain(&self) -> Shape {
        self.shape.without_facts()
    }

    pub(crate) fn fact_integers(&self) -> &[i16] {
        &bytemuck::cast_slice(&self.facts)[..self.shape.fact_weights().len() / 2]
    }

    #[inline(always)]
    pub(crate) fn integers(&self) -> &[i16] {
        &bytemuck::cast_slice(&self.blocks)[..self.plain().parameters()]
    }

    /// The first parameter beyond the limit.
    pub(crate) fn find_excess(&self) -> Option<usize> {
        let is_excessive = |(place, value): (usize, &i16)| {
            f32::from(value.unsigned_abs()) > Network::LIMIT * scale(self.plain(), place) + 0.5
        };
        self.integers().iter().enumerate().position(is_excessive)
    }

    #[inline(always)]
    pub(crate) fn layers(&self) -> Layers<'_> {
        Layers { shape: self.plain(), blocks: &self.blocks, facts: &self.facts }
    }

    /// The facts of a position that it has weights for.
    #[inline(always)]
    pub(crate) fn find_facts<'f>(
        &self,
        cpu: impl Cpu,
        position: &Position,
        facts: &'f mut Facts,
    ) -> &'f [u16] {
        if self.shape.has_facts() { facts.find(cpu, &Board::of(position)) } else { &[] }
    }
}

/// The integer that stands for 1 at a place among the parameters of a shape without facts.
fn scale(shape: Shape, place: usize) -> f32 {
    if place < shape.biases().end {
        ONE.into()
    } else if place < shape.output_bias(0) {
        OUTPUT_ONE as f32
    } else {
        f32::from(ONE) * OUTPUT_ONE as f32
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}
