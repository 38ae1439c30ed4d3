//! The pieces from the mover's side of the board, and the squares that they attack.

use tabiya_chess::attacks::{self, AttackMap};
use tabiya_chess::{Bitboard, Color, Position, Role, Square, cpu::Cpu};

/// The pieces alone, turned so that the mover is White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The mover's pieces and then the other side's, by role. Each side has one king.
    pub pieces: [[Bitboard; 6]; 2],
}

/// One side's pieces and attacks.
pub(super) struct Army {
    pieces: [Bitboard; 6],
    pub all: Bitboard,
    pub king: Square,
    pub attacks: AttackMap,
    /// The pieces that attack a square beside the other king.
    pub king_attackers: usize,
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

    /// The squares on which our piece with this role's index would meet neither one of our own, nor
    /// a cheaper attacker, nor any attacker without a second defender.
    #[inline(always)]
    pub fn safe_squares(self, role: usize) -> Bitboard {
        let outnumbered = self.them.attacks.all() - self.us.attacks.twice();
        !(self.us.all | outnumbered | self.them.attacks.threatened_by_lesser()[role])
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
    pub(super) fn occupied(&self) -> Bitboard {
        self.all(Color::White) | self.all(Color::Black)
    }

    /// Also fills in each piece's attacks, by its square.
    #[inline(always)]
    pub(super) fn survey(&self, cpu: impl Cpu, color: Color, reach: &mut [Bitboard; 64]) -> Army {
        let king = |color: Color| {
            self.pieces[color.index()][Role::King.index()].first().unwrap_or(Square::A1)
        };
        let (pieces, ring) = (self.pieces[color.index()], attacks::king(king(!color)));
        let mut king_attackers = 0;
        let attacks = AttackMap::survey(
            cpu,
            color,
            |role| pieces[role.index()],
            self.occupied(),
            #[inline(always)]
            |square, attacked| {
                reach[square.index()] = attacked;
                king_attackers += any(attacked & ring);
            },
        );
        Army { pieces, all: self.all(color), king: king(color), attacks, king_attackers }
    }
}

impl Army {
    #[inline(always)]
    pub fn pieces(&self, role: Role) -> Bitboard {
        self.pieces[role.index()]
    }

    #[inline(always)]
    pub fn non_pawn_pieces(&self) -> Bitboard {
        self.all - self.pieces(Role::Pawn) - self.pieces(Role::King)
    }

    /// The index of the role that stands on a square of this side's.
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> usize {
        first_with(|role| self.pieces(role), square)
    }

    /// The index of the cheapest role that attacks a square.
    #[inline(always)]
    pub fn cheapest_attacker(&self, square: Square) -> usize {
        first_with(|role| self.attacks.by(role), square)
    }
}

/// The index of the first role whose set holds a square, or else the king's.
#[inline(always)]
fn first_with(sets: impl Fn(Role) -> Bitboard, square: Square) -> usize {
    // Each of the index's three bits has a set of its own, which serves every square.
    let (pawn, minor) = (sets(Role::Pawn), sets(Role::Knight) | sets(Role::Bishop));
    let (to_knight, to_bishop) = (pawn | sets(Role::Knight), pawn | minor);
    let to_rook = to_bishop | sets(Role::Rook);
    let even = pawn | (to_bishop - to_knight) | (sets(Role::Queen) - to_rook);
    let bit = |set: Bitboard| usize::from(set.contains(square));
    bit(!even) + 2 * bit(to_rook - to_knight) + 4 * bit(!to_rook)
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

/// The squares, and all that touch them.
#[inline(always)]
pub(super) fn widened(squares: Bitboard) -> Bitboard {
    let row = squares | squares.east() | squares.west();
    row | row.forward(Color::White) | row.forward(Color::Black)
}
