//! Labels on a network's own scale.
//!
//! Games disagree with a network most of all about the size of its scores: weak players lose leads
//! that strong ones keep. Learning that would use up the small steps that noisy labels allow, and
//! would undo the scale that suits the search. What is worth learning is which positions are better
//! than others that the network scores alike.

use super::Dataset;
use super::example::Example;

/// Positions are alike if they share one of so many bands of the number of pieces, and one of the
/// expected result.
const PIECE_BANDS: usize = 8;
const RESULT_BANDS: usize = 32;
/// A group counts so many more positions without an error, so that a small one keeps its labels.
const PRIOR_POSITIONS: f64 = 50.0;

/// Shifts the labels until, in each group of like positions, they agree on average with what a
/// network has `expected` of the examples.
pub fn calibrate(dataset: &mut Dataset, expected: &[f32]) {
    let mut groups = [(0.0, PRIOR_POSITIONS); PIECE_BANDS * RESULT_BANDS];
    for (example, &expected) in dataset.examples_mut().zip(expected) {
        let (errors, count) = &mut groups[group(example, expected)];
        *errors += f64::from(example.target() - expected);
        *count += 1.0;
    }
    for (example, &expected) in dataset.examples_mut().zip(expected) {
        let (errors, count) = groups[group(example, expected)];
        example.set_target(example.target() - (errors / count) as f32);
    }
}

fn group(example: &Example, expected: f32) -> usize {
    let pieces = (example.pieces() as usize - 1) * PIECE_BANDS / 32;
    let result = ((expected * RESULT_BANDS as f32) as usize).min(RESULT_BANDS - 1);
    pieces * RESULT_BANDS + result
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    #[test]
    fn labels_lose_their_groups_mean_error_and_keep_their_differences() {
        let ending = Position::from_fen("4k3/4p3/8/8/8/8/8/R3K3 w - -").unwrap();
        // Each has a label and the network's opinion. Only the first two are alike.
        let kinds = [
            (Position::START, 0.6, 0.8),
            (Position::START, 0.7, 0.8),
            (Position::START, 0.4, 0.3),
            (ending, 0.9, 0.8),
        ];
        let (mut dataset, mut expected) = (Dataset::default(), Vec::new());
        for (position, label, opinion) in kinds.repeat(5_000) {
            dataset.training.push(Example::new(&position, label).unwrap());
            expected.push(opinion);
        }
        calibrate(&mut dataset, &expected);
        let labels = dataset.examples_mut().map(|it| (it.target() * 100.0).round());
        assert_eq!(labels.take(4).collect::<Vec<_>>(), [75.0, 85.0, 30.0, 80.0]);
    }
}
