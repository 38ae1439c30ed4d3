//! Everything that a definition can say. The defaults are the rules of chess, without its pieces
//! and so with nothing to promote to.

use tabiya_chess::Color;

use crate::movement::{Mover, Movers};
use crate::piece::{Kind, Kinds, PieceType};
use crate::square::{Bitboard, MAX_FILES, Square};

/// A result, for the side that a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Win,
    Draw,
    Loss,
}

impl Fate {
    pub fn winner(self, subject: Color) -> Option<Color> {
        match self {
            Fate::Win => Some(subject),
            Fate::Draw => None,
            Fate::Loss => Some(!subject),
        }
    }
}

/// A part that some kinds of piece play in the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    PromotingPawn,
    PromotionChoice,
    EnPassantCapturer,
    ClockResetter,
    CastlingKing,
    CastlingRook,
    FlagBearer,
    Endangered,
    Connector,
    /// Must be dropped before anything else is played, under `mustDrop`.
    ForcedDrop,
    /// May not be dropped on a file that has enough of its kind.
    NeverDoubled,
    /// What a promoted pawn becomes in the hand of the side that takes it.
    DemotedPawn,
}

/// The kinds in each [`Role`] at first, in the order of its variants.
const DEFAULT_ROLES: [&str; 12] = ["p", "", "p", "p", "k", "r", "*", "", "*", "*", "", "p"];

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub files: u8,
    pub ranks: u8,
    pub pieces: Vec<PieceType>,
    /// By role and colour.
    pub roles: [[Kinds; 2]; DEFAULT_ROLES.len()],
    pub promotion: Promotion,
    pub has_double_step: bool,
    pub double_step_region: [Bitboard; 2],
    pub triple_step_region: [Bitboard; 2],
    /// Where each colour may capture en passant.
    pub en_passant_region: [Bitboard; 2],
    pub castling: Castling,
    pub must_capture: bool,
    pub blasts: bool,
    pub drops: Drops,
    pub may_pass: [bool; 2],
    pub may_pass_if_stalemated: [bool; 2],
    pub allows_checks: bool,
    /// Whether the kings may not face each other on an open line.
    pub has_flying_general: bool,
    /// Whether a piece may not go where it could never move again.
    pub bans_dead_ends: bool,
    pub stalemate: Fate,
    pub checkmate: Fate,
    /// Moves each without progress that draw; 0 is off.
    pub move_limit: u32,
    pub repetition: Repetition,
    pub flag: Flag,
    pub counts_checks: bool,
    pub extinction: Extinction,
    pub connection: Connection,
    /// Whether the definition is read as the first release did, for a game that was saved then.
    pub is_first_reading: bool,
    /// Whether it draws by Lichess's rules of material for atomic chess and antichess.
    pub has_lichess_draws: bool,
    /// Whether a move must be played to know that it is legal. It follows from the rest.
    pub needs_trial: bool,
    /// Built from all the rest, once that is settled.
    pub movers: Movers,
}

#[derive(Clone, Debug)]
pub(crate) struct Promotion {
    pub region: [Bitboard; 2],
    pub pawns_must: bool,
    pub pieces_must: bool,
    pub pieces_need_capture: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Castling {
    pub is_allowed: bool,
    /// Counted from each side's own edge.
    pub rank: u8,
    /// Picks the piece that castles, if there are several of its kind.
    pub king_file: u8,
    /// Where the king lands, short and long.
    pub destinations: [u8; 2],
    /// The outermost files on which its partners are looked for, short and long.
    pub rook_files: [u8; 2],
    /// Whether castling denies the opponent the same wing.
    pub is_opposite: bool,
    /// Whether it is written as in Chess960: the king takes its rook, and a right is the rook's file.
    /// New games then have a shuffled start.
    pub is_chess960: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Drops {
    pub are_allowed: bool,
    pub captures_to_hand: bool,
    /// Whether a promoted piece stays so in the hand of the side that takes it.
    pub keep_promotions: bool,
    pub are_forced: bool,
    pub may_check: bool,
    pub region: [Bitboard; 2],
    pub pawns_on_first_rank: bool,
    pub pawns_in_promotion_region: bool,
    /// How many of a [`Role::NeverDoubled`] kind close a file.
    pub most_on_file: u32,
    pub shogi_pawn_mate_loses: bool,
    /// Whether a dropped piece falls down its file, as in Connect Four.
    pub fall: bool,
}

/// Shapes that end the game. A size of 0 is off.
#[derive(Clone, Debug)]
pub(crate) struct Connection {
    pub row: u32,
    pub square: u32,
    /// So many on one line, with or without gaps.
    pub collinear: u32,
    /// Which of [`Connection::STEPS`] count.
    pub directions: [bool; 4],
    pub fate: Fate,
}

impl Connection {
    /// Along a rank, a file and the two diagonals.
    pub const STEPS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.row | self.square | self.collinear != 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Repetition {
    /// How often a position must stand; 0 is off.
    pub limit: u32,
    pub fate: Fate,
    /// Whether the fate is White's, and not that of the side to move.
    pub is_for_white: bool,
    pub bans_perpetual_check: bool,
}

impl Repetition {
    /// The count that ends the game.
    pub fn enough(&self) -> usize {
        if self.limit == 0 { usize::MAX } else { self.limit.max(2) as usize }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    pub region: [Bitboard; 2],
    pub bearers_needed: u32,
    /// Whether the other side has one more move.
    pub may_be_answered: bool,
    pub must_be_safe: bool,
    /// Whether one bearer is enough in a region that is full.
    pub blocked_wins: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extinction {
    pub fate: Option<Fate>,
    /// Whether a side's pieces are also counted all together.
    pub counts_all: bool,
    /// A kind is extinct at this count or below.
    pub count: u32,
    pub opponent_count: u32,
    pub needs_claim: bool,
    pub is_pseudo_royal: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        let kinds = |letters| if letters == "*" { Kinds::ALL } else { Kinds::of(letters) };
        Rules {
            files: 8,
            ranks: 8,
            pieces: Vec::new(),
            roles: DEFAULT_ROLES.map(|letters| [kinds(letters); 2]),
            promotion: Promotion {
                region: [7, 0].map(Bitboard::rank),
                pawns_must: true,
                pieces_must: false,
                pieces_need_capture: false,
            },
            has_double_step: true,
            double_step_region: [1, 6].map(Bitboard::rank),
            triple_step_region: [Bitboard::EMPTY; 2],
            en_passant_region: [Bitboard::FULL; 2],
            castling: Castling {
                is_allowed: true,
                rank: 0,
                king_file: 4,
                destinations: [6, 2],
                rook_files: [MAX_FILES - 1, 0],
                is_opposite: false,
                is_chess960: false,
            },
            must_capture: false,
            blasts: false,
            drops: Drops::default(),
            may_pass: [false; 2],
            may_pass_if_stalemated: [false; 2],
            allows_checks: true,
            has_flying_general: false,
            bans_dead_ends: false,
            stalemate: Fate::Draw,
            checkmate: Fate::Loss,
            move_limit: 50,
            repetition: Repetition {
                limit: 3,
                fate: Fate::Draw,
                is_for_white: false,
                bans_perpetual_check: false,
            },
            flag: Flag {
                region: [Bitboard::EMPTY; 2],
                bearers_needed: 1,
                may_be_answered: false,
                must_be_safe: false,
                blocked_wins: false,
            },
            counts_checks: false,
            extinction: Extinction::default(),
            connection: Connection {
                row: 0,
                square: 0,
                collinear: 0,
                directions: [true; 4],
                fate: Fate::Win,
            },
            is_first_reading: false,
            has_lichess_draws: false,
            needs_trial: false,
            movers: Movers::default(),
        }
    }
}

impl Default for Drops {
    fn default() -> Drops {
        Drops {
            are_allowed: false,
            captures_to_hand: false,
            keep_promotions: false,
            are_forced: false,
            may_check: true,
            region: [Bitboard::FULL; 2],
            pawns_on_first_rank: false,
            pawns_in_promotion_region: false,
            most_on_file: 1,
            shogi_pawn_mate_loses: false,
            fall: false,
        }
    }
}

impl Rules {
    /// The squares of the board.
    pub fn area(&self) -> Bitboard {
        let ranks = (1 << (self.ranks * MAX_FILES)) - 1;
        Bitboard((Bitboard::file(0).0 * ((1 << self.files) - 1)) & ranks)
    }

    /// A rank, counted from a side's own edge. It is empty if the board has no such rank.
    pub fn relative_rank(&self, color: Color, rank: u8) -> Bitboard {
        let from_the_top = self.ranks.checked_sub(rank + 1);
        from_the_top.map_or(Bitboard::EMPTY, |it| Bitboard::rank(color.pick(rank, it)))
    }

    /// Whether a kind has a role for either side.
    pub fn has_role(&self, role: Role, kind: Kind) -> bool {
        Color::ALL.iter().any(|&color| self.kinds(role, color).contains(kind))
    }

    /// Whether a position has pieces in hand.
    pub fn has_hands(&self) -> bool {
        self.drops.are_allowed || self.drops.captures_to_hand
    }

    /// The square on a file and a rank, if the board has it.
    pub fn square(&self, file: u8, rank: u8) -> Option<Square> {
        Square::new(file, rank).filter(|_| file < self.files && rank < self.ranks)
    }

    pub fn piece(&self, kind: Kind) -> Option<&PieceType> {
        self.pieces.iter().find(|piece| piece.kind == kind)
    }

    #[inline(always)]
    pub fn kinds(&self, role: Role, color: Color) -> Kinds {
        self.roles[role as usize][color.index()]
    }

    #[inline(always)]
    pub fn mover(&self, color: Color, kind: Kind) -> &Mover {
        self.movers.get(color, kind)
    }

    #[inline(always)]
    pub fn has_flag(&self) -> bool {
        !(self.flag.region[0] | self.flag.region[1]).is_empty()
    }

    #[inline(always)]
    pub fn has_pseudo_royals(&self) -> bool {
        self.extinction.is_pseudo_royal && self.extinction.fate.is_some()
    }

    /// Whether a side has `flagMove`, with its king as the only bearer.
    pub fn is_king_race(&self, color: Color) -> bool {
        let bearers = self.kinds(Role::FlagBearer, color);
        let is_for_kings = self.movers.king.is_some_and(|king| bearers.iter().eq([king]));
        self.flag.may_be_answered && (is_for_kings || self.is_first_reading)
    }

    /// Whether nothing wins but giving check or mate.
    pub fn is_won_by_attacking_the_king(&self) -> bool {
        self.stalemate == Fate::Draw
            && self.checkmate == Fate::Loss
            && self.repetition.fate == Fate::Draw
            && self.extinction.fate.is_none()
            && !self.has_flag()
            && !self.connection.is_on()
    }

    /// Whether the players want to lose their pieces.
    pub fn is_giveaway(&self) -> bool {
        self.extinction.fate == Some(Fate::Win)
            || self.checkmate == Fate::Win
            || (self.must_capture && self.stalemate == Fate::Win)
    }
}
