//! The match between a candidate and the best network.

use std::collections::HashMap;

use tabiya_arena::{Estimate, Sample};

use super::Outcome;
use crate::data::{Record, SelfPlay};

/// With fewer pairs, their spread is not known well enough to judge by.
const FEWEST_PAIRS: u64 = 16;
/// The likelihood of superiority that a candidate needs: its 95% interval must lie above zero.
const CONFIDENCE: f64 = 0.975;
/// What ends a match before its time. It is far stricter, since it is tried after every game.
const EARLY_CONFIDENCE: f64 = 0.999_99;

/// The candidate's results.
#[derive(Debug, Default)]
pub struct Gate {
    pairs: [u64; 5],
    /// The half-points of each pair that has only one game so far.
    halves: HashMap<u64, usize>,
}

impl Gate {
    pub fn add(&mut self, record: &Record) {
        let is_candidate = |color| color == SelfPlay::challengers_color(record.seed);
        let points = record.winner.map_or(1, |winner| 2 * usize::from(is_candidate(winner)));
        match self.halves.remove(&(record.seed / 2)) {
            Some(other) => self.pairs[points + other] += 1,
            None => drop(self.halves.insert(record.seed / 2, points)),
        }
    }

    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// The games of whole pairs.
    pub fn games(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>()
    }

    pub fn estimate(&self) -> Estimate {
        estimate(self.pairs)
    }

    /// Whether there are enough pairs to judge by.
    pub fn can_judge(&self) -> bool {
        self.games() >= 2 * FEWEST_PAIRS
    }

    /// Whether more games would hardly change the outcome.
    pub fn is_decided(&self) -> bool {
        self.judge(EARLY_CONFIDENCE) != Outcome::Undecided
    }

    pub fn outcome(&self) -> Outcome {
        self.judge(CONFIDENCE)
    }

    /// A guess at the games that fit the rest of the allowed time. It is at least 1.
    pub fn missing_games(&self, spent: f64, allowed: f64) -> u64 {
        if !self.can_judge() || spent <= 0.0 {
            return 4 * FEWEST_PAIRS;
        }
        ((allowed - spent) / spent * self.games() as f64) as u64 + 1
    }

    fn judge(&self, confidence: f64) -> Outcome {
        match self.estimate().los.filter(|_| self.can_judge()) {
            Some(los) if los >= confidence => Outcome::Promoted,
            Some(los) if los <= 1.0 - confidence => Outcome::Rejected,
            _ => Outcome::Undecided,
        }
    }
}

/// What a candidate is judged by. A pair won and a pair lost give even a clean sweep some spread.
pub fn estimate([lost, worse, even, better, won]: [u64; 5]) -> Estimate {
    Sample::Pairs([lost + 1, worse, even, better, won + 1]).estimate()
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::IndexedRandom};
    use tabiya_chess::{Color, Position};

    use super::*;

    fn game(seed: u64, winner: Option<Color>) -> Record {
        Record { seed, start: Position::START, moves: Vec::new(), winner }
    }

    #[test]
    fn games_pair_up_by_their_seeds_in_any_order() {
        let mut gate = Gate::default();
        for (seed, winner) in
            [(3, Some(Color::Black)), (0, None), (4, None), (2, Some(Color::White))]
        {
            gate.add(&game(seed, winner));
        }
        gate.add(&game(1, Some(Color::White)));
        assert_eq!(gate.pairs(), [0, 1, 0, 0, 1]);
    }

    #[test]
    fn a_few_wins_prove_nothing_and_a_long_sweep_does() {
        let gate = |pairs| Gate { pairs, halves: HashMap::new() };
        assert_eq!(gate([0, 0, 0, 0, 15]).outcome(), Outcome::Undecided);
        assert_eq!(gate([0, 0, 500, 0, 0]).outcome(), Outcome::Undecided);
        assert_eq!(gate([0, 0, 0, 0, 16]).outcome(), Outcome::Promoted);
        assert_eq!(gate([16, 0, 0, 0, 0]).outcome(), Outcome::Rejected);
    }

    #[test]
    fn weaker_candidate_is_never_promoted_and_a_stronger_one_is() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        // Of twenty games, the candidate wins so many and draws eight: 35 Elo for each win past six.
        for (wins, expected) in [(5, 0), (7, 50)] {
            let results: Vec<usize> = (0..20).collect();
            let mut promotions = 0;
            for _ in 0..50 {
                let mut gate = Gate::default();
                for seed in 0..2_000 {
                    let (&lot, color) =
                        (results.choose(&mut random).unwrap(), SelfPlay::challengers_color(seed));
                    gate.add(&game(
                        seed,
                        (lot < 12).then_some(if lot < wins { color } else { !color }),
                    ));
                    if gate.is_decided() {
                        break;
                    }
                }
                promotions += usize::from(gate.outcome() == Outcome::Promoted);
            }
            assert_eq!(promotions, expected);
        }
    }
}
