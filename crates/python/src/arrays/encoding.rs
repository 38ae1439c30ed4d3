//! One position as numbers. Trained models depend on these layouts, so they never change.

use std::ops::Range;

use tabiya_chess::{Color, Position, Role, Wing};

use crate::move_index::INDEX;

pub const PIECE_PLANES: usize = 12;
pub const STATE_PLANES: usize = 6;

/// White's pawns to king, then Black's.
#[inline(always)]
pub fn pieces(position: &Position) -> [u64; PIECE_PLANES] {
    let [white, black] = [position.by_color(Color::White), position.by_color(Color::Black)];
    let mut masks = [0; PIECE_PLANES];
    for (place, role) in Role::ALL.into_iter().enumerate() {
        let both = position.by_role(role);
        (masks[place], masks[place + 6]) = ((both & white).0, (both & black).0);
    }
    masks
}

/// White to move, the four castling rights in FEN's order, and the en passant square.
fn state(position: &Position) -> [u64; STATE_PLANES] {
    let all_if = |holds: bool| if holds { u64::MAX } else { 0 };
    let right = |color, wing| all_if(position.castling_rook(color, wing).is_some());
    [
        all_if(position.turn() == Color::White),
        right(Color::White, Wing::King),
        right(Color::White, Wing::Queen),
        right(Color::Black, Wing::King),
        right(Color::Black, Wing::Queen),
        position.en_passant().map_or(0, |square| square.bitboard().0),
    ]
}

/// Writes the pieces' planes and, if `row` has room for them, the state's. `row` starts as zeros.
#[inline]
pub fn planes(position: &Position, row: &mut [u8]) {
    let (for_pieces, for_state) = row.as_chunks_mut::<64>().0.split_at_mut(PIECE_PLANES);
    let sides = pieces(position);
    for (masks, planes) in sides.as_chunks::<6>().0.iter().zip(for_pieces.as_chunks_mut::<6>().0) {
        spread(masks[0], &mut planes[0], 1..7);
        scatter::<2>(masks[1], &mut planes[1]);
        scatter::<2>(masks[2], &mut planes[2]);
        scatter::<2>(masks[3], &mut planes[3]);
        scatter::<1>(masks[4], &mut planes[4]);
        scatter::<1>(masks[5], &mut planes[5]);
    }
    if !for_state.is_empty() {
        for (mask, plane) in state(position).into_iter().zip(for_state) {
            spread(mask, plane, 0..8);
        }
    }
}

/// Writes whole ranks, which suits a mask with many bits.
#[inline(always)]
fn spread(mask: u64, plane: &mut [u8; 64], ranks: Range<usize>) {
    /// A rank's eight bits, each in a byte of its own.
    static RANKS: [[u8; 8]; 256] = {
        let mut ranks = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            ranks[index / 8][index % 8] = (index / 8) as u8 >> (index % 8) & 1;
            index += 1;
        }
        ranks
    };
    for rank in ranks {
        plane.as_chunks_mut().0[rank] = RANKS[usize::from((mask >> (8 * rank)) as u8)];
    }
}

/// Writes single squares: the first `USUAL` without a branch, whether or not there are so many.
#[inline(always)]
fn scatter<const USUAL: usize>(mut mask: u64, plane: &mut [u8; 64]) {
    let lowest = |mask: u64| mask.trailing_zeros() as usize % 64;
    let rest = |mask: u64| mask & mask.wrapping_sub(1);
    // An empty mask writes a zero to a1, so it must come before a piece there.
    if USUAL == 2 {
        plane[lowest(rest(mask))] = u8::from(rest(mask) != 0);
    }
    plane[lowest(mask)] = u8::from(mask != 0);
    (0..USUAL).for_each(|_| mask = rest(mask));
    while mask != 0 {
        plane[lowest(mask)] = 1;
        mask = rest(mask);
    }
}

pub fn legal_mask(position: &Position, row: &mut [bool]) {
    let index = &*INDEX;
    position.for_each_move(|mv| row[index.of_legal(mv, position.variant())] = true);
}
