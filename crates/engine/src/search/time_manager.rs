//! Time management: spending more time on hard moves than on obvious ones.

use std::time::Duration;

use tabiya_chess::{Move, Position};
use tabiya_search::{Line, Score};

use super::params::*;
use super::root::{RootMove, running_average};

/// What is known of a move's difficulty, from the board and from iteration to iteration.
pub struct TimeManager {
    /// The percentage of the pieces that are still on the board.
    fullness: i32,
    best_move: Option<Move>,
    /// 100 for a new best move, and less for each iteration that it has stayed.
    instability: i32,
    /// The score of the last few iterations, averaged.
    usual_score: Option<Score>,
    /// How far the latest score is below that.
    fall: i32,
    /// How much farther than usual it is from the static evaluation.
    complexity: i32,
}

impl TimeManager {
    pub fn new(position: &Position) -> TimeManager {
        let fullness = position.occupied().count() as i32 * 100 / 32;
        TimeManager {
            fullness,
            best_move: None,
            instability: 100,
            usual_score: None,
            fall: 0,
            complexity: 0,
        }
    }

    /// Notes an iteration's result. In check there is no `evaluation`.
    pub fn observe(&mut self, best: &Line<Move>, evaluation: Option<Score>) {
        let [usual, most] = TIME_COMPLEXITY_RANGE;
        self.complexity = evaluation.map_or(0, |it| (best.score - it).abs().min(most) - usual);
        let is_same = self.best_move.replace(best.moves[0]) == Some(best.moves[0]);
        self.instability =
            if is_same { self.instability * time_stability_decay() / 100 } else { 100 };
        self.fall = self.usual_score.map_or(0, |usual| usual - best.score);
        self.usual_score = Some(running_average(self.usual_score, best.score));
    }

    /// The soft limit. It is shorter on a full board, with most of the game to come. It is longer if the
    /// best move keeps changing, its rivals take much work to refute, the score is falling, or the
    /// evaluation misjudges the position.
    pub fn stretch(&self, soft: Duration, moves: &[RootMove]) -> Duration {
        let scale = |time: Duration, percent: i32| (time / 100).saturating_mul(percent as u32);
        if moves.len() == 1 {
            return scale(soft, TIME_ONLY_MOVE);
        }
        if moves[0].line.score.is_win() && self.fall <= 0 {
            return scale(soft, TIME_MATE_FOUND);
        }
        let all_nodes: u64 = moves.iter().map(|root_move| root_move.nodes).sum();
        let best_share = (100 * moves[0].nodes / all_nodes.max(1)) as i32;
        let percents = [
            interpolate(time_bare_board(), time_full_board(), self.fullness),
            interpolate(time_stable_move(), time_new_move(), self.instability),
            interpolate(time_no_effort(), time_all_effort(), best_share),
            100 + (self.fall * time_falling_slope() / 100)
                .clamp(-time_max_rising_score(), time_max_falling_score()),
            100 + self.complexity * time_complexity() / 100,
        ];
        percents.into_iter().fold(soft, scale)
    }
}

fn interpolate(from: i32, to: i32, percent: i32) -> i32 {
    from + (to - from) * percent.min(100) / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit after iterations that each gave a move and a score, where the evaluation is zero.
    fn limit(fen: &str, iterations: &[(usize, i32)]) -> Duration {
        let position = Position::from_fen(fen).unwrap();
        let (legal, mut manager) = (position.legal_moves(), TimeManager::new(&position));
        for &(place, score) in iterations {
            manager.observe(
                &Line::new(vec![legal[place]], Score::centipawns(score)),
                Some(Score::DRAW),
            );
        }
        let moves = Vec::from_iter(legal.iter().map(|&mv| RootMove::new(mv, Default::default())));
        manager.stretch(Duration::from_secs(1), &moves)
    }

    #[test]
    fn changing_move_falling_score_and_misjudged_position_each_earn_time() {
        let limit = |iterations| limit("r3k3/8/8/8/8/8/8/R3K3 w - -", iterations);
        let calm = limit(&[(0, 0), (0, 0), (0, 0)]);
        assert!(limit(&[(0, 0), (0, 0), (1, 0)]) > calm);
        assert!(limit(&[(0, 40), (0, 40), (0, 0)]) > calm);
        assert!(limit(&[(0, 90), (0, 90), (0, 90)]) > calm);
    }

    #[test]
    fn full_board_saves_time_for_the_moves_to_come() {
        let [opening, ending] = [&Position::START.fen(), "r3k3/8/8/8/8/8/8/R3K3 w - -"];
        assert!(limit(opening, &[(0, 0)]) < limit(ending, &[(0, 0)]));
    }
}
