//! The key under which a Polyglot book lists a diagram.

use tabiya_chess::{Color, Role, Wing, attacks};
use tabiya_openings::POLYGLOT_RANDOM;

use super::Diagram;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

impl Diagram {
    pub fn polyglot_key(&self) -> u64 {
        let mut key = self.turn.pick(POLYGLOT_RANDOM[WHITE_TO_MOVE], 0);
        for color in Color::ALL {
            for role in Role::ALL {
                let keys = &POLYGLOT_RANDOM[64 * (2 * role.index() + color.pick(1, 0))..];
                self.pieces(color, role).into_iter().for_each(|square| key ^= keys[square.index()]);
            }
            for (place, wing) in Wing::ALL.into_iter().enumerate() {
                if self.has_castling_right(color, wing) {
                    key ^= POLYGLOT_RANDOM[CASTLING + 2 * color.index() + place];
                }
            }
        }
        // The format counts a pawn that stands ready, even if it is pinned.
        let ready = attacks::pawns(self.turn, self.pieces(self.turn, Role::Pawn));
        let passed = self.ep_square.filter(|&square| ready.contains(square));
        key ^ passed.map_or(0, |square| POLYGLOT_RANDOM[EN_PASSANT + square.file().index()])
    }
}
