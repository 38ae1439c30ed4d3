//! Listing moves, in python-chess's order, on which seeded programs depend: pieces, castling, pawn
//! captures, single steps, double steps and en passant, each from h8 down. In check the king is first.

use tabiya_chess::{Bitboard, Rank, Role, Square, attacks};

use super::{Diagram, Move, Rules, descending};

const ALL: Bitboard = Bitboard::FULL;

/// More than most positions have.
const USUAL_MOVES: usize = 64;

impl Diagram {
    pub fn all_legal_moves(&self) -> Vec<Move> {
        self.legal_moves(ALL, ALL)
    }

    pub fn has_legal_move(&self) -> bool {
        !self.all_legal_moves().is_empty()
    }

    pub fn legal_moves(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        if self.rules != Rules::Chess && self.is_variant_end() {
            return Vec::new();
        }
        if self.rules.is_losing() {
            let must_capture = !self.pseudo_legal_captures(ALL, ALL).is_empty();
            let mut moves = self.pseudo_legal_moves(from, to);
            moves.retain(|&mv| !must_capture || self.is_capture(mv));
            return moves;
        }
        if self.rules == Rules::Atomic {
            let mut moves = self.pseudo_legal_moves(from, to);
            moves.retain(|&mv| self.is_safe_in_atomic(mv));
            return moves;
        }
        let mut moves = self.moves_that_keep_the_king(from, to);
        match self.rules {
            Rules::RacingKings => moves.retain(|&mv| !self.after(mv).is_check()),
            Rules::Crazyhouse => self.drops(from & to & self.legal_drop_squares(), &mut moves),
            _ => {}
        }
        moves
    }

    pub(super) fn moves_that_keep_the_king(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let Some(king) = self.king(self.turn) else { return self.pseudo_legal_moves(from, to) };
        let checkers = self.attackers(!self.turn, king, self.occupied);
        let mut moves = if checkers.any() {
            self.evasions(king, checkers, from, to)
        } else {
            self.pseudo_legal_moves(from, to)
        };
        let pinned = self.pinned(self.turn, king);
        moves.retain(|&mv| self.is_safe(king, pinned, mv));
        moves
    }

    /// The moves that answer a check, if they do not walk into another.
    pub(super) fn evasions(
        &self,
        king: Square,
        checkers: Bitboard,
        from: Bitboard,
        to: Bitboard,
    ) -> Vec<Move> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        if from.contains(king) {
            let steps = (attacks::king(king) & to) - self.by_color(self.turn);
            moves.extend(descending(steps).map(|to| Move::plain(king, to)));
        }
        if let Some(checker) = checkers.first().filter(|_| !checkers.several()) {
            let targets = attacks::between(king, checker) | checkers;
            self.add_pseudo_legal(from - self.by_role(Role::King), to & targets, &mut moves);
            if self.ep_square.is_some_and(|it| it.bitboard().forward(!self.turn) == checkers) {
                self.en_passant_moves(from, to - targets, &mut moves);
            }
        }
        moves
    }

    pub fn pseudo_legal_moves(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        self.add_pseudo_legal(from, to, &mut moves);
        moves
    }

    pub fn pseudo_legal_captures(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let mut moves = self.pseudo_legal_moves(from, to & self.by_color(!self.turn));
        self.en_passant_moves(from, to, &mut moves);
        moves
    }

    pub fn legal_captures(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let mut moves = self.legal_moves(from, to & self.by_color(!self.turn));
        moves.extend(self.legal_en_passant(from, to));
        moves
    }

    pub fn pseudo_legal_en_passant(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let mut moves = Vec::new();
        self.en_passant_moves(from, to, &mut moves);
        moves
    }

    pub fn legal_en_passant(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        let mut moves = self.pseudo_legal_en_passant(from, to);
        moves.retain(|&mv| !self.is_variant_end() && !self.is_into_check(mv));
        moves
    }

    /// The en passant square, if the capture is legal.
    #[inline]
    pub fn legal_ep_square(&self) -> Option<Square> {
        self.ep_square.filter(|_| !self.legal_en_passant(ALL, ALL).is_empty())
    }

    pub fn pseudo_legal_ep_square(&self) -> Option<Square> {
        self.ep_square.filter(|_| !self.pseudo_legal_en_passant(ALL, ALL).is_empty())
    }

    fn add_pseudo_legal(&self, from: Bitboard, to: Bitboard, moves: &mut Vec<Move>) {
        let (us, ours) = (self.turn, self.by_color(self.turn));
        let pawns = self.by_role(Role::Pawn) & ours & from;
        for origin in descending((ours & from) - pawns) {
            let targets = (self.attacks_from(origin) & to) - ours;
            moves.extend(descending(targets).map(|target| Move::plain(origin, target)));
        }
        if self.castling_rights.any() {
            self.castling_moves(from, to, moves);
        }
        let victims = self.by_color(!us) & to;
        for origin in descending(pawns & attacks::pawns(!us, victims)) {
            for target in descending(attacks::pawn(us, origin) & victims) {
                self.add_pawn_move(origin, target, moves);
            }
        }
        let (singles, doubles) = self.pawn_steps(pawns);
        for (targets, distance) in [(singles, 8), (doubles, 16)] {
            for target in descending(targets & to) {
                let origin = target.index().wrapping_add_signed(us.pick(-distance, distance));
                self.add_pawn_move(Square::ALL[origin % 64], target, moves);
            }
        }
        self.en_passant_moves(from, to, moves);
    }

    /// Where pawns get by one step and by two. Those of a horde take two from the first rank too.
    #[inline(always)]
    pub(super) fn pawn_steps(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let rank = |rank: Rank| rank.relative_to(self.turn).bitboard();
        let singles = pawns.forward(self.turn) - self.occupied;
        let doubles = singles.forward(self.turn) - self.occupied;
        (singles, doubles & (rank(Rank::Third) | rank(Rank::Fourth)))
    }

    #[inline(always)]
    fn add_pawn_move(&self, from: Square, to: Square, moves: &mut Vec<Move>) {
        const PROMOTIONS: [Role; 5] =
            [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
        let plain = Move::plain(from, to);
        if Bitboard::BACK_RANKS.contains(to) {
            let roles = &PROMOTIONS[usize::from(!self.rules.is_losing())..];
            moves.extend(roles.iter().map(|&role| Move { promotion: Some(role), ..plain }));
        } else {
            moves.push(plain);
        }
    }

    #[inline]
    fn en_passant_moves(&self, from: Bitboard, to: Bitboard, moves: &mut Vec<Move>) {
        let Some(target) = self.ep_square.filter(|&it| (to - self.occupied).contains(it)) else {
            return;
        };
        let beside =
            attacks::pawn(!self.turn, target) & Rank::Fifth.relative_to(self.turn).bitboard();
        let capturers = self.pieces(self.turn, Role::Pawn) & from & beside;
        moves.extend(descending(capturers).map(|origin| Move::plain(origin, target)));
    }

    /// Adds the drops on those of the squares that are empty.
    pub fn drops(&self, squares: Bitboard, moves: &mut Vec<Move>) {
        for role in Role::ALL.into_iter().filter(|&role| role != Role::King) {
            let drops = (squares - self.occupied).into_iter().map(|to| Move::dropping(role, to));
            moves.extend(drops.filter(|&mv| self.is_pseudo_legal(mv)));
        }
    }

    pub fn legal_drop_squares(&self) -> Bitboard {
        let checkers = self.checkers();
        match (self.king(self.turn), checkers.first()) {
            _ if checkers.several() => Bitboard::EMPTY,
            (Some(king), Some(checker)) => attacks::between(king, checker) - self.occupied,
            _ => !self.occupied,
        }
    }
}
