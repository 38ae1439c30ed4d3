//! Saving and resuming games as PGN, through the reader, tree and writer of `tabiya-chess`.
//!
//! ```
//! use tabiya_chess::pgn::Reader;
//! use tabiya_fairy::{AnyGame, AnyVariant, Catalog, pgn};
//!
//! let catalog = Catalog::built_in();
//! let mut game = AnyVariant::named(&catalog, "dragons")?.start();
//! game.play(game.parse_move("Dc3")?)?;
//! let text = game.to_tree().to_string();
//! assert!(text.ends_with("[Variant \"dragons\"]\n\n1. Dc3 *\n\n"));
//!
//! let mut reader = Reader::new(text.as_bytes());
//! let tree = pgn::read(&catalog, &reader.next_game().unwrap()?)?;
//! assert_eq!(AnyGame::main_line(&tree).moves(), game.moves());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::cmp::Ordering;

use tabiya_chess::pgn::{self, Board, RawGame, Tags, Tree};
use tabiya_chess::{Color, MoveError};

use crate::{
    AnyTree, AnyVariant, Catalog, DefinitionError, FenError, Game, Move, Position, Variant,
    VariantError,
};

/// The tag that carries the definition of a variant that is not built in. Semicolons, which start
/// comments and so are in no definition, stand for its line ends.
pub const DEFINITION_TAG: &str = "VariantDefinition";

/// Why a game cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The `Variant` tag names no usable variant.
    #[error("Variant tag: {0}")]
    Variant(VariantError),
    /// The definition that the game carries is faulty.
    #[error(transparent)]
    Definition(DefinitionError),
    /// The `FEN` tag is faulty.
    #[error("FEN tag: {0}")]
    Fen(FenError),
    /// The `SetUp` tag promises a position that is not there.
    #[error("{}", pgn::Fault::MissingFen)]
    MissingFen,
    /// The moves are faulty.
    #[error(transparent)]
    Movetext(pgn::Error),
}

/// Reads a game, of chess or of a variant, under the [rules that it names](AnyVariant::of_pgn).
///
/// # Errors
/// If there is no such variant, or the game is broken.
pub fn read(catalog: &Catalog, game: &RawGame<'_>) -> Result<AnyTree, Error> {
    AnyVariant::of_pgn(catalog, game)?.read_pgn(game)
}

/// The variant that a game's `Variant` tag names, or chess if it has none. Lichess's spellings, such
/// as `King of the Hill` and `Three-check`, are understood. A [definition](DEFINITION_TAG) that the
/// game carries takes the catalog's place.
///
/// # Errors
/// If there is no such variant, or its definition is faulty.
pub(crate) fn variant_of(catalog: &Catalog, game: &RawGame<'_>) -> Result<Variant, Error> {
    let parse = |text: &str| Catalog::parse("VariantDefinition tag", &text.replace(';', "\n"));
    let carried = game.tag(DEFINITION_TAG).map(|text| parse(&text));
    let carried = carried.transpose().map_err(Error::Definition)?;
    let catalog = carried.as_ref().unwrap_or(catalog);
    let tag = game.tag("Variant").unwrap_or_default();
    let exact = catalog.names().find(|name| name.eq_ignore_ascii_case(&tag));
    let name = exact.or_else(|| catalog.names().find(|name| is_same_name(name, &tag)));
    catalog.variant(name.unwrap_or(&tag)).map_err(Error::Variant)
}

/// Whether two spellings, as in `Variant` tags, mean one variant.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fold(one) == fold(other)
}

/// Reads a game under the given rules, whatever its tags name. A game that is legal, or has its
/// ending, only as the first release read them keeps that reading.
///
/// # Errors
/// If the game is broken, or not legal under those rules.
pub(crate) fn read_as(variant: &Variant, game: &RawGame<'_>) -> Result<Tree<Position>, Error> {
    let as_first_read = || replay(&variant.first_reading()?, game).ok();
    let tree = match replay(variant, game) {
        Ok(tree) => tree,
        Err(error) => return as_first_read().ok_or(error),
    };
    // Only a game that was played says how it ended. Analysis may leave the result open.
    let agreement = game.tag("Termination").map(|_| agreement_with_result(&tree));
    let first = agreement.filter(|it| it.is_le()).and_then(|_| as_first_read());
    Ok(first.filter(|first| Some(agreement_with_result(first)) > agreement).unwrap_or(tree))
}

/// Greater if the rules end a game with its result, and less if with another.
fn agreement_with_result(tree: &Tree<Position>) -> Ordering {
    let mut game = Game::new(tree.start().clone());
    tree.moves_to(tree.end()).into_iter().for_each(|mv| game.play_legal(mv));
    match game.outcome() {
        None => Ordering::Equal,
        Some(outcome) if tree.result() == outcome.into() => Ordering::Greater,
        Some(_) => Ordering::Less,
    }
}

fn replay(variant: &Variant, game: &RawGame<'_>) -> Result<Tree<Position>, Error> {
    let start = match game.tag("FEN").filter(|fen| !fen.trim().is_empty()) {
        Some(fen) => variant.read_fen(&fen).map_err(Error::Fen)?.position,
        None if game.lacks_fen() => return Err(Error::MissingFen),
        None => variant.start(),
    };
    game.tree_from(start).map_err(Error::Movetext)
}

fn fold(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
    match letters.as_str() {
        _ if pgn::variant_named(name) == Some(tabiya_chess::Variant::Standard) => "chess".into(),
        "threecheck" => "3check".into(),
        _ => letters,
    }
}

impl Board for Position {
    type Move = Move;

    fn turn(&self) -> Color {
        Position::turn(self)
    }

    fn move_number(&self) -> u32 {
        Position::move_number(self)
    }

    fn allows(&self, mv: Move) -> bool {
        self.legal_moves().contains(&mv)
    }

    fn advance(&mut self, mv: Move) {
        self.board = self.board.play(self.variant.rules(), mv);
    }

    fn read_move(&self, word: &str) -> Result<Move, MoveError> {
        self.parse_move(word)
    }

    fn write_move(&self, mv: Move, text: &mut String) {
        *text += &self.san(mv).unwrap_or_else(|_| mv.to_string());
    }

    fn write_tags(&self, tags: &mut Tags) {
        tags.set("Variant", self.variant.name());
        if !self.variant.is_built_in() {
            tags.set(DEFINITION_TAG, Vec::from_iter(self.variant.rules_text()).join("; "));
        }
        if *self != self.variant.start() || tags.get("FEN").is_some() {
            tags.set("SetUp", "1");
            tags.set("FEN", self.fen());
        }
    }
}
