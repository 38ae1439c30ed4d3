//! The trainer's arithmetic, against differences and against the engine's.

use rand::{Rng, SeedableRng};
use tabiya_nnue::{Network, Shape};

use super::Weights;
use super::example::Example;
use super::head::HeadGradient;
use super::model::Model;
use super::sparse::SLOPE_ONE;
use super::worker::Worker;
use crate::data::{Players, Sample, SelfPlay};
use crate::sigmoid::Sigmoid;

fn shape(width: usize, king_buckets: usize, hidden: usize) -> Shape {
    let shape = Shape::new(width, 4).unwrap().with_all_inputs().with_king_buckets(king_buckets);
    shape.unwrap().with_hidden(hidden).unwrap()
}

/// Weights of which every one matters.
fn busy_weights(shape: Shape) -> Weights {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut values: Vec<f32> =
        (0..shape.parameters()).map(|_| random.random_range(-0.15..0.17)).collect();
    // Facts are summed only as far as 1, which the gradient overlooks.
    values[shape.fact_weights()].iter_mut().for_each(|weight| *weight /= 4.0);
    let pairs = shape.input_weights(shape.pawn_pair_input(0)).start..shape.fact_weights().start;
    values[pairs].iter_mut().for_each(|weight| *weight /= 4.0);
    values[shape.measure_weights()].iter_mut().for_each(|weight| *weight /= 50.0);
    Weights { shape, values: Network::quantise(shape, &values).parameters() }
}

fn samples() -> Vec<Sample> {
    let mut players = Players::new(&SelfPlay { nodes: 50, ..SelfPlay::default() }).unwrap();
    let games = [0, 1].map(|seed| players.play(seed));
    games.iter().flat_map(|game| game.quiet_samples().step_by(7)).collect()
}

#[test]
fn gradient_equals_the_numerical_one() {
    let examples: Vec<_> =
        samples().iter().filter_map(|it| Example::new(&it.position, 0.9)).collect();
    let (shape, sigmoid) = (shape(96, 3, 16), Sigmoid::default());
    let (weights, mut worker, mut head) =
        (busy_weights(shape), Worker::new(shape), HeadGradient::zero(shape));
    worker.sum_loss(&Model::new(weights.clone()), sigmoid, &examples, None, Some(&mut head));
    let rows =
        bytemuck::cast_slice(&worker.gradient).iter().map(|&sum: &i32| sum as f32 / SLOPE_ONE);
    let gradient: Vec<f32> = rows.chain(head.slopes).collect();

    let [first, second, last] = shape.hidden_layers();
    let first_pair = shape.input_weights(shape.pawn_pair_input(0)).start;
    let parts = [
        0..first_pair,
        first_pair..shape.fact_weights().start,
        shape.fact_weights(),
        shape.biases(),
        shape.biases().end..first.weights.start,
        shape.measure_weights(),
    ];
    let hidden = [first, second, last].into_iter().flat_map(|it| [it.weights, it.biases]);
    for part in parts.into_iter().chain(hidden) {
        // Each weight is nudged uphill. The first layer's 16-bit copies cannot tell a smaller step, and
        // so large a one would carry hidden units across their clipping.
        let step = if part.start < shape.biases().end { 1.0 / 2_048.0 } else { 1.0 / 32_768.0 };
        let [above, below] = [step, -step].map(|nudge| {
            let mut weights = weights.clone();
            for place in part.clone().filter(|&place| gradient[place] != 0.0) {
                weights.values[place] += nudge * gradient[place].signum();
            }
            worker.sum_loss(&Model::new(weights), sigmoid, &examples, None, None)
        });
        let slope: f32 = gradient[part.clone()].iter().map(|slope| slope.abs()).sum();
        let numerical = (above - below) as f32 / (2.0 * step);
        assert!((numerical / slope - 1.0).abs() < 0.03, "{part:?}: {numerical} and {slope}");
    }
}

#[test]
fn quantised_network_scores_as_the_real_one_does() {
    let mut saturated = busy_weights(shape(32, 1, 0));
    saturated.values[saturated.shape.fact_weights()].fill(-16.0 / 127.5);
    saturated.values[saturated.shape.biases()].fill(1.0);
    saturated.values[saturated.shape.all_output_weights()].fill(1.0 / 128.0);
    let basic = Shape::new(32, 1).unwrap().with_facts();
    let busy = [basic, shape(64, 1, 0), shape(224, 16, 32)].map(busy_weights);
    for weights in busy.into_iter().chain([saturated]) {
        let (shape, model, sigmoid) =
            (weights.shape, Model::new(weights), Sigmoid { slope: 0.001 });
        let (network, mut worker) = (model.weights.quantise(), Worker::new(shape));
        for Sample { position, .. } in samples() {
            let score = network.evaluate(&position) * position.turn().pick(1, -1);
            let example = Example::new(&position, sigmoid.expected_result(score as f32)).unwrap();
            let miss = worker.sum_loss(&model, sigmoid, &[example], None, None).sqrt() as f32;
            assert!(miss / sigmoid.derivative(0.5) < 2.0, "{shape}: {position}");
        }
    }
}

#[test]
fn steps_too_small_for_a_rounded_weight_are_kept_on_average() {
    let network = busy_weights(shape(32, 2, 0)).quantise();
    let (shape, mut weights, step) = (network.shape(), Weights::from(&network), 0.0004);
    assert_eq!(weights.quantise(), network);

    weights.values.iter_mut().for_each(|weight| *weight += step);
    let (before, after) = (network.parameters(), weights.quantise().parameters());
    for part in [0..shape.fact_weights().start, shape.fact_weights()] {
        let moved: f32 = part.clone().map(|place| after[place] - before[place]).sum();
        assert!((moved / part.len() as f32 / step - 1.0).abs() < 0.05, "{part:?}: {moved}");
    }
}

#[test]
fn grown_network_scores_as_the_old_one_did() {
    let scores = |weights: &Weights| -> Vec<i32> {
        let network = weights.quantise();
        samples().iter().map(|sample| network.evaluate(&sample.position)).collect()
    };
    let plain = Shape::new(48, 2).unwrap();
    for old in [plain, plain.with_facts(), shape(32, 3, 0), shape(32, 7, 16)].map(busy_weights) {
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
    worker.sum_loss(
        &model,
        Sigmoid::default(),
        &examples,
        None,
        Some(&mut HeadGradient::zero(wider)),
    );
    let gradient: &[i32] = bytemuck::cast_slice(&worker.gradient);
    let learns = |unit: &usize| gradient[*unit..].iter().step_by(64).any(|&slope| slope != 0);
    assert!((32..64).filter(learns).count() >= 30);
}
