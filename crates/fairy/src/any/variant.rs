//! The rules of a game, on either board.

use tabiya_chess::pgn::{RawGame, variant_named};
use tabiya_chess::{self as chess, Setup};

use super::{AnyError, AnyGame, AnyPosition, AnyTree};
use crate::pgn::{self, DEFINITION_TAG};
use crate::{Catalog, Game, Variant, VariantError};

/// The rules of an [`AnyGame`].
#[derive(Clone, Debug)]
pub enum AnyVariant {
    /// Chess or Chess960, on the main board.
    Chess(chess::Variant),
    /// Any other rules.
    Fairy(Variant),
}

impl AnyVariant {
    /// Standard chess.
    pub const CHESS: AnyVariant = AnyVariant::Chess(chess::Variant::Standard);
    /// Chess960.
    pub const CHESS960: AnyVariant = AnyVariant::Chess(chess::Variant::Chess960);

    /// The rules of a name. `chess`, `standard`, `chess960` and their other spellings mean the main
    /// board, unless the catalog's file defines that name.
    ///
    /// # Errors
    /// If there is no such variant, or its definition is faulty.
    pub fn named(catalog: &Catalog, name: &str) -> Result<AnyVariant, VariantError> {
        let is_in_file = catalog.names_in_file().any(|own| own.eq_ignore_ascii_case(name));
        match variant_named(name) {
            Some(variant) if !is_in_file && !name.is_empty() => Ok(AnyVariant::Chess(variant)),
            _ => catalog.variant(name).map(AnyVariant::Fairy),
        }
    }

    /// The rules that a game's tags name or carry.
    ///
    /// # Errors
    /// If there is no such variant, or its definition is faulty.
    pub fn of_pgn(catalog: &Catalog, game: &RawGame<'_>) -> Result<AnyVariant, pgn::Error> {
        match variant_named(&game.tag("Variant").unwrap_or_default()) {
            Some(variant) if game.tag(DEFINITION_TAG).is_none() => Ok(AnyVariant::Chess(variant)),
            _ => pgn::variant_of(catalog, game).map(AnyVariant::Fairy),
        }
    }

    /// `chess`, `chess960`, or the variant's name.
    pub fn name(&self) -> &str {
        match self {
            Self::Chess(chess::Variant::Standard) => "chess",
            Self::Chess(chess::Variant::Chess960) => "chess960",
            Self::Fairy(variant) => variant.name(),
        }
    }

    /// The text that defines it, unless its name is enough.
    pub fn definition(&self) -> Option<&str> {
        self.fairy().filter(|variant| !variant.is_built_in()).map(Variant::definition)
    }

    /// The variant, unless it is chess or Chess960.
    pub fn fairy(&self) -> Option<&Variant> {
        if let Self::Fairy(variant) = self { Some(variant) } else { None }
    }

    /// Whether a captured piece goes to the hand of the side that took it.
    pub fn captures_to_hand(&self) -> bool {
        self.fairy().is_some_and(|variant| variant.captures_to_hand())
    }

    /// The rules as the first release read their definition, for a game that was saved then and is
    /// not legal now. `None` for rules that are built in, or already read so.
    pub fn first_reading(&self) -> Option<AnyVariant> {
        self.fairy()?.first_reading().map(AnyVariant::Fairy)
    }

    /// A game from the usual start.
    pub fn start(&self) -> AnyGame {
        match *self {
            Self::Chess(variant) => {
                let start = Setup { variant, ..chess::Position::START.setup() }.validate();
                AnyGame::Chess(start.expect("the usual start is valid").position.into())
            }
            Self::Fairy(ref variant) => AnyGame::Fairy(Game::new(variant.start())),
        }
    }

    /// Whether each new game has its first rank shuffled.
    pub fn is_shuffled(&self) -> bool {
        self.fairy().map_or_else(|| *self == Self::CHESS960, Variant::is_shuffled)
    }

    /// A new game. The seed chooses its start if the rules [shuffle](Self::is_shuffled) that.
    pub fn new_game(&self, seed: u32) -> AnyGame {
        const CHESS960_POSITIONS: u32 = 960;
        match self {
            Self::Fairy(variant) => AnyGame::Fairy(Game::new(variant.seeded_start(seed.into()))),
            Self::Chess(chess::Variant::Chess960) => {
                let start = chess::Position::chess960(seed % CHESS960_POSITIONS);
                AnyGame::Chess(start.expect("the number is below 960").into())
            }
            Self::Chess(_) => self.start(),
        }
    }

    /// A game from a FEN, with a note for each repair that it needed. None and `startpos` are the
    /// usual start.
    ///
    /// # Errors
    /// If the position cannot be played.
    pub fn set_up(&self, fen: Option<&str>) -> Result<(AnyGame, Vec<String>), AnyError> {
        fn notes(repairs: &[impl ToString]) -> Vec<String> {
            repairs.iter().map(ToString::to_string).collect()
        }
        Ok(match (self, fen) {
            (_, None | Some("startpos")) => (self.start(), Vec::new()),
            (&Self::Chess(variant), Some(fen)) => {
                let read = chess::Position::read_fen(fen, variant)?;
                (AnyGame::Chess(read.position.into()), notes(&read.repairs))
            }
            (Self::Fairy(variant), Some(fen)) => {
                let read = variant.read_fen(fen)?;
                (AnyGame::Fairy(Game::new(read.position)), notes(&read.repairs))
            }
        })
    }

    /// Reads a game under these rules. On the main board, its tags tell chess from Chess960.
    ///
    /// # Errors
    /// If the game is broken, or not legal under them.
    pub fn read_pgn(&self, game: &RawGame<'_>) -> Result<AnyTree, pgn::Error> {
        let tree = match self {
            Self::Chess(_) => (game.tree().map_err(pgn::Error::Movetext)?)
                .convert(|it| Some(AnyPosition::Chess(it)), |mv| Some(mv.into())),
            Self::Fairy(variant) => pgn::read_as(variant, game)?
                .convert(|it| Some(AnyPosition::Fairy(it)), |mv| Some(mv.into())),
        };
        Ok(tree.expect("everything has its counterpart"))
    }
}

/// The built-in `chess` goes to the main board.
impl From<Variant> for AnyVariant {
    fn from(variant: Variant) -> AnyVariant {
        if variant.is_chess() { AnyVariant::CHESS } else { AnyVariant::Fairy(variant) }
    }
}

/// By name and definition, whatever has been learnt.
impl PartialEq for AnyVariant {
    fn eq(&self, other: &AnyVariant) -> bool {
        match [self, other].map(|it| it.fairy().filter(|variant| !variant.is_built_in())) {
            [Some(own), Some(other)] => own.has_rules_of(other),
            [None, None] => self.name() == other.name(),
            _ => false,
        }
    }
}

impl Eq for AnyVariant {}
