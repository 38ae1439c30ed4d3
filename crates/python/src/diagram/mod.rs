//! What a Python board holds: any arrangement of pieces, playable or not, under the rules of chess
//! or of a variant. Nothing here knows of Python.
//!
//! A [`Position`] is always valid, so it cannot stand for a board that is being set up. The engine,
//! the arrays and the tables get one from [`Diagram::position`].

mod castling;
mod endings;
mod fen;
mod horde;
mod legality;
mod movegen;
mod moves;
mod play;
mod rules;
mod san;
mod starts;
mod status;
mod zobrist;

use tabiya_chess::{Bitboard, Color, Piece, Position, Rank, Role, Setup, Square, Variant, attacks};

pub use fen::{EnPassant, FenStyle};
pub use moves::Move;
pub use rules::Rules;
pub use san::{Refusal, is_san_like};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub roles: [Bitboard; 6],
    pub colors: [Bitboard; 2],
    /// Programs assign it apart from `colors`, so it is stored.
    pub occupied: Bitboard,
    pub promoted: Bitboard,
    /// The rooks that are said to have a right, whether or not they can have one.
    pub castling_rights: Bitboard,
    /// Set after every double step.
    pub ep_square: Option<Square>,
    pub turn: Color,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
    pub chess960: bool,
    pub rules: Rules,
    /// In Crazyhouse, by colour and role.
    pub pockets: [[u8; 6]; 2],
    /// In Three-check, the checks that each side has yet to give.
    pub remaining_checks: [i8; 2],
}

pub const PIECE_CODES: usize = 32;

#[inline(always)]
pub fn piece_of_code(code: usize) -> Option<Piece> {
    let color = if code & 8 == 0 { Color::Black } else { Color::White };
    (code & 16 != 0).then(|| Role::ALL[(code & 7).min(Role::King.index())].of(color))
}

/// The squares from h8 down to a1, which is python-chess's order.
#[inline(always)]
pub fn descending(mut squares: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || squares.last().inspect(|square| squares ^= square.bitboard()))
}

/// The whole line through two squares, or nothing if they share none.
pub fn ray(a: Square, b: Square) -> Bitboard {
    let line = [attacks::rook_rays, attacks::bishop_rays].into_iter().find(|of| of(a).contains(b));
    line.map_or(Bitboard::EMPTY, |of| (of(a) & of(b)) | a.bitboard() | b.bitboard())
}

#[inline(always)]
fn back_rank(color: Color) -> Bitboard {
    Rank::First.relative_to(color).bitboard()
}

impl Diagram {
    pub const EMPTY: Diagram = Diagram {
        roles: [Bitboard::EMPTY; 6],
        colors: [Bitboard::EMPTY; 2],
        occupied: Bitboard::EMPTY,
        promoted: Bitboard::EMPTY,
        castling_rights: Bitboard::EMPTY,
        ep_square: None,
        turn: Color::White,
        halfmove_clock: 0,
        fullmove_number: 1,
        chess960: false,
        rules: Rules::Chess,
        pockets: [[0; 6]; 2],
        remaining_checks: [3; 2],
    };

    /// An empty board under the same rules.
    pub fn cleared(&self) -> Diagram {
        Diagram { chess960: self.chess960, rules: self.rules, ..Diagram::EMPTY }
    }

    /// Takes another's pieces, and keeps the turn, the rights and the counters.
    pub fn take_pieces(&mut self, other: &Diagram) {
        (self.roles, self.colors) = (other.roles, other.colors);
        (self.occupied, self.promoted) = (other.occupied, other.promoted);
    }

    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// What stands on a square, for [`piece_of_code`]: three bits of role, then whether it is
    /// White's, then whether there is anything. It has no branch, which could not be predicted.
    #[inline(always)]
    pub fn piece_code(&self, square: Square) -> usize {
        let [_, knights, bishops, rooks, queens, kings] = self.roles;
        let planes = [
            knights | rooks | kings,
            bishops | rooks,
            queens | kings,
            self.colors[0],
            self.occupied,
        ];
        planes
            .iter()
            .rev()
            .fold(0, |code, plane| 2 * code + (plane.0 >> square.index() & 1) as usize)
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.piece_at(square).map(|piece| piece.role)
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        piece_of_code(self.piece_code(square))
    }

    /// The highest of a side's kings that was not promoted.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        (self.pieces(color, Role::King) - self.promoted).last()
    }

    #[inline(always)]
    pub fn remove(&mut self, squares: Bitboard) {
        self.roles.iter_mut().chain(&mut self.colors).for_each(|set| *set &= !squares);
        self.occupied &= !squares;
        self.promoted &= !squares;
    }

    /// Puts a piece on a square that is empty.
    #[inline(always)]
    pub fn put(&mut self, square: Square, piece: Piece, is_promoted: bool) {
        self.roles[piece.role.index()] |= square.bitboard();
        self.colors[piece.color.index()] |= square.bitboard();
        self.occupied |= square.bitboard();
        self.promoted |= Bitboard(u64::from(is_promoted) << square.index());
    }

    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let reach = |piece| attacks::of(piece, square, self.occupied);
        self.piece_at(square).map_or(Bitboard::EMPTY, reach)
    }

    #[inline]
    pub fn attackers(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        let attackers = (attacks::pawn(!color, square) & pawns)
            | (attacks::knight(square) & knights)
            | (attacks::bishop(square, occupied) & (bishops | queens))
            | (attacks::rook(square, occupied) & (rooks | queens))
            | (attacks::king(square) & kings);
        attackers & self.by_color(color)
    }

    /// Half-moves since the start of the game.
    pub fn ply(&self) -> i64 {
        2 * (i64::from(self.fullmove_number) - 1) + self.turn.index() as i64
    }

    /// Swaps the colours of the pieces, the turn, the pockets and the checks.
    pub fn swap_sides(&mut self) {
        self.colors.reverse();
        self.pockets.reverse();
        self.remaining_checks.reverse();
        self.turn = !self.turn;
    }

    /// The same as a valid position, less the rights that it cannot have.
    pub fn position(&self) -> Result<Position, String> {
        if self.rules != Rules::Chess {
            return Err("only boards of chess and Chess960 are taken here, not variants".into());
        }
        let setup = Setup {
            board: Square::ALL.map(|square| self.piece_at(square)),
            turn: self.turn,
            castling_rooks: self.clean_castling_rights(),
            en_passant: self.valid_ep_square(),
            halfmove_clock: self.halfmove_clock,
            move_number: self.fullmove_number,
            variant: if self.chess960 { Variant::Chess960 } else { Variant::Standard },
        };
        setup.validate().map(|it| it.position).map_err(|error| error.to_string())
    }
}

impl From<&Position> for Diagram {
    fn from(position: &Position) -> Diagram {
        Diagram {
            roles: Role::ALL.map(|role| position.by_role(role)),
            colors: Color::ALL.map(|color| position.by_color(color)),
            occupied: position.occupied(),
            castling_rights: position.castling_rooks(),
            ep_square: position.en_passant(),
            turn: position.turn(),
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.move_number(),
            chess960: position.variant() == Variant::Chess960,
            ..Diagram::EMPTY
        }
    }
}
