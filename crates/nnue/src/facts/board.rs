//! The pieces from the mover's side of the board, and the squares that they attack.

use std::hint::select_unpredictable;

use tabiya_chess::{Bitboard, Color, Position, Role, Square, attacks, cpu::Cpu};

/// The pieces alone, turned so that the mover is White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The mover's pieces and then the other side's, by role. Each side has one king.
    pub pieces: [[Bitboard; 6]; 2],
}

/// One side's pieces and attacks.
pub(super) struct Army {
    pieces: [Bitboard; 6],
    pub all: Bitboard,
    pub king: Square,
    attacks: [Bitboard; 6],
    pub attacks_once: Bitboard,
    pub attacks_twice: Bitboard,
    /// The officers that attack a square beside the other king.
    pub besiegers: usize,
}

/// Both armies, as one of them sees it.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a> {
    /// White, if `us` is the mover.
    pub color: Color,
    pub us: &'a Army,
    pub them: &'a Army,
    pub occupied: Bitboard,
}

impl Sides<'_> {
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Sides { color: !self.color, us: self.them, them: self.us, ..self }
    }
}

impl Board {
    /// A position's pieces.
    #[inline(always)]
    pub fn of(position: &Position) -> Board {
        let mut board = Board::default();
        let mover = position.turn();
        let ours = position.ours().relative_to(mover);
        for role in Role::ALL {
            let both = position.by_role(role).relative_to(mover);
            board.pieces[0][role.index()] = both & ours;
            board.pieces[1][role.index()] = both - ours;
        }
        board
    }

    #[inline(always)]
    fn all(&self, color: Color) -> Bitboard {
        self.pieces[color.index()].into_iter().fold(Bitboard::EMPTY, |all, some| all | some)
    }

    #[inline(always)]
    fn king(&self, color: Color) -> Square {
        first_and_mask(self.pieces[color.index()][Role::King.index()]).0
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Bitboard {
        self.all(Color::White) | self.all(Color::Black)
    }

    #[inline(always)]
    pub(super) fn survey(&self, cpu: impl Cpu, color: Color) -> Army {
        let (pieces, king) = (self.pieces[color.index()], self.king(color));
        let (occupied, ring) = (self.occupied(), attacks::king(self.king(!color)));
        let mut army = Army {
            pieces,
            all: self.all(color),
            king,
            attacks: [Bitboard::EMPTY; 6],
            attacks_once: Bitboard::EMPTY,
            attacks_twice: Bitboard::EMPTY,
            besiegers: 0,
        };
        let ahead = army.pieces(Role::Pawn).forward(color);
        army.add_attacks(Role::Pawn, ahead.east());
        army.add_attacks(Role::Pawn, ahead.west());
        army.add_attacks(Role::King, attacks::king(king));
        army.add_officers(cpu, Role::Knight, occupied, ring);
        army.add_officers(cpu, Role::Bishop, occupied, ring);
        army.add_officers(cpu, Role::Rook, occupied, ring);
        army.add_officers(cpu, Role::Queen, occupied, ring);
        army
    }
}

impl Army {
    #[inline(always)]
    fn add_officers(&mut self, cpu: impl Cpu, role: Role, occupied: Bitboard, ring: Bitboard) {
        // The usual number are looked up even if they are gone, which is faster than branching.
        let mut rest = self.pieces(role);
        for _ in 0..if role == Role::Queen { 1 } else { 2 } {
            self.add_first(cpu, role, &mut rest, occupied, ring);
        }
        while rest.any() {
            self.add_first(cpu, role, &mut rest, occupied, ring);
        }
    }

    /// Takes the first of some officers, if there is one, and adds its attacks.
    #[inline(always)]
    fn add_first(
        &mut self,
        cpu: impl Cpu,
        role: Role,
        rest: &mut Bitboard,
        occupied: Bitboard,
        ring: Bitboard,
    ) {
        let (square, mask) = first_and_mask(*rest);
        let attacked = officer_attacks(cpu, role, square, occupied) & mask;
        self.add_attacks(role, attacked);
        self.besiegers += any(attacked & ring);
        rest.0 &= rest.0.wrapping_sub(1);
    }

    #[inline(always)]
    fn add_attacks(&mut self, role: Role, attacked: Bitboard) {
        self.attacks[role.index()] |= attacked;
        self.attacks_twice |= self.attacks_once & attacked;
        self.attacks_once |= attacked;
    }

    #[inline(always)]
    pub fn pieces(&self, role: Role) -> Bitboard {
        self.pieces[role.index()]
    }

    #[inline(always)]
    pub fn officers(&self) -> Bitboard {
        self.all - self.pieces(Role::Pawn) - self.pieces(Role::King)
    }

    #[inline(always)]
    pub fn attacks(&self, role: Role) -> Bitboard {
        self.attacks[role.index()]
    }

    /// The squares on which one of these pieces would take a dearer one of that role.
    #[inline(always)]
    pub fn perils(&self, role: Role) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = self.attacks;
        match role {
            Role::Pawn => Bitboard::EMPTY,
            Role::Knight | Role::Bishop => pawns,
            Role::Rook => pawns | knights | bishops,
            Role::Queen | Role::King => pawns | knights | bishops | rooks,
        }
    }

    /// The index of the role that stands on a square of this side's.
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> usize {
        first_with(&self.pieces, square)
    }

    /// The index of the cheapest role that attacks a square.
    #[inline(always)]
    pub fn cheapest_attacker(&self, square: Square) -> usize {
        first_with(&self.attacks, square)
    }
}

/// The first square of a set and the whole board, or for an empty set any square and nothing.
#[inline(always)]
fn first_and_mask(squares: Bitboard) -> (Square, Bitboard) {
    let first = Square::from_index(squares.0.trailing_zeros() as usize % 64).unwrap_or(Square::A1);
    (first, select_unpredictable(squares.any(), Bitboard::FULL, Bitboard::EMPTY))
}

/// The place of the first set that holds a square, or else of the last set.
#[inline(always)]
fn first_with(sets: &[Bitboard; 6], square: Square) -> usize {
    let (mut seen, mut place) = (Bitboard::EMPTY, 5);
    for &set in &sets[..5] {
        seen |= set;
        place -= usize::from(seen.contains(square));
    }
    place
}

#[inline(always)]
pub(super) fn officer_attacks(
    cpu: impl Cpu,
    role: Role,
    square: Square,
    occupied: Bitboard,
) -> Bitboard {
    match role {
        Role::Knight => attacks::knight(square),
        Role::Bishop => cpu.bishop(square, occupied),
        Role::Rook => cpu.rook(square, occupied),
        _ => cpu.bishop(square, occupied) | cpu.rook(square, occupied),
    }
}

/// The number of squares in a set.
#[inline(always)]
pub(super) fn count(squares: Bitboard) -> usize {
    squares.count() as usize
}

/// 1 if a set has a square, and otherwise 0.
#[inline(always)]
pub(super) fn any(squares: Bitboard) -> usize {
    squares.any().into()
}

/// The squares that lie ahead of these, for that side's pawns.
#[inline(always)]
pub(super) fn ahead_of(squares: Bitboard, color: Color) -> Bitboard {
    let mut ahead = squares.forward(color).0;
    for shift in [8, 16, 32] {
        ahead |= color.pick(ahead << shift, ahead >> shift);
    }
    Bitboard(ahead)
}
