//! A position and a move, on either board.

use std::fmt;

use tabiya_chess::pgn::{Board, Tags};
use tabiya_chess::{self as chess, Color, MoveError, Role};

use super::AnyVariant;
use crate::{Move, Position};

/// A position of an [`AnyGame`](super::AnyGame). [`Board`] has its notation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each move")]
pub enum AnyPosition {
    /// In chess or Chess960.
    Chess(chess::Position),
    /// In a variant.
    Fairy(Position),
}

/// A move of an [`AnyGame`](super::AnyGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyMove {
    /// In chess or Chess960.
    Chess(chess::Move),
    /// In a variant.
    Fairy(Move),
}

impl AnyMove {
    /// The move, if it is one of chess.
    pub fn chess(self) -> Option<chess::Move> {
        if let AnyMove::Chess(mv) = self { Some(mv) } else { None }
    }

    /// The move, if it is one of a variant.
    pub fn fairy(self) -> Option<Move> {
        if let AnyMove::Fairy(mv) = self { Some(mv) } else { None }
    }

    /// Whether it passes the turn, as game records allow in chess.
    pub fn is_null(self) -> bool {
        self.chess() == Some(chess::Move::NULL)
    }
}

impl From<chess::Move> for AnyMove {
    fn from(mv: chess::Move) -> AnyMove {
        AnyMove::Chess(mv)
    }
}

impl From<Move> for AnyMove {
    fn from(mv: Move) -> AnyMove {
        AnyMove::Fairy(mv)
    }
}

impl AnyPosition {
    /// The rules.
    pub fn variant(&self) -> AnyVariant {
        match self {
            Self::Chess(position) => AnyVariant::Chess(position.variant()),
            Self::Fairy(position) => AnyVariant::Fairy(position.variant().clone()),
        }
    }

    /// The position, if it is of chess or Chess960, for what only those have.
    pub fn chess(&self) -> Option<&chess::Position> {
        if let Self::Chess(position) = self { Some(position) } else { None }
    }

    /// The position as FEN.
    pub fn fen(&self) -> String {
        either!(self, position => position.fen())
    }

    /// The moves that may be played here.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        either!(self, position => position.legal_moves().into_iter().map(Into::into).collect())
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        either!(self, position => position.is_check())
    }

    /// The half-moves since the last progress, such as a capture or a pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        either!(self, position => position.halfmove_clock())
    }

    /// A move of this game, now or later, in UCI notation.
    pub fn uci(&self, mv: AnyMove) -> String {
        match (self, mv) {
            (Self::Chess(position), AnyMove::Chess(mv)) => position.uci(mv).to_string(),
            (_, AnyMove::Chess(mv)) => mv.to_string(),
            (_, AnyMove::Fairy(mv)) => mv.to_string(),
        }
    }

    /// A line of legal moves in standard notation.
    pub fn san_line(&self, moves: &[AnyMove]) -> Vec<String> {
        let mut position = self.clone();
        let san = |&mv: &AnyMove| {
            let text = position.move_text(mv);
            position.advance(mv);
            text
        };
        moves.iter().map(san).collect()
    }

    /// The same as `UCI_Chess960` asks for it in a variant: castling is the king taking its rook.
    pub fn uci_chess960(&self, mv: AnyMove) -> String {
        if let (Self::Fairy(position), AnyMove::Fairy(mv)) = (self, mv)
            && let Some(rook) = position.castling_rook(mv)
        {
            return format!("{}{rook}", mv.from());
        }
        self.uci(mv)
    }

    /// The legal move that `text` means in UCI notation.
    ///
    /// # Errors
    /// If there is none.
    pub fn parse_uci(&self, text: &str) -> Result<AnyMove, MoveError> {
        match self {
            Self::Chess(position) => position.parse_uci(text).map(Into::into),
            Self::Fairy(position) => position.parse_move(text).map(Into::into),
        }
    }

    /// The legal move that a person means, in any notation. People leave out the shift key, so a
    /// lower-case letter that fits no file is read as a piece.
    ///
    /// # Errors
    /// If there is none, or several. The message names the rule or the candidates.
    pub fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        let parse = |text: &str| either!(self, it => it.parse_move(text).map(AnyMove::from));
        let as_piece = || {
            let (first, rest) = text.trim().split_at_checked(1)?;
            let mv = parse(&(first.to_ascii_uppercase() + rest)).ok()?;
            let is_meant = match mv {
                AnyMove::Chess(mv) => mv.role() == Role::Bishop,
                AnyMove::Fairy(_) => !rest.starts_with(|it: char| it.is_ascii_digit()),
            };
            is_meant.then_some(mv)
        };
        parse(text).or_else(|error| as_piece().ok_or(error))
    }
}

/// A move of the other board is never allowed.
impl Board for AnyPosition {
    type Move = AnyMove;

    fn turn(&self) -> Color {
        either!(self, position => position.turn())
    }

    fn move_number(&self) -> u32 {
        either!(self, position => position.move_number())
    }

    fn allows(&self, mv: AnyMove) -> bool {
        match self {
            Self::Chess(position) => mv.chess().is_some_and(|mv| position.allows(mv)),
            Self::Fairy(position) => mv.fairy().is_some_and(|mv| position.allows(mv)),
        }
    }

    fn advance(&mut self, mv: AnyMove) {
        match self {
            Self::Chess(position) => position.advance(mv.chess().expect("the move is allowed")),
            Self::Fairy(position) => position.advance(mv.fairy().expect("the move is allowed")),
        }
    }

    fn read_move(&self, word: &str) -> Result<AnyMove, MoveError> {
        either!(self, position => position.read_move(word).map(Into::into))
    }

    fn write_move(&self, mv: AnyMove, text: &mut String) {
        match (self, mv) {
            (Self::Chess(position), AnyMove::Chess(mv)) => position.write_move(mv, text),
            (Self::Fairy(position), AnyMove::Fairy(mv)) => position.write_move(mv, text),
            _ => *text += &self.uci(mv),
        }
    }

    fn write_tags(&self, tags: &mut Tags) {
        either!(self, position => position.write_tags(tags));
    }
}

/// The board as lines of text, with its FEN and its key, for someone debugging.
impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fen, key) = (self.fen(), either!(self, position => position.key()));
        match self {
            Self::Chess(position) => {
                write!(f, "{position}\n\nFen: {fen}\nKey: {key:016X}\nCheckers:")?;
                position.checkers().into_iter().try_for_each(|square| write!(f, " {square}"))
            }
            Self::Fairy(position) => {
                let name = position.variant().name();
                write!(f, "{position}\n\nVariant: {name}\nFen: {fen}\nKey: {key:016X}")
            }
        }
    }
}
