//! A small network that gives each move a logit. It adds and multiplies in a fixed order, so every CPU
//! gives the same answer. Its passes are inlined, to use the vectors of their caller's CPU.

use super::Choices;
use super::inputs::ROWS;
use super::knots::{self, KNOTS};

pub(super) const WIDTH: usize = 64;
const HIDDEN: usize = 32;

/// After the inputs' rows come the ratings', the hidden units' weights, a row straight to the output,
/// and one with the hidden units' biases and output weights.
const RATINGS: usize = ROWS;
const UNITS: usize = RATINGS + KNOTS.len();
const DIRECT: usize = UNITS + HIDDEN;
const OUTPUT: usize = DIRECT + 1;
pub(super) const ALL_ROWS: usize = OUTPUT + 1;

pub(super) type Row = [f32; WIDTH];

/// The weights of the network, or their gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveNetwork {
    pub(super) rows: Vec<Row>,
}

/// The network's work on one position.
#[derive(Debug)]
pub struct Pass {
    /// For each of the choices' moves.
    pub probabilities: Vec<f32>,
    layers: Vec<(Row, [f32; HIDDEN])>,
}

impl Default for MoveNetwork {
    /// All zeros.
    fn default() -> MoveNetwork {
        MoveNetwork { rows: vec![[0.0; WIDTH]; ALL_ROWS] }
    }
}

impl MoveNetwork {
    /// A network to start training from. `noise` gives numbers between -1 and 1.
    pub fn random(mut noise: impl FnMut() -> f32) -> MoveNetwork {
        let mut network = MoveNetwork::default();
        for (index, row) in network.rows.iter_mut().enumerate() {
            *row = row.map(|_| noise() * if index < UNITS { 0.04 } else { 0.2 });
        }
        network
    }

    /// Every weight, for an optimiser.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        self.rows.as_flattened_mut()
    }

    /// The probabilities, with what [`backward`](MoveNetwork::backward) needs.
    #[inline(always)]
    pub fn forward(&self, choices: &Choices, rating: u32) -> Pass {
        let mut shared = [0.0; WIDTH];
        for (row, share) in shared_rows(choices, rating) {
            add(&mut shared, &self.rows[row], share);
        }
        let (biases, outputs) = self.rows[OUTPUT].split_at(HIDDEN);
        let count = choices.inputs.len();
        let (mut logits, mut layers) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for inputs in &choices.inputs {
            let mut first = shared;
            for &row in inputs {
                add(&mut first, &self.rows[usize::from(row)], 1.0);
            }
            for sum in &mut first {
                *sum = sum.max(0.0);
            }
            let (mut second, mut logit) = ([0.0; HIDDEN], dot(&first, &self.rows[DIRECT]));
            for unit in 0..HIDDEN {
                second[unit] = (dot(&first, &self.rows[UNITS + unit]) + biases[unit]).max(0.0);
                logit += second[unit] * outputs[unit];
            }
            logits.push(logit);
            layers.push((first, second));
        }
        Pass { probabilities: softmax(logits), layers }
    }

    /// Adds the gradient of the cross-entropy, where the move with this index was played.
    #[inline(always)]
    pub fn backward(
        &self,
        choices: &Choices,
        rating: u32,
        pass: &Pass,
        played: usize,
        gradient: &mut MoveNetwork,
    ) {
        let mut shared = [0.0; WIDTH];
        for (index, (first, second)) in pass.layers.iter().enumerate() {
            // Leaving out the small errors would let all the logits drift upward together.
            let error = pass.probabilities[index] - f32::from(index == played);
            let mut slopes = [0.0; WIDTH];
            add(&mut slopes, &self.rows[DIRECT], error);
            add(&mut gradient.rows[DIRECT], first, error);
            for unit in (0..HIDDEN).filter(|&unit| second[unit] > 0.0) {
                let slope = error * self.rows[OUTPUT][HIDDEN + unit];
                gradient.rows[OUTPUT][unit] += slope;
                gradient.rows[OUTPUT][HIDDEN + unit] += error * second[unit];
                add(&mut gradient.rows[UNITS + unit], first, slope);
                add(&mut slopes, &self.rows[UNITS + unit], slope);
            }
            for (slope, &activation) in slopes.iter_mut().zip(first) {
                *slope = if activation > 0.0 { *slope } else { 0.0 };
            }
            for &row in &choices.inputs[index] {
                add(&mut gradient.rows[usize::from(row)], &slopes, 1.0);
            }
            add(&mut shared, &slopes, 1.0);
        }
        for (row, share) in shared_rows(choices, rating) {
            add(&mut gradient.rows[row], &shared, share);
        }
    }
}

/// Each row that all moves share, and how much it counts.
fn shared_rows(choices: &Choices, rating: u32) -> impl Iterator<Item = (usize, f32)> {
    let inputs = choices.shared.iter().map(|&row| (usize::from(row), 1.0));
    inputs.chain(knots::shares(rating).map(|(knot, share)| (RATINGS + knot, share)))
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, factor: f32) {
    for index in 0..WIDTH {
        sum[index] += row[index] * factor;
    }
}

/// In eight lanes, so that it can be vectorised without changing the order of the sums.
#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|it| *it = libm::expf(*it - most));
    let total: f32 = logits.iter().sum();
    logits.into_iter().map(|it| it / total).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use tabiya_chess::Game;

    use super::super::Observer;
    use super::*;

    #[test]
    fn gradient_is_the_slope_of_the_loss() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let network = MoveNetwork::random(|| random.random_range(-1.0..1.0));
        let (choices, mut gradient) =
            (Observer::new().unwrap().observe(&Game::default()), MoveNetwork::default());
        network.backward(&choices, 1300, &network.forward(&choices, 1300), 3, &mut gradient);
        for row in [usize::from(choices.inputs[3][0]), RATINGS + 1, UNITS + 2, DIRECT, OUTPUT] {
            let loss = |step: f32| {
                let mut moved = network.clone();
                add(&mut moved.rows[row], &gradient.rows[row], step);
                -moved.forward(&choices, 1300).probabilities[3].ln()
            };
            let (measured, expected) =
                ((loss(0.01) - loss(-0.01)) / 0.02, dot(&gradient.rows[row], &gradient.rows[row]));
            assert!(
                (measured - expected).abs() <= 0.1 * expected + 1e-4,
                "{row}: {measured} {expected}"
            );
        }
    }
}
