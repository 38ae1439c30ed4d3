//! Fitting the weights by which the search tells how far an evaluation may fall.
//!
//! This is quantile regression on the network's facts. It learns from short walks away from
//! self-play games, since a search mostly meets positions that no game would reach.

use std::fmt::Write;
use std::time::Duration;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_chess::{Game, Position, cpu::Portable};
use tabiya_engine::{Control, Engine, Limits, OutOfMemory};
use tabiya_nnue::{Accumulators, Network};

use crate::data::{Record, TooFewGames};

/// The share of falls that the prediction should cover.
const QUANTILE: f32 = 0.92;
const DEPTH: u32 = 3;
/// A walk starts at one in so many of a game's quiet positions.
const WALK_SPACING: usize = 3;
const WALK_PLIES: usize = 6;
/// Farther from the game's score, in centipawns, any margin would prune a position.
const WINDOW: i32 = 300;
/// Beyond this evaluation a game is decided, and margins no longer matter.
const HIGHEST_SCORE: i32 = 500;
/// A mate's loss is clipped, or it would outweigh all others.
const HIGHEST_LOSS: f32 = 500.0;
const EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 8.0;
/// A fact counts as seen so many times at the start, which keeps its first steps small.
const PRIOR_COUNT: f32 = 100.0;

/// Positions, each with how far a shallow search fell below its evaluation.
#[derive(Debug)]
pub struct Falls {
    engine: Engine,
    accumulators: Accumulators,
    random: Pcg64,
    examples: Vec<Example>,
}

#[derive(Debug)]
struct Example {
    facts: Box<[u16]>,
    fall: f32,
}

/// The weights, and how well they predict.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fit {
    /// Centipawns for each fact.
    pub weights: Vec<i8>,
    /// The pinball loss of one margin for all positions, on the tenth that was held out.
    pub error_before: f32,
    /// That of the weights.
    pub error_after: f32,
}

impl Falls {
    /// None yet. They will be those of the built-in network.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(seed: u64) -> Result<Falls, OutOfMemory> {
        Ok(Falls {
            engine: Engine::new(1)?,
            accumulators: Accumulators::new(Network::shipped(), 0),
            random: Pcg64::seed_from_u64(seed),
            examples: Vec::new(),
        })
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.examples.len()
    }

    /// Searches positions near a game's.
    pub fn add(&mut self, record: &Record) {
        self.engine.new_game();
        for sample in record.quiet_samples().step_by(WALK_SPACING) {
            self.walk(sample.position, sample.score.into());
        }
    }

    /// As in a search, some moves are the best and others arbitrary.
    fn walk(&mut self, mut position: Position, for_white: i32) {
        let mut best = None;
        for _ in 0..WALK_PLIES {
            let arbitrary = position.legal_moves().choose(&mut self.random).copied();
            let Some(mv) = best.filter(|_| self.random.random()).or(arbitrary) else { return };
            position = position.play_unchecked(mv);
            self.accumulators.set_root(&position);
            let evaluation = self.accumulators.evaluate(Portable, 0, &position);
            let change = evaluation - position.turn().pick(for_white, -for_white);
            if change.abs() > WINDOW || evaluation.abs() > HIGHEST_SCORE {
                return;
            }
            let control = Control::new(&Duration::ZERO);
            let decision = self.engine.search(&Game::new(position), &Limits::depth(DEPTH), control);
            best = decision.best_move();
            if !position.is_check() {
                let fall = (evaluation - decision.score().value()) as f32;
                self.examples.push(Example { facts: self.accumulators.facts().into(), fall });
            }
        }
    }

    /// Fits the weights.
    ///
    /// # Errors
    /// If there are fewer than a thousand positions.
    pub fn fit(mut self) -> Result<Fit, TooFewGames> {
        let count = Some(self.count()).filter(|&count| count >= 1_000).ok_or(TooFewGames)?;
        let (held_out, training) = self.examples.split_at_mut(count / 10);
        training.shuffle(&mut self.random);
        let mut falls: Vec<f32> = training.iter().map(|it| it.fall).collect();
        let rank = (QUANTILE * falls.len() as f32) as usize;
        let usual = *falls.select_nth_unstable_by(rank, f32::total_cmp).1;
        let weights = regress(training, usual);
        let error = |weights: &[f32]| {
            let losses =
                held_out.iter().map(|it| it.miss(weights, usual)).map(|it| it * pinball_slope(it));
            losses.map(|loss| loss.min(HIGHEST_LOSS)).sum::<f32>() / held_out.len() as f32
        };
        Ok(Fit {
            error_before: error(&vec![0.0; weights.len()]),
            error_after: error(&weights),
            weights: weights.iter().map(|weight| weight.round() as i8).collect(),
        })
    }
}

impl Example {
    /// How much farther it fell than predicted.
    fn miss(&self, weights: &[f32], usual: f32) -> f32 {
        self.fall - usual - self.facts.iter().map(|&fact| weights[usize::from(fact)]).sum::<f32>()
    }
}

/// How fast the pinball loss grows with the miss.
fn pinball_slope(miss: f32) -> f32 {
    if miss > 0.0 { QUANTILE } else { QUANTILE - 1.0 }
}

/// Stochastic gradient descent, in which a fact's steps shrink as it is seen more.
fn regress(examples: &[Example], usual: f32) -> Vec<f32> {
    let [mut weights, mut seen] = [0.0, PRIOR_COUNT].map(|it| vec![it; tabiya_nnue::Facts::COUNT]);
    let steps = EPOCHS * examples.len();
    for (step, example) in examples.iter().cycle().take(steps).enumerate() {
        let change =
            pinball_slope(example.miss(&weights, usual)) * (1.0 - step as f32 / steps as f32);
        for fact in example.facts.iter().map(|&fact| usize::from(fact)) {
            seen[fact] += 1.0;
            weights[fact] += LEARNING_RATE * change / seen[fact].sqrt();
        }
    }
    weights
}

impl Fit {
    /// The weights as the engine's source file.
    pub fn source(&self) -> String {
        let mut source = "//! Centipawns for each fact, as fitted by `tabiya train danger`.\n\n\
            #[rustfmt::skip]\npub static WEIGHTS: [i8; tabiya_nnue::Facts::COUNT] = [\n"
            .to_owned();
        for line in self.weights.chunks(24) {
            let numbers: Vec<_> = line.iter().map(i8::to_string).collect();
            _ = writeln!(source, "    {},", numbers.join(", "));
        }
        source + "];\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weight_is_how_much_farther_its_facts_positions_fall() {
        let mut falls = Falls::new(1).unwrap();
        for number in 0..20_000 {
            let (fact, reach) = if number % 2 == 0 { (5, 50.0) } else { (9, 150.0) };
            let fall = falls.random.random_range(0.0..reach);
            falls.examples.push(Example { facts: [fact].into(), fall });
        }
        let fit = falls.fit().unwrap();
        let gap = f32::from(fit.weights[9]) - f32::from(fit.weights[5]);
        assert!((gap - 100.0 * QUANTILE).abs() < 5.0, "{gap}");
        assert!(fit.error_after < fit.error_before);
    }
}
