//! Draws, and the end of the game.

use pyo3::prelude::*;
use tabiya_chess::Color;

use super::{Board, Held, History};
use crate::arguments::{Side, flag, is_white};
use crate::diagram::Diagram;

impl History {
    /// The name in `tabiya.Termination`, and the winner.
    fn outcome(&self, claim_draw: bool) -> Option<(&'static str, Option<Color>)> {
        let now = &self.now;
        let (end, can_move) = (now.variant_end(), now.has_legal_move());
        Some(match () {
            () if end.is_loss => ("VARIANT_LOSS", Some(!now.turn)),
            () if end.is_win => ("VARIANT_WIN", Some(now.turn)),
            () if end.is_draw => ("VARIANT_DRAW", None),
            () if !can_move && now.is_check() => ("CHECKMATE", Some(!now.turn)),
            () if now.is_insufficient_material() => ("INSUFFICIENT_MATERIAL", None),
            () if !can_move => ("STALEMATE", None),
            () if now.has_lasted(150) => ("SEVENTYFIVE_MOVES", None),
            () if self.occurrences(now) >= 5 => ("FIVEFOLD_REPETITION", None),
            () if claim_draw && self.can_claim_fifty_moves() => ("FIFTY_MOVES", None),
            () if claim_draw && self.can_claim_repetition() => ("THREEFOLD_REPETITION", None),
            () => return None,
        })
    }

    fn some_move_leads_to(&self, test: impl Fn(&Diagram) -> bool) -> bool {
        self.now.all_legal_moves().into_iter().any(|mv| test(&self.now.after(mv)))
    }

    fn can_claim_fifty_moves(&self) -> bool {
        self.now.halfmove_clock >= 99
            && (self.now.has_lasted(100) || self.some_move_leads_to(|next| next.has_lasted(100)))
    }

    fn can_claim_repetition(&self) -> bool {
        self.occurrences(&self.now) >= 3 || self.some_move_leads_to(|it| self.occurrences(it) >= 2)
    }
}

#[pymethods]
impl Board {
    /// Whether the side to move is mated.
    fn is_checkmate(this: &Bound<'_, Self>) -> bool {
        this.now().is_checkmate()
    }

    /// Whether the side to move has no move, and is not in check.
    fn is_stalemate(this: &Bound<'_, Self>) -> bool {
        this.now().is_stalemate()
    }

    /// Whether neither side has the pieces to win.
    fn is_insufficient_material(this: &Bound<'_, Self>) -> bool {
        this.now().is_insufficient_material()
    }

    /// Whether a side lacks the pieces to win, even with the other's help.
    fn has_insufficient_material(this: &Bound<'_, Self>, color: Side) -> bool {
        this.now().has_insufficient_material(color.0)
    }

    /// Whether a variant's own rule has ended the game.
    fn is_variant_end(this: &Bound<'_, Self>) -> bool {
        this.now().is_variant_end()
    }

    /// Whether the side to move has won by a variant's own rule.
    fn is_variant_win(this: &Bound<'_, Self>) -> bool {
        this.now().variant_end().is_win
    }

    /// Whether the side to move has lost by a variant's own rule.
    fn is_variant_loss(this: &Bound<'_, Self>) -> bool {
        this.now().variant_end().is_loss
    }

    /// Whether the game is drawn by a variant's own rule.
    fn is_variant_draw(this: &Bound<'_, Self>) -> bool {
        this.now().variant_end().is_draw
    }

    /// Whether fifty moves each have passed without a capture or a pawn move.
    fn is_fifty_moves(this: &Bound<'_, Self>) -> bool {
        this.now().has_lasted(100)
    }

    /// Whether seventy-five moves each have passed without a capture or a pawn move.
    fn is_seventyfive_moves(this: &Bound<'_, Self>) -> bool {
        this.now().has_lasted(150)
    }

    /// Whether the position has stood `count` times.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(this: &Bound<'_, Self>, count: usize) -> bool {
        this.history().borrow().occurrences(&this.now()) >= count
    }

    /// Whether the position has stood five times.
    fn is_fivefold_repetition(this: &Bound<'_, Self>) -> bool {
        Board::is_repetition(this, 5)
    }

    /// Whether the fifty-move rule holds now, or would after some legal move.
    fn can_claim_fifty_moves(this: &Bound<'_, Self>) -> bool {
        this.history().borrow().can_claim_fifty_moves()
    }

    /// Whether the position has stood three times, or some legal move leads to one that then has.
    fn can_claim_threefold_repetition(this: &Bound<'_, Self>) -> bool {
        this.history().borrow().can_claim_repetition()
    }

    /// Whether the side to move may claim a draw by either rule.
    fn can_claim_draw(this: &Bound<'_, Self>) -> bool {
        Board::can_claim_fifty_moves(this) || Board::can_claim_threefold_repetition(this)
    }

    /// How the game has ended, or `None`. With `claim_draw`, a draw that can be claimed is.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        this: &Bound<'py, Self>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some((name, winner)) = this.history().borrow().outcome(claim_draw) else {
            return Ok(None);
        };
        let module = this.py().import("tabiya._outcome")?;
        let termination = module.getattr("Termination")?.getattr(name)?;
        module.call_method1("Outcome", (termination, winner.map(is_white))).map(Some)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(this: &Bound<'_, Self>, #[pyo3(from_py_with = flag)] claim_draw: bool) -> bool {
        this.history().borrow().outcome(claim_draw).is_some()
    }

    /// `1-0`, `0-1` or `1/2-1/2`; `*` if the game goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(
        this: &Bound<'_, Self>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> &'static str {
        let winner = this.history().borrow().outcome(claim_draw).map(|it| it.1);
        winner.map_or("*", |it| it.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1")))
    }
}
