//! All that one side attacks.

use crate::cpu::Cpu;
use crate::{Bitboard, Color, Role, Square, attacks};

/// The squares that one side attacks, for evaluating positions and ordering moves.
///
/// ```
/// use tabiya_chess::{Color, Position, Role, Square, attacks::AttackMap, cpu::Portable};
///
/// let start = Position::START;
/// let pieces = |role| start.pieces(Color::White, role);
/// let map = AttackMap::survey(Portable, Color::White, pieces, start.occupied(), |_, _| {});
/// assert!(map.by(Role::Knight).contains(Square::F3) && map.twice().contains(Square::F3));
/// assert!(!map.all().contains(Square::F4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttackMap {
    by_role: [Bitboard; 6],
    all: Bitboard,
    twice: Bitboard,
}

impl AttackMap {
    /// The attacks of `color`'s pieces, given by role. `visit` is called with the square and the
    /// attacks of each knight, bishop, rook and queen.
    #[inline(always)]
    pub fn survey(
        cpu: impl Cpu,
        color: Color,
        pieces: impl Fn(Role) -> Bitboard,
        occupied: Bitboard,
        mut visit: impl FnMut(Square, Bitboard),
    ) -> AttackMap {
        let mut map = AttackMap::of_pawns(color, pieces(Role::Pawn));
        map.add(Role::King, pieces(Role::King).first().map_or(Bitboard::EMPTY, attacks::king));
        macro_rules! add_each {
            ($role:expr, |$square:ident| $attacked:expr) => {
                for $square in pieces($role) {
                    let attacked = $attacked;
                    map.add($role, attacked);
                    visit($square, attacked);
                }
            };
        }
        add_each!(Role::Knight, |square| attacks::knight(square));
        add_each!(Role::Bishop, |square| cpu.bishop(square, occupied));
        add_each!(Role::Rook, |square| cpu.rook(square, occupied));
        add_each!(Role::Queen, |square| cpu.bishop(square, occupied) | cpu.rook(square, occupied));
        map
    }

    /// The attacks of pawns alone.
    #[inline(always)]
    pub fn of_pawns(color: Color, pawns: Bitboard) -> AttackMap {
        let mut map = AttackMap::default();
        map.add(Role::Pawn, pawns.forward(color).east());
        map.add(Role::Pawn, pawns.forward(color).west());
        map
    }

    /// Adds one piece's attacks.
    #[inline(always)]
    pub fn add(&mut self, role: Role, attacked: Bitboard) {
        self.by_role[role.index()] |= attacked;
        self.twice |= self.all & attacked;
        self.all |= attacked;
    }

    /// The squares that the pieces of one role attack.
    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares that any piece attacks.
    #[inline(always)]
    pub fn all(&self) -> Bitboard {
        self.all
    }

    /// The squares that at least two pieces attack.
    #[inline(always)]
    pub fn twice(&self) -> Bitboard {
        self.twice
    }

    /// By role, the squares on which a cheaper piece would take it. A king is never taken.
    #[inline(always)]
    pub fn threatened_by_lesser(&self) -> [Bitboard; 6] {
        let [pawns, knights, bishops, rooks, ..] = self.by_role;
        let minors = pawns | knights | bishops;
        [Bitboard::EMPTY, pawns, pawns, minors, minors | rooks, Bitboard::EMPTY]
    }
}
