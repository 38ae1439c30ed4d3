//! Choosing a move by its squares, as with a mouse, and choosing a promotion.

use std::cmp::Reverse;
use tabiya_fairy::AnyMove;

use super::LiveGame;
use crate::Fault;
use crate::tabletop::{Cell, Gesture, Tabletop};

impl LiveGame {
    /// The squares at which to point, to move the piece on `from`.
    pub fn targets(&self, from: Cell) -> Vec<Cell> {
        let moves = self.moves_from(from).into_iter();
        let squares = moves.flat_map(|(_, gesture)| [Some(gesture.to), gesture.partner]);
        let mut targets: Vec<Cell> = squares.flatten().filter(|&cell| cell != from).collect();
        targets.sort_by_key(|cell| (cell.file, cell.rank));
        targets.dedup();
        targets
    }

    /// The moves that pointing from one square to another can mean. Several differ in their
    /// promotion, and the most valuable is first.
    ///
    /// # Errors
    /// If there is none, with the rule that forbids it.
    pub fn moves_between(&self, from: Cell, to: Cell) -> Result<Vec<(AnyMove, Gesture)>, Fault> {
        self.require_going_on()?;
        let mut moves = self.moves_from(from);
        moves.retain(|(_, gesture)| gesture.to == to || gesture.partner == Some(to));
        // In Chess960 a king's step may end where castling would; castling then needs the rook.
        if moves.iter().any(|(_, gesture)| gesture.partner.is_none()) {
            moves.retain(|(_, gesture)| gesture.partner.is_none());
        } else if moves.iter().any(|(_, gesture)| gesture.partner == Some(to)) {
            moves.retain(|(_, gesture)| gesture.partner == Some(to));
        }
        if moves.is_empty() {
            let mv = self.rules.parse_uci(&format!("{from}{to}"))?;
            moves.push((mv, self.rules.gesture(mv)));
        }
        moves.sort_by_key(|(_, gesture)| {
            gesture.promotion.as_ref().map(|kind| (Reverse(kind.value), kind.letter))
        });
        Ok(moves)
    }

    /// The moves that a typed move could mean, if all that it lacks is the new piece.
    pub fn promotions(&self, text: &str) -> Vec<(AnyMove, Gesture)> {
        let completed = self.rules.legal_moves().into_iter().find_map(|mv| {
            let gesture = self.rules.gesture(mv);
            let whole = format!("{text}={}", gesture.promotion.as_ref()?.letter);
            (self.rules.parse_move(&whole).ok()? == mv).then_some(gesture)
        });
        let moves = completed.and_then(|gesture| self.moves_between(gesture.from, gesture.to).ok());
        moves.unwrap_or_default()
    }

    fn moves_from(&self, from: Cell) -> Vec<(AnyMove, Gesture)> {
        let moves = self.rules.legal_moves().into_iter().map(|mv| (mv, self.rules.gesture(mv)));
        moves.filter(|(_, gesture)| self.ending.is_none() && gesture.from == from).collect()
    }
}
