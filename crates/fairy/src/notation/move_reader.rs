//! Finding the legal move that text means.

use tabiya_chess::{IllegalReason, MoveError, Wing};

use super::pattern::{Pattern, Travel};
use super::{excerpt, is_blank};
use crate::moves::{Change, Class};
use crate::piece::Kind;
use crate::{Move, Position};

impl Position {
    /// The legal move that `text` means in UCI notation, SAN or long algebraic notation. Castling
    /// may also be given as the king taking its rook.
    ///
    /// # Errors
    /// If the text is not exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let (text, legal) = (text.trim_matches(is_blank), self.legal_moves());
        if let Some(&mv) = legal.iter().find(|mv| mv.to_string() == text) {
            return Ok(mv);
        }
        let pattern =
            Pattern::read(text).ok_or_else(|| MoveError::Invalid { text: excerpt(text) })?;
        let fitting = match pattern {
            Pattern::Castle(wing) => {
                legal.iter().copied().filter(|it| it.castling() == Some(wing)).collect()
            }
            Pattern::Travel(travel) => self.fitting(&legal, travel),
            Pattern::Drop(kind, to) => {
                let drop = self.dropped_kind(kind).map(|it| Move::new(to, to, Class::Drop(it)));
                drop.into_iter().filter(|mv| legal.contains(mv)).collect()
            }
            Pattern::Pass => legal.iter().copied().filter(|mv| mv.is_pass()).collect(),
        };
        let text = excerpt(text);
        match fitting[..] {
            [mv] => Ok(mv),
            [] => Err(MoveError::Illegal { text, reason: self.objection(&legal, pattern) }),
            _ => {
                let candidates = fitting.iter().filter_map(|&mv| self.san(mv).ok()).collect();
                Err(MoveError::Ambiguous { text, candidates })
            }
        }
    }

    fn dropped_kind(&self, written: Option<Kind>) -> Option<Kind> {
        written.or(self.rules().movers.pawn).or(Kind::from_letter('p'))
    }

    fn fitting(&self, legal: &[Move], travel: Travel) -> Vec<Move> {
        let mut fitting = legal.to_vec();
        fitting.retain(|&mv| self.follows(mv, travel) && mv.new_kind() == travel.promotion);
        let is_upgrade = |mv: &Move| matches!(mv.change, Change::Upgrade(_));
        if fitting.iter().any(|mv| is_upgrade(mv) == travel.insists_on_upgrade) {
            fitting.retain(|mv| is_upgrade(mv) == travel.insists_on_upgrade);
        }
        fitting
    }

    /// Whether a move has the piece and the squares of `travel`.
    fn follows(&self, mv: Move, travel: Travel) -> bool {
        let names_square = travel.file.is_some() && travel.rank.is_some();
        let arrives = match mv.castling() {
            None => mv.to == travel.to && mv.from != mv.to,
            Some(wing) => {
                let rook =
                    self.board.castling_route(self.rules(), self.turn(), wing).map(|it| it.rook);
                names_square
                    && travel.piece.is_none()
                    && [Some(mv.to), rook].contains(&Some(travel.to))
            }
        };
        let is_the_piece = match travel.piece {
            Some(kind) => self.board.kind_on(self.rules(), mv.from) == kind,
            None if names_square => true,
            None => {
                self.is_orthodox_pawn_on(mv.from)
                    && mv.from.file() == travel.file.unwrap_or(travel.to.file())
            }
        };
        arrives
            && is_the_piece
            && travel.file.is_none_or(|file| file == mv.from.file())
            && travel.rank.is_none_or(|rank| rank == mv.from.rank())
    }

    /// The likeliest reason why no legal move fits.
    fn objection(&self, legal: &[Move], pattern: Pattern) -> IllegalReason {
        let has_right =
            |wing: Wing| self.board.castling_route(self.rules(), self.turn(), wing).is_some();
        let is_held = |kind| self.board.in_hand(self.turn(), kind) > 0;
        match pattern {
            _ if legal.is_empty() => IllegalReason::Other("the game is over"),
            Pattern::Travel(travel) if legal.iter().any(|&mv| self.follows(mv, travel)) => travel
                .promotion
                .map_or(IllegalReason::PromotionMissing, |_| IllegalReason::PromotionImpossible),
            Pattern::Drop(kind, _) if !self.dropped_kind(kind).is_some_and(is_held) => {
                IllegalReason::Other("no such piece is in hand")
            }
            Pattern::Pass => IllegalReason::Other("the rules allow no pass here"),
            Pattern::Castle(wing) if !has_right(wing) => IllegalReason::NoCastlingRight(wing),
            _ if self.rules().must_capture && self.is_capture(legal[0]) => {
                IllegalReason::Other("a capture must be made")
            }
            Pattern::Castle(_) => IllegalReason::CastlingObstructed,
            _ if self.is_check() => IllegalReason::Other("it does not end the check"),
            Pattern::Drop(..) => IllegalReason::Other("it may not be dropped there"),
            Pattern::Travel(_) => IllegalReason::Other("no such piece can go there"),
        }
    }
}
