//! A position under a variant's rules.

use std::cmp::Reverse;
use std::fmt;

use tabiya_chess::Color;
use tabiya_search::Score;

use crate::board::{Board, Repeats, Route};
use crate::rules::Rules;
use crate::square::Bitboard;
use crate::{Move, Outcome, Piece, PieceType, Square, Variant};

/// A position that can be played, from [`Variant::start`] or [`Variant::read_fen`]. It displays as
/// a diagram.
///
/// ```
/// let start = tabiya_fairy::Catalog::built_in().variant("capablanca")?.start();
/// let next = start.play(start.parse_move("Ad3")?)?;
/// assert!(next.fen().starts_with("rnabqkbcnr/pppppppppp/10/10/10/3A6/"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board,
}

/// A move that is not legal in the position that it was tried in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a legal move")]
pub struct IllegalMove(pub Move);

impl Position {
    /// The rules.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.board.turn
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.board.move_number
    }

    /// The half-moves that count towards the n-move rule.
    pub fn halfmove_clock(&self) -> u32 {
        self.board.clock
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = self.board.color_on(square)?;
        Some(Piece { color, letter: self.board.kind_on(self.rules(), square).letter(Color::Black) })
    }

    /// The pieces that a side has in hand, each kind with its count, the most valuable first.
    pub fn hand(&self, color: Color) -> Vec<(&PieceType, u32)> {
        let counts =
            self.variant.pieces().iter().map(|it| (it, self.board.in_hand(color, it.kind)));
        let mut held: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
        held.sort_by_key(|(piece, _)| (Reverse(piece.value()), piece.letter()));
        held
    }

    /// The squares on which the side that waits might drop a piece after the next move.
    pub fn drop_reach(&self, piece: &PieceType) -> Vec<Square> {
        let (rules, board, side) = (self.rules(), &self.board, !self.turn());
        if !rules.drops.are_allowed || rules.piece(piece.kind).is_none() {
            return Vec::new();
        }
        // A captured piece's square is left empty only en passant, or by an explosion.
        let mut blocked = if rules.blasts { Bitboard::EMPTY } else { board.side(side) };
        if let Some(passage) = board.passage {
            blocked &= !passage.victim.bitboard();
        }
        (rules.mover(side, piece.kind).drop_region & rules.area() & !blocked).into_iter().collect()
    }

    /// The square of a side's king, if it has a royal one.
    pub fn king(&self, color: Color) -> Option<Square> {
        self.board.king(self.rules(), color)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.board.is_check
    }

    /// The checks that a side must still give to win, if they are counted.
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        self.rules().counts_checks.then(|| self.board.checks_left[color.index()])
    }

    /// A hash that is equal for positions that count as repetitions of each other.
    pub fn key(&self) -> u64 {
        self.board.key()
    }

    /// The legal moves. There are none once a rule such as the flag or extinction has ended the game.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.board.legal_moves(self.rules())
    }

    /// The squares on which the piece on a square would capture, whatever stands on them.
    pub fn attacks_from(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        let (board, rules) = (&self.board, self.rules());
        let mover = board.color_on(square).map(|it| rules.mover(it, board.kind_on(rules, square)));
        mover.map(|it| it.attacks(square, board.occupied())).unwrap_or_default().into_iter()
    }

    /// Whether a legal move captures.
    pub fn is_capture(&self, mv: Move) -> bool {
        self.board.victim(mv).is_some()
    }

    /// The piece that a legal move takes.
    pub fn captured(&self, mv: Move) -> Option<Piece> {
        self.piece_at(self.board.victim(mv)?)
    }

    /// Where the piece that makes a legal move lands. In castling that may not be [`Move::to`].
    pub fn destination(&self, mv: Move) -> Square {
        self.route(mv).map_or(mv.to, |route| route.king_to)
    }

    /// The rook's square, if the move is castling to which either side still has the right.
    pub fn castling_rook(&self, mv: Move) -> Option<Square> {
        self.route(mv).map(|route| route.rook)
    }

    fn route(&self, mv: Move) -> Option<Route> {
        let wing = mv.castling()?;
        let route = |color| self.board.castling_route(self.rules(), color, wing);
        Color::ALL.into_iter().filter_map(route).find(|route| route.king == mv.from)
    }

    /// The squares of the royal pieces of the side to move that are in check.
    pub fn checked(&self) -> Vec<Square> {
        let (board, rules, us) = (&self.board, self.rules(), self.turn());
        let is_attacked = |&square: &Square| {
            board.is_check && board.is_threatened(rules, square, us, board.occupied())
        };
        let royals = self.king(us).into_iter().chain(board.pseudo_royals(rules, us));
        royals.filter(is_attacked).collect()
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if !self.legal_moves().contains(&mv) {
            return Err(IllegalMove(mv));
        }
        Ok(Position { variant: self.variant.clone(), board: self.board.play(self.rules(), mv) })
    }

    /// How the game has ended, as far as the position shows. A [`Game`](crate::Game) also sees
    /// repetitions.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.outcome(self.rules(), Repeats::FIRST)
    }

    /// How good the position looks for the side to move, without a search.
    pub fn evaluate(&self) -> Score {
        Score::centipawns(self.variant.evaluator().evaluate(self.rules(), &self.board))
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.variant.rules()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules();
        let row = |rank| (0..rules.files).filter_map(move |file| Square::new(file, rank));
        for rank in (0..rules.ranks).rev() {
            write!(f, "{:>2}", rank + 1)?;
            for square in row(rank) {
                let letter = |color| self.board.kind_on(rules, square).letter(color);
                write!(f, " {}", self.board.color_on(square).map_or('.', letter))?;
            }
            writeln!(f)?;
        }
        f.write_str("  ")?;
        row(0).try_for_each(|square| write!(f, " {}", square.file_letter()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.variant.name()).field(&self.fen()).finish()
    }
}
