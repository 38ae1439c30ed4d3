//! The network in real numbers: its score, its loss, and the gradient of that.
//!
//! Only some forty inputs are on, so both passes touch just their rows.

use bytemuck::{Pod, Zeroable};
use tabiya_chess::cpu::{Cpu, SmallTables};
use tabiya_chess::with_cpu;
use tabiya_nnue::{Facts, Network, Shape};
use wide::f32x8;

use super::dataset::{Example, Inputs};
use crate::sigmoid::Sigmoid;

/// The numbers in a [`Block`]. A block fits the vector registers.
pub const LANES: usize = 32;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([f32; LANES]);

impl Block {
    #[inline(always)]
    fn add(&mut self, other: &Block) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

/// A number for each of a network's parameters: its value, or the loss's derivative by it.
#[derive(Clone, Debug)]
pub struct Parameters {
    shape: Shape,
    blocks: Vec<Block>,
}

impl Parameters {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The width must be a multiple of [`LANES`].
    pub fn zero(shape: Shape) -> Parameters {
        Parameters { shape, blocks: bytemuck::zeroed_vec(shape.parameters().div_ceil(LANES)) }
    }

    #[inline(always)]
    pub fn values(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.blocks)[..self.shape.parameters()]
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.shape.parameters()]
    }

    pub fn quantise(&self) -> Network {
        Network::quantise(self.shape, self.values())
    }

    #[inline(always)]
    fn row_blocks(&self) -> usize {
        self.shape.width() / LANES
    }

    /// Sums both sides' rows. A fact's two lie side by side, and are read in one sweep.
    #[inline(always)]
    fn accumulate(&self, inputs: &Inputs, hidden: &mut [Block]) {
        let length = self.row_blocks();
        for (side, accumulator) in hidden.chunks_mut(length).enumerate() {
            for (column, place) in accumulator.iter_mut().enumerate() {
                let mut sum = self.blocks[self.shape.inputs() * length + column];
                for pair in &inputs.pieces {
                    sum.add(&self.blocks[usize::from(pair[side]) * length + column]);
                }
                *place = sum;
            }
        }
        for &fact in &inputs.facts {
            add_rows(hidden, &self.blocks[Shape::fact_input(fact.into()) * length..]);
        }
    }

    /// Adds to the rows that [`accumulate`](Parameters::accumulate) sums.
    #[inline(always)]
    fn distribute(&mut self, inputs: &Inputs, amounts: &[Block]) {
        let length = self.row_blocks();
        for &fact in &inputs.facts {
            add_rows(&mut self.blocks[Shape::fact_input(fact.into()) * length..], amounts);
        }
        for (side, amounts) in amounts.chunks(length).enumerate() {
            for (column, &amount) in amounts.iter().enumerate() {
                self.blocks[self.shape.inputs() * length + column].add(&amount);
                for pair in &inputs.pieces {
                    self.blocks[usize::from(pair[side]) * length + column].add(&amount);
                }
            }
        }
    }

    /// The score in centipawns.
    #[inline(always)]
    fn forward(&self, cpu: impl Cpu, example: &Example, scratch: &mut Scratch) -> f32 {
        let Scratch { inputs, facts, hidden, spare } = scratch;
        example.list_inputs(SmallTables(cpu), facts.as_mut(), inputs);
        self.accumulate(inputs, hidden);
        let bucket = self.shape.bucket(example.pieces());
        let weights = &self.values()[self.shape.output_weights(bucket)];
        for ((value, product), weight) in flat(hidden).iter_mut().zip(flat(spare)).zip(weights) {
            *value = value.clamp(0.0, 1.0);
            *product = *value * *value * weight;
        }
        let output = total(flat(spare)) + self.values()[self.shape.output_bias(bucket)];
        output * Network::CENTIPAWNS as f32
    }

    /// Adds to `gradient`, given the loss's derivative by the score that `forward` just gave.
    #[inline(always)]
    fn backward(
        &self,
        example: &Example,
        Scratch { inputs, hidden, spare, .. }: &mut Scratch,
        by_score: f32,
        gradient: &mut Parameters,
    ) {
        let bucket = self.shape.bucket(example.pieces());
        let by_output = by_score * Network::CENTIPAWNS as f32;
        gradient.values_mut()[self.shape.output_bias(bucket)] += by_output;
        let outputs = self.shape.output_weights(bucket);
        let weights =
            self.values()[outputs.clone()].iter().zip(&mut gradient.values_mut()[outputs]);
        for ((&value, by_sum), (weight, by_weight)) in
            flat(hidden).iter().zip(flat(spare)).zip(weights)
        {
            *by_weight += by_output * value * value;
            *by_sum = by_output * weight * if value < 1.0 { 2.0 * value } else { 0.0 };
        }
        gradient.distribute(inputs, spare);
    }
}

/// What the forward pass leaves for the backward one.
struct Scratch {
    inputs: Inputs,
    /// None, if the network has no inputs for them.
    facts: Option<Facts>,
    /// Two accumulators, the mover's first.
    hidden: Vec<Block>,
    /// Room for as many numbers again.
    spare: Vec<Block>,
}

impl Scratch {
    fn new(weights: &Parameters) -> Scratch {
        let [hidden, spare] = [(); 2].map(|()| bytemuck::zeroed_vec(2 * weights.row_blocks()));
        let facts = weights.shape.has_facts().then(Facts::default);
        Scratch { inputs: Inputs::default(), facts, hidden, spare }
    }
}

#[inline(always)]
fn add_rows(sums: &mut [Block], rows: &[Block]) {
    for (sum, block) in sums.iter_mut().zip(rows) {
        sum.add(&{ *block });
    }
}

#[inline(always)]
fn flat(blocks: &mut [Block]) -> &mut [f32] {
    bytemuck::cast_slice_mut(blocks)
}

/// Sums in eight columns, since the compiler may not reorder a plain sum to use vectors.
#[inline(always)]
fn total(numbers: &[f32]) -> f32 {
    let columns = numbers.as_chunks().0.iter().map(|&eight: &[f32; 8]| f32x8::from(eight));
    columns.fold(f32x8::ZERO, |sum, eight| sum + eight).to_array().iter().sum()
}

/// The squared error of the expected result.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    pub sigmoid: Sigmoid,
    pub result_weight: f32,
}

impl Loss {
    /// The loss summed over `examples`. Its gradient is added to `gradient`, if there is one.
    pub fn sum(
        self,
        weights: &Parameters,
        examples: &[Example],
        mut gradient: Option<&mut Parameters>,
    ) -> f64 {
        let mut scratch = Scratch::new(weights);
        let mut sum = 0.0;
        with_cpu!(|cpu| for example in examples {
            let expected =
                self.sigmoid.expected_result(weights.forward(cpu, example, &mut scratch));
            let (score, result) = example.score_and_result();
            let miss = expected - self.sigmoid.label(score, result, self.result_weight);
            sum += f64::from(miss * miss);
            if let Some(gradient) = &mut gradient {
                let by_score = 2.0 * miss * self.sigmoid.derivative(expected);
                weights.backward(example, &mut scratch, by_score, gradient);
            }
        });
        sum
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use tabiya_chess::cpu::Portable;

    use super::*;
    use crate::data::{self, Generation, Sample};

    fn weights_and_samples() -> (Parameters, Vec<Sample>) {
        let mut weights = Parameters::zero(Shape::new(64, 4).unwrap().with_facts());
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        weights.values_mut().fill_with(|| random.random_range(-0.15..0.17));
        // Inference sums facts only as far as 1, which trained ones stay well within.
        let facts = weights.shape.fact_weights();
        weights.values_mut()[facts].iter_mut().for_each(|weight| *weight /= 4.0);
        let game = data::play(&mut Generation::new(0).engine().unwrap(), 1, 50);
        (weights, game.quiet_samples().step_by(5).collect())
    }

    #[test]
    fn gradient_equals_the_numerical_one() {
        let (mut weights, samples) = weights_and_samples();
        let examples: Vec<Example> = samples.iter().filter_map(Example::new).collect();
        let loss = Loss { sigmoid: Sigmoid { slope: 0.005 }, result_weight: 0.3 };
        let mut gradient = Parameters::zero(weights.shape);
        loss.sum(&weights, &examples, Some(&mut gradient));

        let (first_layer, mut checked) = (weights.shape.biases().start, 0);
        let (mut total_error, mut total_slope) = (0.0, 0.0);
        for place in (0..first_layer).step_by(37).chain(first_layer..weights.shape.parameters()) {
            let value = weights.values()[place];
            let [above, below, _] = [1e-3, -1e-3, 0.0].map(|nudge| {
                weights.values_mut()[place] = value + nudge;
                loss.sum(&weights, &examples, None)
            });
            let (slope, numerical) = (f64::from(gradient.values()[place]), (above - below) / 2e-3);
            // A nudge across the clip at 1 is allowed for here, but must be rare in the total.
            assert!((numerical - slope).abs() < 0.05 + slope.abs() / 100.0, "{place}");
            (total_error, total_slope) =
                (total_error + (numerical - slope).abs(), total_slope + slope.abs());
            checked += usize::from(slope != 0.0);
        }
        assert!(
            checked > 300 && total_error < total_slope / 200.0,
            "{total_error} of {total_slope}"
        );
    }

    #[test]
    fn quantised_network_scores_as_the_real_one_does() {
        let (mut weights, samples) = weights_and_samples();
        let network = weights.quantise();
        weights.values_mut().copy_from_slice(&network.parameters());
        for sample in samples {
            let example = Example::new(&sample).unwrap();
            let real = weights.forward(Portable, &example, &mut Scratch::new(&weights));
            assert!((real - network.evaluate(&sample.position) as f32).abs() < 1.1);
        }
    }
}
