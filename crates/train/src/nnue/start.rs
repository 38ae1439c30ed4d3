//! The weights that training begins with.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_nnue::{Network, Shape};

use super::model::Parameters;

/// Random weights or, as far as it reaches, those of a network that is no wider.
pub fn first_weights(shape: Shape, start: Option<&Network>, seed: u64) -> Parameters {
    let mut weights = Parameters::zero(shape);
    randomise(shape, weights.values_mut(), seed);
    if let Some(network) = start {
        inherit(shape, weights.values_mut(), network);
    }
    weights
}

fn randomise(shape: Shape, weights: &mut [f32], seed: u64) {
    let mut random = Pcg64::seed_from_u64(seed);
    // Facts start at zero, so that one too rare to be learnt does no harm.
    weights[..shape.fact_weights().start].fill_with(|| random.random_range(-0.03..0.03));
    // A unit that starts below zero in every position would never learn.
    weights[shape.biases()].fill(0.2);
    let reach = 1.0 / (shape.width() as f32).sqrt();
    let outputs = &mut weights[shape.biases().end..shape.output_bias(0)];
    let (first, rest) = outputs.split_at_mut(2 * shape.width());
    let (ours, theirs) = first.split_at_mut(shape.width());
    for (our, their) in ours.iter_mut().zip(theirs) {
        *our = random.random_range(-reach..reach);
        *their = -*our;
    }
    // With equal output layers, what one bucket teaches the first layer helps the others.
    rest.chunks_mut(first.len()).for_each(|bucket| bucket.copy_from_slice(first));
}

/// The new units have no say at first, so the network begins by scoring as the old one did.
fn inherit(shape: Shape, weights: &mut [f32], network: &Network) {
    let (old_shape, old) = (network.shape(), network.parameters());
    let kept = old_shape.width();
    weights[shape.biases()][..kept].copy_from_slice(&old[old_shape.biases()]);
    for input in 0..old_shape.inputs() {
        weights[shape.input_weights(input)][..kept]
            .copy_from_slice(&old[old_shape.input_weights(input)]);
    }
    for pieces in 1..=32 {
        let (bucket, old_bucket) = (shape.bucket(pieces), old_shape.bucket(pieces));
        let rows = weights[shape.output_weights(bucket)].chunks_mut(shape.width());
        for (row, old_row) in rows.zip(old[old_shape.output_weights(old_bucket)].chunks(kept)) {
            row[..kept].copy_from_slice(old_row);
            row[kept..].fill(0.0);
        }
        weights[shape.output_bias(bucket)] = old[old_shape.output_bias(old_bucket)];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{self, Generation};

    #[test]
    fn grown_network_scores_as_the_old_one_did() {
        let old = first_weights(Shape::new(32, 2).unwrap(), None, 1).quantise();
        let grown =
            first_weights(Shape::new(96, 4).unwrap().with_facts(), Some(&old), 2).quantise();
        let game = data::play(&mut Generation::new(0).engine().unwrap(), 1, 50);
        let scores = |network: &Network| -> Vec<i32> {
            game.quiet_samples().map(|sample| network.evaluate(&sample.position)).collect()
        };
        assert!(scores(&old).iter().any(|&score| score != 0));
        assert_eq!(scores(&grown), scores(&old));
    }
}
