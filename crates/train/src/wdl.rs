//! Fitting the [`WinModel`] to the scores and results of self-play games.

use std::collections::BTreeMap;

use tabiya_engine::WinModel;

use crate::data::{Record, TooFewGames, is_played_out};

/// Scores are counted in steps of so many centipawns, and only up to so many.
const SCORE_STEP: i16 = 10;
const HIGHEST_SCORE: i16 = 600;
/// A game's positions all share one result, so it is the games that must be many.
const FEWEST_GAMES: u64 = 200;

/// How games with each score ended.
#[derive(Debug, Default)]
pub struct Results {
    /// Wins, draws and losses, by material and by the leader's score.
    counts: BTreeMap<(u32, i16), [u64; 3]>,
    games: u64,
}

impl Results {
    /// Counts a game's quiet positions, if it was played out. An early adjudication would only echo
    /// the scores.
    pub fn add(&mut self, record: &Record) {
        if !is_played_out(record.seed) {
            return;
        }
        self.games += 1;
        for sample in record.quiet_samples().filter(|it| it.score.abs() <= HIGHEST_SCORE) {
            let score = (sample.score.abs() + SCORE_STEP / 2) / SCORE_STEP * SCORE_STEP;
            let points_lost = if sample.score < 0 { sample.result } else { 1.0 - sample.result };
            let counts =
                self.counts.entry((WinModel::material(&sample.position), score)).or_default();
            counts[(2.0 * points_lost) as usize] += 1;
        }
    }

    /// The number of positions counted.
    pub fn count(&self) -> u64 {
        self.counts.values().flatten().sum()
    }

    /// The model under which these results are likeliest, to a centipawn.
    ///
    /// # Errors
    /// If there are fewer than 200 games that were played out.
    pub fn fit(&self) -> Result<WinModel, TooFewGames> {
        if self.games < FEWEST_GAMES {
            return Err(TooFewGames);
        }
        let model = |[a, b, c, d]: [f64; 4]| WinModel::new([a, b], [c, d]);
        let mut best = [100.0_f64; 4];
        for step in [64.0, 16.0, 4.0, 1.0] {
            loop {
                let neighbours = (0..8).map(|way| {
                    let mut numbers = best;
                    let moved = numbers[way / 2] + if way % 2 == 0 { step } else { -step };
                    numbers[way / 2] = moved.clamp(1.0, 2_000.0);
                    numbers
                });
                let judged =
                    [best].into_iter().chain(neighbours).map(|it| (self.surprise(&model(it)), it));
                match judged.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((_, better)) if better != best => best = better,
                    _ => break,
                }
            }
        }
        Ok(model(best))
    }

    /// Minus the logarithm of the results' likelihood.
    fn surprise(&self, model: &WinModel) -> f64 {
        let of_cell = |(&(material, score), counts): (&(u32, i16), &[u64; 3])| -> f64 {
            let chances = model.chances(material, score.into()).map(|chance| chance.max(1e-12));
            chances.iter().zip(counts).map(|(chance, &count)| -chance.ln() * count as f64).sum()
        };
        self.counts.iter().map(of_cell).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_games_that_were_played_out_count() {
        let (start, mut results) = (tabiya_chess::Position::START, Results::default());
        for seed in 0..28 {
            let moves = vec![(start.legal_moves()[0], 30)];
            results.add(&Record { seed, start, moves, winner: None });
        }
        assert_eq!(results.count(), 4);
    }

    #[test]
    fn many_positions_of_few_games_are_refused() {
        let results = Results { counts: [((40, 50), [9_000; 3])].into(), games: 60 };
        assert!(results.fit().is_err());
    }

    #[test]
    fn fit_finds_the_model_that_made_the_results() {
        let truth = WinModel::new([180.0, 90.0], [45.0, 130.0]);
        let cells = (10..78)
            .step_by(9)
            .flat_map(|material| (0..600).step_by(30).map(move |it| (material, it)));
        let counts = |(material, score): (u32, i16)| {
            ((material, score), truth.chances(material, score.into()).map(|it| (it * 1e6) as u64))
        };
        let fitted =
            Results { counts: cells.map(counts).collect(), games: FEWEST_GAMES }.fit().unwrap();
        let [found, wanted] = [fitted, truth].map(|model| [model.middle, model.width].concat());
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= 2.0), "{fitted:?}");
    }
}
