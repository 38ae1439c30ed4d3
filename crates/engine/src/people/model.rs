//! A small network that gives each move a logit. It adds and multiplies in a fixed order, so every CPU
//! gives the same answer.

use tabiya_chess::Move;

use super::Choices;
use super::inputs::ROWS;

pub(super) const WIDTH: usize = 64;
const HIDDEN: usize = 16;
/// The ratings that have a row. One between two of them takes a share of each.
const KNOTS: [u32; 5] = [800, 1200, 1600, 2000, 2400];

/// After the inputs' rows come the ratings', the hidden units' weights, a row straight to the output,
/// and one with the hidden units' biases and output weights.
const RATINGS: usize = ROWS;
const UNITS: usize = RATINGS + KNOTS.len();
const DIRECT: usize = UNITS + HIDDEN;
const OUTPUT: usize = DIRECT + 1;

pub(super) type Row = [f32; WIDTH];

/// The weights of the model, or their gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(super) rows: Vec<Row>,
}

/// The model's work on one position.
#[derive(Debug)]
pub struct Pass {
    /// For each of the choices' moves.
    pub probabilities: Vec<f32>,
    layers: Vec<(Row, [f32; HIDDEN])>,
}

impl Default for Model {
    /// All zeros.
    fn default() -> Model {
        Model { rows: vec![[0.0; WIDTH]; OUTPUT + 1] }
    }
}

impl Model {
    /// A model to start training from. `noise` gives numbers between -1 and 1.
    pub fn random(mut noise: impl FnMut() -> f32) -> Model {
        let mut model = Model::default();
        for (index, row) in model.rows.iter_mut().enumerate() {
            *row = row.map(|_| noise() * if index < UNITS { 0.04 } else { 0.2 });
        }
        model
    }

    /// Every weight, for an optimiser.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        self.rows.as_flattened_mut()
    }

    /// Each move with its probability at a rating, the likeliest first. Ratings under 800 and over
    /// 2400 count as those.
    pub fn predict(&self, choices: &Choices, rating: u32) -> Vec<(Move, f32)> {
        let mut moves: Vec<_> = choices
            .moves
            .iter()
            .copied()
            .zip(self.forward(choices, rating).probabilities)
            .collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// The probabilities, with what [`backward`](Model::backward) needs.
    pub fn forward(&self, choices: &Choices, rating: u32) -> Pass {
        let mut shared = [0.0; WIDTH];
        shared_rows(choices, rating)
            .for_each(|(row, share)| add(&mut shared, &self.rows[row], share));
        let (biases, outputs) = self.rows[OUTPUT].split_at(HIDDEN);
        let (mut logits, mut layers) = (Vec::new(), Vec::new());
        for inputs in &choices.inputs {
            let mut first = shared;
            inputs.iter().for_each(|&row| add(&mut first, &self.rows[usize::from(row)], 1.0));
            let first = first.map(|it| it.max(0.0));
            let second: [f32; HIDDEN] = std::array::from_fn(|unit| {
                (dot(&first, &self.rows[UNITS + unit]) + biases[unit]).max(0.0)
            });
            logits.push(
                second
                    .iter()
                    .zip(outputs)
                    .fold(dot(&first, &self.rows[DIRECT]), |sum, (a, b)| sum + a * b),
            );
            layers.push((first, second));
        }
        Pass { probabilities: softmax(logits), layers }
    }

    /// Adds the gradient of the cross-entropy, where the move with this index was played.
    pub fn backward(
        &self,
        choices: &Choices,
        rating: u32,
        pass: &Pass,
        played: usize,
        gradient: &mut Model,
    ) {
        let mut shared = [0.0; WIDTH];
        for (index, (first, second)) in pass.layers.iter().enumerate() {
            // Leaving out the small errors would let all the logits drift upward together.
            let error = pass.probabilities[index] - f32::from(index == played);
            let mut slopes = self.rows[DIRECT].map(|weight| weight * error);
            add(&mut gradient.rows[DIRECT], first, error);
            for unit in (0..HIDDEN).filter(|&unit| second[unit] > 0.0) {
                let slope = error * self.rows[OUTPUT][HIDDEN + unit];
                gradient.rows[OUTPUT][unit] += slope;
                gradient.rows[OUTPUT][HIDDEN + unit] += error * second[unit];
                add(&mut gradient.rows[UNITS + unit], first, slope);
                add(&mut slopes, &self.rows[UNITS + unit], slope);
            }
            slopes
                .iter_mut()
                .zip(first)
                .for_each(|(slope, &it)| *slope = if it > 0.0 { *slope } else { 0.0 });
            choices.inputs[index]
                .iter()
                .for_each(|&row| add(&mut gradient.rows[usize::from(row)], &slopes, 1.0));
            add(&mut shared, &slopes, 1.0);
        }
        shared_rows(choices, rating)
            .for_each(|(row, share)| add(&mut gradient.rows[row], &shared, share));
    }
}

/// Each row that all moves share, and how much it counts.
fn shared_rows(choices: &Choices, rating: u32) -> impl Iterator<Item = (usize, f32)> {
    let rating = rating.clamp(KNOTS[0], KNOTS[KNOTS.len() - 1]);
    let above = KNOTS.partition_point(|&knot| knot < rating).max(1);
    let share = (rating - KNOTS[above - 1]) as f32 / (KNOTS[above] - KNOTS[above - 1]) as f32;
    let inputs = choices.shared.iter().map(|&row| (usize::from(row), 1.0));
    inputs.chain([(RATINGS + above - 1, 1.0 - share), (RATINGS + above, share)])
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
    lanes.iter().sum()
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
        let model = Model::random(|| random.random_range(-1.0..1.0));
        let (choices, mut gradient) =
            (Observer::new().unwrap().observe(&Game::default()), Model::default());
        model.backward(&choices, 1300, &model.forward(&choices, 1300), 3, &mut gradient);
        for row in [usize::from(choices.inputs[3][0]), RATINGS + 1, UNITS + 2, DIRECT, OUTPUT] {
            let loss = |step: f32| {
                let mut moved = model.clone();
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
