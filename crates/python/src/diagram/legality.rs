//! Checks, pins, and judging one move.

use tabiya_chess::{Bitboard, Color, Role, Square, attacks};

use super::{Diagram, Move, Rules, descending, ray};

impl Diagram {
    /// The pieces that attack a side's king, where the rules call that a check.
    fn checkers_of(&self, color: Color) -> Bitboard {
        let Some(king) = self.king(color) else { return Bitboard::EMPTY };
        // In Atomic, taking a king that touches one's own would blow up both.
        let kings_touch = || (attacks::king(king) & self.pieces(!color, Role::King)).any();
        if self.rules.is_losing() || (self.rules == Rules::Atomic && kings_touch()) {
            return Bitboard::EMPTY;
        }
        self.attackers(!color, king, self.occupied)
    }

    pub fn checkers(&self) -> Bitboard {
        self.checkers_of(self.turn)
    }

    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side that has moved is in check.
    pub fn was_into_check(&self) -> bool {
        self.checkers_of(!self.turn).any()
    }

    /// The enemy's sliders that would attack a side's king on an empty board.
    #[inline]
    fn snipers(&self, color: Color, king: Square) -> Bitboard {
        let [_, _, bishops, rooks, queens, _] = self.roles;
        let diagonal = attacks::bishop_rays(king) & (bishops | queens);
        (diagonal | (attacks::rook_rays(king) & (rooks | queens))) & self.by_color(!color)
    }

    /// The pieces that stand alone between a side's king and an enemy slider.
    #[inline]
    pub(super) fn pinned(&self, color: Color, king: Square) -> Bitboard {
        let shields = self.snipers(color, king).into_iter();
        let shields = shields.map(|sniper| attacks::between(king, sniper) & self.occupied);
        shields.filter(|shield| !shield.several()).fold(Bitboard::EMPTY, |all, it| all | it)
    }

    /// The line to which a piece on `square` would be pinned, or else every square.
    pub fn pin_line(&self, color: Color, square: Square) -> Bitboard {
        let king = self.king(color).filter(|_| !self.rules.is_losing());
        let occupied = self.occupied | square.bitboard();
        let line = king.and_then(|king| {
            let pins =
                |&sniper: &Square| attacks::between(king, sniper) & occupied == square.bitboard();
            descending(self.snipers(color, king)).find(pins).map(|sniper| ray(king, sniper))
        });
        line.unwrap_or(Bitboard::FULL)
    }

    /// Whether a pseudo-legal move, which in check is an evasion, leaves the king safe.
    #[inline(always)]
    pub(super) fn is_safe(&self, king: Square, pinned: Bitboard, mv: Move) -> bool {
        if mv.from == king {
            let occupied = self.occupied - king.bitboard();
            return self.castling_wing(mv).is_some() || !self.is_attacked_for_king(mv.to, occupied);
        }
        let stays_in_line = !pinned.contains(mv.from) || ray(mv.from, mv.to).contains(king);
        stays_in_line && !(self.is_en_passant(mv) && self.en_passant_uncovers(king, mv))
    }

    /// Two pawns leave their squares at once, which no pin expresses.
    fn en_passant_uncovers(&self, king: Square, mv: Move) -> bool {
        let gone = mv.from.bitboard() | mv.to.bitboard().forward(!self.turn);
        let occupied = (self.occupied - gone) | mv.to.bitboard();
        let on_line = self.snipers(self.turn, king) - king.file().bitboard();
        on_line.into_iter().any(|sniper| (attacks::between(king, sniper) & occupied).is_empty())
    }

    /// Blowing up the enemy's king wins even in check, but one's own must outlast the move.
    pub(super) fn is_safe_in_atomic(&self, mv: Move) -> bool {
        let after = self.after(mv);
        let has_king = |color| after.pieces(color, Role::King).any();
        has_king(self.turn) && (!has_king(!self.turn) || !after.was_into_check())
    }

    /// Whether a pseudo-legal move leaves the mover in check.
    pub fn is_into_check(&self, mv: Move) -> bool {
        if self.rules == Rules::Atomic {
            return self.after(mv).was_into_check();
        }
        let Some(king) = self.king(self.turn).filter(|_| !self.rules.is_losing()) else {
            return false;
        };
        let checkers = self.checkers();
        let evades =
            || self.evasions(king, checkers, mv.from.bitboard(), mv.to.bitboard()).contains(&mv);
        (checkers.any() && !evades()) || !self.is_safe(king, self.pinned(self.turn, king), mv)
    }

    /// Whether the piece moves that way, even if that leaves its king in check.
    #[inline(always)]
    pub fn is_pseudo_legal(&self, mv: Move) -> bool {
        if let Some(role) = mv.drop {
            return self.can_drop(role, mv);
        }
        let ours = self.by_color(self.turn);
        let Some(role) = self.role_at(mv.from).filter(|_| ours.contains(mv.from)) else {
            return false;
        };
        if role == Role::Pawn {
            return self.is_pawn_move(mv);
        }
        let reach = attacks::of(role.of(self.turn), mv.from, self.occupied) - ours;
        mv.promotion.is_none()
            && (reach.contains(mv.to) || (role == Role::King && self.is_legal_castling(mv)))
    }

    fn is_legal_castling(&self, mv: Move) -> bool {
        let moves = self.legal_castling(mv.from.bitboard(), Bitboard::FULL);
        moves.contains(&self.as_written(mv, self.chess960))
    }

    #[inline(always)]
    fn is_pawn_move(&self, mv: Move) -> bool {
        let (singles, doubles) = self.pawn_steps(mv.from.bitboard());
        let captures = attacks::pawn(self.turn, mv.from) & self.by_color(!self.turn);
        if !(singles | doubles | captures).contains(mv.to) {
            return self
                .pseudo_legal_en_passant(mv.from.bitboard(), mv.to.bitboard())
                .contains(&mv);
        }
        match mv.promotion {
            None => !Bitboard::BACK_RANKS.contains(mv.to),
            Some(Role::Pawn) => false,
            Some(Role::King) if !self.rules.is_losing() => false,
            Some(_) => Bitboard::BACK_RANKS.contains(mv.to),
        }
    }

    fn can_drop(&self, role: Role, mv: Move) -> bool {
        self.rules == Rules::Crazyhouse
            && mv == Move::dropping(role, mv.to)
            && role != Role::King
            && self.pockets[self.turn.index()][role.index()] > 0
            && !self.occupied.contains(mv.to)
            && !(role == Role::Pawn && Bitboard::BACK_RANKS.contains(mv.to))
    }

    pub fn is_legal(&self, mv: Move) -> bool {
        if !self.is_pseudo_legal(mv) || self.is_variant_end() {
            return false;
        }
        match self.rules {
            _ if mv.drop.is_some() => self.legal_drop_squares().contains(mv.to),
            Rules::RacingKings if self.after(mv).is_check() => false,
            Rules::Atomic => self.is_safe_in_atomic(mv),
            rules if rules.is_losing() => {
                self.is_capture(mv)
                    || self.pseudo_legal_captures(Bitboard::FULL, Bitboard::FULL).is_empty()
            }
            _ => !self.is_into_check(mv),
        }
    }

    #[inline(always)]
    pub fn is_en_passant(&self, mv: Move) -> bool {
        self.ep_square == Some(mv.to)
            && self.by_role(Role::Pawn).contains(mv.from)
            && matches!(mv.from.index().abs_diff(mv.to.index()), 7 | 9)
            && !self.occupied.contains(mv.to)
    }

    /// Both squares count, so that the answer holds for the move that led here too.
    pub fn is_capture(&self, mv: Move) -> bool {
        (touched(mv) & self.by_color(!self.turn)).any() || self.is_en_passant(mv)
    }

    #[inline(always)]
    pub fn is_zeroing(&self, mv: Move) -> bool {
        (touched(mv) & (self.by_role(Role::Pawn) | self.by_color(!self.turn))).any()
            || mv.drop == Some(Role::Pawn)
    }

    /// Whether no position before the move can come again after it.
    pub fn is_irreversible(&self, mv: Move) -> bool {
        let loses_right = |color| {
            let (rooks, kings) = (self.castling_rooks(color), self.pieces(color, Role::King));
            rooks.any() && (touched(mv) & (rooks | (kings - self.promoted))).any()
        };
        let loses_rights = Color::ALL.into_iter().any(loses_right);
        if self.rules == Rules::Crazyhouse {
            return loses_rights;
        }
        let counts_a_check = self.rules == Rules::ThreeCheck && self.after(mv).is_check();
        loses_rights || self.is_zeroing(mv) || self.legal_ep_square().is_some() || counts_a_check
    }
}

#[inline(always)]
fn touched(mv: Move) -> Bitboard {
    mv.from.bitboard() ^ mv.to.bitboard()
}
