//! Making moves, and taking them back.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use tabiya_chess::{Bitboard, Role};

use super::{Board, Held};
use crate::arguments::{PieceType, SquareNumber};
use crate::diagram::Move;
use crate::errors::{refusal_error, require_pseudo_legal};

fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played on this board")
}

impl Board {
    /// Plays a move through `push`, which a subclass may have overridden.
    pub(super) fn play(this: &Bound<'_, Self>, mv: Move) -> PyResult<Move> {
        if this.is_exact_instance_of::<Board>() {
            Board::push(this, mv)?;
        } else {
            this.call_method1("push", (mv,))?;
        }
        Ok(mv)
    }
}

#[pymethods]
impl Board {
    /// The list of the moves played, which follows the board.
    #[getter]
    fn move_stack<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        if let Some(list) = this.live_stack() {
            return Ok(list);
        }
        let moves = Vec::from_iter(this.history().borrow().past.iter().map(|it| it.1));
        let list = PyList::new(this.py(), moves)?;
        Board::set_move_stack(this, list.clone().unbind());
        Ok(list)
    }

    #[setter]
    fn set_move_stack(this: &Bound<'_, Self>, moves: Py<PyList>) {
        let old = this.history().borrow_mut().move_stack.replace(moves);
        drop(old);
    }

    /// Plays a pseudo-legal move or the null move, even into check. Raises `IllegalMoveError`
    /// for any other.
    fn push(this: &Bound<'_, Self>, r#move: Move) -> PyResult<()> {
        require_pseudo_legal(&this.now(), r#move)?;
        let written = this.history().borrow_mut().push(r#move);
        this.live_stack().map_or(Ok(()), |list| list.append(written))
    }

    /// Takes back the last move and returns it. Raises `IndexError` if there is none.
    fn pop(this: &Bound<'_, Self>) -> PyResult<Move> {
        let mv = this.history().borrow_mut().pop().ok_or_else(no_moves)?;
        if let Some(list) = this.live_stack().filter(|list| !list.is_empty()) {
            list.del_item(list.len() - 1)?;
        }
        Ok(mv)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(this: &Bound<'_, Self>) -> PyResult<Move> {
        this.history().borrow().past.last().map(|it| it.1).ok_or_else(no_moves)
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(this: &Bound<'_, Self>) -> PyResult<()> {
        this.restart(|_| ())
    }

    /// The legal move between two squares, or `IllegalMoveError`. A pawn queens by default.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        this: &Bound<'_, Self>,
        from_square: SquareNumber,
        to_square: SquareNumber,
        promotion: Option<PieceType>,
    ) -> PyResult<Move> {
        let (now, from, to) = (this.now(), from_square.0, to_square.0);
        let promotes = now.by_role(Role::Pawn).contains(from) && Bitboard::BACK_RANKS.contains(to);
        let promotion = promotion.map(|it| it.0).or(promotes.then_some(Role::Queen));
        let mv = Move { promotion, ..Move::plain(from, to) };
        now.if_legal(mv).map_err(|refusal| refusal_error(refusal, &now, &mv.to_string()))
    }
}
