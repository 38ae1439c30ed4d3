//! Positions that have stood before.

use tabiya_chess::Color;

use super::Board;
use crate::rules::Rules;
use crate::{Outcome, Reason};

/// What repetitions are judged by, for one position of a game.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub key: u64,
    pub is_check: bool,
}

/// How often a position has stood, and how it came back.
#[derive(Clone, Copy)]
pub(crate) struct Repeats {
    pub count: usize,
    /// Whether the side to move, and the other, has been in check at every turn since it first stood.
    always_checked: [bool; 2],
}

impl Repeats {
    pub const FIRST: Repeats = Repeats { count: 1, always_checked: [false; 2] };

    /// `visits` lead back from the present position. Counting stops at `enough`.
    pub fn among(visits: impl Iterator<Item = Visit>, enough: usize) -> Repeats {
        let (mut repeats, mut checked, mut key) = (Repeats::FIRST, [true; 2], None);
        for (age, visit) in visits.enumerate() {
            checked[age % 2] &= visit.is_check;
            if *key.get_or_insert(visit.key) == visit.key && age > 0 {
                repeats = Repeats { count: repeats.count + 1, always_checked: checked };
                if repeats.count >= enough {
                    break;
                }
            }
        }
        repeats
    }

    /// As if the same moves were repeated for ever.
    pub fn endless(self) -> Repeats {
        Repeats { count: usize::MAX, ..self }
    }
}

impl Board {
    #[inline]
    pub fn visit(&self) -> Visit {
        Visit { key: self.key(), is_check: self.is_check }
    }

    /// How many half-moves back a repetition counts. What is captured into a hand can come back.
    #[inline]
    pub fn repetition_window(&self, rules: &Rules) -> usize {
        if rules.drops.captures_to_hand { usize::MAX } else { self.clock as usize }
    }

    pub(super) fn by_repetition(&self, rules: &Rules, repeats: Repeats) -> Option<Outcome> {
        let rule = &rules.repetition;
        if rule.limit == 0 || repeats.count < rule.enough() {
            return None;
        }
        let subject = if rule.is_for_white { Color::White } else { self.turn };
        let (winner, reason) =
            match repeats.always_checked.map(|it| it && rule.bans_perpetual_check) {
                [false, false] => (rule.fate.winner(subject), Reason::Repetition),
                [true, true] => (None, Reason::Repetition),
                [true, false] => (Some(self.turn), Reason::PerpetualCheck),
                [false, true] => (Some(!self.turn), Reason::PerpetualCheck),
            };
        Some(Outcome { winner, reason })
    }
}
