//! Choosing among the moves that a person might play.

use rand::Rng;
use tabiya_chess::cpu::Portable;
use tabiya_chess::{Game, Move};
use tabiya_search::{Line, Score, Statistics, Verdict};

use crate::people::chances::{damped, winning_chances};
use crate::search::see::see_at_least;

/// In points of winning chances: the bounds between classes of moves that are about as good.
const CLASSES: [f32; 5] = [2.0, 5.0, 10.0, 20.0, 35.0];
/// Larger losses get the same penalty as this.
const MAX_LOSS: f32 = 50.0;
/// In centipawns. Nobody who is so far ahead goes round in circles.
const CLEAR_LEAD: i32 = 150;
/// In centipawns: an exchange that wins more than a pawn.
const PLAIN_GAIN: i32 = 150;

/// The moves that a level considers, with what people and a search make of each.
#[derive(Clone, Debug)]
pub struct Candidates {
    /// The best first.
    moves: Vec<Candidate>,
    sharpness: u32,
    least_penalty: f32,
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
        Candidates { moves: moves.collect(), sharpness, least_penalty: f32::MIN, statistics }
    }

    /// The model has seldom seen a piece simply given away, and so overlooks that far more often than
    /// people do. So a level always takes the piece that has just moved, where that plainly gains,
    /// and no penalty makes it miss any other plain gain more often.
    pub(crate) fn notice_gains(&mut self, game: &Game) {
        let gains = |mv| see_at_least(Portable, game.position(), mv, PLAIN_GAIN);
        if gains(self.moves[0].line.moves[0]) {
            self.least_penalty = 0.0;
        }
        let answers =
            |mv: Move| game.moves().last().is_some_and(|it| it.destination() == mv.destination());
        let mut lines = self.moves.iter().filter(|it| it.probability > 0.0).map(|it| &it.line);
        let Some(taken) = lines.find(|it| answers(it.moves[0]) && gains(it.moves[0])) else {
            return;
        };
        let score = taken.score;
        for Candidate { line, probability, .. } in &mut self.moves {
            if !answers(line.moves[0]) && score - line.score >= PLAIN_GAIN {
                *probability = 0.0;
            }
        }
    }

    /// Gives the probability of the moves that repeat a position to the best other one, if that keeps
    /// a clear lead. Errors become no likelier.
    pub(crate) fn avoid_when_ahead(&mut self, repeats: impl Fn(Move) -> bool) {
        let (mut repeating, mut others): (Vec<_>, Vec<_>) =
            self.moves.iter_mut().partition(|it| repeats(it.line.moves[0]));
        if let Some(best) = others.first_mut().filter(|it| it.line.score.value() >= CLEAR_LEAD) {
            let taken = repeating.iter_mut().map(|it| std::mem::take(&mut it.probability));
            best.probability += taken.sum::<f32>();
        }
    }

    /// The points of winning chances that a move loses against the best, if it was searched.
    pub fn loss(&self, mv: Move) -> Option<f32> {
        self.moves.iter().find(|it| it.line.moves[0] == mv).map(|it| it.loss)
    }

    /// The mean [`loss`](Candidates::loss) of the [`distribution`](Candidates::distribution).
    pub fn expected_loss(&self, penalty: f32) -> f32 {
        self.distribution(penalty).zip(&self.moves).map(|((_, share), it)| share * it.loss).sum()
    }

    /// How likely the level is to play each move.
    ///
    /// Each point that a move loses divides people's probability of it by e to the power of `penalty`.
    /// That settles how large an error is made. Among the moves with about that loss, the likelier
    /// ones are then favoured, so that the level errs as people do but makes few odd moves.
    pub fn distribution(&self, penalty: f32) -> impl Iterator<Item = (Move, f32)> {
        let penalty = penalty.max(self.least_penalty);
        let weigh = move |it: &Candidate| {
            let weight = f64::from(it.probability * libm::expf(-penalty * it.loss.min(MAX_LOSS)));
            let sharpened: f64 = (0..self.sharpness).map(|_| weight).product();
            (CLASSES.partition_point(|&bound| bound <= it.loss), weight, sharpened)
        };
        let [mut weights, mut sharpened_sums] = [[f64::MIN_POSITIVE; CLASSES.len() + 1]; 2];
        for (class, weight, sharpened) in self.moves.iter().map(weigh) {
            weights[class] += weight;
            sharpened_sums[class] += sharpened;
        }
        let total: f64 = weights.iter().sum();
        self.moves.iter().map(move |it| {
            let (class, _, sharpened) = weigh(it);
            (
                it.line.moves[0],
                (weights[class] / total * (sharpened / sharpened_sums[class])) as f32,
            )
        })
    }

    /// The line of the move that chance picks.
    pub(crate) fn choose(mut self, penalty: f32, random: &mut impl Rng) -> Line<Move> {
        let mut left: f32 = random.random();
        let chosen = self.distribution(penalty).position(|(_, share)| {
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
    fn shares(sharpness: u32, penalty: f32) -> Vec<f32> {
        let moves = Position::START.legal_moves();
        let lines = moves.iter().zip([0, -5, -400]);
        let lines = lines.map(|(&mv, score)| Line::new(vec![mv], Score::centipawns(score)));
        let probability = |mv| [0.3, 0.6, 0.1][moves.iter().position(|&it| it == mv).unwrap()];
        let candidates =
            Candidates::new(lines.collect(), probability, sharpness, Statistics::default());
        candidates.distribution(penalty).map(|it| it.1).collect()
    }

    #[test]
    fn sharpness_favours_the_usual_move_and_leaves_the_rate_of_blunders() {
        for (share, expected) in shares(3, 0.0).into_iter().zip([0.1, 0.8, 0.1]) {
            assert!((share - expected).abs() < 1e-5, "{share}");
        }
    }

    #[test]
    fn penalty_makes_blunders_rarer() {
        assert!(shares(1, 0.05)[2] < 0.03 && shares(1, -0.05)[2] > 0.3);
    }
}
