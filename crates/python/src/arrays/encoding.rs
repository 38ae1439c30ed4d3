//! One position as numbers. Trained models depend on these layouts, so they never change.

use tabiya_chess::{Color, Position, Role, Wing};

use crate::move_index::INDEX;
use crate::moves::Move;

pub const PIECE_PLANES: usize = 12;
pub const STATE_PLANES: usize = 6;

/// White's pawns to king, then Black's.
#[inline]
pub fn pieces(position: &Position) -> [u64; PIECE_PLANES] {
    let (roles, colors) =
        (Role::ALL.map(|it| position.by_role(it)), Color::ALL.map(|it| position.by_color(it)));
    std::array::from_fn(|plane| (roles[plane % 6] & colors[plane / 6]).0)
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

/// Writes the pieces' planes and, if `row` has room for them, the state's.
pub fn planes(position: &Position, row: &mut [u8]) {
    let (for_pieces, for_state) = row.split_at_mut(PIECE_PLANES * 64);
    spread(&pieces(position), for_pieces);
    if !for_state.is_empty() {
        spread(&state(position), for_state);
    }
}

#[inline]
fn spread(masks: &[u64], planes: &mut [u8]) {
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
    for (mask, plane) in masks.iter().zip(planes.as_chunks_mut::<64>().0) {
        for (bits, rank) in mask.to_le_bytes().into_iter().zip(plane.as_chunks_mut().0) {
            *rank = RANKS[usize::from(bits)];
        }
    }
}

pub fn legal_mask(position: &Position, row: &mut [bool]) {
    let index = &*INDEX;
    position.for_each_move(|mv| {
        if let Some(place) = index.of(Move::of(mv, position.variant())) {
            row[place] = true;
        }
    });
}
