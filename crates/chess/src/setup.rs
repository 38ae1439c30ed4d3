//! Unchecked positions, and their validation.

use alloc::vec::Vec;
use core::{fmt, ops};

use crate::cpu::Portable;
use crate::{Bitboard, Color, Piece, Position, Rank, Role, Square, Variant, Wing, castling};

/// Pieces and rights as someone wrote them down, which need not make sense.
///
/// Index it by [`Square`] to place pieces, then [`validate`](Setup::validate) it.
///
/// ```
/// use tabiya_chess::{Color, Role, Setup, SetupError, Square};
///
/// let mut setup = Setup::EMPTY;
/// setup[Square::E1] = Some(Role::King.of(Color::White));
/// assert_eq!(setup.validate(), Err(SetupError::NoKing(Color::Black)));
///
/// setup[Square::E8] = Some(Role::King.of(Color::Black));
/// assert_eq!(setup.validate()?.position.count_moves(), 5);
/// # Ok::<(), SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The piece on each square, from a1 to h8.
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// The rooks said to have a castling right.
    pub castling_rooks: Bitboard,
    /// The square that a pawn is said to have just passed.
    pub en_passant: Option<Square>,
    /// Half-moves since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move about to be played.
    pub move_number: u32,
    /// Which castling rights are possible.
    pub variant: Variant,
}

/// A playable position, and what had to be changed to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Validated {
    /// The position.
    pub position: Position,
    /// The changes, of which a program should tell its user.
    pub repairs: Vec<Repair>,
}

/// A fault with only one sensible reading, which validation has applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// The right to castle with a rook on this square was dropped.
    CastlingDropped(Square),
    /// This en passant square was dropped, because no pawn can just have passed it.
    EnPassantDropped(Square),
    /// Move number 0 became 1.
    MoveNumberRaised,
    /// A FEN that ended after the pieces was given White to move.
    TurnAssumed,
    /// A FEN's castling rights make sense only in Chess960, so it was read as that.
    ReadAsChess960,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Repair::CastlingDropped(rook) => {
                write!(f, "castling with {rook} is dropped: the king or the rook is not in place")
            }
            Repair::EnPassantDropped(square) => {
                write!(f, "en passant square {square} is dropped: no pawn has just passed it")
            }
            Repair::MoveNumberRaised => f.write_str("move number 0 is read as 1"),
            Repair::TurnAssumed => f.write_str("no side to move is given, so White moves"),
            Repair::ReadAsChess960 => f.write_str("the castling rights are read as Chess960's"),
        }
    }
}

/// Why a [`Setup`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// A side has two kings or more.
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    /// The board holds this many pieces.
    #[error("the board holds {0} pieces; the most is 32")]
    TooManyPieces(u32),
    /// A pawn stands on the first or eighth rank.
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    /// This side waits while its king could be taken.
    #[error("{0} is in check but it is {mover}'s move", mover = !*.0)]
    OpponentInCheck(Color),
    /// The en passant square names the pawn instead of the square behind it.
    #[error("en passant square {pawn} holds the pawn itself; the square it passed is {passed}")]
    EnPassantOnPawn {
        /// The square that was given.
        pawn: Square,
        /// The square that was probably meant.
        passed: Square,
    },
    /// The half-move clock does not fit.
    #[error("the half-move clock is {0}; the most is {max}", max = u16::MAX)]
    HalfmoveClockTooHigh(u32),
    /// The move number does not fit.
    #[error("the move number is {0}; the most is {max}", max = Position::MAX_MOVE_NUMBER)]
    MoveNumberTooHigh(u32),
    /// Strict validation found something that it would have had to repair.
    #[error("the position needs a repair: {0}")]
    NeedsRepair(Repair),
    /// Strict validation found more pieces than promotions could explain.
    #[error("{0} has more pieces than promotions could explain")]
    ImpossibleMaterial(Color),
    /// Strict validation found checks that no single move gives.
    #[error("no move could have given these checks")]
    ImpossibleCheck,
}

impl Setup {
    /// An empty board with White to move.
    pub const EMPTY: Setup = Setup {
        board: [None; 64],
        turn: Color::White,
        castling_rooks: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        move_number: 1,
        variant: Variant::Standard,
    };

    /// The occupied squares with their pieces, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::ALL.into_iter().filter_map(|square| Some((square, self[square]?)))
    }

    pub(crate) fn squares_of(&self, piece: Piece) -> Bitboard {
        self.pieces().filter(|&(_, found)| found == piece).map(|(square, _)| square).collect()
    }

    /// Makes a position, repairing what has only one sensible reading. Positions that no game could
    /// reach but that can be played, such as two dozen queens, are accepted.
    ///
    /// # Errors
    /// If the position cannot be played.
    pub fn validate(&self) -> Result<Validated, SetupError> {
        if self.halfmove_clock > u16::MAX.into() {
            return Err(SetupError::HalfmoveClockTooHigh(self.halfmove_clock));
        }
        if self.move_number > Position::MAX_MOVE_NUMBER {
            return Err(SetupError::MoveNumberTooHigh(self.move_number));
        }
        let position = Position::from_pieces(self);
        check_pieces(&position)?;

        let mut repairs = Vec::new();
        let rooks = self.possible_castling_rooks(&position);
        repairs.extend((self.castling_rooks - rooks).into_iter().map(Repair::CastlingDropped));
        let en_passant = self.possible_en_passant()?;
        if en_passant != self.en_passant {
            repairs.extend(self.en_passant.map(Repair::EnPassantDropped));
        }
        if self.move_number == 0 {
            repairs.push(Repair::MoveNumberRaised);
        }
        Ok(Validated { position: position.with_rights(rooks, en_passant), repairs })
    }

    /// Makes a position that needs no repair, and whose material and checks a game could produce.
    ///
    /// # Errors
    /// On anything that [`validate`](Setup::validate) refuses or repairs, on more pieces than
    /// promotions explain, and on checks that no single move gives.
    pub fn validate_strictly(&self) -> Result<Position, SetupError> {
        let Validated { position, repairs } = self.validate()?;
        if let Some(&repair) = repairs.first() {
            return Err(SetupError::NeedsRepair(repair));
        }
        if let Some(color) =
            Color::ALL.into_iter().find(|&color| pawns_needed(&position, color) > 8)
        {
            return Err(SetupError::ImpossibleMaterial(color));
        }
        if has_impossible_checks(&position) {
            Err(SetupError::ImpossibleCheck)
        } else {
            Ok(position)
        }
    }

    fn possible_castling_rooks(&self, position: &Position) -> Bitboard {
        let mut possible = Bitboard::EMPTY;
        for color in Color::ALL {
            let king = position.king(color);
            let home = Rank::First.relative_to(color).bitboard();
            let claimed: Bitboard =
                (self.castling_rooks & position.pieces(color, Role::Rook) & home)
                    .into_iter()
                    .filter(|&rook| {
                        self.variant == Variant::Chess960 || castling::is_standard(king, rook)
                    })
                    .collect();
            possible |= Wing::ALL.iter().filter_map(|wing| wing.outermost(king, claimed)).collect();
        }
        possible
    }

    fn possible_en_passant(&self) -> Result<Option<Square>, SetupError> {
        let Some(given) = self.en_passant else { return Ok(None) };
        let [pawn, passed, origin] = [Rank::Fifth, Rank::Sixth, Rank::Seventh]
            .map(|rank| Square::new(given.file(), rank.relative_to(self.turn)));
        let stepped = self[pawn] == Some(Role::Pawn.of(!self.turn))
            && self[passed].is_none()
            && self[origin].is_none();
        if stepped && given == pawn {
            return Err(SetupError::EnPassantOnPawn { pawn, passed });
        }
        Ok((stepped && given == passed).then_some(passed))
    }
}

fn check_pieces(position: &Position) -> Result<(), SetupError> {
    for color in Color::ALL {
        match position.pieces(color, Role::King).count() {
            0 => return Err(SetupError::NoKing(color)),
            1 => {}
            _ => return Err(SetupError::SeveralKings(color)),
        }
    }
    let occupied = position.occupied();
    if occupied.count() > 32 {
        return Err(SetupError::TooManyPieces(occupied.count()));
    }
    if let Some(square) = (position.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
        return Err(SetupError::PawnOnBackRank(square));
    }
    let us = position.turn();
    if position.attackers_by(Portable, us, position.king(!us), occupied).any() {
        return Err(SetupError::OpponentInCheck(!us));
    }
    Ok(())
}

/// The side's pawns, plus one for each piece that must have been promoted.
fn pawns_needed(position: &Position, color: Color) -> u32 {
    let pieces = |role| position.pieces(color, role);
    let at_the_start = [
        (pieces(Role::Pawn), 0),
        (pieces(Role::Knight), 2),
        (pieces(Role::Bishop) & Bitboard::DARK_SQUARES, 1),
        (pieces(Role::Bishop) & Bitboard::LIGHT_SQUARES, 1),
        (pieces(Role::Rook), 2),
        (pieces(Role::Queen), 1),
    ];
    at_the_start.iter().map(|(set, original)| set.count().saturating_sub(*original)).sum()
}

/// A double check needs a discovered slider, and the two cannot lie on one line through the king.
fn has_impossible_checks(position: &Position) -> bool {
    let checkers = position.checkers();
    let (Some(first), Some(last)) = (checkers.first(), checkers.last()) else { return false };
    let sliders = position.diagonal_sliders() | position.straight_sliders();
    let in_line = crate::attacks::between(first, last).contains(position.king(position.turn()));
    checkers.count() > 2 || (first != last && ((checkers & sliders).is_empty() || in_line))
}

impl ops::Index<Square> for Setup {
    type Output = Option<Piece>;

    fn index(&self, square: Square) -> &Option<Piece> {
        &self.board[square.index()]
    }
}

impl ops::IndexMut<Square> for Setup {
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.board[square.index()]
    }
}

impl Position {
    /// The position in a form that can be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            board: Square::ALL.map(|square| self.piece_at(square)),
            turn: self.turn(),
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            move_number: self.move_number(),
            variant: self.variant(),
        }
    }
}
