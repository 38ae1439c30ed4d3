//! Wins by reaching the flag region.

use tabiya_chess::Color;

use super::{Board, Scope};
use crate::rules::{Flag, Role, Rules};
use crate::square::Bitboard;
use crate::{Outcome, Reason};

impl Board {
    pub(super) fn by_flag(&self, rules: &Rules) -> Option<Outcome> {
        let (us, them) = (self.turn, !self.turn);
        let Flag { may_be_answered, must_be_safe, .. } = rules.flag;
        // The side to move wins by a bearer that has outlasted the answer, or has become safe.
        let winner =
            if (may_be_answered || must_be_safe) && self.holds_flag(rules, us, !may_be_answered) {
                let is_answered =
                    may_be_answered && us == Color::White && self.holds_flag(rules, them, false);
                (!is_answered).then_some(us)
            } else if self.holds_flag(rules, them, must_be_safe) && !self.may_answer_flag(rules) {
                Some(them)
            } else {
                return None;
            };
        Some(Outcome { winner, reason: Reason::Flag })
    }

    fn holds_flag(&self, rules: &Rules, color: Color, safely: bool) -> bool {
        let (rule, region) = (&rules.flag, rules.flag.region[color.index()]);
        let bearers = self.pieces_among(color, rules.kinds(Role::FlagBearer, color)) & region;
        let is_safe = |it| !self.is_attacked(rules, it, !color, self.occupied(), Bitboard::EMPTY);
        let counted = if safely { bearers.such_that(is_safe) } else { bearers };
        let is_blocked = rule.blocked_wins && (region & !self.occupied()).is_empty();
        counted.len() >= rule.bearers_needed || (is_blocked && !counted.is_empty())
    }

    /// In a race of kings, only Black answers, and only if its king can arrive. Other bearers always
    /// get the move.
    fn may_answer_flag(&self, rules: &Rules) -> bool {
        if !rules.flag.may_be_answered || rules.flag.must_be_safe {
            return false;
        }
        let bearers = rules.kinds(Role::FlagBearer, self.turn);
        let is_race = bearers.iter().eq(rules.movers.king);
        !is_race || (self.turn == Color::Black && self.can_take_flag(rules))
    }

    fn can_take_flag(&self, rules: &Rules) -> bool {
        let mut moves = Vec::new();
        self.list_moves(rules, Scope::All, &mut moves);
        moves
            .into_iter()
            .any(|mv| self.with_pieces_moved(rules, mv).holds_flag(rules, self.turn, false))
    }
}
