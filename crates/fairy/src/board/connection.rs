//! Wins by lining up pieces.

use super::Board;
use crate::rules::{Connection, Role, Rules};
use crate::square::{Bitboard, Square};
use crate::{Outcome, Reason};

impl Board {
    /// Only the side that has just moved can have made a shape.
    pub(super) fn by_connection(&self, rules: &Rules) -> Option<Outcome> {
        let (rule, mover) = (&rules.connection, !self.turn);
        let pieces = self.pieces_among(mover, rules.kinds(Role::Connector, mover));
        let is_in_line = |step| {
            let is_collinear = |from| (ray(from, step) & pieces).len() >= rule.collinear;
            !runs(pieces, step, rule.row).is_empty()
                || (rule.collinear > 0 && pieces.into_iter().any(is_collinear))
        };
        let mut steps = Connection::STEPS.into_iter().zip(rule.directions);
        let squares = runs(runs(pieces, (1, 0), rule.square), (0, 1), rule.square);
        (!squares.is_empty() || steps.any(|(step, counts)| counts && is_in_line(step)))
            .then(|| Outcome { winner: rule.fate.winner(mover), reason: Reason::Connection })
    }
}

/// The last squares of unbroken runs of `length` pieces. There are none of length 0.
fn runs(pieces: Bitboard, (files, ranks): (i8, i8), length: u32) -> Bitboard {
    let first = if length == 0 { Bitboard::EMPTY } else { pieces };
    (1..length).fold(first, |ends, _| ends.shifted(files, ranks) & pieces)
}

fn ray(from: Square, (files, ranks): (i8, i8)) -> Bitboard {
    std::iter::successors(Some(from), |square| square.offset(files, ranks)).collect()
}
