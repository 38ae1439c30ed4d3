//! Counts that grow with a side's grip on the board.
//!
//! Each is worth little, and pays only many moves later, so it takes the results of many games to
//! show its worth. A plain weight learns that from far fewer than a row of weights does.

use tabiya_chess::{Bitboard, Role, cpu::Cpu};

use super::board::{Sides, count, widened};

/// For each measure, the mover's count less the other side's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures([i16; Measures::COUNT]);

/// The centre files of White's second to fifth ranks.
const HOME_CENTRE: Bitboard = Bitboard(0x3c_3c3c_3c00);
/// The fourth to sixth ranks.
const OUTPOST_RANKS: Bitboard = Bitboard(0xffff_ff00_0000);
const FAR_HALF: Bitboard = Bitboard(!0 << 32);

impl Measures {
    /// The number of measures.
    pub const COUNT: usize = 12;
    /// The network's inputs from them: each measure, and then each times the phase.
    pub const INPUTS: usize = 2 * Measures::COUNT;
    /// The network divides the [inputs](Measures::inputs) by this.
    pub const DIVISOR: i32 = 6;
    /// The phase of a full board.
    const FULL_PHASE: i16 = 12;

    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, sides: Sides<'_>) -> Measures {
        let (ours, theirs) = (counts(cpu, sides), counts(cpu, sides.swapped()));
        let mut measures = Measures::default();
        for place in 0..Measures::COUNT {
            measures.0[place] = ours[place] as i16 - theirs[place] as i16;
        }
        measures
    }

    /// The inputs on a board with so many pieces. The phase is their number less 20.
    #[inline(always)]
    pub fn inputs(self, pieces: u32) -> [i16; Measures::INPUTS] {
        let mut inputs = [0; Measures::INPUTS];
        for place in 0..Measures::COUNT {
            inputs[place] = self.0[place] * Measures::FULL_PHASE;
            inputs[Measures::COUNT + place] = self.0[place] * (pieces as i16 - 20);
        }
        inputs
    }
}

/// The factors bring the counts to a like spread, so that their weights learn at a like pace.
#[inline(always)]
fn counts(cpu: impl Cpu, sides: Sides<'_>) -> [usize; Measures::COUNT] {
    let Sides { color, us, them, occupied } = sides;
    let (pawns, their_pawns) = (us.pieces(Role::Pawn), them.pieces(Role::Pawn));
    let (guarded, barred) = (us.attacks.by(Role::Pawn), them.attacks.by(Role::Pawn));
    let outposts = OUTPOST_RANKS.relative_to(color) - beside(their_pawns.ahead(!color));
    let room = (pawns.ahead(!color) & HOME_CENTRE.relative_to(color)) - barred;
    let king_zone = king_zone(sides);
    [
        count(us.attacks.twice() - barred - pawns),
        count((us.attacks.all() - them.attacks.all()) & FAR_HALF.relative_to(color)),
        count(king_zone & us.attacks.all()),
        count(king_zone & us.attacks.twice()),
        safe_moves(sides, Role::Knight),
        safe_moves(sides, Role::Rook),
        count(bishops_scope(cpu, sides) - pawns - barred),
        pawns_on_bishops_shades(sides),
        4 * count(outposts & guarded & us.attacks.by(Role::Knight)),
        // Space is worth more to a side with more pieces to house.
        count(room) * count(us.all - pawns) / 4,
        // Pawns that can advance, and those that no pawn can come to guard.
        count(pawns.forward(color) - occupied - (them.attacks.all() - us.attacks.all())),
        2 * count(pawns - beside(pawns | pawns.ahead(color))),
    ]
}

/// The squares within two steps of their king, if we have a queen to attack it with.
#[inline(always)]
fn king_zone(Sides { us, them, .. }: Sides<'_>) -> Bitboard {
    let zone = widened(them.attacks.by(Role::King));
    if us.pieces(Role::Queen).any() { zone } else { Bitboard::EMPTY }
}

#[inline(always)]
fn safe_moves(sides: Sides<'_>, role: Role) -> usize {
    count(sides.us.attacks.by(role) & sides.safe_squares(role.index()))
}

/// What the bishops would attack with only pawns in their way.
#[inline(always)]
fn bishops_scope(cpu: impl Cpu, Sides { us, them, .. }: Sides<'_>) -> Bitboard {
    let (pawns, mut scope) = (us.pieces(Role::Pawn) | them.pieces(Role::Pawn), Bitboard::EMPTY);
    for square in us.pieces(Role::Bishop) {
        scope |= cpu.bishop(square, pawns);
    }
    scope
}

#[inline(always)]
fn pawns_on_bishops_shades(Sides { us, .. }: Sides<'_>) -> usize {
    let (bishops, pawns) = (us.pieces(Role::Bishop), us.pieces(Role::Pawn));
    let (light, dark) = (Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES);
    count(bishops & light) * count(pawns & light) + count(bishops & dark) * count(pawns & dark)
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}
