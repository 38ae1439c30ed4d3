//! Choosing among the moves that a person might play.

use rand::Rng;
use tabiya_chess::Move;
use tabiya_search::{Line, Score, Statistics, Verdict};

use crate::people::chances::{damped, winning_chances};

/// In points of winning chances: the bounds between classes of moves that are about as good.
const CLASSES: [f32; 5] = [2.0, 5.0, 10.0, 20.0, 35.0];
/// Care does not tell larger losses apart.
const RUIN: f32 = 50.0;

/// The moves that a level considers, with what people and a search make of each.
#[derive(Clone, Debug)]
pub struct Candidates {
    /// The best first.
    moves: Vec<Candidate>,
    sharpness: u32,
    pub(crate) statistics: Statistics,
}

#[derive(Clone, Debug)]
struct Candidate {
    line: Line<Move>,
    probability: f32,
    loss: f32,
}

impl Candidates {
    /// `lines` come best first.
    pub(crate) fn new(
        lines: Vec<Line<Move>>,
        probability: impl Fn(Move) -> f32,
        sharpness: u32,
        statistics: Statistics,
    ) -> Candidates {
        let best = worth(lines[0].score);
        let moves = lines.into_iter().map(|line| Candidate {
            probability: probability(line.moves[0]),
            loss: best - worth(line.score),
            line,
        });
        Candidates { moves: moves.collect(), sharpness, statistics }
    }

    /// The points of winning chances that a move loses against the best, if it was searched.
    pub fn loss(&self, mv: Move) -> Option<f32> {
        self.moves.iter().find(|it| it.line.moves[0] == mv).map(|it| it.loss)
    }

    /// The mean [`loss`](Candidates::loss) of the [`distribution`](Candidates::distribution).
    pub fn expected_loss(&self, care: f32) -> f32 {
        self.distribution(care).zip(&self.moves).map(|((_, share), it)| share * it.loss).sum()
    }

    /// How likely the level is to play each move.
    ///
    /// Each point that a move loses divides people's probability of it by e to the power of `care`.
    /// That settles how large an error is made. Among the moves with about that loss, the likelier
    /// ones are then favoured, so that the level errs as people do but has no whims.
    pub fn distribution(&self, care: f32) -> impl Iterator<Item = (Move, f32)> {
        let weigh = move |it: &Candidate| {
            let weight = f64::from(it.probability * libm::expf(-care * it.loss.min(RUIN)));
            let favour: f64 = (0..self.sharpness).map(|_| weight).product();
            (CLASSES.partition_point(|&bound| bound <= it.loss), weight, favour)
        };
        let [mut weights, mut favours] = [[f64::MIN_POSITIVE; CLASSES.len() + 1]; 2];
        for (class, weight, favour) in self.moves.iter().map(weigh) {
            weights[class] += weight;
            favours[class] += favour;
        }
        let total: f64 = weights.iter().sum();
        self.moves.iter().map(move |it| {
            let (class, _, favour) = weigh(it);
            (it.line.moves[0], (weights[class] / total * (favour / favours[class])) as f32)
        })
    }

    /// The line of the move that chance picks.
    pub(crate) fn choose(mut self, care: f32, random: &mut impl Rng) -> Line<Move> {
        let mut left: f32 = random.random();
        let chosen = self.distribution(care).position(|(_, share)| {
            left -= share;
            left < 0.0
        });
        self.moves.swap_remove(chosen.unwrap_or(0)).line
    }
}

/// Winning chances, and a little more for progress in a game that is decided.
fn worth(score: Score) -> f32 {
    let progress = match score.verdict() {
        Verdict::Centipawns(value) => value.clamp(-2_000, 2_000) as f32 / 400.0,
        Verdict::Mate(moves) => moves.signum() as f32 * (5.0 + 5.0 / moves.abs().max(1) as f32),
    };
    winning_chances(damped(score)) as f32 + progress
}

#[cfg(test)]
mod tests {
    use tabiya_chess::Position;

    use super::*;

    /// Two good moves and a blunder.
    fn shares(sharpness: u32, care: f32) -> Vec<f32> {
        let moves = Position::START.legal_moves();
        let lines = moves.iter().zip([0, -5, -400]);
        let lines = lines.map(|(&mv, score)| Line::new(vec![mv], Score::centipawns(score)));
        let probability = |mv| [0.3, 0.6, 0.1][moves.iter().position(|&it| it == mv).unwrap()];
        let candidates =
            Candidates::new(lines.collect(), probability, sharpness, Statistics::default());
        candidates.distribution(care).map(|it| it.1).collect()
    }

    #[test]
    fn sharpness_favours_the_usual_move_and_leaves_the_rate_of_blunders() {
        for (share, expected) in shares(3, 0.0).into_iter().zip([0.1, 0.8, 0.1]) {
            assert!((share - expected).abs() < 1e-5, "{share}");
        }
    }

    #[test]
    fn care_makes_blunders_rarer() {
        assert!(shares(1, 0.05)[2] < 0.03 && shares(1, -0.05)[2] > 0.3);
    }
}
