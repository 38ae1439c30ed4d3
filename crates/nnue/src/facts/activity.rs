//! Facts about what each piece does where it stands.

use tabiya_chess::{Bitboard, Role};

use super::Notes;
use super::board::{Sides, any, count};
use super::kinds::ACTIVITY;

/// By the number of safe moves. The first few matter most.
const FREEDOM: [u8; 9] = [0, 1, 2, 3, 3, 4, 4, 4, 5];

/// Each knight, bishop, rook and queen: its safe moves; how far it has advanced; its defence: none,
/// a piece or a pawn; and whether it attacks something that no pawn guards, and the king's ring.
#[inline(always)]
pub fn note_pieces(notes: &mut Notes<'_>, sides: Sides<'_>, reach: &[Bitboard; 64]) {
    note_role(notes, sides, reach, Role::Knight);
    note_role(notes, sides, reach, Role::Bishop);
    note_role(notes, sides, reach, Role::Rook);
    note_role(notes, sides, reach, Role::Queen);
}

#[inline(always)]
fn note_role(notes: &mut Notes<'_>, sides: Sides<'_>, reach: &[Bitboard; 64], role: Role) {
    let Sides { color, us, them, .. } = sides;
    let safe = sides.safe_squares(role.index());
    let (targets, ring) = (them.all - them.attacks.by(Role::Pawn), them.attacks.by(Role::King));
    for square in us.pieces(role) {
        let has = |set: Bitboard| usize::from(set.contains(square));
        let attacked = reach[square.index()];
        let traits = [
            color.index(),
            role.index() - Role::Knight.index(),
            FREEDOM[count(attacked & safe).min(FREEDOM.len() - 1)].into(),
            square.rank().relative_to(color).index() / 2,
            has(us.attacks.all()) + has(us.attacks.by(Role::Pawn)),
            any(attacked & targets) + 2 * any(attacked & ring),
        ];
        notes.add(ACTIVITY, traits);
    }
}
