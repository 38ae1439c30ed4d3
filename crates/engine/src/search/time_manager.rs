//! Time management: spending more time on hard moves than on obvious ones.

use std::time::Duration;

use tabiya_chess::Move;
use tabiya_search::{Line, Score};

use super::params::*;
use super::root::RootMove;

/// How the result has changed from iteration to iteration.
#[derive(Default)]
pub struct TimeManager {
    best_move: Option<Move>,
    /// Iterations for which the best move has stayed.
    stability: usize,
    /// The score of the last few iterations, averaged.
    usual_score: Option<Score>,
    /// How far the latest score is below that.
    fall: i32,
}

impl TimeManager {
    pub fn observe(&mut self, best: &Line<Move>) {
        let is_same = self.best_move.replace(best.moves[0]) == Some(best.moves[0]);
        self.stability = if is_same { self.stability + 1 } else { 0 };
        let usual = self.usual_score.unwrap_or(best.score);
        self.fall = usual - best.score;
        // A proven result is no evaluation, and half of one means nothing.
        let is_proven = usual.is_decisive() || best.score.is_decisive();
        self.usual_score = Some(if is_proven { best.score } else { usual - self.fall / 2 });
    }

    /// The soft limit, longer if the best move keeps changing, its rivals take much work to refute,
    /// or the score is falling.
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
            TIME_BY_STABILITY[self.stability.min(TIME_BY_STABILITY.len() - 1)],
            time_effort_base() - time_effort_slope() * best_share / 100,
            100 + self.fall.clamp(0, time_max_falling_score()),
        ];
        percents.into_iter().fold(soft, scale)
    }
}
