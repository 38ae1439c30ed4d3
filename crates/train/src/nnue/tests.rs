//! The trainer's arithmetic, against differences and against the engine's.

use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use tabiya_nnue::{Network, Shape};

use super::example::Example;
use super::head::HeadGradient;
use super::model::Model;
use super::sparse::SLOPE_ONE;
use super::worker::Worker;
use super::{Dataset, Settings, Trainer, Weights};
use crate::data::{Players, Sample, SelfPlay};
use crate::interchange::Entry;
use crate::sigmoid::Sigmoid;

fn shape(width: usize, king_buckets: usize, hidden: usize) -> Shape {
    let shape = Shape::new(width, 4).unwrap().with_measures().with_king_buckets(king_buckets);
    shape.unwrap().with_hidden(hidden).unwrap()
}

/// Weights of which every one matters.
fn busy_weights(shape: Shape) -> Weights {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut values: Vec<f32> =
        (0..shape.parameters()).map(|_| random.random_range(-0.15..0.17)).collect();
    // Inference sums facts only as far as 1, which trained ones stay well within.
    values[shape.fact_weights()].iter_mut().for_each(|weight| *weight /= 4.0);
    values[shape.measure_weights()].iter_mut().for_each(|weight| *weight /= 50.0);
    Weights::from(&Network::quantise(shape, &values))
}

fn samples() -> Vec<Sample> {
    let mut players = Players::new(&SelfPlay { nodes: 50, ..SelfPlay::default() }).unwrap();
    let games = [0, 1].map(|seed| players.play(seed));
    games.iter().flat_map(|game| game.quiet_samples().step_by(7)).collect()
}

fn dataset(positions: usize) -> Dataset {
    let mut dataset = Dataset::default();
    for &sample in samples().iter().cycle().take(positions) {
        dataset.add(0, &Entry::Position(sample));
    }
    dataset
}

#[test]
fn gradient_equals_the_numerical_one() {
    let examples: Vec<_> =
        samples().iter().filter_map(|it| Example::new(&it.position, 0.9)).collect();
    let (shape, sigmoid) = (shape(96, 3, 16), Sigmoid::default());
    let (weights, mut worker, mut head) =
        (busy_weights(shape), Worker::new(shape), HeadGradient::zero(shape));
    worker.sum_loss(&Model::new(weights.clone()), sigmoid, &examples, Some(&mut head));
    let rows =
        bytemuck::cast_slice(&worker.gradient).iter().map(|&sum: &i32| sum as f32 / SLOPE_ONE);
    let gradient: Vec<f32> = rows.chain(head.slopes).collect();

    let [first, second, last] = shape.hidden_layers();
    let parts = [
        0..shape.fact_weights().start,
        shape.fact_weights(),
        shape.biases(),
        shape.biases().end..first.weights.start,
        shape.measure_weights(),
    ];
    let hidden = [first, second, last].into_iter().flat_map(|it| [it.weights, it.biases]);
    for part in parts.into_iter().chain(hidden) {
        // Each weight is nudged uphill, by a step that the 16-bit copies can tell.
        const NUDGE: f32 = 1.0 / 2_048.0;
        let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
            let mut weights = weights.clone();
            for place in part.clone().filter(|&place| gradient[place] != 0.0) {
                weights.values[place] += nudge * gradient[place].signum();
            }
            worker.sum_loss(&Model::new(weights), sigmoid, &examples, None)
        });
        let slope: f32 = gradient[part.clone()].iter().map(|slope| slope.abs()).sum();
        let numerical = (above - below) as f32 / (2.0 * NUDGE);
        assert!((numerical / slope - 1.0).abs() < 0.03, "{part:?}: {numerical} and {slope}");
    }
}

#[test]
fn quantised_network_scores_as_the_real_one_does() {
    for shape in [shape(64, 1, 0), shape(224, 16, 32)] {
        let (model, sigmoid) = (Model::new(busy_weights(shape)), Sigmoid { slope: 0.001 });
        let (network, mut worker) = (model.weights.quantise(), Worker::new(shape));
        for Sample { position, .. } in samples() {
            let score = network.evaluate(&position) * position.turn().pick(1, -1);
            let example = Example::new(&position, sigmoid.expected_result(score as f32)).unwrap();
            let miss = worker.sum_loss(&model, sigmoid, &[example], None).sqrt() as f32;
            assert!(miss / sigmoid.derivative(0.5) < 2.0, "{shape}: {position}");
        }
    }
}

#[test]
fn grown_network_scores_as_the_old_one_did() {
    let scores = |weights: &Weights| -> Vec<i32> {
        let network = weights.quantise();
        samples().iter().map(|sample| network.evaluate(&sample.position)).collect()
    };
    for old in [Shape::new(48, 2).unwrap(), shape(32, 3, 0), shape(32, 7, 16)].map(busy_weights) {
        assert!(scores(&old).iter().any(|&score| score != 0));
        assert_eq!(scores(&old.grown(shape(96, 12, 32), 2)), scores(&old), "{}", old.shape);
    }
}

#[test]
fn new_units_of_a_grown_network_learn_from_the_first_step() {
    let examples: Vec<_> =
        samples().iter().filter_map(|it| Example::new(&it.position, 0.9)).collect();
    let wider = shape(64, 1, 0);
    let (model, mut worker) =
        (Model::new(busy_weights(shape(32, 1, 0)).grown(wider, 2)), Worker::new(wider));
    worker.sum_loss(&model, Sigmoid::default(), &examples, Some(&mut HeadGradient::zero(wider)));
    let gradient: &[i32] = bytemuck::cast_slice(&worker.gradient);
    let learns = |unit: &usize| gradient[*unit..].iter().step_by(64).any(|&slope| slope != 0);
    assert!((32..64).filter(learns).count() >= 30);
}

#[test]
fn trained_output_weights_lose_nothing_to_rounding() {
    let dataset = dataset(400);
    let settings = Settings { width: 32, epochs: 1, batch: 64, ..Settings::default() };
    let mut trainer = Trainer::new(&dataset, settings, None).unwrap();
    trainer.run_epoch(|_| ControlFlow::Continue(())).unwrap();
    let (weights, outputs) = (trainer.weights(), trainer.weights().shape.output_weights(0));
    assert_eq!(weights.values[outputs.clone()], weights.quantise().parameters()[outputs]);
}

#[test]
fn random_output_weights_learn_in_a_short_run() {
    let dataset = dataset(4_000);
    let settings = Settings { width: 32, epochs: 1, batch: 32, ..Settings::default() };
    let mut trainer = Trainer::new(&dataset, settings, None).unwrap();
    let outputs = trainer.weights().shape.all_output_weights();
    let before = trainer.weights().quantise().parameters();
    trainer.run_epoch(|_| ControlFlow::Continue(())).unwrap();
    assert_ne!(trainer.weights().values[outputs.clone()], before[outputs]);
}
