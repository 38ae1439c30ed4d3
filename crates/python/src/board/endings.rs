//! Checks, draws, and the end of the game.

use pyo3::prelude::*;
use tabiya_chess::{Outcome, Position, Reason};

use super::Board;
use crate::arguments::{Side, is_white};

impl Board {
    fn judge(&self, claim_draw: bool) -> Option<Outcome> {
        self.game.outcome_without_claims().or_else(|| {
            let reason = if claim_draw && self.can_claim_fifty_moves() {
                Reason::FiftyMoves
            } else if claim_draw && self.can_claim_threefold_repetition() {
                Reason::ThreefoldRepetition
            } else {
                return None;
            };
            Some(Outcome { winner: None, reason })
        })
    }

    fn some_move_leads_to(&self, test: impl Fn(&Position) -> bool) -> bool {
        let position = self.position();
        position.legal_moves().into_iter().any(|mv| test(&position.play_unchecked(mv)))
    }
}

/// Mate and stalemate come before the rules that count moves.
fn has_lasted(position: &Position, plies: u32) -> bool {
    position.halfmove_clock() >= plies && position.count_moves() > 0
}

/// The name in `tabiya.Termination`.
fn termination(reason: Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "CHECKMATE",
        Reason::Stalemate => "STALEMATE",
        Reason::InsufficientMaterial => "INSUFFICIENT_MATERIAL",
        Reason::SeventyFiveMoves => "SEVENTYFIVE_MOVES",
        Reason::FivefoldRepetition => "FIVEFOLD_REPETITION",
        Reason::FiftyMoves => "FIFTY_MOVES",
        Reason::ThreefoldRepetition => "THREEFOLD_REPETITION",
        other => unreachable!("a board alone cannot end by {other:?}"),
    }
}

#[pymethods]
impl Board {
    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().is_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        self.position().is_checkmate()
    }

    /// Whether the side to move has no move, and is not in check.
    fn is_stalemate(&self) -> bool {
        self.position().is_stalemate()
    }

    /// Whether neither side has the pieces to mate.
    fn is_insufficient_material(&self) -> bool {
        self.position().is_insufficient_material()
    }

    /// Whether a side lacks the pieces to mate, even with the other's help.
    fn has_insufficient_material(&self, color: Side) -> bool {
        !self.position().has_mating_material(color.0)
    }

    /// Whether fifty moves each have passed without a capture or a pawn move.
    fn is_fifty_moves(&self) -> bool {
        has_lasted(self.position(), 100)
    }

    /// Whether seventy-five moves each have passed without a capture or a pawn move.
    fn is_seventyfive_moves(&self) -> bool {
        has_lasted(self.position(), 150)
    }

    /// Whether the position has stood `count` times.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.game.repetitions() >= count
    }

    /// Whether the position has stood five times.
    fn is_fivefold_repetition(&self) -> bool {
        self.is_repetition(5)
    }

    /// Whether the fifty-move rule holds now, or would after some legal move.
    fn can_claim_fifty_moves(&self) -> bool {
        let is_near = self.position().halfmove_clock() >= 99;
        is_near && (self.is_fifty_moves() || self.some_move_leads_to(|next| has_lasted(next, 100)))
    }

    /// Whether the position has stood three times, or some legal move leads to one that then has.
    fn can_claim_threefold_repetition(&self) -> bool {
        self.is_repetition(3)
            || self.some_move_leads_to(|next| {
                let recent =
                    self.game.positions().iter().rev().take(next.halfmove_clock() as usize);
                recent.filter(|earlier| earlier.key() == next.key()).count() >= 2
            })
    }

    /// Whether the side to move may claim a draw by either rule.
    fn can_claim_draw(&self) -> bool {
        self.can_claim_fifty_moves() || self.can_claim_threefold_repetition()
    }

    /// How the game has ended, or `None`. With `claim_draw`, a draw that can be claimed is.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(outcome) = self.judge(claim_draw) else { return Ok(None) };
        let module = py.import("tabiya._outcome")?;
        let termination = module.getattr("Termination")?.getattr(termination(outcome.reason))?;
        module.call_method1("Outcome", (termination, outcome.winner.map(is_white))).map(Some)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.judge(claim_draw).is_some()
    }

    /// `1-0`, `0-1` or `1/2-1/2`; `*` if the game goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        self.judge(claim_draw).map_or("*", |outcome| outcome.result())
    }
}
