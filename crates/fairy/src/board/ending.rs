//! Whether the game is over.

use tabiya_chess::Color;

use super::{Board, Scope};
use crate::rules::{Fate, Role, Rules};
use crate::square::Bitboard;
use crate::{Outcome, Reason};

impl Board {
    /// The outcome, given how often the position has stood.
    pub fn outcome(&self, rules: &Rules, repetitions: usize) -> Option<Outcome> {
        let draw = |reason| Outcome { winner: None, reason };
        self.sudden_end(rules)
            .or_else(|| (self.count_legal_moves(rules) == 0).then(|| self.without_moves(rules)))
            .or_else(|| self.is_past_move_limit(rules).then(|| draw(Reason::MoveLimit)))
            .or_else(|| self.by_repetition(rules, repetitions))
            .or_else(|| self.is_dead(rules).then(|| draw(Reason::InsufficientMaterial)))
    }

    /// An end that leaves no legal moves, though pieces could move.
    #[inline]
    pub fn sudden_end(&self, rules: &Rules) -> Option<Outcome> {
        let extinction = rules.extinction.fate.and_then(|fate| self.by_extinction(rules, fate));
        extinction
            .or_else(|| rules.has_flag().then(|| self.by_flag(rules))?)
            .or_else(|| rules.counts_checks.then(|| self.by_checks())?)
    }

    /// The outcome if the side to move has no move.
    pub fn without_moves(&self, rules: &Rules) -> Outcome {
        let (fate, reason) = if self.is_check {
            (rules.checkmate, Reason::Checkmate)
        } else {
            (rules.stalemate, Reason::Stalemate)
        };
        Outcome { winner: fate.winner(self.turn), reason }
    }

    #[inline]
    pub fn is_past_move_limit(&self, rules: &Rules) -> bool {
        rules.move_limit > 0 && self.clock / 2 >= rules.move_limit
    }

    pub fn by_repetition(&self, rules: &Rules, repetitions: usize) -> Option<Outcome> {
        let rule = &rules.repetition;
        let subject = if rule.is_for_white { Color::White } else { self.turn };
        (rule.limit > 0 && repetitions >= rule.limit.max(2) as usize)
            .then(|| Outcome { winner: rule.fate.winner(subject), reason: Reason::Repetition })
    }

    fn by_extinction(&self, rules: &Rules, fate: Fate) -> Option<Outcome> {
        let rule = &rules.extinction;
        let is_extinct = |&color: &Color| {
            // A claim must wait for one more move, if a capture could still void it.
            let needed = rule.opponent_count + u32::from(rule.needs_claim && color == self.turn);
            let is_spent =
                |own: Bitboard, other: Bitboard| own.len() <= rule.count && other.len() >= needed;
            let mut kinds = rules.kinds(Role::Endangered, color).iter();
            (rule.counts_all && is_spent(self.side(color), self.side(!color)))
                || kinds.any(|kind| is_spent(self.pieces(color, kind), self.pieces(!color, kind)))
        };
        let extinct = [!self.turn, self.turn].into_iter().find(is_extinct)?;
        Some(Outcome { winner: fate.winner(extinct), reason: Reason::Extinction })
    }

    fn holds_flag(&self, rules: &Rules, color: Color) -> bool {
        let bearers = self.pieces_among(color, rules.kinds(Role::FlagBearer, color));
        (bearers & rules.flag.region[color.index()]).len() >= rules.flag.bearers_needed
    }

    fn by_flag(&self, rules: &Rules) -> Option<Outcome> {
        let may_answer = rules.flag.black_may_answer;
        let winner = match [!self.turn, self.turn].map(|color| self.holds_flag(rules, color)) {
            [false, false] => return None,
            [false, true] => Some(self.turn),
            [true, true] if may_answer => None,
            [true, _] if may_answer && self.turn == Color::Black && self.can_take_flag(rules) => {
                return None;
            }
            [true, _] => Some(!self.turn),
        };
        Some(Outcome { winner, reason: Reason::Flag })
    }

    fn can_take_flag(&self, rules: &Rules) -> bool {
        let mut moves = Vec::new();
        self.list_moves(rules, Scope::All, &mut moves);
        moves.into_iter().any(|mv| self.with_pieces_moved(rules, mv).holds_flag(rules, self.turn))
    }

    fn by_checks(&self) -> Option<Outcome> {
        let winner =
            [!self.turn, self.turn].into_iter().find(|it| self.checks_left[it.index()] == 0);
        winner.map(|_| Outcome { winner, reason: Reason::CheckCount })
    }
}
