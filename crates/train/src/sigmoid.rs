//! From centipawns to expected results.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sigmoid {
    /// For each centipawn.
    pub slope: f32,
}

/// The scale on which networks are trained. It is fixed so that the evaluation's scale, on which
/// the search's margins depend, does not drift from one generation to the next.
impl Default for Sigmoid {
    fn default() -> Sigmoid {
        Sigmoid { slope: 1.0 / 110.0 }
    }
}

impl Sigmoid {
    /// The one under which the scores best foretell the results. Training with it keeps the scale
    /// of the evaluation, on which the search's margins depend.
    pub fn fit(scores_and_results: impl Iterator<Item = (f32, f32)>) -> Sigmoid {
        const ENOUGH: usize = 500_000;
        let pairs: Vec<_> = scores_and_results.take(ENOUGH).collect();
        let error = |sigmoid: Sigmoid| -> f64 {
            let miss = |&(score, result): &(f32, f32)| sigmoid.expected_result(score) - result;
            pairs.iter().map(|pair| f64::from(miss(pair)).powi(2)).sum()
        };
        let candidates = (10..=60).map(|tens| Sigmoid { slope: 0.1 / tens as f32 });
        let judged = candidates.map(|sigmoid| (error(sigmoid), sigmoid));
        judged.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are candidates").1
    }

    #[inline(always)]
    pub fn expected_result(self, centipawns: f32) -> f32 {
        // Platforms' own exponentials differ in the last bit.
        1.0 / (1.0 + libm::expf(-self.slope * centipawns))
    }

    /// The score that gives an expected result, as far as 32 bits can tell.
    pub fn centipawns(self, expected: f32) -> f32 {
        let expected = expected.clamp(1e-6, 1.0 - 1e-6);
        libm::logf(expected / (1.0 - expected)) / self.slope
    }

    /// How fast the expected result rises with the score, where it is `expected`.
    #[inline(always)]
    pub fn derivative(self, expected: f32) -> f32 {
        expected * (1.0 - expected) * self.slope
    }

    /// What to learn from a search's score and the game's result.
    #[inline(always)]
    pub fn label(self, score: f32, result: f32, result_weight: f32) -> f32 {
        result_weight * result + (1.0 - result_weight) * self.expected_result(score)
    }
}
