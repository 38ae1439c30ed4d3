//! Hash keys. They are computed, since a table for every letter on every square would crowd the cache.

use tabiya_chess::Color;

use super::Board;
use crate::piece::Kind;
use crate::square::Square;

/// SplitMix64: every bit of the result depends on every bit of `value`.
#[inline(always)]
pub(crate) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[inline(always)]
pub(super) fn piece(color: Color, kind: Kind, square: Square) -> u64 {
    scramble((color.index() << 12 | kind.index() << 7 | square.index()) as u64)
}

/// For holding at least `count` of a kind.
pub(super) fn in_hand(color: Color, kind: Kind, count: u8) -> u64 {
    scramble((1 << 14 | color.index() << 13 | kind.index() << 8 | usize::from(count)) as u64)
}

impl Board {
    /// Equal for positions that count as repetitions of each other.
    #[inline]
    pub fn key(&self) -> u64 {
        let byte = |square: Option<Square>| square.map_or(u8::MAX, |square| square.index() as u8);
        let [[a, b], [c, d]] = self.castling.map(|rights| rights.rooks.map(byte));
        let passed = byte(self.passage.and_then(|passage| passage.squares.first()));
        let [white_checks, black_checks] = self.checks_left;
        // The last byte is never zero, which keeps these numbers apart from the pieces'.
        let state = [a, b, c, d, passed, white_checks, black_checks, self.turn.pick(1, 2)];
        self.placement_key ^ scramble(u64::from_le_bytes(state))
    }
}
