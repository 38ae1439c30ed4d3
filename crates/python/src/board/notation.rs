//! Positions and moves as text.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tabiya_chess::{Color, Wing};

use super::{Board, Held};
use crate::arguments::{flag, optional_flag};
use crate::diagram::{EnPassant, FenStyle, Move, Refusal};
use crate::errors::{fen_error, refusal_error, require_pseudo_legal, value_error};

impl FromPyObject<'_, '_> for EnPassant {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<EnPassant> {
        match object.extract()? {
            "legal" => Ok(EnPassant::Legal),
            "xfen" => Ok(EnPassant::PseudoLegal),
            "fen" => Ok(EnPassant::Always),
            _ => Err(value_error("en_passant must be \"legal\", \"fen\" or \"xfen\"")),
        }
    }
}

fn castling_field(this: &Bound<'_, Board>, shredder: bool) -> String {
    let mut text = String::new();
    this.now().write_castling(shredder, &mut text);
    text
}

fn algebraic(this: &Bound<'_, Board>, mv: Move, is_long: bool) -> PyResult<String> {
    let now = this.now();
    require_pseudo_legal(&now, mv).map(|()| now.algebraic(mv, is_long))
}

#[pymethods]
impl Board {
    /// The position as FEN. `shredder` names each castling rook by its file.
    ///
    /// The en passant square is written if the capture is `"legal"`, if a pawn stands ready
    /// (`"xfen"`), or after every double step (`"fen"`).
    #[pyo3(signature = (*, shredder = false, en_passant = EnPassant::Legal, promoted = None))]
    fn fen(
        this: &Bound<'_, Self>,
        #[pyo3(from_py_with = flag)] shredder: bool,
        en_passant: EnPassant,
        #[pyo3(from_py_with = optional_flag)] promoted: Option<bool>,
    ) -> String {
        this.now().fen(FenStyle { shredder, en_passant, promoted })
    }

    /// The position as FEN, with each castling rook named by its file.
    #[pyo3(signature = (*, en_passant = EnPassant::Legal, promoted = None))]
    fn shredder_fen(
        this: &Bound<'_, Self>,
        en_passant: EnPassant,
        #[pyo3(from_py_with = optional_flag)] promoted: Option<bool>,
    ) -> String {
        Board::fen(this, true, en_passant, promoted)
    }

    /// The FEN's castling field.
    fn castling_xfen(this: &Bound<'_, Self>) -> String {
        castling_field(this, false)
    }

    /// The FEN's castling field, with each rook named by its file.
    fn castling_shredder_fen(this: &Bound<'_, Self>) -> String {
        castling_field(this, true)
    }

    /// Sets the rights from a FEN's castling field, and forgets the moves.
    fn set_castling_fen(this: &Bound<'_, Self>, castling_fen: &str) -> PyResult<()> {
        this.edit(|now| now.read_castling(castling_fen)).map_err(fen_error)?;
        this.restart(|_| ())
    }

    /// The FEN without its two counters, and then operations: text, numbers, moves or `None`.
    #[pyo3(signature = (*, shredder = false, en_passant = EnPassant::Legal, promoted = None, **operations))]
    fn epd(
        this: &Bound<'_, Self>,
        #[pyo3(from_py_with = flag)] shredder: bool,
        en_passant: EnPassant,
        #[pyo3(from_py_with = optional_flag)] promoted: Option<bool>,
        operations: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<String> {
        let position = this.now().epd(FenStyle { shredder, en_passant, promoted });
        let Some(operations) = operations else { return Ok(position) };
        let written = this.py().import("tabiya._epd")?.call_method1("write", (this, operations))?;
        Ok(format!("{position} {written}"))
    }

    /// Starts anew from a line of EPD, and returns its operations.
    fn set_epd<'py>(this: &Bound<'py, Self>, epd: &str) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya._epd")?.call_method1("read", (this, epd))
    }

    /// A move in Standard Algebraic Notation, such as `Nbd2` or `exd8=Q#`.
    fn san(this: &Bound<'_, Self>, r#move: Move) -> PyResult<String> {
        algebraic(this, r#move, false)
    }

    /// A move in long algebraic notation, such as `Nb1-d2`.
    fn lan(this: &Bound<'_, Self>, r#move: Move) -> PyResult<String> {
        algebraic(this, r#move, true)
    }

    /// Plays a move, and returns its SAN.
    fn san_and_push(this: &Bound<'_, Self>, r#move: Move) -> PyResult<String> {
        let san = algebraic(this, r#move, false)?;
        Board::play(this, r#move).map(|_| san)
    }

    /// A move in UCI notation, with castling as this board writes it, or as `chess960` says.
    #[pyo3(signature = (r#move, *, chess960 = None))]
    fn uci(
        this: &Bound<'_, Self>,
        r#move: Move,
        #[pyo3(from_py_with = optional_flag)] chess960: Option<bool>,
    ) -> String {
        let now = this.now();
        now.as_written(now.onto_rook(r#move), chess960.unwrap_or(now.chess960)).to_string()
    }

    /// A move as XBoard has it: UCI notation, but `O-O` in Chess960.
    #[pyo3(signature = (r#move, chess960 = None))]
    fn xboard(
        this: &Bound<'_, Self>,
        r#move: Move,
        #[pyo3(from_py_with = optional_flag)] chess960: Option<bool>,
    ) -> String {
        let now = this.now();
        match now.castling_wing(r#move).filter(|_| chess960.unwrap_or(now.chess960)) {
            Some(Wing::King) => "O-O".into(),
            Some(Wing::Queen) => "O-O-O".into(),
            None if r#move == Move::NULL => "@@@@".into(),
            None => r#move.to_string(),
        }
    }

    /// Legal moves from this position with their numbers, such as `1...e5 2. Nf3`.
    fn variation_san(this: &Bound<'_, Self>, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let (mut now, mut words) = (this.now(), Vec::new());
        for item in variation.try_iter()? {
            let mv: Move = item?.extract()?;
            if !now.is_legal(mv) {
                return Err(refusal_error(Refusal::Illegal, &now, &mv.to_string()));
            }
            let (number, san) = (now.fullmove_number, now.algebraic(mv, false));
            words.push(match now.turn {
                Color::White => format!("{number}. {san}"),
                Color::Black if words.is_empty() => format!("{number}...{san}"),
                Color::Black => san,
            });
            now.play(mv);
        }
        Ok(words.join(" "))
    }

    /// The legal move, or the null move, that SAN means. Long algebraic, UCI notation and `0-0`
    /// are read too.
    ///
    /// Raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    fn parse_san(this: &Bound<'_, Self>, san: &str) -> PyResult<Move> {
        let now = this.now();
        now.parse_san(san).map_err(|refusal| refusal_error(refusal, &now, san))
    }

    /// The legal move that UCI notation means. Raises `InvalidMoveError` or `IllegalMoveError`.
    fn parse_uci(this: &Bound<'_, Self>, uci: &str) -> PyResult<Move> {
        let now = this.now();
        now.parse_uci(uci).map_err(|refusal| refusal_error(refusal, &now, uci))
    }

    /// The same as `parse_san`.
    fn parse_xboard(this: &Bound<'_, Self>, xboard: &str) -> PyResult<Move> {
        Board::parse_san(this, xboard)
    }

    /// Plays and returns the move that `parse_san` finds.
    fn push_san(this: &Bound<'_, Self>, san: &str) -> PyResult<Move> {
        Board::play(this, Board::parse_san(this, san)?)
    }

    /// Plays and returns the move that `parse_uci` finds.
    fn push_uci(this: &Bound<'_, Self>, uci: &str) -> PyResult<Move> {
        Board::play(this, Board::parse_uci(this, uci)?)
    }

    /// The same as `push_san`.
    fn push_xboard(this: &Bound<'_, Self>, san: &str) -> PyResult<Move> {
        Board::push_san(this, san)
    }
}
