//! Learning a variant's piece values, square tables and other weights from self-play.
//!
//! ```
//! use tabiya_fairy::{Catalog, Engine, learning::Learner};
//!
//! let mut learner = Learner::new(&Catalog::built_in().variant("losalamos")?);
//! let mut engine = Engine::new(1)?;
//! let lessons = (0..4).map(|seed| learner.play(&mut engine, 50, seed)).collect();
//! learner.learn(lessons);
//! let taught = Catalog::parse("taught.ini", &learner.definition())?.variant("losalamos")?;
//! assert_eq!(taught.start().evaluate(), learner.variant().start().evaluate());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fit;
mod games;
mod layout;

use std::collections::VecDeque;
use std::fmt;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use crate::board::scramble;
use crate::definition::learnt::{self, Learnt};
use crate::evaluation::Pair;
use crate::{Engine, Variant};
use fit::{Prior, Sample, Value};
pub(crate) use layout::Layout;

/// The latest positions that are learnt from. Each takes about half a kilobyte.
const MAX_POSITIONS: usize = 1_000_000;
/// How often a fit goes through them.
const EPOCHS: usize = 3;

/// What one game has to teach.
pub struct Lesson(Vec<Sample>);

/// Plays and learns in turns. It starts from what the variant has learnt before. The same seeds in the
/// same order give the same weights on any machine.
pub struct Learner {
    untaught: Variant,
    taught: Variant,
    layout: Layout,
    values: Vec<Value>,
    samples: VecDeque<Sample>,
    positions: usize,
    /// What the variant had learnt before.
    earlier: Vec<Value>,
    earlier_positions: u64,
}

impl Learner {
    /// A learner that has seen no game.
    pub fn new(variant: &Variant) -> Learner {
        let layout = Layout::new(variant.rules(), &variant.start().board);
        let Learnt { values, positions } = variant.learnt();
        let earlier: Vec<Value> = values.iter().map(|it| [it.0 as f32, it.1 as f32]).collect();
        Learner {
            untaught: variant.with_learnt(Learnt::nothing(&layout)),
            taught: variant.clone(),
            layout,
            values: earlier.clone(),
            samples: VecDeque::new(),
            positions: 0,
            earlier,
            earlier_positions: *positions,
        }
    }

    /// Plays a game from a random opening, with about `nodes` nodes a move, after resetting the engine
    /// and its settings.
    pub fn play(&self, engine: &mut Engine, nodes: u64, seed: u64) -> Lesson {
        // Going on with the same seeds must give other openings.
        let seed = seed ^ scramble(self.earlier_positions);
        let labelled = games::play(engine, &self.taught, nodes, seed);
        let sample = |(board, label): &_| Sample::new(&self.untaught, &self.layout, board, *label);
        Lesson(labelled.iter().map(sample).collect())
    }

    /// Fits the weights to these games and the later two thirds of all before them.
    pub fn learn(&mut self, lessons: Vec<Lesson>) {
        let fresh: usize = lessons.iter().map(|lesson| lesson.0.len()).sum();
        self.samples.extend(lessons.into_iter().flat_map(|lesson| lesson.0));
        let kept = (fresh + self.positions * 2 / 3).min(MAX_POSITIONS);
        self.samples.drain(..self.samples.len().saturating_sub(kept));
        self.positions += fresh;

        let mut order: Vec<&Sample> = (0..EPOCHS).flat_map(|_| &self.samples).collect();
        order.shuffle(&mut Pcg64::seed_from_u64(self.positions as u64));
        let prior = Prior::new(&self.layout, self.taught.files().into(), &self.earlier);
        fit::fit(&mut self.values, &order, &prior, self.samples.len());
        self.taught = self.untaught.with_learnt(self.blend());
    }

    /// The earlier games are gone, so their values stand in for those that would still be learnt from.
    fn blend(&self) -> Learnt {
        let positions = self.earlier_positions.saturating_add(self.positions as u64);
        let window = (positions / 3 * 2).min(MAX_POSITIONS as u64).max(1);
        let share = (self.samples.len() as f32 / window as f32).min(1.0);
        let mix = |earlier: f32, fitted: f32| {
            let value = earlier + share * (fitted - earlier);
            (value.round() as i32).clamp(-learnt::LIMIT, learnt::LIMIT)
        };
        let pairs = self.earlier.iter().zip(&self.values);
        let values = pairs.map(|(old, new)| Pair(mix(old[0], new[0]), mix(old[1], new[1])));
        Learnt { values: values.collect(), positions }
    }

    /// The positions that it has been given.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The variant with what has been learnt.
    pub fn variant(&self) -> &Variant {
        &self.taught
    }

    /// The variant's definition, with what has been learnt as `learnt.` keys.
    pub fn definition(&self) -> String {
        learnt::write(self.taught.definition(), &self.layout, self.taught.learnt())
    }
}

impl fmt::Debug for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lesson").field("positions", &self.0.len()).finish()
    }
}

impl fmt::Debug for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner").field("variant", &self.taught).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn trace_explains_the_evaluation() {
        for name in ["capablanca", "crazyhouse", "horde", "atomic", "3check", "racingkings"] {
            let learner = Learner::new(&Catalog::built_in().variant(name).unwrap());
            let (taught, mut engine) = (learner.variant(), Engine::new(1).unwrap());
            let positions = games::play(&mut engine, taught, 20, 1);
            assert!(!positions.is_empty(), "{name}");
            for (board, _) in positions.iter().filter(|it| it.0.clock < 20).take(30) {
                let sample = Sample::new(&learner.untaught, &learner.layout, board, 0.5);
                let score = taught.evaluator().evaluate(taught.rules(), board);
                let gap = sample.score(&learner.values) - (score * board.turn.pick(1, -1)) as f32;
                assert!(gap.abs() < 4.0, "{name}: {gap}");
            }
        }
    }
}
