//! Standard Algebraic Notation, and finding the move that any text means.

use alloc::{string::String, vec::Vec};

use super::excerpt;
use super::move_error::{IllegalReason, MoveError};
use super::pattern::Pattern;
use crate::cpu::Portable;
use crate::{Bitboard, File, Move, Position, Role, Square, Wing, attacks};

impl Position {
    /// The legal move that `text` means.
    ///
    /// It reads SAN (`Nf3`), long algebraic (`Ng1-f3`) and UCI notation (`g1f3`), and the ways that
    /// people type them: `0-0`, `e8Q`, `exd6 e.p.`, `Nf3!?`, `nf3`, `♘f3`, `ed`, `Bf3:`. A
    /// lower-case `b` is a pawn if one can make the move, and otherwise a bishop.
    ///
    /// ```
    /// use tabiya_chess::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/8/4N3/8/4N3/K7 w - -")?;
    /// let error = position.parse_move("Neg3").unwrap_err();
    /// assert_eq!(error.to_string(), r#""Neg3" is ambiguous: N2g3 or N4g3"#);
    /// # Ok::<(), tabiya_chess::FenError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no move, is illegal here, or fits several moves.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match self.parse_move_or_null(text)? {
            Move::NULL => Err(illegal(text, IllegalReason::Null)),
            mv => Ok(mv),
        }
    }

    /// Like [`parse_move`](Position::parse_move), but `--`, `Z0` and `0000` give [`Move::NULL`]
    /// unless the side to move is in check.
    ///
    /// # Errors
    /// If the text is no move, is illegal here, or fits several moves.
    pub fn parse_move_or_null(&self, text: &str) -> Result<Move, MoveError> {
        self.move_for(text, Pattern::read(text)).or_else(|error| {
            let Some(bishop) = Pattern::read_as_bishop(text) else { return Err(error) };
            let is_no_pawn_move = matches!(error, MoveError::Invalid { .. });
            self.move_for(text, Some(bishop))
                .map_err(|its| if is_no_pawn_move { its } else { error })
        })
    }

    fn move_for(&self, text: &str, pattern: Option<Pattern>) -> Result<Move, MoveError> {
        let found = match pattern {
            None => return Err(MoveError::Invalid { text: excerpt(text) }),
            Some(Pattern::Null) if self.is_check() => Err(IllegalReason::KingInCheck),
            Some(Pattern::Null) => Ok(Move::NULL),
            Some(Pattern::Castle(wing)) => self.castling_move(wing),
            Some(Pattern::Squares { from, to, promotion }) => {
                self.move_between(from, to, promotion)
            }
            Some(Pattern::Files { from, to, promotion }) => {
                return self.capture_between(text, from, to, promotion);
            }
            Some(Pattern::Piece { role, origins, to, promotion }) => {
                return self.move_by(text, role, origins, to, promotion);
            }
        };
        found.map_err(|reason| illegal(text, reason))
    }

    fn castling_move(&self, wing: Wing) -> Result<Move, IllegalReason> {
        let rook =
            self.castling_rook(self.turn(), wing).ok_or(IllegalReason::NoCastlingRight(wing))?;
        self.find_move(self.king(self.turn()), rook, None).ok_or(IllegalReason::CastlingObstructed)
    }

    pub(super) fn move_between(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalReason> {
        self.find_move(from, to, promotion).ok_or_else(|| self.explain(from, to, promotion))
    }

    fn capture_between(
        &self,
        text: &str,
        from: File,
        to: File,
        promotion: Option<Role>,
    ) -> Result<Move, MoveError> {
        let mut captures = self.legal_moves().to_vec();
        captures
            .retain(|mv| (mv.role(), mv.from().file(), mv.to().file()) == (Role::Pawn, from, to));
        let reason = match (captures.is_empty(), promotion) {
            (true, _) => IllegalReason::Other("no pawn can make that capture"),
            (false, None) => IllegalReason::PromotionMissing,
            (false, Some(_)) => IllegalReason::PromotionImpossible,
        };
        captures.retain(|mv| mv.promotion() == promotion);
        match captures[..] {
            [] => Err(illegal(text, reason)),
            [mv] => Ok(mv),
            _ => Err(MoveError::Ambiguous {
                text: excerpt(text),
                candidates: captures.iter().map(|&mv| self.san(mv)).collect(),
            }),
        }
    }

    fn move_by(
        &self,
        text: &str,
        role: Role,
        origins: Bitboard,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, MoveError> {
        let names_square = !origins.several();
        let origins = origins & self.pieces(self.turn(), role);
        // "Kg1" is a king's step, never castling; "Ke1-g1" may be either.
        let reaching = match role {
            Role::Pawn => origins,
            Role::King if names_square => origins,
            Role::King if self.ours().contains(to) => Bitboard::EMPTY,
            _ => origins & attacks::of(role.of(self.turn()), to, self.occupied()),
        };
        let legal = reaching.into_iter().filter_map(|from| self.find_move(from, to, promotion));
        let mut rest = legal.clone();
        match (rest.next(), rest.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(_), Some(_)) => Err(MoveError::Ambiguous {
                text: excerpt(text),
                candidates: legal.map(|mv| self.san(mv)).collect(),
            }),
            (None, _) => {
                let out_of_reach = IllegalReason::OutOfReach(role, to);
                let mut reasons =
                    reaching.into_iter().map(|from| self.explain(from, to, promotion));
                Err(illegal(
                    text,
                    reasons.find(|&found| found != out_of_reach).unwrap_or(out_of_reach),
                ))
            }
        }
    }

    /// Why there is no legal move from one square to another.
    fn explain(&self, from: Square, to: Square, promotion: Option<Role>) -> IllegalReason {
        let Some(role) = self.role_at(from).filter(|_| self.ours().contains(from)) else {
            return IllegalReason::NoPieceOn(from);
        };
        let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
        let Some(mv) = self.shape_move(from, to, promotes.then_some(Role::Queen)) else {
            let wing = Wing::of(from, to);
            let meant_to_castle = to.file() == wing.king_file();
            return if meant_to_castle {
                IllegalReason::NoCastlingRight(wing)
            } else {
                IllegalReason::OutOfReach(role, to)
            };
        };
        if let Some(wing) = mv.castling() {
            return self.castling_move(wing).err().unwrap_or(IllegalReason::OutOfReach(role, to));
        }
        let en_passant = mv.is_en_passant() && attacks::pawn(self.turn(), from).contains(to);
        if !en_passant && !self.follows_its_pattern(Portable, mv) {
            IllegalReason::OutOfReach(role, to)
        } else if self.is_legal(mv) && promotion.is_none() {
            IllegalReason::PromotionMissing
        } else if self.is_legal(mv) {
            IllegalReason::PromotionImpossible
        } else if role == Role::King || self.is_check() {
            IllegalReason::KingInCheck
        } else {
            IllegalReason::Pinned(role, from)
        }
    }

    /// A legal move in Standard Algebraic Notation, such as `Nbd2`, `exd8=Q#` or `O-O`. The null
    /// move is `--`.
    pub fn san(&self, mv: Move) -> String {
        let mut text = String::new();
        self.write_san(mv, &mut text);
        text
    }

    /// Each move of a legal line from this position, in SAN.
    pub fn san_line(&self, moves: &[Move]) -> Vec<String> {
        let mut position = *self;
        let describe = |&mv| {
            let san = position.san(mv);
            position = position.play_unchecked(mv);
            san
        };
        moves.iter().map(describe).collect()
    }

    /// Appends what [`san`](Position::san) would return, without allocating.
    pub fn write_san(&self, mv: Move, text: &mut String) {
        match mv.castling() {
            _ if mv == Move::NULL => return text.push_str("--"),
            Some(Wing::King) => text.push_str("O-O"),
            Some(Wing::Queen) => text.push_str("O-O-O"),
            None => {
                self.write_origin(mv, text);
                text.extend(self.is_capture(mv).then_some('x'));
                text.extend([mv.to().file().letter(), mv.to().rank().digit()]);
                text.extend(mv.promotion().into_iter().flat_map(|role| ['=', role.letter()]));
            }
        }
        let after = self.play_unchecked(mv);
        if after.is_check() {
            text.push(if after.count_moves() == 0 { '#' } else { '+' });
        }
    }

    /// Names the piece, and as little of its square as tells it from others that could move there.
    fn write_origin(&self, mv: Move, text: &mut String) {
        let (role, from, to) = (mv.role(), mv.from(), mv.to());
        if role == Role::Pawn {
            return text.extend(self.is_capture(mv).then_some(from.file().letter()));
        }
        text.push(role.letter());
        let others = self.pieces(self.turn(), role) - from.bitboard();
        let rivals: Bitboard = (others & attacks::of(role.of(self.turn()), to, self.occupied()))
            .into_iter()
            .filter(|&rival| self.keeps_king_safe(Portable, rival, to))
            .collect();
        let shares_file = (rivals & from.file().bitboard()).any();
        let shares_rank = (rivals & from.rank().bitboard()).any();
        if rivals.any() && (!shares_file || shares_rank) {
            text.push(from.file().letter());
        }
        if shares_file {
            text.push(from.rank().digit());
        }
    }
}

pub(super) fn illegal(text: &str, reason: IllegalReason) -> MoveError {
    MoveError::Illegal { text: excerpt(text), reason }
}
