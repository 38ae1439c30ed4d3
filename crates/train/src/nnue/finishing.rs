//! Finishing a trained network on a few deep games.
//!
//! A network's lasting errors show as *drift*: in strong play, the score of some kinds of position
//! keeps rising or falling. A game's result sums all drift, but also all luck. So the drift is learnt
//! first, a move or two at a time, which leaves most of the luck out. A position's label is then its
//! search's score, and the drift that is predicted for the rest of its game. That needs no deep game.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::calibration::calibrate;
use super::model::Model;
use super::worker::Worker;
use super::{Dataset, Error, Settings, Trainer, Weights};
use crate::data::{Labels, Record};

/// How much of a position's drift is that of the next quiet one.
const SMOOTHING: f32 = 0.5;
/// The label that stands for no drift, which is the same for both sides.
const NO_DRIFT: f32 = 0.5;
const BATCH: usize = 8_192;
/// These do not fall as the games grow: more evidence should move the network further.
const DRIFT_LEARNING_RATE: f32 = 0.000_035;
const SCORE_LEARNING_RATE: f32 = 0.000_35;
/// Shrinkage: part of what is learnt is noise, whose cost grows with the square of the change.
const KEPT_CHANGE: f32 = 0.65;

/// Games of one network, by which to finish it.
#[derive(Debug, Default)]
pub struct Finishing {
    /// The deep games' positions, labelled by how the score went on.
    drifts: Dataset,
    /// All games' positions, labelled by their own scores.
    scores: Dataset,
}

/// What finishing made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished {
    /// The better network.
    pub weights: Weights,
    /// The mean squared error on the held-out games, before learning and after.
    pub losses: [f64; 2],
}

impl Finishing {
    /// Adds a game whose searches were deep enough to show the network's errors.
    pub fn add_deep(&mut self, record: &Record) {
        let mut targets: Vec<_> = own_scores().targets(record).collect();
        self.scores.add_targets(record, targets.iter().copied());
        let Some(mut next) = own_scores().returns(record).pop() else { return };
        let mut drift = 0.0;
        for (_, _, target) in targets.iter_mut().rev() {
            drift = (1.0 - SMOOTHING) * (next - *target) + SMOOTHING * drift;
            next = std::mem::replace(target, NO_DRIFT + drift);
        }
        self.drifts.add_targets(record, targets);
    }

    /// Adds a game that only shows what short searches find, and where positions lead.
    pub fn add_shallow(&mut self, record: &Record) {
        self.scores.add_targets(record, own_scores().targets(record));
    }

    /// The quiet positions of all games.
    pub fn positions(&self) -> usize {
        self.scores.count()
    }

    /// Whether some deep games can be learnt from, and others held out. If not, no drift is learnt.
    pub fn has_enough_deep_games(&self) -> bool {
        self.drifts.training.count() > 0 && self.drifts.held_out.count() > 0
    }

    /// The sum of all sizes that [`run`](Finishing::run) will report.
    pub fn work(&self) -> usize {
        self.drifts.training.count() + self.scores.training.count()
    }

    /// Finishes the network that played the games, and tells `on_batch` each batch's size.
    ///
    /// # Errors
    /// If the games are too few to hold some out or to gain by, `on_batch` breaks, or training diverges.
    pub fn run(
        self,
        start: &Weights,
        seed: u64,
        mut on_batch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Finished, Error> {
        let has_drifts = self.has_enough_deep_games();
        let Finishing { mut drifts, mut scores } = self;
        let usual = Settings { epochs: 1, batch: BATCH, seed, ..Settings::default() };
        let settings = |learning_rate| {
            Settings { learning_rate, weight_decay: 0.0, ..usual }.with_shape(start.shape)
        };
        let expected = expected_results(&scores, start);
        if has_drifts {
            // The drift is learnt as a small change to the network, whose units already tell positions apart.
            label_as_change(&mut drifts, start);
            let mut trainer = Trainer::new(&drifts, settings(DRIFT_LEARNING_RATE), Some(start))?;
            trainer.run_epoch(&mut on_batch)?;
            let drifted = expected_results(&scores, &learnt_weights(trainer.model, start));
            add_coming_drift(&mut scores, drifted.iter().zip(&expected).map(|(it, was)| it - was));
        }
        drop(drifts);
        calibrate(&mut scores, &expected);
        let mut trainer = Trainer::new(&scores, settings(SCORE_LEARNING_RATE), Some(start))?;
        let before = trainer.held_out_loss();
        trainer.run_epoch(on_batch)?;
        let mut weights = learnt_weights(trainer.model, start);
        for (weight, start) in weights.values.iter_mut().zip(&start.values) {
            *weight = start + KEPT_CHANGE * (*weight - start);
        }
        let kept = Trainer::new(&scores, settings(SCORE_LEARNING_RATE), Some(&weights))?;
        let after = kept.held_out_loss();
        (after < before)
            .then_some(Finished { weights, losses: [before, after] })
            .ok_or(Error::NoGain)
    }
}

fn own_scores() -> Labels {
    Labels { lambda: 0.0, ..Labels::default() }
}

/// Turns each drift into what the network would expect if it foresaw that drift.
fn label_as_change(drifts: &mut Dataset, weights: &Weights) {
    let expected = expected_results(drifts, weights);
    for (example, expected) in drifts.examples_mut().zip(&expected) {
        example.set_target(expected + example.target() - NO_DRIFT);
    }
    calibrate(drifts, &expected);
}

/// A weight that no position bore on is left as it was. Its family would only add noise to it, and
/// the network's file would compress worse.
fn learnt_weights(Model { mut weights, adam, .. }: Model, start: &Weights) -> Weights {
    let all = weights.values.iter_mut().zip(&start.values).zip(adam.have_had_gradients());
    all.filter(|&(_, was_used)| !was_used).for_each(|((weight, &start), _)| *weight = start);
    weights
}

/// What a network expects of each example, for its mover.
fn expected_results(dataset: &Dataset, weights: &Weights) -> Vec<f32> {
    let (model, sigmoid) = (Model::new(weights.clone()), dataset.labels.sigmoid);
    let pages = dataset.training.pages.par_iter().chain(&dataset.held_out.pages);
    let score = |worker: &mut Worker, page: &Vec<_>| worker.expected_results(&model, sigmoid, page);
    pages.map_init(|| Worker::new(weights.shape), score).flatten_iter().collect()
}

/// Adds to each label the drift of its own example and of the later ones in its game.
fn add_coming_drift(dataset: &mut Dataset, drifts: impl DoubleEndedIterator<Item = f32>) {
    let mut coming = 0.0;
    for (example, drift) in dataset.examples_mut().rev().zip(drifts.rev()) {
        coming = match example.plies_to_next {
            0 => drift,
            plies if plies % 2 == 0 => drift + coming,
            _ => drift - coming,
        };
        example.set_target(example.target() + coming);
    }
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    /// Four quiet moves, with these scores for their movers.
    fn game(scores: [i16; 4]) -> Record {
        let mut position = Position::START;
        let moves = ["Nf3", "Nf6", "g3", "g6"].map(|san| {
            let mv = position.parse_move(san).unwrap();
            position = position.play_unchecked(mv);
            mv
        });
        let moves = moves.into_iter().zip(scores).collect();
        Record { seed: 1, start: Position::START, moves, winner: None }
    }

    fn thousandths(dataset: &mut Dataset) -> Vec<i32> {
        dataset.examples_mut().map(|it| (it.target() * 1_000.0).round() as i32).collect()
    }

    #[test]
    fn drift_is_the_coming_change_of_score_for_the_mover_and_fades_with_distance() {
        let mut finishing = Finishing::default();
        // White's expected result rises from 0.5 to 0.9 with the last move.
        finishing.add_deep(&game([0, 0, 0, -242]));
        assert_eq!(thousandths(&mut finishing.drifts), [550, 400, 700, 500]);
        assert_eq!(thousandths(&mut finishing.scores), [500, 500, 500, 100]);
    }

    /// Finishes on 200 copies of one game, each with the scores given for it.
    fn finish(scores: impl Fn(&Record) -> [i16; 4], start: &Weights) -> Result<Finished, Error> {
        let mut finishing = Finishing::default();
        for seed in 0..200 {
            let scores = scores(&Record { seed, ..game([0; 4]) });
            finishing.add_shallow(&Record { seed, ..game(scores) });
        }
        finishing.run(start, 1, |_| ControlFlow::Continue(()))
    }

    fn small_network() -> Weights {
        Weights::random(Settings { width: 32, ..Settings::default() }.check(None).unwrap(), 1)
    }

    #[test]
    fn weights_that_no_position_bore_on_stay_as_they_were() {
        let start = small_network();
        let finished = finish(|_| [90, 0, -90, 0], &start).unwrap().weights;
        let rows =
            |weights: &Weights, input| weights.values[start.shape.input_weights(input)].to_vec();
        let inputs = 0..start.shape.pawn_pair_input(0);
        let changed = inputs.filter(|&input| rows(&finished, input) != rows(&start, input));
        // From each side, 32 pieces at home and the three that have moved.
        assert!((32..=2 * 35).contains(&changed.count()));
    }

    #[test]
    fn network_that_fits_the_held_out_games_worse_is_refused() {
        let scores = |it: &Record| if it.is_held_out() { [-90, 0, 90, 0] } else { [90, 0, -90, 0] };
        assert!(matches!(finish(scores, &small_network()), Err(Error::NoGain)));
    }

    #[test]
    fn label_gains_the_drift_of_the_rest_of_its_own_game() {
        let mut finishing = Finishing::default();
        (0..2).for_each(|_| finishing.add_shallow(&game([0; 4])));
        let drifts = [0.01, 0.0, 0.02, 0.0, 0.0, 0.0, 0.0, 0.1];
        add_coming_drift(&mut finishing.scores, drifts.into_iter());
        assert_eq!(thousandths(&mut finishing.scores), [530, 480, 520, 500, 400, 600, 400, 600]);
    }
}
