//! Making a move.

use tabiya_chess::Color;

use super::{Board, LastMove, Passage, Token};
use crate::moves::{Change, Class, Move};
use crate::piece::Kind;
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, Square};

impl Board {
    /// The board after a legal move.
    #[inline]
    pub fn play(&self, rules: &Rules, mv: Move) -> Board {
        let (us, kind) = (self.turn, self.moving_kind(rules, mv));
        let is_capture = self.victim(mv).is_some();
        let mut next = self.with_pieces_moved(rules, mv);
        next.hand_over();
        if is_capture || mv.change != Change::None || self.is_progress(rules, kind, mv) {
            next.clock = 0;
        }
        if mv.class != Class::Ordinary {
            self.note_special_move(rules, mv, &mut next);
        }
        if mv.class != Class::Pass {
            next.castling[us.index()].disturb(mv.from);
            next.castling[(!us).index()].disturb(self.victim(mv).unwrap_or(mv.to));
        }
        next.is_check = next.is_in_check(rules, !us);
        if next.is_check && rules.counts_checks {
            next.checks_left[us.index()] = next.checks_left[us.index()].saturating_sub(1);
        }
        let dashes = rules.mover(us, kind).dashes.as_ref();
        let is_plain = !is_capture && mv.change == Change::None && mv.class == Class::Ordinary;
        if is_plain && dashes.is_some_and(|dashes| dashes[mv.from].contains(mv.to)) {
            next.offer_passage(rules, Passage { squares: mv.from.between(mv.to), victim: mv.to });
        }
        next
    }

    /// Whether a move that neither captures nor promotes restarts the n-move count.
    #[inline(always)]
    fn is_progress(&self, rules: &Rules, kind: Kind, mv: Move) -> bool {
        let can_return = || {
            !rules.is_first_reading
                && rules.mover(self.turn, kind).quiet.zone[mv.to].contains(mv.from)
        };
        matches!(mv.class, Class::Drop(_))
            || (rules.kinds(Role::ClockResetter, self.turn).contains(kind) && !can_return())
    }

    fn note_special_move(&self, rules: &Rules, mv: Move, next: &mut Board) {
        let is_shogi_pawn = |kind| rules.piece(kind).is_some_and(|it| it.name == "shogiPawn");
        match mv.class {
            Class::Pass if self.last_move == LastMove::Pass => {
                next.last_move = LastMove::SecondPass
            }
            Class::Pass => next.last_move = LastMove::Pass,
            Class::Drop(kind) if rules.drops.shogi_pawn_mate_loses && is_shogi_pawn(kind) => {
                next.last_move = LastMove::PawnDrop;
            }
            Class::Castle(wing) if rules.castling.is_opposite => {
                next.castling[next.turn.index()].forfeit(wing)
            }
            _ => {}
        }
    }

    /// The board after the side to move, which is not in check, has passed.
    pub fn pass(&self) -> Board {
        let mut next = *self;
        next.hand_over();
        next
    }

    /// Records a passage, if the side to move can make use of it.
    pub fn offer_passage(&mut self, rules: &Rules, passage: Passage) {
        let allowed: Bitboard = rules.en_passant_region[self.turn.index()] & !self.occupied();
        self.passage = Some(Passage { squares: passage.squares & allowed, ..passage });
        if !self.can_capture_en_passant(rules) {
            self.passage = None;
        }
    }

    /// The pieces that a move's explosion removes: its own, its victim, and all but pawns around.
    #[inline]
    pub fn blast(&self, rules: &Rules, mv: Move) -> Bitboard {
        let Some(victim) = self.victim(mv).filter(|_| rules.blasts) else { return Bitboard::EMPTY };
        let pawns = rules.movers.pawn.map_or(Bitboard::EMPTY, |pawn| self.by_kind[pawn.index()]);
        let around = mv.to.bitboard().with_neighbours() & self.occupied() & !pawns;
        around | victim.bitboard() | mv.from.bitboard()
    }

    /// Changes where the pieces are, and the castling rights of those that explode.
    #[inline(always)]
    pub(super) fn with_pieces_moved(&self, rules: &Rules, mv: Move) -> Board {
        let (us, mut next) = (self.turn, *self);
        if let Class::Drop(kind) = mv.class {
            next.take_from_hand(us, kind);
            next.put(rules, us, Token::new(kind, false), mv.to);
            return next;
        }
        let token = next.take(rules, us, mv.from);
        if let Some(route) = mv.castling().and_then(|wing| self.castling_route(rules, us, wing)) {
            let rook = next.take(rules, us, route.rook);
            next.put(rules, us, rook, route.rook_to);
            next.put(rules, us, token, route.king_to);
            return next;
        }
        let token = self.changed(rules, token, mv);
        if let Some(victim) = self.victim(mv) {
            if rules.blasts {
                next.put(rules, us, token, mv.from);
                next.explode(rules, self.blast(rules, mv));
                return next;
            }
            next.capture(rules, !us, victim);
        }
        next.put(rules, us, token, mv.to);
        next
    }

    /// What a move makes of the piece that plays it.
    #[inline(always)]
    fn changed(&self, rules: &Rules, token: Token, mv: Move) -> Token {
        let is_marked = rules.drops.captures_to_hand && !rules.drops.keep_promotions;
        match mv.change {
            Change::None => token,
            Change::Promotion(kind) if is_marked => Token::new(kind, false).as_former_pawn(),
            Change::Promotion(kind) => Token::new(kind, false),
            Change::Upgrade(_) => Token::new(self.kind_on(rules, mv.from), true),
        }
    }

    #[inline(always)]
    fn capture(&mut self, rules: &Rules, owner: Color, square: Square) {
        let token = self.take(rules, owner, square);
        if rules.drops.captures_to_hand {
            self.pocket(rules, owner, token);
        }
    }

    fn explode(&mut self, rules: &Rules, squares: Bitboard) {
        for owner in Color::ALL {
            for square in squares & self.side(owner) {
                self.capture(rules, owner, square);
                self.castling[owner.index()].disturb(square);
            }
        }
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        self.move_number = self.move_number.saturating_add((self.turn == Color::Black).into());
        self.clock = self.clock.saturating_add(1);
        self.turn = !self.turn;
        self.passage = None;
        self.last_move = LastMove::Other;
    }
}
