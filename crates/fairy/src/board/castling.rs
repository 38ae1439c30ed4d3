//! Castling, from any files to any files.

use tabiya_chess::{Color, Wing};

use super::Board;
use crate::moves::{Class, Move};
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, Square};

/// Everything that is kept by wing is in the order of [`Wing::ALL`].
fn index(wing: Wing) -> usize {
    usize::from(wing == Wing::Queen)
}

/// The pieces with which one side may still castle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rights {
    king: Option<Square>,
    pub rooks: [Option<Square>; 2],
}

impl Rights {
    /// Takes away what is lost when a piece leaves `square` or is captured there.
    #[inline(always)]
    pub(super) fn disturb(&mut self, square: Square) {
        self.rooks = self.rooks.map(|rook| rook.filter(|&rook| rook != square));
        if self.king == Some(square) || self.rooks == [None; 2] {
            *self = Rights::default();
        }
    }

    pub(super) fn forfeit(&mut self, wing: Wing) {
        self.rooks[index(wing)].into_iter().for_each(|rook| self.disturb(rook));
    }
}

/// Where two castling pieces stand, and where they land.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub king: Square,
    pub rook: Square,
    pub king_to: Square,
    pub rook_to: Square,
}

impl Route {
    fn new(rules: &Rules, wing: Wing, king: Square, rook: Square) -> Option<Route> {
        let file = rules.castling.destinations[index(wing)];
        let inward = file.checked_add_signed(if wing == Wing::King { -1 } else { 1 })?;
        let [king_to, rook_to] = [file, inward].map(|file| rules.square(file, king.rank()));
        Some(Route { king, rook, king_to: king_to?, rook_to: rook_to? })
    }
}

/// The squares of one rank from `one` to `other`, with both.
fn span(one: Square, other: Square) -> Bitboard {
    Bitboard((one.max(other).bitboard().0 << 1) - one.min(other).bitboard().0)
}

impl Board {
    /// The route of a right that `color` has.
    pub fn castling_route(&self, rules: &Rules, color: Color, wing: Wing) -> Option<Route> {
        let rights = self.castling[color.index()];
        Route::new(rules, wing, rights.king?, rights.rooks[index(wing)]?)
    }

    /// The piece that would castle for `color`.
    fn castling_king(&self, rules: &Rules, color: Color) -> Option<Square> {
        let rank = rules.relative_rank(color, rules.castling.rank);
        let kings = self.pieces_among(color, rules.kinds(Role::CastlingKing, color)) & rank;
        let file = Bitboard::file(rules.castling.king_file);
        if kings.has_several() { (kings & file).first() } else { kings.first() }
    }

    /// The partner that `K` or `Q` in a FEN means: the outermost on its wing.
    pub fn usual_rook(&self, rules: &Rules, color: Color, wing: Wing) -> Option<Square> {
        let king = self.castling_king(rules, color)?;
        let limit = rules.castling.rook_files[index(wing)];
        let mut rooks = self.castling_rooks(rules, color, king).into_iter();
        match wing {
            Wing::King => rooks.filter(|&rook| rook > king && rook.file() <= limit).last(),
            Wing::Queen => rooks.find(|&rook| rook < king && rook.file() >= limit),
        }
    }

    fn castling_rooks(&self, rules: &Rules, color: Color, king: Square) -> Bitboard {
        let rooks = self.pieces_among(color, rules.kinds(Role::CastlingRook, color));
        rooks & Bitboard::rank(king.rank()) & !king.bitboard()
    }

    /// Gives `color` the right to castle with the piece on `file`, if the pieces stand ready.
    pub fn grant_castling(&mut self, rules: &Rules, color: Color, file: u8) -> Option<()> {
        let king = self.castling_king(rules, color)?;
        let rook = (self.castling_rooks(rules, color, king) & Bitboard::file(file)).first()?;
        let wing = if rook > king { Wing::King } else { Wing::Queen };
        Route::new(rules, wing, king, rook)?;
        let rights = &mut self.castling[color.index()];
        rights.king = Some(king);
        rights.rooks[index(wing)] = Some(rook);
        Some(())
    }

    #[inline]
    pub(super) fn castling_moves(&self, rules: &Rules) -> impl Iterator<Item = Move> {
        Wing::ALL.into_iter().filter_map(move |wing| {
            let route = self.castling_route(rules, self.turn, wing)?;
            let others = self.occupied() ^ route.king.bitboard() ^ route.rook.bitboard();
            let way = span(route.king, route.king_to) | span(route.rook, route.rook_to);
            if way.intersects(others) || !self.is_safe_to_castle(rules, route, others) {
                return None;
            }
            let king = rules.mover(self.turn, self.kind_on(rules, route.king));
            let ordinary = king.targets(route.king, self.occupied(), Bitboard::EMPTY);
            let takes_rook = rules.castling.is_chess960 || ordinary.contains(route.king_to);
            let to = if takes_rook { route.rook } else { route.king_to };
            Some(Move::new(route.king, to, Class::Castle(wing)))
        })
    }

    /// A royal piece may not castle out of, through or into check. Any other need only leave its
    /// king safe.
    fn is_safe_to_castle(&self, rules: &Rules, route: Route, others: Bitboard) -> bool {
        let is_attacked = |square, occupied| {
            self.is_threatened(rules, square, self.turn, occupied)
                || self.faces_king(rules, square, !self.turn, occupied)
        };
        let king = self.king(rules, self.turn);
        let is_king = king == Some(route.king);
        if is_king || self.pseudo_royals(rules, self.turn).contains(route.king) {
            let passed = span(route.king, route.king_to) & !route.king_to.bitboard();
            let mut passed = (passed | route.king.bitboard()).into_iter();
            if passed.any(|square| is_attacked(square, others | route.rook.bitboard())) {
                return false;
            }
        }
        let after = others | route.king_to.bitboard() | route.rook_to.bitboard();
        !king.is_some_and(|king| is_attacked(if is_king { route.king_to } else { king }, after))
    }
}
