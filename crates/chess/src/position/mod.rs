//! A position that can be played from.

mod chess960;
mod legality;
mod material;
mod packed;
mod play;

use core::fmt;

pub use packed::{PackedPosition, UnpackError};
pub use play::{IllegalMove, PieceObserver};

use crate::castling::Rights;
use crate::cpu::{Cpu, Portable};
use crate::{
    Bitboard, Color, File, Move, Piece, Rank, Role, Setup, Square, Variant, Wing, attacks, zobrist,
};

/// A playable position: the pieces, the side to move, castling rights, en passant and the counters.
///
/// It is one 64-byte cache line, so copy it instead of undoing moves. It has no history; a
/// [`Game`](crate::Game) knows about repetition.
///
/// ```
/// use tabiya_chess::Position;
///
/// let mut position = Position::START;
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     position = position.play(position.parse_move(text)?)?;
/// }
/// assert!(position.is_checkmate());
/// assert_eq!(position.fen(), "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Position {
    /// Pawns, knights, diagonal sliders and straight sliders. A queen is in both of the last two,
    /// and a king is in none.
    sets: [Bitboard; 4],
    ours: Bitboard,
    theirs: Bitboard,
    key: u64,
    /// Half-moves since the start of the game; odd when Black is to move.
    ply: u16,
    halfmove_clock: u16,
    castling: Rights,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    en_passant: Option<Square>,
    variant: Variant,
}

const _: () = assert!(size_of::<Position>() == 64);

/// For each role, whether it belongs to each of `Position::sets`: all ones or all zeros.
const MEMBERSHIP: [[u64; 4]; 6] =
    [[!0, 0, 0, 0], [0, !0, 0, 0], [0, 0, !0, 0], [0, 0, 0, !0], [0, 0, !0, !0], [0, 0, 0, 0]];

impl Position {
    /// The start of a standard game.
    pub const START: Position = Position {
        sets: [
            Bitboard(0x00ff_0000_0000_ff00),
            Bitboard(0x4200_0000_0000_0042),
            Bitboard(0x2c00_0000_0000_002c),
            Bitboard(0x8900_0000_0000_0089),
        ],
        ours: Bitboard(0xffff),
        theirs: Bitboard(0xffff << 48),
        key: 0,
        ply: 0,
        halfmove_clock: 0,
        castling: Rights::new(Bitboard(0x8100_0000_0000_0081)),
        en_passant: None,
        variant: Variant::Standard,
    }
    .with_fresh_key();

    /// The highest move number that a position can hold. The number stays there once reached.
    pub const MAX_MOVE_NUMBER: u32 = 32_768;

    /// Takes a setup's pieces, turn and counters as they are, with no castling or en passant.
    pub(crate) fn from_pieces(setup: &Setup) -> Position {
        let mut position = Position {
            sets: [Bitboard::EMPTY; 4],
            ours: Bitboard::EMPTY,
            theirs: Bitboard::EMPTY,
            ply: ((setup.move_number.max(1) - 1) * 2) as u16 + setup.turn.index() as u16,
            halfmove_clock: setup.halfmove_clock as u16,
            castling: Rights::new(Bitboard::EMPTY),
            variant: setup.variant,
            ..Position::START
        };
        for (square, piece) in setup.pieces() {
            position.place(piece.role, square.bitboard());
            let side =
                if piece.color == setup.turn { &mut position.ours } else { &mut position.theirs };
            *side |= square.bitboard();
        }
        position
    }

    /// Finishes [`from_pieces`](Position::from_pieces) with rights that have been checked.
    pub(crate) fn with_rights(mut self, rooks: Bitboard, en_passant: Option<Square>) -> Position {
        self.castling = Rights::new(rooks);
        self.en_passant = en_passant.filter(|&square| self.en_passant_capturers(square).any());
        self.with_fresh_key()
    }

    const fn with_fresh_key(mut self) -> Position {
        self.key = zobrist::castling(self.castling.rooks())
            ^ zobrist::en_passant(self.en_passant)
            ^ self.turn().pick(0, zobrist::BLACK_TO_MOVE);
        let mut index = 0;
        while index < 64 {
            if let Some(piece) = self.piece_at(Square::ALL[index]) {
                self.key ^= zobrist::piece(piece, Square::ALL[index]);
            }
            index += 1;
        }
        self
    }

    #[inline(always)]
    fn place(&mut self, role: Role, squares: Bitboard) {
        let membership = &MEMBERSHIP[role.index()];
        self.sets =
            core::array::from_fn(|set| self.sets[set] | (squares & Bitboard(membership[set])));
    }

    /// The side to move.
    #[inline(always)]
    pub const fn turn(&self) -> Color {
        if self.ply & 1 == 0 { Color::White } else { Color::Black }
    }

    /// Standard chess or Chess960.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// A Zobrist hash of the pieces, the turn, castling rights and a legal en passant capture:
    /// everything that the repetition rule compares.
    #[inline(always)]
    pub const fn key(&self) -> u64 {
        self.key
    }

    /// Half-moves since the last capture or pawn move.
    #[inline(always)]
    pub const fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock as u32
    }

    /// The number of the move about to be played, from 1.
    #[inline(always)]
    pub const fn move_number(&self) -> u32 {
        self.ply as u32 / 2 + 1
    }

    /// The square on which a pawn may capture en passant, if such a capture is legal.
    #[inline(always)]
    pub const fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The rooks that have kept their castling right.
    #[inline(always)]
    pub const fn castling_rooks(&self) -> Bitboard {
        self.castling.rooks()
    }

    #[inline(always)]
    pub(crate) const fn castling_rooks_of(&self, color: Color) -> Bitboard {
        self.castling.rooks_of(color)
    }

    /// The rook with which `color` has the right to castle on `wing`.
    #[inline]
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        wing.outermost(self.king(color), self.castling.rooks_of(color))
    }

    /// Every piece.
    #[inline(always)]
    pub const fn occupied(&self) -> Bitboard {
        Bitboard(self.ours.0 | self.theirs.0)
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub const fn ours(&self) -> Bitboard {
        self.ours
    }

    /// The pieces of the side that waits.
    #[inline(always)]
    pub const fn theirs(&self) -> Bitboard {
        self.theirs
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        if color == self.turn() { self.ours } else { self.theirs }
    }

    /// Both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        let [pawns, knights, diagonal, straight] = self.sets;
        match role {
            Role::Pawn => pawns,
            Role::Knight => knights,
            Role::Bishop => diagonal - straight,
            Role::Rook => straight - diagonal,
            Role::Queen => diagonal & straight,
            Role::King => self.occupied() - (pawns | knights | diagonal | straight),
        }
    }

    /// One side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// Both sides' bishops and queens.
    #[inline(always)]
    pub const fn diagonal_sliders(&self) -> Bitboard {
        self.sets[2]
    }

    /// Both sides' rooks and queens.
    #[inline(always)]
    pub const fn straight_sliders(&self) -> Bitboard {
        self.sets[3]
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.king_among(self.by_color(color))
    }

    #[inline(always)]
    pub(crate) fn king_among(&self, side: Bitboard) -> Square {
        let [pawns, knights, diagonal, straight] = self.sets;
        (side - (pawns | knights | diagonal | straight)).lowest()
    }

    /// The role of the piece on a square.
    #[inline(always)]
    pub const fn role_at(&self, square: Square) -> Option<Role> {
        if self.occupied().contains(square) { Some(self.role_of_occupant(square)) } else { None }
    }

    #[inline(always)]
    const fn role_of_occupant(&self, square: Square) -> Role {
        use Role::*;
        let [pawns, knights, diagonal, straight] = self.sets;
        // A knight counts as a diagonal pawn, which makes three bits enough.
        let code = Bitboard(pawns.0 | knights.0).contains(square) as usize
            + 2 * Bitboard(diagonal.0 | knights.0).contains(square) as usize
            + 4 * straight.contains(square) as usize;
        const BY_CODE: &[Role; 8] = &[King, Pawn, Bishop, Knight, Rook, King, Queen, King];
        BY_CODE[code]
    }

    /// The piece on a square.
    #[inline(always)]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        let Some(role) = self.role_at(square) else { return None };
        let is_white = self.turn().pick(self.ours, self.theirs).contains(square);
        Some(role.of(if is_white { Color::White } else { Color::Black }))
    }

    /// Whether a legal move takes a piece.
    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        (self.theirs.contains(mv.to()) && mv != Move::NULL) || mv.is_en_passant()
    }

    /// The piece that a legal move takes.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            return Some(Role::Pawn);
        }
        self.is_capture(mv).then(|| self.role_of_occupant(mv.to()))
    }

    /// Both sides' pieces that attack a square, pinned or not.
    #[inline]
    pub fn attackers(&self, square: Square) -> Bitboard {
        let [white, black] =
            Color::ALL.map(|color| self.attackers_by(Portable, color, square, self.occupied()));
        white | black
    }

    /// The pieces of `color` that would attack `square` if only `occupied` blocked the sliders.
    #[inline(always)]
    pub fn attackers_by(
        &self,
        cpu: impl Cpu,
        color: Color,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let king = attacks::king(square) & self.by_role(Role::King);
        (self.attackers_but_kings(cpu, color, square, occupied) | king) & self.by_color(color)
    }

    /// Pieces of either side that attack `square`, taking every pawn to be `pawn_color`'s.
    #[inline(always)]
    fn attackers_but_kings(
        &self,
        cpu: impl Cpu,
        pawn_color: Color,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let [pawns, knights, diagonal, straight] = self.sets;
        (attacks::pawn(!pawn_color, square) & pawns)
            | (attacks::knight(square) & knights)
            | (cpu.bishop(square, occupied) & diagonal)
            | (cpu.rook(square, occupied) & straight)
    }

    /// The pieces that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.checkers_on(Portable)
    }

    /// [`checkers`](Position::checkers), for code that holds a [`Cpu`].
    #[inline(always)]
    pub fn checkers_on(&self, cpu: impl Cpu) -> Bitboard {
        let king = self.king_among(self.ours);
        self.attackers_but_kings(cpu, !self.turn(), king, self.occupied()) & self.theirs
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.count_moves() == 0
    }

    /// Whether the side to move has no move and is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.count_moves() == 0
    }

    /// The same position with the board upside down and the colours swapped.
    pub fn mirrored(&self) -> Position {
        let flip = |set: Bitboard| set.relative_to(Color::Black);
        Position {
            sets: self.sets.map(flip),
            ours: flip(self.ours),
            theirs: flip(self.theirs),
            ply: self.ply ^ 1,
            castling: Rights::new(flip(self.castling.rooks())),
            en_passant: self.en_passant.map(|square| square.relative_to(Color::Black)),
            ..*self
        }
        .with_fresh_key()
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::START
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.fen()).finish()
    }
}

/// Draws the board in letters, with White at the bottom.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "{rank} ")?;
            for file in File::ALL {
                write!(
                    f,
                    " {}",
                    self.piece_at(Square::new(file, rank)).map_or('.', Piece::letter)
                )?;
            }
            writeln!(f)?;
        }
        f.write_str("   a b c d e f g h")
    }
}
