//! The rules, as `package/game.js` uses them.

use tabiya_chess::Color;
use tabiya_chess::pgn::{self, Board};
use tabiya_fairy::{AnyGame, AnyMove, AnyPosition, AnyVariant, Catalog};
use tabiya_play::tabletop::Tabletop;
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
        let variant = AnyVariant::named(&Catalog::of_text(definitions.as_deref())?, variant)?;
        Ok(RawGame(variant.set_up(fen.as_deref())?.0))
    }

    #[wasm_bindgen(js_name = fromPgn)]
    pub fn from_pgn(pgn: &str, definitions: Option<String>) -> Result<RawGame, JsError> {
        let catalog = Catalog::of_text(definitions.as_deref())?;
        let tree = tabiya_fairy::pgn::read(&catalog, &pgn::RawGame::only(pgn)?)?;
        Ok(RawGame(AnyGame::main_line(&tree)))
    }

    pub fn variant(&self) -> String {
        let variant = self.0.variant();
        if variant == AnyVariant::CHESS { "standard" } else { variant.name() }.into()
    }

    pub fn definitions(&self) -> Option<String> {
        self.0.variant().definition().map(Into::into)
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    #[wasm_bindgen(js_name = startFen)]
    pub fn start_fen(&self) -> String {
        self.0.start().fen()
    }

    #[wasm_bindgen(js_name = isWhiteToMove)]
    pub fn is_white_to_move(&self) -> bool {
        self.0.turn() == Color::White
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    /// The legal moves with spaces between them. One string crosses faster than many.
    pub fn moves(&self, as_san: bool) -> String {
        let position = self.0.position();
        let moves = position.legal_moves().into_iter();
        Vec::from_iter(moves.map(|mv| write(&position, mv, as_san))).join(" ")
    }

    /// The moves played, likewise.
    pub fn history(&self, as_san: bool) -> String {
        let plies = (0..).map_while(|plies| self.0.position_after(plies)).zip(self.0.moves());
        Vec::from_iter(plies.map(|(position, mv)| write(&position, mv, as_san))).join(" ")
    }

    /// Plays a move in any notation, and returns it in the standard one.
    pub fn play(&mut self, text: &str) -> Result<String, JsError> {
        let mv = self.0.parse_move(text)?;
        let san = self.0.san(mv);
        self.0.play(mv)?;
        Ok(san)
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| self.0.san(mv))
    }

    /// The piece's letter as in a FEN.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(&self, square: &str) -> Option<char> {
        let mut pieces = self.0.diagram().pieces.into_iter();
        let (_, figure) = pieces.find(|(cell, _)| cell.to_string() == square)?;
        Some(figure.color.pick(figure.kind.letter, figure.kind.letter.to_ascii_lowercase()))
    }

    /// The result and its cause, or nothing while the game goes on.
    pub fn outcome(&self) -> Vec<String> {
        self.0.outcome().map_or(Vec::new(), |it| vec![it.result().into(), it.reason.to_string()])
    }

    pub fn opening(&self) -> Option<String> {
        self.0.latest_opening()
    }

    /// `tags` has each name followed by its value.
    pub fn pgn(&self, tags: Vec<String>) -> String {
        let mut tree = self.0.to_tree();
        tags.chunks_exact(2).for_each(|pair| tree.tags_mut().set(&pair[0], &pair[1]));
        tree.to_string()
    }
}

fn write(position: &AnyPosition, mv: AnyMove, as_san: bool) -> String {
    if as_san { position.move_text(mv) } else { position.uci(mv) }
}
