//! From the names of rules to games under them.

use tabiya_chess::pgn::{self, RawGame, Reader, Tree};
use tabiya_chess::{Position, Setup};
use tabiya_fairy::{self as fairy, Catalog};
use tabiya_play::Fault;
use tabiya_play::Rules as _;

use crate::dialect::Dialect;
use crate::protocol::{Place, Rules};

pub(crate) const STANDARD: &str = "standard";
pub(crate) const CHESS960: &str = "chess960";
/// What errors call a text of definitions.
const DEFINITIONS: &str = "definitions";

/// A game on the main board, or on that of the variants.
#[derive(Clone, Debug)]
pub enum AnyGame {
    /// Chess or Chess960.
    Chess(tabiya_chess::Game),
    /// Any variant.
    Fairy(fairy::Game),
}

impl AnyGame {
    /// The name of its rules and any definition that they need, as [`Rulebook::set_up`] takes them.
    pub fn rules(&self) -> (String, Option<String>) {
        let Rules { variant, definitions } = crate::with_game!(self, game => game.rules());
        (variant, definitions)
    }
}

/// Evaluates one expression for whichever game an [`AnyGame`] holds.
#[macro_export]
macro_rules! with_game {
    ($any:expr, $game:pat => $body:expr) => {
        match $any {
            $crate::AnyGame::Chess($game) => $body,
            $crate::AnyGame::Fairy($game) => $body,
        }
    };
}

pub(crate) enum AnyTree {
    Chess(Tree),
    Fairy(Tree<fairy::Position>),
}

/// Sets games up. It keeps the last variant, whose tables take a while to build, and for which an
/// engine may have a hash table.
#[derive(Debug, Default)]
pub struct Rulebook {
    last: Option<(Rules, fairy::Variant)>,
}

impl Rulebook {
    /// A game of `standard`, `chess960` or a variant, with a note for each repair that the FEN needed.
    ///
    /// # Errors
    /// If there is no such variant, or its definition or the FEN is faulty.
    pub fn set_up(
        &mut self,
        variant: &str,
        definitions: Option<&str>,
        fen: Option<&str>,
    ) -> Result<(AnyGame, Vec<String>), Fault> {
        let rules = Rules { variant: variant.into(), definitions: definitions.map(Into::into) };
        self.start(&rules, fen)
    }

    /// The main line of the one game in `pgn`, under the rules that its `Variant` tag names.
    ///
    /// # Errors
    /// If the text is not one whole game.
    pub fn main_line(pgn: &str, definitions: Option<&str>) -> Result<AnyGame, Fault> {
        Ok(match Rulebook::read(&only_game(pgn)?, definitions)? {
            AnyTree::Chess(tree) => AnyGame::Chess(tree.game_to(tree.end())),
            AnyTree::Fairy(tree) => AnyGame::Fairy(fairy::pgn::game_to(&tree, tree.end())),
        })
    }

    pub(crate) fn start(
        &mut self,
        rules: &Rules,
        fen: Option<&str>,
    ) -> Result<(AnyGame, Vec<String>), Fault> {
        if let Some(variant) = main_board(rules) {
            let read = match fen {
                Some(fen) => Position::read_fen(fen, variant)?,
                None => Setup { variant, ..Position::START.setup() }.validate()?,
            };
            let game = AnyGame::Chess(tabiya_chess::Game::new(read.position));
            return Ok((game, texts(&read.repairs)));
        }
        let variant = self.variant(rules)?;
        let (start, repairs) = match fen {
            Some(fen) => variant.read_fen(fen).map(|read| (read.position, texts(&read.repairs)))?,
            None => (variant.start(), Vec::new()),
        };
        Ok((AnyGame::Fairy(fairy::Game::new(start)), repairs))
    }

    pub(crate) fn game_at(&mut self, place: &Place) -> Result<(AnyGame, Vec<String>), Fault> {
        if place.moves.len() > pgn::limits::PLIES {
            return Err(format!("a game may have {} half-moves", pgn::limits::PLIES).into());
        }
        let (mut game, repairs) = self.start(&place.rules, place.fen.as_deref())?;
        with_game!(&mut game, game => place.moves.iter().try_for_each(|uci| game.play_uci(uci)))?;
        Ok((game, repairs))
    }

    /// Reads a game under the rules that its tags name.
    pub(crate) fn read(game: &RawGame<'_>, definitions: Option<&str>) -> Result<AnyTree, Fault> {
        let is_variant = |error: pgn::Error| matches!(error.fault, pgn::Fault::Variant(_));
        if game.tag(fairy::pgn::DEFINITION_TAG).is_some() || game.start().is_err_and(is_variant) {
            return Ok(AnyTree::Fairy(fairy::pgn::read(&catalog(definitions)?, game)?));
        }
        Ok(AnyTree::Chess(game.tree()?))
    }

    fn variant(&mut self, rules: &Rules) -> Result<fairy::Variant, Fault> {
        if let Some((_, variant)) = self.last.as_ref().filter(|(known, _)| known == rules) {
            return Ok(variant.clone());
        }
        let variant = catalog(rules.definitions.as_deref())?.variant(&rules.variant)?;
        self.last = Some((rules.clone(), variant.clone()));
        Ok(variant)
    }
}

/// Definitions may give any name a new meaning, so a game of chess is sent without them.
fn main_board(rules: &Rules) -> Option<tabiya_chess::Variant> {
    match (rules.variant.to_ascii_lowercase().as_str(), &rules.definitions) {
        (STANDARD | "chess", None) => Some(tabiya_chess::Variant::Standard),
        (CHESS960, None) => Some(tabiya_chess::Variant::Chess960),
        _ => None,
    }
}

pub(crate) fn catalog(definitions: Option<&str>) -> Result<Catalog, fairy::DefinitionError> {
    definitions.map_or(Ok(Catalog::built_in()), |text| Catalog::parse(DEFINITIONS, text))
}

pub(crate) fn only_game(text: &str) -> Result<RawGame<'static>, Fault> {
    let mut reader = Reader::new(text.as_bytes());
    let mut games = std::iter::from_fn(|| Some(reader.next_game()?.map(RawGame::into_owned)))
        .filter(|game| !game.as_ref().is_err_and(is_stray_text));
    match (games.next().transpose()?, games.next()) {
        (Some(game), None) => Ok(game),
        _ => Err(pgn::Fault::NotOneGame.into()),
    }
}

pub(crate) fn is_stray_text(error: &pgn::Error) -> bool {
    matches!(error.fault, pgn::Fault::StrayText(_))
}

fn texts(repairs: &[impl ToString]) -> Vec<String> {
    repairs.iter().map(ToString::to_string).collect()
}
