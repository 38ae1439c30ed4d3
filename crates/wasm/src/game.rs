//! The rules, as `package/game.js` uses them.

use tabiya_chess::Color;
use tabiya_chess::pgn::{Board, GameResult, NodeId, Tree};
use tabiya_play::tabletop::Tabletop;
use tabiya_play::{Fault, Rules};
use tabiya_web::{AnyGame, Rulebook, with_game};
use wasm_bindgen::prelude::*;

/// A game under any rules.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawGame(AnyGame);

#[wasm_bindgen]
impl RawGame {
    #[wasm_bindgen(constructor)]
    pub fn new(
        variant: &str,
        definitions: Option<String>,
        fen: Option<String>,
    ) -> Result<RawGame, JsError> {
        let set_up = Rulebook::default().set_up(variant, definitions.as_deref(), fen.as_deref());
        Ok(RawGame(set_up.map_err(thrown)?.0))
    }

    #[wasm_bindgen(js_name = fromPgn)]
    pub fn from_pgn(pgn: &str, definitions: Option<String>) -> Result<RawGame, JsError> {
        Rulebook::main_line(pgn, definitions.as_deref()).map(RawGame).map_err(thrown)
    }

    pub fn variant(&self) -> String {
        self.0.rules().0
    }

    pub fn definitions(&self) -> Option<String> {
        self.0.rules().1
    }

    pub fn fen(&self) -> String {
        with_game!(&self.0, game => game.fen())
    }

    #[wasm_bindgen(js_name = startFen)]
    pub fn start_fen(&self) -> String {
        with_game!(&self.0, game => game.start().fen())
    }

    #[wasm_bindgen(js_name = isWhiteToMove)]
    pub fn is_white_to_move(&self) -> bool {
        with_game!(&self.0, game => game.turn() == Color::White)
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        with_game!(&self.0, game => game.position().is_check())
    }

    /// The legal moves with spaces between them. One string crosses faster than many.
    pub fn moves(&self, as_san: bool) -> String {
        with_game!(&self.0, game => {
            let moves = game.legal_moves().into_iter();
            Vec::from_iter(moves.map(|mv| write(game, game.board(), mv, as_san))).join(" ")
        })
    }

    /// The moves played, likewise.
    pub fn history(&self, as_san: bool) -> String {
        with_game!(&self.0, game => {
            let plies = game.positions().iter().zip(game.moves());
            Vec::from_iter(plies.map(|(board, &mv)| write(game, board, mv, as_san))).join(" ")
        })
    }

    /// Plays a move in any notation, and returns it in the standard one.
    pub fn play(&mut self, text: &str) -> Result<String, JsError> {
        with_game!(&mut self.0, game => {
            let mv = game.understand(text).map_err(thrown)?;
            let san = write(game, game.board(), mv, true);
            game.advance(mv);
            Ok(san)
        })
    }

    pub fn undo(&mut self) -> Option<String> {
        with_game!(&mut self.0, game => game.undo().map(|mv| write(game, game.board(), mv, true)))
    }

    /// The piece's letter as in a FEN.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(&self, square: &str) -> Option<char> {
        let mut pieces = with_game!(&self.0, game => game.diagram()).pieces.into_iter();
        let (_, figure) = pieces.find(|(cell, _)| cell.to_string() == square)?;
        Some(figure.color.pick(figure.kind.letter, figure.kind.letter.to_ascii_lowercase()))
    }

    /// The result and its cause, or nothing while the game goes on.
    pub fn outcome(&self) -> Vec<String> {
        let conclusion = with_game!(&self.0, game => game.conclusion());
        conclusion.map_or(Vec::new(), |(winner, cause)| vec![result(winner).to_string(), cause])
    }

    pub fn opening(&self) -> Option<String> {
        with_game!(&self.0, game => game.latest_opening())
    }

    /// `tags` has each name followed by its value.
    pub fn pgn(&self, tags: Vec<String>) -> String {
        with_game!(&self.0, game => {
            let mut tree = Tree::new(game.start().to_owned());
            game.moves().iter().try_fold(NodeId::ROOT, |node, &mv| tree.add(node, mv));
            game.conclusion().inspect(|&(winner, _)| tree.set_result(result(winner)));
            tags.chunks_exact(2).for_each(|pair| tree.tags_mut().set(&pair[0], &pair[1]));
            tree.to_string()
        })
    }
}

fn write<R: Tabletop>(game: &R, board: &R::Board, mv: R::Move, as_san: bool) -> String {
    if as_san { board.move_text(mv) } else { game.write_move(mv) }
}

fn result(winner: Option<Color>) -> GameResult {
    winner.map_or(GameResult::Draw, GameResult::Win)
}

fn thrown(fault: Fault) -> JsError {
    JsError::new(&fault.to_string())
}
