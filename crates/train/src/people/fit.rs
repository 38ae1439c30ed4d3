//! Gradient descent on people's moves, and how well a model foresees them.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_chess::with_cpu;
use tabiya_engine::people::{Model, MoveNetwork};

use super::Example;
use crate::adam::{Adam, Step, cosine_decay};

/// The ratings at which a model is tested.
pub const BANDS: [u32; 3] = [1200, 1600, 2000];
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.1;

/// How well a model foresees some moves.
#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    /// How many there were.
    pub moves: usize,
    /// The share for which its likeliest move was the one played.
    pub likeliest: f64,
    /// The mean probability that it gave the move played.
    pub sampled: f64,
    /// The cross-entropy, in nats.
    pub loss: f64,
}

/// Fits a network from random weights. `on_batch` hears how many more examples are done.
pub fn fit(
    examples: &[Example],
    epochs: usize,
    seed: u64,
    mut on_batch: impl FnMut(usize),
) -> MoveNetwork {
    let mut random = Pcg64::seed_from_u64(seed);
    let (mut network, mut gradient) =
        (MoveNetwork::random(|| random.random_range(-1.0..1.0)), MoveNetwork::default());
    let mut adam = Adam::new(network.weights_mut().len());
    let (mut order, steps) = (Vec::from_iter(examples), epochs * examples.len().div_ceil(BATCH));
    for _ in 0..epochs {
        order.shuffle(&mut random);
        for batch in order.chunks(BATCH) {
            gradient.weights_mut().fill(0.0);
            let size = LEARNING_RATE * cosine_decay(adam.steps as f32 / steps as f32);
            with_cpu!(|_cpu| {
                for &&Example { ref choices, played, rating } in batch {
                    let pass = network.forward(choices, rating);
                    network.backward(choices, rating, &pass, played, &mut gradient);
                }
                let step = Step { size, decay: WEIGHT_DECAY, caution: 0.05 };
                adam.step(network.weights_mut(), gradient.weights_mut(), step);
            });
            on_batch(batch.len());
        }
    }
    network
}

/// Tests a model, unless there are no examples.
pub fn agreement(model: &Model, examples: &[Example]) -> Option<Agreement> {
    let (mut hits, mut sampled, mut loss) = (0.0, 0.0, 0.0);
    for &Example { ref choices, played, rating } in examples {
        let probabilities = model.probabilities(choices, rating);
        let rivals = probabilities.iter().filter(|&&it| it >= probabilities[played]).count();
        hits += f64::from(rivals == 1);
        sampled += f64::from(probabilities[played]);
        loss -= f64::from(probabilities[played]).max(1e-9).ln();
    }
    let count = examples.len() as f64;
    (count > 0.0).then(|| Agreement {
        moves: examples.len(),
        likeliest: hits / count,
        sampled: sampled / count,
        loss: loss / count,
    })
}
