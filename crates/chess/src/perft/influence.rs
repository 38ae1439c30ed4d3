//! Which moves can change the number of the opponent's replies.

use crate::castling::Route;
use crate::cpu::Cpu;
use crate::{Bitboard, Color, Position, Rank, Role, attacks};

/// Squares that a move of ours must leave or reach to matter. Each set errs on the large side.
pub struct Influence {
    /// By role: it may change their checks, their pins or their king's moves.
    pub on_king: [Bitboard; 6],
    /// It may change their other pieces' moves. A knight counts a capture as any other move.
    pub on_pieces: Bitboard,
}

impl Influence {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, us: Color, position: &Position) -> Influence {
        Influence { on_king: on_king(cpu, us, position), on_pieces: on_pieces(cpu, us, position) }
    }
}

#[inline(always)]
fn on_pieces(cpu: impl Cpu, us: Color, position: &Position) -> Bitboard {
    let pawns = position.by_role(Role::Pawn) & position.theirs();
    let steps = pawns.forward(!us);
    let double_steps = steps.forward(!us) & Rank::Fourth.relative_to(!us).bitboard();
    let [diagonal, straight] = slider_attacks(cpu, position, position.theirs());
    position.theirs() | steps | steps.east() | steps.west() | double_steps | diagonal | straight
}

#[inline(always)]
fn on_king(cpu: impl Cpu, us: Color, position: &Position) -> [Bitboard; 6] {
    let (theirs, king) = (position.theirs(), position.king_among(position.theirs()));
    let occupied = position.occupied() - king.bitboard();
    // The squares on which our attacks count, and those on which any change does.
    let (mut zone, mut any) =
        (king.bitboard() | (attacks::king(king) - theirs), attacks::king(king));
    for rook in position.castling_rooks_of(!us) {
        let route = Route::new(!us, king, rook);
        any |= route.clear | rook.bitboard();
        if (route.clear & occupied).is_empty() {
            zone |= route.safe;
        }
    }
    let [mut knight, mut diagonal, mut straight, mut near] = [Bitboard::EMPTY; 4];
    for square in zone {
        knight |= attacks::knight(square);
        diagonal |= cpu.bishop(square, occupied);
        straight |= cpu.rook(square, occupied);
        near |= attacks::king(square);
    }
    // A piece there stands between one of our sliders and the zone, or may be part of a pin.
    let [our_diagonal, our_straight] = slider_attacks(cpu, position, position.ours());
    any |= diagonal & our_diagonal | straight & our_straight;
    let snipers = attacks::bishop_rays(king) & position.diagonal_sliders()
        | attacks::rook_rays(king) & position.straight_sliders();
    for sniper in snipers & position.ours() {
        any |= attacks::between(king, sniper);
    }
    // From there a slider would pin a piece.
    diagonal |= cpu.bishop(king, occupied - (cpu.bishop(king, occupied) & theirs));
    straight |= cpu.rook(king, occupied - (cpu.rook(king, occupied) & theirs));
    let pawn = attacks::pawns(!us, zone);
    [
        any | pawn,
        any | knight,
        any | diagonal,
        any | straight,
        any | diagonal | straight,
        any | near,
    ]
}

/// What one side's sliders attack along diagonals, and along ranks and files.
#[inline(always)]
fn slider_attacks(cpu: impl Cpu, position: &Position, side: Bitboard) -> [Bitboard; 2] {
    let [mut diagonal, mut straight] = [Bitboard::EMPTY; 2];
    for square in position.diagonal_sliders() & side {
        diagonal |= cpu.bishop(square, position.occupied());
    }
    for square in position.straight_sliders() & side {
        straight |= cpu.rook(square, position.occupied());
    }
    [diagonal, straight]
}
