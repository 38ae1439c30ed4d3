//! Winning chances and accuracy, as Lichess computes them: <https://lichess.org/page/accuracy>.
//!
//! All are percentages.

pub use tabiya_engine::people::chances::winning_chances;
pub(super) use tabiya_engine::people::chances::{CAP, damped};
use tabiya_search::{Score, Verdict};

/// How much of an evaluation bar a score fills: its winning chances, or all or nothing for a mate.
pub fn bar_share(score: Score) -> f64 {
    match score.verdict() {
        Verdict::Centipawns(_) => winning_chances(score),
        Verdict::Mate(1..) => 100.0,
        Verdict::Mate(_) => 0.0,
    }
}

/// A percentage as it is reported.
pub fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// The accuracy of a move that lost so many points of winning chances.
pub(super) fn move_accuracy(loss: f64) -> f64 {
    /// For what the search may have got wrong.
    const BONUS: f64 = 1.0;
    (103.1668 * (-0.04354 * loss).exp() - 3.1669 + BONUS).clamp(0.0, 100.0)
}

/// A side's accuracy, from each of its moves' accuracy and volatility: halfway between the mean
/// weighted by volatility and the harmonic mean.
pub(super) fn game_accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let sum = |term: fn(&(f64, f64)) -> f64| moves.iter().map(term).sum::<f64>();
    let weighted = sum(|(accuracy, weight)| accuracy * weight) / sum(|&(_, weight)| weight);
    // One move of no accuracy at all must not make the whole mean zero.
    let harmonic = moves.len() as f64 / sum(|(accuracy, _)| 1.0 / accuracy.max(1.0));
    (!moves.is_empty()).then_some((weighted + harmonic) / 2.0)
}

/// How much the game swung around a move: the standard deviation of the chances in a window that
/// ends just after it. `course` has White's chances at the start and after each move.
pub(super) fn volatility(course: &[f64], ply: usize) -> f64 {
    let size = (course.len() / 10).clamp(2, 8);
    let window = &course[(ply + 2).saturating_sub(size)..][..size];
    let mean = window.iter().sum::<f64>() / size as f64;
    let variance = window.iter().map(|chances| (chances - mean).powi(2)).sum::<f64>() / size as f64;
    variance.sqrt().clamp(0.5, 12.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_give_the_published_values() {
        let near = |value: f64, expected: f64| (value - expected).abs() < 0.01;
        assert!(near(winning_chances(Score::DRAW), 50.0));
        assert!(near(winning_chances(Score::centipawns(100)), 59.10));
        assert!(near(winning_chances(Score::centipawns(-300)), 24.89));
        assert!(near(move_accuracy(0.0), 100.0));
        assert!(near(move_accuracy(10.0), 64.58));
        assert!(near(winning_chances(Score::centipawns(2_000)), 97.54));
        assert!(near(winning_chances(Score::mated_in(2)), 2.46));
        assert!(near(move_accuracy(100.0), 0.0));
    }

    #[test]
    fn only_large_scores_are_damped() {
        let scores = [350, -800, 1_500].map(|it| damped(Score::centipawns(it)).value());
        assert_eq!((scores, damped(Score::mate_in(3))), ([350, -600, 1_200], Score::mate_in(3)));
    }

    #[test]
    fn game_accuracy_is_between_the_weighted_and_the_harmonic_mean() {
        // The weighted mean is 40, and the harmonic 33⅓.
        let accuracy = game_accuracy(&[(100.0, 1.0), (20.0, 3.0)]).unwrap();
        assert!((accuracy - 36.667).abs() < 0.001);
        assert_eq!(game_accuracy(&[]), None);
    }
}
