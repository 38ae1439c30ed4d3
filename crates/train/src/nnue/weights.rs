//! A network in real numbers, and the weights that training begins with.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_nnue::{Dense, Network, Perspective, Shape};

use crate::checkpoint::{self, CheckpointError};

const MARK: &checkpoint::Mark = b"TbW\x01";
/// The size of a new unit's output weights. With much smaller ones it decays faster than it learns.
const TWIN_WEIGHT: f32 = 0.125;
/// Just under a half, so that a dithered weight rounds back to what it was.
const DITHER: f32 = 0.499;

/// A network before it is quantised. Training that goes on from these loses nothing to rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub(super) shape: Shape,
    pub(super) values: Vec<f32>,
}

/// Dithering: each weight of the first layer goes to a random place among those that round to it.
/// From the middle, no step under half the resolution would outlast the next rounding.
impl From<&Network> for Weights {
    fn from(network: &Network) -> Weights {
        let (shape, mut values) = (network.shape(), network.parameters());
        let mut random = Pcg64::seed_from_u64(network.fingerprint().into());
        for (input, row) in values[..shape.biases().end].chunks_mut(shape.width()).enumerate() {
            let resolution =
                if shape.is_fact(input) { Network::FACT_RESOLUTION } else { Network::RESOLUTION };
            row.iter_mut().for_each(|it| *it += resolution * random.random_range(-DITHER..DITHER));
        }
        Weights { shape, values }
    }
}

impl Weights {
    /// An untrained network.
    pub fn random(shape: Shape, seed: u64) -> Weights {
        let (mut values, mut random) = (vec![0.0; shape.parameters()], Pcg64::seed_from_u64(seed));
        // Pawn pairs and facts start at zero, so that one too rare to be learnt does no harm.
        let pieces = &mut values[..shape.pawn_pair_input(0) * shape.width()];
        pieces[..Perspective::INPUTS * shape.width()]
            .fill_with(|| random.random_range(-0.03..0.03));
        repeat_start(pieces, Perspective::INPUTS * shape.width());
        // A unit that starts below zero in every position would never learn.
        values[shape.biases()].fill(0.2);
        let reach = 1.0 / (shape.width() as f32).sqrt();
        let (ours, theirs) = values[shape.output_weights(0)].split_at_mut(shape.width());
        for (our, their) in ours.iter_mut().zip(theirs) {
            *our = random.random_range(-reach..reach);
            *their = -*our;
        }
        // With equal buckets, what one teaches the rest of the network helps the others.
        repeat_start(&mut values[shape.all_output_weights()], 2 * shape.width());
        let [first, second, _] = shape.hidden_layers();
        for (layer, inputs) in [(first, 2 * shape.width()), (second, shape.hidden())] {
            let reach = 2.0 / (inputs as f32).sqrt();
            values[layer.weights].fill_with(|| random.random_range(-reach..reach));
            values[layer.biases].fill(0.2);
        }
        Weights { shape, values }
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The network that an engine can use.
    pub fn quantise(&self) -> Network {
        Network::quantise(self.shape, &self.values)
    }

    /// The same network in a shape that is nowhere smaller. It scores as before.
    pub(super) fn grown(&self, shape: Shape, seed: u64) -> Weights {
        let mut grown = Weights::random(shape, seed);
        grown.inherit_inputs(self);
        grown.inherit_outputs(self);
        grown.pair_units_from(self.shape.width());
        if self.shape.hidden() > 0 {
            grown.inherit_hidden_layers(self);
        }
        if self.shape.has_all_inputs() {
            grown.values[shape.measure_weights()]
                .copy_from_slice(&self.values[self.shape.measure_weights()]);
        }
        grown
    }

    fn inherit_inputs(&mut self, old: &Weights) {
        let (shape, kept) = (self.shape, old.shape.width());
        let pieces = (0..shape.pawn_pair_input(0)).map(|input| {
            let bucket =
                Perspective::ancestor(input / Perspective::INPUTS, old.shape.king_buckets());
            (input, bucket * Perspective::INPUTS + input % Perspective::INPUTS)
        });
        let old_pairs = old.shape.pawn_pair_input(0)..old.shape.fact_input(0);
        let pairs = (shape.pawn_pair_input(0)..).zip(old_pairs);
        let facts = (shape.fact_input(0)..).zip(old.shape.fact_input(0)..old.shape.inputs());
        let biases = (shape.inputs(), old.shape.inputs());
        for (input, old_input) in pieces.chain(pairs).chain(facts).chain([biases]) {
            self.values[shape.input_weights(input)][..kept]
                .copy_from_slice(&old.values[old.shape.input_weights(old_input)]);
        }
    }

    fn inherit_outputs(&mut self, old: &Weights) {
        let (shape, kept) = (self.shape, old.shape.width());
        for pieces in 1..=32 {
            let (bucket, old_bucket) = (shape.bucket(pieces), old.shape.bucket(pieces));
            let rows = self.values[shape.output_weights(bucket)].chunks_mut(shape.width());
            let old_rows = old.values[old.shape.output_weights(old_bucket)].chunks(kept);
            for (row, old_row) in rows.zip(old_rows) {
                row[..kept].copy_from_slice(old_row);
            }
            self.values[shape.output_bias(bucket)] = old.values[old.shape.output_bias(old_bucket)];
        }
    }

    /// Makes twins of the new units, with opposite output weights. They cancel, but both learn from
    /// the first step, where a unit without an output weight would get no gradient.
    fn pair_units_from(&mut self, first: usize) {
        let (shape, values) = (self.shape, &mut self.values);
        let outputs = shape.all_output_weights();
        let (inputs, outputs) = values[..outputs.end].split_at_mut(outputs.start);
        for row in outputs.chunks_mut(shape.width()) {
            row[first..].iter_mut().for_each(|weight| *weight = TWIN_WEIGHT.copysign(*weight));
        }
        for (rows, sign) in [(inputs, 1.0), (outputs, -1.0)] {
            for row in rows.chunks_mut(shape.width()) {
                row[first..].as_chunks_mut().0.iter_mut().for_each(|[a, b]| *b = sign * *a);
            }
        }
    }

    fn inherit_hidden_layers(&mut self, old: &Weights) {
        let (width, kept) = (self.shape.width(), old.shape.width());
        let [first, second, last] = self.shape.hidden_layers();
        let [old_first, old_second, old_last] = old.shape.hidden_layers();
        let old_input =
            |input: usize| (input % width < kept).then(|| input / width * kept + input % width);
        self.inherit_layer(first, old, old_first, old_input);
        self.inherit_layer(second, old, old_second, |it| (it < old.shape.hidden()).then_some(it));
        self.inherit_layer(last, old, old_last, Some);
    }

    /// The old units keep their weights, and give new inputs none.
    fn inherit_layer(
        &mut self,
        layer: Dense,
        old: &Weights,
        old_layer: Dense,
        old_input: impl Fn(usize) -> Option<usize>,
    ) {
        let (kept, inputs) = (old_layer.biases.len(), layer.weights.len() / layer.biases.len());
        let old_rows = old.values[old_layer.weights.clone()].chunks(old_layer.weights.len() / kept);
        for (row, old_row) in self.values[layer.weights].chunks_mut(inputs).zip(old_rows) {
            for (input, weight) in row.iter_mut().enumerate() {
                *weight = old_input(input).map_or(0.0, |input| old_row[input]);
            }
        }
        self.values[layer.biases][..kept].copy_from_slice(&old.values[old_layer.biases]);
    }

    /// The weights as a [checkpoint] whose description is the width, the output buckets, the king
    /// buckets, the hidden units, and 1 with the basic facts, or 2 with all inputs.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = self.shape;
        let facts = usize::from(shape.has_facts()) + usize::from(shape.has_all_inputs());
        let sizes = [shape.width(), shape.buckets(), shape.king_buckets(), shape.hidden(), facts];
        checkpoint::encode(MARK, &sizes, &[&self.values])
    }

    /// Reads what [`to_bytes`](Weights::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are something else, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, CheckpointError> {
        let ([width, buckets, king_buckets, hidden, facts], values): ([usize; 5], _) =
            checkpoint::decode(MARK, bytes)?;
        let shape = Shape::new(width, buckets)
            .and_then(|shape| shape.with_king_buckets(king_buckets)?.with_hidden(hidden))
            .map(|shape| [shape, shape.with_facts(), shape.with_all_inputs()][facts.min(2)]);
        let shape = shape.ok().filter(|shape| shape.parameters() == values.len());
        Ok(Weights { shape: shape.ok_or(CheckpointError::Damaged)?, values })
    }
}

/// Fills a slice with copies of its first `length` values.
fn repeat_start(values: &mut [f32], length: usize) {
    let (first, rest) = values.split_at_mut(length);
    rest.chunks_mut(length).for_each(|copy| copy.copy_from_slice(first));
}
