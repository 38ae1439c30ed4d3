//! When a game is not worth playing on. `scores` are our engine's, the latest first.

use std::num::NonZeroU16;

use tabiya_search::Score;

use crate::bot::config::{Draws, Resigning};

/// This many centipawns behind, a draw is welcome at any time.
const CLEARLY_WORSE: i32 = -150;

pub fn accepts_draw(policy: &Draws, move_number: u32, scores: &[Score]) -> bool {
    let is_worse = scores.first().is_some_and(|score| score.value() <= CLEARLY_WORSE);
    let is_no_better = lately(scores, policy.moves, |value| value <= policy.margin.into());
    policy.accept && (is_worse || (move_number >= policy.from_move && is_no_better))
}

pub fn offers_draw(policy: &Draws, move_number: u32, scores: &[Score]) -> bool {
    let is_level = lately(scores, policy.moves, |value| value.abs() <= policy.margin.into());
    policy.offer && move_number >= policy.from_move && is_level
}

pub fn resigns(policy: &Resigning, scores: &[Score]) -> bool {
    policy.enabled && lately(scores, policy.moves, |value| value <= -i32::from(policy.behind))
}

fn lately(scores: &[Score], moves: NonZeroU16, holds: impl Fn(i32) -> bool) -> bool {
    scores.get(..moves.get().into()).is_some_and(|last| last.iter().all(|it| holds(it.value())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(values: &[i32]) -> Vec<Score> {
        values.iter().map(|&value| Score::centipawns(value)).collect()
    }

    #[test]
    fn draw_is_taken_when_worse_or_after_a_long_level_stretch() {
        let (policy, level) = (Draws::default(), scores(&[0, 10, -90, 20, 5, 300]));
        assert!(accepts_draw(&policy, 30, &level));
        assert!(!accepts_draw(&policy, 29, &level));
        assert!(!accepts_draw(&policy, 40, &level[1..]));
        assert!(!accepts_draw(&policy, 40, &[]));
        assert!(accepts_draw(&policy, 5, &scores(&[-200])));
        assert!(!accepts_draw(&Draws { accept: false, ..policy }, 5, &scores(&[-200])));
    }

    #[test]
    fn draw_is_not_offered_from_behind() {
        let policy = Draws { offer: true, ..Draws::default() };
        assert!(offers_draw(&policy, 30, &scores(&[0; 5])));
        assert!(!offers_draw(&policy, 30, &scores(&[-90; 5])));
    }

    #[test]
    fn one_bad_score_is_no_reason_to_resign() {
        let policy = Resigning { enabled: true, ..Resigning::default() };
        assert!(!resigns(&policy, &scores(&[-2_000, -50, -2_000])));
        assert!(resigns(&policy, &[Score::mated_in(4); 3]));
        assert!(!resigns(&Resigning::default(), &[Score::mated_in(4); 3]));
    }
}
