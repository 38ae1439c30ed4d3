//! Ending a game once its scores leave no doubt.

use tabiya_chess::Color;

use super::record::is_played_out;

/// When the scores settle a game. Each rule is a score in centipawns, and for how many half-moves.
pub struct Adjudication {
    win: (i16, usize),
    draw: (i16, usize),
    earliest_draw: usize,
}

const EARLY: Adjudication = Adjudication { win: (400, 4), draw: (15, 10), earliest_draw: 50 };
const LATE: Adjudication = Adjudication { win: (1_500, 6), draw: (6, 16), earliest_draw: 80 };
/// A playout cannot be trusted to mate a bare king.
const LATE_IN_PLAYOUT: Adjudication = Adjudication { win: (1_000, 4), ..LATE };

impl Adjudication {
    pub fn of_game(seed: u64) -> Adjudication {
        if is_played_out(seed) { LATE } else { EARLY }
    }

    pub fn of_playout(seed: u64) -> Adjudication {
        if is_played_out(seed) { LATE_IN_PLAYOUT } else { EARLY }
    }

    /// The winner, or none for a draw, if the scores leave no doubt.
    pub fn verdict<M>(&self, turn: Color, moves: &[(M, i16)]) -> Option<Option<Color>> {
        let lasted = |count: usize, test: &dyn Fn(i16) -> bool| {
            let signs = [1, -1].into_iter().cycle();
            let for_last_mover =
                moves.iter().rev().zip(signs).map(|((_, score), sign)| score * sign);
            for_last_mover.take(count).take_while(|&score| test(score)).count() == count
        };
        if lasted(self.win.1, &|score| score >= self.win.0) {
            return Some(Some(!turn));
        }
        let is_dead = lasted(self.draw.1, &|score| score.abs() <= self.draw.0);
        (is_dead && moves.len() >= self.earliest_draw).then_some(None)
    }
}
