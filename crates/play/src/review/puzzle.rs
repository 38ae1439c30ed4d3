//! Positions to solve: which ones are fit, how far they are played out, and what else solves them.

use tabiya_fairy::{AnyGame, AnyMove, AnyPosition};
use tabiya_search::{Line, Score, Verdict};

use super::Examiner;
use super::chances::winning_chances;
use super::comparison::{Comparison, of_chess};
use super::judgement::{BLUNDER, Judgement};
use super::reasons::{self, TELLING_MATE};
use super::tactics::Combination;
use super::variation::Variation;

/// With fewer winning chances than this, even the best move solves nothing.
const HOPELESS: f64 = 35.0;

/// What a move in a puzzle comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It is as good as the solution. These moves remain, the opponent's first.
    Right(Vec<AnyMove>),
    /// Why it is not. The words read on from the move, and do not give the solution away.
    Wrong(String),
}

/// A line up to the move that mates or wins the material. With no tactic it is the first move.
pub(super) fn solution(position: &AnyPosition, best: &Line<AnyMove>) -> Vec<AnyMove> {
    let AnyPosition::Chess(position) = position else {
        let plies = near_mate(best).map_or(1, |moves| 2 * moves as usize - 1);
        return best.moves.iter().copied().take(plies).collect();
    };
    let (line, us) = (Variation::new(position, &of_chess(best).moves), position.turn());
    let mate = Combination::mate(&line, us).filter(|_| near_mate(best).is_some());
    let combination = mate.or_else(|| Combination::for_material(&line, us));
    combination.map_or(line.cut(1), |it| it.line).moves.into_iter().map(Into::into).collect()
}

fn near_mate(line: &Line<AnyMove>) -> Option<i32> {
    match line.score.verdict() {
        Verdict::Mate(moves @ 1..=TELLING_MATE) => Some(moves),
        _ => None,
    }
}

/// Whether one move is clearly best: by far the quickest mate, or far ahead of all others.
pub(super) fn is_clear(comparison: &Comparison) -> bool {
    let (best, Some(second)) = (comparison.best(), comparison.second()) else { return false };
    let chances = winning_chances(best.score);
    match near_mate(best) {
        Some(moves) => moves == 1 || second < Score::mate_in_moves(moves + 1),
        None => chances >= HOPELESS && chances - winning_chances(second) >= BLUNDER,
    }
}

impl Examiner {
    /// The best play in a game's current position, to the end of its tactic. It is empty if there is
    /// no legal move.
    pub fn solve(&mut self, game: &AnyGame) -> Vec<AnyMove> {
        self.start_afresh();
        let best = self.search_but(game, &[], self.nodes.saturating_mul(4));
        best.map(|best| solution(&game.position(), &best)).unwrap_or_default()
    }

    /// Judges a legal move, where what is left of the solution starts with `expected` and goes on with
    /// `rest`.
    pub fn attempt(
        &mut self,
        game: &AnyGame,
        expected: AnyMove,
        rest: &[AnyMove],
        tried: AnyMove,
    ) -> Attempt {
        if tried == expected {
            return Attempt::Right(rest.to_vec());
        }
        self.start_afresh();
        let [rival, played] = [expected, tried].map(|mv| self.search(game, vec![mv], self.nodes));
        let mate = near_mate(&rival);
        let comparison = Comparison { played, rival: Some(rival), runner_up: None };
        let played = &comparison.played;
        let is_right = match mate {
            Some(moves) => near_mate(played).is_some_and(|it| it <= moves + i32::from(moves > 1)),
            None => !Judgement::of(&comparison, false).is_error(),
        };
        if is_right {
            let line = solution(&game.position(), played);
            return Attempt::Right(line[if rest.is_empty() { line.len() } else { 1 }..].to_vec());
        }
        if played.score.is_win() {
            return Attempt::Wrong("mates too, but there is a quicker way".into());
        }
        let explanation = reasons::blame(game, &comparison);
        Attempt::Wrong(if explanation.is_missed {
            "misses something stronger".into()
        } else {
            explanation.text
        })
    }
}
