//! Static exchange evaluation (SEE): what a move gains once all captures on its square have been
//! played out.

use tabiya_chess::Color;

use super::search::Search;
use crate::Move;
use crate::board::Board;
use crate::piece::Kind;
use crate::square::{Bitboard, Square};

/// Above any material, so that a king captures only what is undefended.
const KING_WORTH: i32 = 1 << 20;

impl Search<'_, '_> {
    /// The material that a move captures or gains by promotion, in centipawns.
    #[inline]
    pub fn gain(&self, board: &Board, mv: Move) -> i32 {
        let worth_on = |square| self.evaluator.worth(board.kind_on(self.rules, square));
        if self.rules.blasts && board.victim(mv).is_some() {
            let blast = board.blast(self.rules, mv);
            let lost = |color| (blast & board.side(color)).into_iter().map(worth_on).sum::<i32>();
            return lost(!board.turn) - lost(board.turn);
        }
        board.victim(mv).map_or(0, worth_on)
            + mv.new_kind().map_or(0, |kind| self.evaluator.worth(kind) - worth_on(mv.from))
    }

    /// Whether the exchange gains at least `threshold`. Pins are ignored.
    pub fn see_at_least(&self, board: &Board, mv: Move, threshold: i32) -> bool {
        let mut exposed = mv.new_kind().unwrap_or_else(|| board.moving_kind(self.rules, mv));
        // Nothing is left to recapture after an explosion.
        let is_final = mv.castling().is_some() || mv.is_pass() || self.rules.blasts;
        if is_final || self.rules.movers.king == Some(exposed) {
            return self.gain(board, mv) >= threshold;
        }
        let gone = board.victim(mv).map_or(Bitboard::EMPTY, Square::bitboard) | mv.from.bitboard();
        let mut occupied = board.occupied() & !gone;
        // Always for the side that captured last, which is content if this is not negative.
        let mut balance = self.gain(board, mv) - threshold;
        let mut last = board.turn;
        while balance >= 0 {
            let is_king = self.rules.movers.king == Some(exposed);
            let risk = if is_king { KING_WORTH } else { self.evaluator.worth(exposed) };
            let reply =
                (balance < risk).then(|| self.cheapest_attacker(board, !last, mv.to, occupied));
            let Some((kind, from)) = reply.flatten() else { return last == board.turn };
            occupied ^= from.bitboard();
            (balance, exposed, last) = (risk - balance - 1, kind, !last);
        }
        false
    }

    /// Pieces that have left `occupied` no longer attack, and let others through or cease to be
    /// hurdles.
    fn cheapest_attacker(
        &self,
        board: &Board,
        color: Color,
        target: Square,
        occupied: Bitboard,
    ) -> Option<(Kind, Square)> {
        self.evaluator.cheapest_first.iter().find_map(|&kind| {
            let mover = self.rules.mover(color, kind);
            let mut suspects =
                (mover.posts(target) & board.pieces(color, kind) & occupied).into_iter();
            Some((kind, suspects.find(|&from| mover.capture.reaches(from, target, occupied))?))
        })
    }
}
