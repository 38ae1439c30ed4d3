//! Whether the game is over.

use tabiya_chess::Color;

use super::{Board, LastMove, Repeats};
use crate::rules::{Fate, Role, Rules};
use crate::{Outcome, Reason};

impl Board {
    /// The outcome, given how often the position has stood.
    pub fn outcome(&self, rules: &Rules, repeats: Repeats) -> Option<Outcome> {
        let draw = |reason| Outcome { winner: None, reason };
        self.sudden_end(rules)
            .or_else(|| (self.count_legal_moves(rules) == 0).then(|| self.without_moves(rules)))
            .or_else(|| self.is_past_move_limit(rules).then(|| draw(Reason::MoveLimit)))
            .or_else(|| self.by_repetition(rules, repeats))
            .or_else(|| self.is_dead(rules).then(|| draw(Reason::InsufficientMaterial)))
    }

    /// An end that leaves no legal moves, though pieces could move.
    #[inline]
    pub fn sudden_end(&self, rules: &Rules) -> Option<Outcome> {
        let extinction = rules.extinction.fate.and_then(|fate| self.by_extinction(rules, fate));
        extinction
            .or_else(|| rules.has_flag().then(|| self.by_flag(rules))?)
            .or_else(|| rules.counts_checks.then(|| self.by_checks())?)
            .or_else(|| rules.connection.is_on().then(|| self.by_connection(rules))?)
            .or_else(|| self.by_passes())
    }

    /// The outcome if the side to move has no move.
    pub fn without_moves(&self, rules: &Rules) -> Outcome {
        let is_mate =
            self.is_check && (rules.is_first_reading || !self.is_checked_by_king_alone(rules));
        let (fate, reason) = match is_mate {
            true if self.last_move == LastMove::PawnDrop => (Fate::Win, Reason::Checkmate),
            true => (rules.checkmate, Reason::Checkmate),
            false => (rules.stalemate, Reason::Stalemate),
        };
        Outcome { winner: fate.winner(self.turn), reason }
    }

    #[inline]
    pub fn is_past_move_limit(&self, rules: &Rules) -> bool {
        rules.move_limit > 0 && self.clock / 2 >= rules.move_limit
    }

    fn by_extinction(&self, rules: &Rules, fate: Fate) -> Option<Outcome> {
        // Pseudo-royal pieces are mated, and can only be lost in an explosion.
        if rules.extinction.is_pseudo_royal && !rules.blasts && !rules.is_first_reading {
            return None;
        }
        let extinct = [!self.turn, self.turn].into_iter().find(|&it| self.is_extinct(rules, it))?;
        Some(Outcome { winner: fate.winner(extinct), reason: Reason::Extinction })
    }

    /// Pieces in hand count too.
    pub(super) fn is_extinct(&self, rules: &Rules, color: Color) -> bool {
        let rule = &rules.extinction;
        // A claim must wait for one more move, if a capture could still void it.
        let needed = rule.opponent_count + u32::from(rule.needs_claim && color == self.turn);
        let is_spent = |[own, other]: [u32; 2]| own <= rule.count && other >= needed;
        let all = |side| self.side(side).len() + self.hand_size(side);
        let of_kind =
            |kind| [color, !color].map(|it| self.pieces(it, kind).len() + self.in_hand(it, kind));
        (rule.counts_all && is_spent([color, !color].map(all)))
            || rules.kinds(Role::Endangered, color).iter().map(of_kind).any(is_spent)
    }

    #[inline(always)]
    fn by_passes(&self) -> Option<Outcome> {
        (self.last_move == LastMove::SecondPass)
            .then_some(Outcome { winner: None, reason: Reason::Passes })
    }

    fn by_checks(&self) -> Option<Outcome> {
        let winner =
            [!self.turn, self.turn].into_iter().find(|it| self.checks_left[it.index()] == 0);
        winner.map(|_| Outcome { winner, reason: Reason::CheckCount })
    }
}
