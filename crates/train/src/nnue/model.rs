//! A network in training, and the step that improves it.

use rayon::prelude::*;
use tabiya_nnue::{Network, Simd};

use super::Weights;
use super::families::Families;
use super::head::HeadGradient;
use super::sparse::{self, LANES, Line, SLOPE_ONE, WideLine};
use crate::adam::{Adam, Rule, Step};

/// The shares of a step that a row takes alone, and that each of its families takes. The less it takes
/// alone, the less it can learn a few games by heart.
const ROW_SHARE: f32 = 0.4;
const FAMILY_SHARE: f32 = 0.35;
/// The later layers' weights are few and small, and every position bears on them.
const HEAD_SHARE: f32 = 0.3;
const HEAD_DECAY_SHARE: f32 = 0.1;
/// Rows that one thread updates at a time.
const ROWS_AT_ONCE: usize = 256;

#[derive(Debug)]
pub struct Model {
    pub weights: Weights,
    /// The first layer's weights again, as the passes read them.
    pub rows: Vec<Line>,
    pub adam: Adam,
    families: Families,
    pub family_adam: Adam,
    /// Each family's last step.
    family_steps: Vec<f32>,
}

impl Model {
    pub fn new(weights: Weights) -> Model {
        let shape = weights.shape;
        let mut rows = bytemuck::zeroed_vec(shape.biases().end / LANES);
        for (input, row) in rows.chunks_mut(shape.width() / LANES).enumerate() {
            let weights = &weights.values[shape.input_weights(input)];
            sparse::copy_weights(weights, shape.is_fact(input), row);
        }
        let families = Families::new(shape);
        let family_steps = vec![0.0; families.members.len() * shape.width()];
        let (adam, family_adam) = (Adam::new(shape.parameters()), Adam::new(family_steps.len()));
        Model { weights, rows, adam, families, family_adam, family_steps }
    }

    /// Moves against the sum of the workers' gradients, and clears those.
    pub fn step(&mut self, gradients: &mut [&mut [WideLine]], head: &HeadGradient, step: Step) {
        let (total, others) = gradients.split_first_mut().expect("a batch has a worker");
        let total: &mut [i32] = bytemuck::cast_slice_mut(total);
        let share = ROWS_AT_ONCE * self.weights.shape.width();
        for other in others {
            let other = bytemuck::cast_slice_mut(other).par_chunks_mut(share);
            total.par_chunks_mut(share).zip(other).for_each(|(total, other)| {
                let take =
                    |(sum, term): (&mut i32, _)| *sum = sum.wrapping_add(std::mem::take(term));
                total.iter_mut().zip(other).for_each(take);
            });
        }
        self.adam.steps += 1;
        self.family_adam.steps += 1;
        self.step_families(
            total,
            Step { size: FAMILY_SHARE * step.size, ..step }.rule(self.family_adam.steps),
        );
        // A row decays by the whole step, for its families' parts too.
        let for_rows = Step { size: ROW_SHARE * step.size, decay: step.decay / ROW_SHARE, ..step };
        self.step_rows(total, for_rows.rule(self.adam.steps));
        let for_head =
            Step { size: HEAD_SHARE * step.size, decay: HEAD_DECAY_SHARE * step.decay, ..step };
        let rule = for_head.rule(self.adam.steps);

        let (Adam { means, squares, .. }, start) = (&mut self.adam, total.len());
        let weights = &mut self.weights.values[start..];
        rule.apply(weights, &head.slopes, &mut means[start..], &mut squares[start..]);
        clip(weights);
    }

    fn step_families(&mut self, gradient: &[i32], rule: Rule) {
        let (Adam { means, squares, .. }, width) =
            (&mut self.family_adam, self.weights.shape.width());
        let moments = means.par_chunks_mut(width).zip(squares.par_chunks_mut(width));
        let steps = self.family_steps.par_chunks_mut(width).zip(&self.families.members);
        steps.zip(moments).for_each(|((step, rows), (means, squares))| {
            Simd::best().enter(
                #[inline(always)]
                || {
                    let mut slopes = vec![0.0; width];
                    for row in rows {
                        add_slopes(&mut slopes, &gradient[row * width..]);
                    }
                    step.fill(0.0);
                    rule.apply(step, &slopes, means, squares);
                },
            );
        });
    }

    fn step_rows(&mut self, gradient: &mut [i32], rule: Rule) {
        let (Adam { means, squares, .. }, shape) = (&mut self.adam, self.weights.shape);
        let (width, share) = (shape.width(), ROWS_AT_ONCE * shape.width());
        let shares = (
            gradient.par_chunks_mut(share),
            self.weights.values.par_chunks_mut(share),
            means.par_chunks_mut(share),
            squares.par_chunks_mut(share),
            self.rows.par_chunks_mut(share / LANES),
            self.families.of_row.par_chunks(ROWS_AT_ONCE),
        );
        shares.into_par_iter().enumerate().for_each(|(number, share)| {
            let (gradient, weights, means, squares, copies, families) = share;
            let mut slopes = vec![0.0; width];
            Simd::best().enter(
                #[inline(always)]
                || {
                    for (row, families) in families.iter().enumerate() {
                        let places = row * width..(row + 1) * width;
                        slopes.fill(0.0);
                        add_slopes(&mut slopes, &gradient[places.clone()]);
                        gradient[places.clone()].fill(0);
                        let weights = &mut weights[places.clone()];
                        rule.apply(
                            weights,
                            &slopes,
                            &mut means[places.clone()],
                            &mut squares[places],
                        );
                        for family in families {
                            let steps = &self.family_steps[family * width..];
                            weights
                                .iter_mut()
                                .zip(steps)
                                .for_each(|(weight, step)| *weight += step);
                        }
                        clip(weights);
                        let is_fact = shape.is_fact(number * ROWS_AT_ONCE + row);
                        sparse::copy_weights(weights, is_fact, &mut copies[row * width / LANES..]);
                    }
                },
            );
        });
    }
}

#[inline(always)]
fn add_slopes(slopes: &mut [f32], gradient: &[i32]) {
    for (slope, &sum) in slopes.iter_mut().zip(gradient) {
        *slope += sum as f32 / SLOPE_ONE;
    }
}

#[inline(always)]
fn clip(weights: &mut [f32]) {
    for weight in weights {
        *weight = weight.clamp(-Network::LIMIT, Network::LIMIT);
    }
}
