//! Writing standard algebraic notation.

use tabiya_chess::{Color, Wing};

use crate::moves::Change;
use crate::{IllegalMove, Move, Position, Square};

impl Position {
    /// A move in SAN. Every piece but the pawn of chess has its letter. A check that ends the game
    /// is marked as mate. A drop is `N@f3`, and a pass `--`.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        let next = self.play(mv)?;
        let mut text = match mv.castling() {
            Some(Wing::King) => "O-O".into(),
            Some(Wing::Queen) => "O-O-O".into(),
            None if mv.is_pass() => "--".into(),
            None if mv.dropped().is_some() => mv.to_string(),
            None => self.spell(mv),
        };
        if next.is_check() {
            text.push(if next.board.count_legal_moves(self.rules()) == 0 { '#' } else { '+' });
        }
        Ok(text)
    }

    pub(super) fn is_orthodox_pawn_on(&self, square: Square) -> bool {
        let piece = self.rules().piece(self.board.kind_on(self.rules(), square));
        piece.is_some_and(|piece| piece.is_orthodox_pawn())
    }

    fn spell(&self, mv: Move) -> String {
        let kind_on = |square| self.board.kind_on(self.rules(), square);
        let mut rivals = self.legal_moves();
        rivals.retain(|it| it.to == mv.to && it.from != it.to && it.castling().is_none());
        rivals.retain(|it| kind_on(it.from) == kind_on(mv.from) && *it != mv);

        let mut text = String::new();
        if !self.is_orthodox_pawn_on(mv.from) {
            text.push(kind_on(mv.from).letter(Color::White));
            text += &origin(mv, &rivals);
        } else if self.is_capture(mv) {
            text.push(mv.from.file_letter());
        }
        text.extend(self.is_capture(mv).then_some('x'));
        text += &mv.to.to_string();
        if let Some(kind) = mv.new_kind() {
            // A pawn may be able to become the same piece in both ways.
            let has_twin = rivals.contains(&Move { change: Change::Promotion(kind), ..mv });
            text += if has_twin { "=+" } else { "=" };
            text.push(kind.letter(Color::White));
        }
        text
    }
}

/// As much of a square's name as tells it from the other pieces that can make the move.
fn origin(mv: Move, rivals: &[Move]) -> String {
    let (from, alike) = (mv.from, rivals.iter().filter(|rival| rival.new_kind() == mv.new_kind()));
    let others = || alike.clone().map(|rival| rival.from).filter(|&other| other != from);
    if others().next().is_none() {
        String::new()
    } else if others().all(|other| other.file() != from.file()) {
        from.file_letter().into()
    } else if others().all(|other| other.rank() != from.rank()) {
        (from.rank() + 1).to_string()
    } else {
        from.to_string()
    }
}
