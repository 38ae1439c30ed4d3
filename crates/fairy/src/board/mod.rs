//! The state of a game, and what the rules do with it. A board is plain data that the search
//! copies; the public [`Position`](crate::Position) pairs it with its variant.

mod attacks;
mod castling;
mod connection;
mod ending;
mod flag;
mod generate;
mod guard;
mod hands;
mod keys;
mod material;
mod play;
mod repetition;
mod shuffle;
mod sinks;
mod trial;

use tabiya_chess::Color;

pub(crate) use castling::{Rights, Route};
pub(crate) use generate::Scope;
pub(crate) use keys::scramble;
pub(crate) use repetition::{Repeats, Visit};

use crate::moves::{Class, Move};
use crate::piece::{Kind, Kinds};
use crate::rules::Rules;
use crate::square::{Bitboard, BySquare, Square};

/// A piece as FEN writes it: a kind, which may have been upgraded since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Token(u8);

impl Token {
    const UPGRADED: u8 = 32;
    const FORMER_PAWN: u8 = 64;

    #[inline(always)]
    pub fn new(kind: Kind, is_upgraded: bool) -> Token {
        Token(kind.index() as u8 | if is_upgraded { Token::UPGRADED } else { 0 })
    }

    #[inline(always)]
    pub fn is_upgraded(self) -> bool {
        self.0 & Token::UPGRADED != 0
    }

    /// The same piece, marked to become a pawn again if it is taken into a hand.
    pub fn as_former_pawn(self) -> Token {
        Token(self.0 | Token::FORMER_PAWN)
    }

    pub fn is_former_pawn(self) -> bool {
        self.0 & Token::FORMER_PAWN != 0
    }

    #[inline(always)]
    pub fn original(self) -> Kind {
        Kind::from_index(self.0 & (Token::UPGRADED - 1))
    }

    /// The kind that it moves as.
    #[inline(always)]
    fn kind(self, rules: &Rules) -> Kind {
        let original = self.original();
        if self.is_upgraded() {
            return rules.mover(Color::White, original).upgrade.unwrap_or(original);
        }
        original
    }
}

/// A piece that has just passed over squares, on which it may be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub squares: Bitboard,
    pub victim: Square,
}

/// What the rules must remember of the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LastMove {
    Other,
    Pass,
    SecondPass,
    /// The drop of a shogi pawn, where that may not mate.
    PawnDrop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    by_color: [Bitboard; 2],
    by_kind: [Bitboard; Kind::COUNT],
    tokens: BySquare<Token>,
    hands: [[u8; Kind::COUNT]; 2],
    /// The part of the hash key that comes from the pieces, on the board and in hand.
    placement_key: u64,
    last_move: LastMove,
    pub turn: Color,
    pub castling: [Rights; 2],
    /// Present only if a capture en passant is legal, so that equal positions compare equal.
    pub passage: Option<Passage>,
    /// The checks that each side must still give, where they are counted.
    pub checks_left: [u8; 2],
    /// Half-moves since the last capture, promotion or pawn move.
    pub clock: u32,
    pub move_number: u32,
    pub is_check: bool,
}

impl Board {
    pub fn empty() -> Board {
        Board {
            by_color: Default::default(),
            by_kind: Default::default(),
            tokens: BySquare::default(),
            hands: Default::default(),
            placement_key: 0,
            last_move: LastMove::Other,
            turn: Color::White,
            castling: Default::default(),
            passage: None,
            checks_left: [0; 2],
            clock: 0,
            move_number: 1,
            is_check: false,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.side(color) & self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn pieces_among(&self, color: Color, kinds: Kinds) -> Bitboard {
        let all = kinds.iter().fold(Bitboard::EMPTY, |all, kind| all | self.by_kind[kind.index()]);
        all & self.side(color)
    }

    #[inline(always)]
    pub fn king(&self, rules: &Rules, color: Color) -> Option<Square> {
        self.pieces(color, rules.movers.king?).first()
    }

    pub fn color_on(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.side(color).contains(square))
    }

    /// The piece on an occupied square.
    #[inline(always)]
    pub fn token_on(&self, square: Square) -> Token {
        self.tokens[square]
    }

    /// The kind of the piece on an occupied square.
    #[inline(always)]
    pub fn kind_on(&self, rules: &Rules, square: Square) -> Kind {
        self.tokens[square].kind(rules)
    }

    /// The kind of the piece that makes a move.
    #[inline(always)]
    pub fn moving_kind(&self, rules: &Rules, mv: Move) -> Kind {
        if let Class::Drop(kind) = mv.class { kind } else { self.kind_on(rules, mv.from) }
    }

    /// The square of the piece that a move captures.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Square> {
        match mv.class {
            Class::EnPassant => self.passage.map(|passage| passage.victim),
            _ => self.side(!self.turn).contains(mv.to).then_some(mv.to),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, rules: &Rules, color: Color, token: Token, square: Square) {
        self.tokens[square] = token;
        self.toggle(color, token.kind(rules), square);
    }

    #[inline(always)]
    fn take(&mut self, rules: &Rules, color: Color, square: Square) -> Token {
        let token = std::mem::take(&mut self.tokens[square]);
        self.toggle(color, token.kind(rules), square);
        token
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, kind: Kind, square: Square) {
        self.by_color[color.index()] ^= square.bitboard();
        self.by_kind[kind.index()] ^= square.bitboard();
        self.placement_key ^= keys::piece(color, kind, square);
    }
}
