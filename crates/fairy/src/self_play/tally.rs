//! Counting games' results, and how sure the counts are.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{MAX_PLIES, Sample};
use crate::Reason;

/// Standard deviations on either side of a 95% interval.
const Z: f64 = 1.96;

/// The results of games so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Games won by the side that moved first.
    pub wins: u64,
    /// Games drawn or unfinished.
    pub draws: u64,
    /// Games lost by the side that moved first.
    pub losses: u64,
    /// How many games each rule ended.
    pub endings: BTreeMap<Reason, u64>,
    /// Games that no rule ended.
    pub unfinished: u64,
    #[serde(skip)]
    plies: u64,
    #[serde(skip)]
    squared_plies: u64,
}

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interval {
    /// What was observed.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What a [`Tally`] says about its variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The share of the points that the side moving first takes. A fair game gives 0.5.
    pub first_mover_score: Interval,
    /// The share of games that are drawn.
    pub draw_rate: Interval,
    /// The mean length of a game, in moves by each side.
    pub moves: Interval,
}

impl Tally {
    /// Counts a game.
    pub fn add(&mut self, game: impl Into<Sample>) {
        let Sample { first, outcome, plies } = game.into();
        match outcome.and_then(|outcome| outcome.winner) {
            Some(winner) if winner == first => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        match outcome {
            Some(outcome) => *self.endings.entry(outcome.reason).or_default() += 1,
            None => self.unfinished += 1,
        }
        let plies = u64::from(plies);
        self.plies += plies;
        self.squared_plies = self.squared_plies.saturating_add(plies * plies);
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// How the games ended, as in `22 by checkmate, 5 by repetition`.
    pub fn endings_in_words(&self) -> String {
        let ended = self.endings.iter().map(|(reason, count)| format!("{count} by {reason}"));
        let given_up = (self.unfinished > 0)
            .then(|| format!("{} given up at move {}", self.unfinished, MAX_PLIES / 2));
        ended.chain(given_up).collect::<Vec<_>>().join(", ")
    }

    /// The estimates, once there are two games.
    pub fn summary(&self) -> Option<Summary> {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(|count| count as f64);
        (self.games() >= 2).then(|| Summary {
            first_mover_score: share(wins, draws, losses),
            draw_rate: share(draws, 0.0, wins + losses),
            moves: self.length(),
        })
    }

    fn length(&self) -> Interval {
        let games = self.games() as f64;
        let mean = self.plies as f64 / games;
        let variance = (self.squared_plies as f64 - mean * mean * games).max(0.0) / (games - 1.0);
        // Student's t, to two terms of its series, since there may be few games.
        let freedom = games - 1.0;
        let t = Z + 2.372 / freedom + 2.823 / (freedom * freedom);
        let error = t * (variance / games).sqrt();
        Interval {
            value: mean / 2.0,
            low: (mean - error).max(0.0) / 2.0,
            high: (mean + error) / 2.0,
        }
    }
}

/// The mean of ones, halves and zeros. The interval is Agresti and Coull's: about two made-up ones
/// and two zeros keep it honest when there are few games, or all end alike.
fn share(ones: f64, halves: f64, zeros: f64) -> Interval {
    let value = (ones + halves / 2.0) / (ones + halves + zeros);
    let (ones, count) = (ones + Z * Z / 2.0, ones + halves + zeros + Z * Z);
    let centre = (ones + halves / 2.0) / count;
    let variance = (ones + halves / 4.0) / count - centre * centre;
    let error = Z * (variance / count).sqrt();
    Interval {
        value,
        low: (centre - error).clamp(0.0, value),
        high: (centre + error).clamp(value, 1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percents(interval: Interval) -> [f64; 3] {
        [interval.low, interval.value, interval.high].map(|share| (100.0 * share).round())
    }

    #[test]
    fn interval_without_draws_is_the_binomial_one() {
        assert_eq!(percents(share(60.0, 0.0, 40.0)), [50.0, 60.0, 69.0]);
    }

    #[test]
    fn draws_narrow_the_interval() {
        assert_eq!(percents(share(20.0, 80.0, 0.0)), [55.0, 60.0, 64.0]);
    }

    #[test]
    fn unanimous_games_still_leave_doubt() {
        assert_eq!(percents(share(10.0, 0.0, 0.0)), [68.0, 100.0, 100.0]);
    }
}
