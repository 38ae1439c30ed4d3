//! What the evaluation works out once about each kind of piece, from its moves and the board.

use tabiya_chess::Color;

use super::terms;
use crate::movement::{Manner, Mover, worth};
use crate::piece::{Kind, PieceType};
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, BySquare, Square};

pub(super) const ROOK_CENTIPAWNS: i32 = 500;
/// In centipawns. Pieces that differ by less are exchanged without loss.
const EVEN_TRADE: i32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caste {
    Pawn,
    Piece,
    King,
}

pub(super) struct Profile {
    pub kind: Kind,
    pub caste: Caste,
    /// Where its weights start.
    pub block: usize,
    /// In centipawns.
    pub worth: i32,
    /// How many of the profiles before it are clearly cheaper.
    pub cheaper_kinds: usize,
    /// The squares that it can expect to reach from each square, and their mean.
    pub reach: BySquare<f64>,
    pub usual_reach: f64,
    pub usual_moves: i32,
    /// Makes an entry of [`terms::MOBILITY`] of its moves, in 256ths.
    pub mobility_scale: i32,
    pub rides_up_files: bool,
    steps_to_promotion: BySquare<u8>,
}

pub(super) fn centipawns(piece: &PieceType) -> i32 {
    if piece.is_royal() { 0 } else { piece.value() * ROOK_CENTIPAWNS / PieceType::ROOK_VALUE }
}

impl Profile {
    /// From the cheapest kind to the king.
    pub fn all(rules: &Rules, color: Color) -> Vec<Profile> {
        let mut all: Vec<_> =
            (0..rules.pieces.len()).map(|place| Profile::new(rules, place, color)).collect();
        all.sort_by_key(|it| (Some(it.kind) == rules.movers.king, it.worth));
        for rank in 0..all.len() {
            let is_cheaper = |it: &&Profile| it.worth + EVEN_TRADE <= all[rank].worth;
            all[rank].cheaper_kinds = all[..rank].iter().take_while(is_cheaper).count();
        }
        all
    }

    fn new(rules: &Rules, place: usize, color: Color) -> Profile {
        let piece = &rules.pieces[place];
        let mover = rules.mover(color, piece.kind);
        let can_explode =
            rules.blasts && rules.kinds(Role::Endangered, color).iter().eq([piece.kind]);
        let caste = match piece.is_royal() || can_explode {
            true => Caste::King,
            false if mover.is_pawn || piece.is_orthodox_pawn() => Caste::Pawn,
            false => Caste::Piece,
        };
        let area = rules.area();
        let reach =
            BySquare::new(area, |it| worth::mobility(&piece.movements, color, it, mover.region));
        let usual_reach = area.into_iter().map(|it| reach[it]).sum::<f64>() / f64::from(area.len());
        let usual_moves = (usual_reach * 0.75).round() as i32;
        let mut movements = piece.movements.iter();
        Profile {
            kind: piece.kind,
            caste,
            block: terms::block(place),
            worth: centipawns(piece),
            cheaper_kinds: 0,
            reach,
            usual_reach,
            usual_moves,
            mobility_scale: 4 * 256 / usual_moves.max(4),
            rides_up_files: movements.any(|it| it.step == (0, 1) && it.manner == Manner::Ride),
            steps_to_promotion: steps_to(rules.promotion.region[color.index()], mover),
        }
    }

    /// The moves that a pawn needs to promote, less one.
    #[inline(always)]
    pub fn steps_left(&self, square: Square) -> usize {
        self.steps_to_promotion[square].saturating_sub(1).into()
    }
}

/// The fewest moves from each square to `goal` on an empty board, or `u8::MAX`.
pub(super) fn steps_to(goal: Bitboard, mover: &Mover) -> BySquare<u8> {
    let mut steps = BySquare::new(Bitboard::FULL, |_| u8::MAX);
    let (mut front, mut seen) = (goal & mover.region, Bitboard::EMPTY);
    for count in 0..u8::MAX {
        seen |= front;
        let mut next = Bitboard::EMPTY;
        for square in front {
            steps[square] = count;
            next |= mover.quiet.sources[square];
        }
        front = next & !seen;
    }
    steps
}
