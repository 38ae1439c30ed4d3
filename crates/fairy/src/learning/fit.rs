//! Fitting the weights to labelled positions by gradient descent (Texel tuning, with Adam).

use tabiya_chess::Color;

use super::games::{expected_score, slope};
use super::layout::Layout;
use crate::Variant;
use crate::board::Board;
use crate::evaluation::terms::{self, Tally};

/// A fit has at least about so many steps, however few the positions.
const LEAST_STEPS: usize = 600;
const MAX_BATCH: usize = 2_048;
/// In centipawns. The steps shrink to nothing in the course of a fit.
const FIRST_STEP: f32 = 0.6;
/// An invented piece's value may be far from its estimate.
const MATERIAL_STEP: f32 = 2.5;
/// The pull of each weight toward where it started, and toward its neighbours in a table. They are for
/// all positions together, so the more there are, the more the games decide.
const RIDGE: f32 = 0.03;
const SMOOTHING: f32 = 0.06;
/// Material is nearly free to move, so that it takes up what all of a piece's squares share.
const MATERIAL_RIDGE: f32 = 0.001;

/// Adam's decay of the slopes' mean, and of their mean square.
const BETAS: [f32; 2] = [0.9, 0.99];

/// For the middle game and the endgame.
pub(super) type Value = [f32; 2];

pub(super) struct Sample {
    /// Each parameter that counts, and how often for White.
    counts: Box<[(u16, i16)]>,
    /// What each phase's weights count for.
    shares: Value,
    /// White's score by the estimates alone.
    estimate: f32,
    label: f32,
}

struct Trace<'a> {
    layout: &'a Layout,
    counts: Vec<(u16, i16)>,
}

impl Tally for Trace<'_> {
    fn add(&mut self, color: Color, weight: usize, count: i32) {
        let parameter = self.layout.parameters[color.index()][weight].filter(|_| count != 0);
        self.counts.extend(parameter.map(|it| (it, color.pick(count, -count) as i16)));
    }
}

impl Sample {
    /// `untaught` has learnt nothing.
    pub fn new(untaught: &Variant, layout: &Layout, board: &Board, label: f32) -> Sample {
        let (rules, evaluator) = (untaught.rules(), untaught.evaluator());
        let mut trace = Trace { layout, counts: Vec::with_capacity(256) };
        let shares = evaluator.trace(rules, board, &mut trace);
        trace.counts.sort_unstable_by_key(|it| it.0);
        let runs = trace.counts.chunk_by(|a, b| a.0 == b.0);
        let sums = runs.map(|run| (run[0].0, run.iter().map(|it| it.1).sum()));
        let estimate = (evaluator.evaluate(rules, board) * board.turn.pick(1, -1)) as f32;
        Sample { counts: sums.filter(|it| it.1 != 0).collect(), shares, estimate, label }
    }

    /// White's score.
    pub fn score(&self, values: &[Value]) -> f32 {
        let mut sum = [0.0; 2];
        for &(parameter, count) in &self.counts {
            let [early, late] = values[usize::from(parameter)];
            sum = [sum[0] + early * f32::from(count), sum[1] + late * f32::from(count)];
        }
        self.estimate + sum[0] * self.shares[0] + sum[1] * self.shares[1]
    }

    fn add_gradient(&self, values: &[Value], gradient: &mut [Value]) {
        let score = self.score(values);
        let error = (expected_score(score) - self.label) * slope(score);
        let [early, late] = self.shares.map(|share| share * error);
        for &(parameter, count) in &self.counts {
            let entry = &mut gradient[usize::from(parameter)];
            *entry = [entry[0] + early * f32::from(count), entry[1] + late * f32::from(count)];
        }
    }
}

/// What is believed before any game.
pub(super) struct Prior {
    centre: Vec<Value>,
    ridge: Vec<f32>,
    /// For each parameter in each phase.
    first_steps: Vec<f32>,
    neighbours: Vec<[usize; 2]>,
}

impl Prior {
    pub fn new(layout: &Layout, files: usize, centre: &[Value]) -> Prior {
        let mut prior = Prior {
            centre: centre.into(),
            ridge: Vec::new(),
            first_steps: Vec::new(),
            neighbours: Vec::new(),
        };
        for table in &layout.tables {
            let (ridge, step) = match table.term == terms::MATERIAL {
                true => (MATERIAL_RIDGE, MATERIAL_STEP),
                false => (RIDGE, FIRST_STEP),
            };
            prior.first_steps.extend(std::iter::repeat_n(step, 2 * table.len));
            prior.ridge.extend(std::iter::repeat_n(ridge, table.len));
            for entry in 0..table.len {
                let (file, row) = (entry % files, entry - entry % files);
                let others = match table.term == terms::SQUARES {
                    // The next file, the next rank, and the same square on the other wing.
                    true => {
                        vec![row + (file + 1).min(files - 1), entry + files, row + files - 1 - file]
                    }
                    false if table.len > 2 => vec![entry + 1],
                    false => Vec::new(),
                };
                let others = others.into_iter().filter(|&it| entry < it && it < table.len);
                prior.neighbours.extend(others.map(|it| [table.start + entry, table.start + it]));
            }
        }
        prior
    }

    /// `share` is the batch's part of all positions.
    fn gradient(&self, values: &[Value], share: f32) -> Vec<Value> {
        let offsets = values
            .iter()
            .zip(&self.centre)
            .map(|(it, centre)| [it[0] - centre[0], it[1] - centre[1]]);
        let values: Vec<Value> = offsets.collect();
        let pulls = values.iter().zip(&self.ridge);
        let mut gradient: Vec<Value> =
            pulls.map(|(value, ridge)| value.map(|it| it * ridge * share)).collect();
        for &[one, other] in &self.neighbours {
            for phase in 0..2 {
                let pull = (values[one][phase] - values[other][phase]) * SMOOTHING * share;
                gradient[one][phase] += pull;
                gradient[other][phase] -= pull;
            }
        }
        gradient
    }
}

/// Goes through the samples once, in their order.
pub(super) fn fit(values: &mut [Value], samples: &[&Sample], prior: &Prior, positions: usize) {
    let mut moments = vec![[0.0_f32; 2]; 2 * values.len()];
    let size = (samples.len() / LEAST_STEPS).clamp(1, MAX_BATCH);
    let (batches, mut unseen) = (samples.len().div_ceil(size), 1.0);
    for (number, batch) in samples.chunks(size).enumerate() {
        let mut gradient = prior.gradient(values, batch.len() as f32 / positions as f32);
        batch.iter().for_each(|sample| sample.add_gradient(values, &mut gradient));
        let left = 1.0 - number as f32 / batches as f32;
        unseen *= BETAS[1];
        let slopes = gradient.as_flattened().iter().zip(&mut moments).zip(&prior.first_steps);
        for (value, ((slope, [mean, square]), step)) in
            values.as_flattened_mut().iter_mut().zip(slopes)
        {
            *mean = BETAS[0] * *mean + (1.0 - BETAS[0]) * slope;
            *square = BETAS[1] * *square + (1.0 - BETAS[1]) * slope * slope;
            *value -= left * step * *mean / ((*square / (1.0 - unseen)).sqrt() + 1e-6);
        }
    }
}
