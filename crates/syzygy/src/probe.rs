//! From what the tables store to what a position is worth.
//!
//! To compress better, tables store any value where a capture is best, or in DTZ a winning pawn move.
//! They know nothing of en passant, and DTZ is stored for one side's turn. A short search fills the
//! gaps.

use tabiya_chess::{Move, Position, Role, Setup};

use crate::Wdl;
use crate::catalogue::Catalogue;
use crate::table::Kind;

impl Catalogue {
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.wdl_within(position, Wdl::Loss, Wdl::Win)
    }

    /// Alpha-beta over the captures.
    fn wdl_within(&self, position: &Position, mut alpha: Wdl, beta: Wdl) -> Option<Wdl> {
        let moves = position.legal_moves();
        if position.is_insufficient_material() || moves.is_empty() && !position.is_check() {
            return Some(Wdl::Draw);
        }
        for &mv in moves.iter().filter(|&&mv| position.is_capture(mv)) {
            alpha = alpha.max(-self.wdl_within(&position.play_unchecked(mv), -beta, -alpha)?);
            if alpha >= beta {
                return Some(alpha);
            }
        }
        // If en passant is forced, the table has a stalemate.
        if moves.iter().all(|&mv| position.is_capture(mv)) {
            return Some(alpha);
        }
        Some(alpha.max(self.consult(position, Kind::Wdl, |table| table.wdl(position))?))
    }

    pub fn dtz(&self, position: &Position) -> Option<i32> {
        let wdl = self.wdl(position)?;
        self.direct_dtz(position, wdl)?.or_else(|| self.dtz_by_moves(position, wdl))
    }

    /// The inner option is empty if the table has only the other side's turn.
    fn direct_dtz(&self, position: &Position, wdl: Wdl) -> Option<Option<i32>> {
        if wdl == Wdl::Draw || self.is_zeroing_best(position, wdl)? {
            return Some(Some(wdl.dtz_before_zeroing()));
        }
        self.consult(position, Kind::Dtz, |table| table.dtz(position, wdl))
    }

    fn is_zeroing_best(&self, position: &Position, wdl: Wdl) -> Option<bool> {
        let moves = position.legal_moves();
        if wdl < Wdl::Draw {
            let is_forced = moves.iter().all(|mv| mv.is_en_passant());
            return Some(is_forced || self.needs_en_passant(position, wdl)?);
        }
        for &mv in moves.iter().filter(|&&mv| is_zeroing(position, mv)) {
            if -self.wdl(&position.play_unchecked(mv))? == wdl {
                return Some(true);
            }
        }
        Some(false)
    }

    fn needs_en_passant(&self, position: &Position, wdl: Wdl) -> Option<bool> {
        if position.en_passant().is_none() {
            return Some(false);
        }
        let without = Setup { en_passant: None, ..position.setup() }.validate().ok()?.position;
        Some(self.wdl(&without)? < wdl)
    }

    /// The winner takes the shortest way, and the loser the longest: either way the lowest DTZ.
    fn dtz_by_moves(&self, position: &Position, wdl: Wdl) -> Option<i32> {
        let mut best = None;
        for &mv in position.legal_moves().iter() {
            // A winner's captures and pawn moves have been tried.
            if wdl > Wdl::Draw && is_zeroing(position, mv) {
                continue;
            }
            let after = position.play_unchecked(mv);
            let reply = self.wdl(&after)?;
            if (reply < Wdl::Draw) != (wdl > Wdl::Draw) {
                continue;
            }
            let dtz = if is_zeroing(position, mv) || after.is_checkmate() {
                (-reply).dtz_before_zeroing()
            } else {
                (wdl as i32).signum() - self.direct_dtz(&after, reply)??
            };
            best = Some(dtz.min(best.unwrap_or(dtz)));
        }
        best
    }
}

/// Whether a move sets the half-move clock to zero.
fn is_zeroing(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || position.role_at(mv.from()) == Some(Role::Pawn)
}
