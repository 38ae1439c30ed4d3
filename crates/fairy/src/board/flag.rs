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
        let has_won =
            (may_be_answered || must_be_safe) && self.holds_flag(rules, us, !may_be_answered);
        let winner = if has_won {
            let is_dead_heat =
                them == Color::Black && races(rules, them) && self.holds_flag(rules, them, false);
            (!is_dead_heat).then_some(us)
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
        let is_blocked = rule.blocked_wins && (region & !self.occupied()).is_empty();
        // With a bearer to spare, one capture would change nothing.
        let is_secure = || bearers.len() > rule.bearers_needed || bearers.into_iter().all(is_safe);
        (bearers.len() >= rule.bearers_needed || (is_blocked && !bearers.is_empty()))
            && (!safely || is_secure())
    }

    /// In a race of kings, only Black answers, and only if its king can arrive. Other bearers get
    /// the move, unless the one that has arrived is known to be safe.
    fn may_answer_flag(&self, rules: &Rules) -> bool {
        if races(rules, self.turn) {
            return self.turn == Color::Black && self.can_take_flag(rules);
        }
        rules.flag.may_be_answered && !rules.flag.must_be_safe
    }

    fn can_take_flag(&self, rules: &Rules) -> bool {
        let mut moves = Vec::new();
        self.list_moves(rules, Scope::All, &mut moves);
        moves
            .into_iter()
            .any(|mv| self.with_pieces_moved(rules, mv).holds_flag(rules, self.turn, false))
    }
}

/// Whether a side has `flagMove`, with its king as the only bearer.
fn races(rules: &Rules, color: Color) -> bool {
    let bearers = rules.kinds(Role::FlagBearer, color);
    let is_for_kings = rules.movers.king.is_some_and(|king| bearers.iter().eq([king]));
    rules.flag.may_be_answered && (is_for_kings || rules.is_first_reading)
}
