//! A set of rules, ready to play.

use std::fmt;
use std::sync::Arc;

use tabiya_chess::Color;

use crate::board::Board;
use crate::definition::FIRST_READING_KEY;
use crate::definition::learnt::{self, Learnt};
use crate::evaluation::{Evaluator, Pair};
use crate::learning::Layout;
use crate::notation::fen::{self, FenError, Validated};
use crate::rules::Rules;
use crate::{Catalog, DefinitionError, PieceType, Position, Square};

/// A set of rules with its tables, made by a [`Catalog`]. Clones share the tables,
/// and only clones compare equal.
#[derive(Clone)]
pub struct Variant(Arc<Parts>);

/// Where a variant comes from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub name: String,
    pub definition: String,
    pub is_built_in: bool,
}

struct Parts {
    origin: Origin,
    rules: Rules,
    start: Board,
    learnt: Learnt,
    evaluator: Evaluator,
    warnings: Vec<DefinitionError>,
}

impl Variant {
    pub(crate) fn new(
        origin: Origin,
        rules: Rules,
        start: Board,
        learnt: Learnt,
        warnings: Vec<DefinitionError>,
    ) -> Variant {
        let evaluator =
            Evaluator::new(&rules, &start, &Layout::new(&rules, &start).weights(&learnt.values));
        Variant(Arc::new(Parts { origin, rules, start, learnt, evaluator, warnings }))
    }

    pub(crate) fn with_learnt(&self, learnt: Learnt) -> Variant {
        let Parts { origin, rules, start, warnings, .. } = &*self.0;
        Variant::new(origin.clone(), rules.clone(), *start, learnt, warnings.clone())
    }

    pub(crate) fn learnt(&self) -> &Learnt {
        &self.0.learnt
    }

    /// The name in its definition's header.
    pub fn name(&self) -> &str {
        &self.0.origin.name
    }

    /// The text from which a [`Catalog`] makes it again: the sections of its
    /// ancestors that are not built in, and then its own. Comments and spacing leave no trace in it.
    pub fn definition(&self) -> &str {
        &self.0.origin.definition
    }

    /// The [`definition`](Variant::definition) without what has been learnt, which is no rule.
    pub(crate) fn rules_text(&self) -> impl Iterator<Item = &str> {
        learnt::other_lines(self.definition())
    }

    /// Whether the two have the same definition, whatever has been learnt of each.
    pub fn has_rules_of(&self, other: &Variant) -> bool {
        self.rules_text().eq(other.rules_text())
    }

    /// What the evaluation gives for one of its [`pieces`](Variant::pieces) on an average square, in
    /// centipawns: in the middle game, and in the endgame. It includes what has been learnt.
    pub fn piece_values(&self, piece: &PieceType) -> [i32; 2] {
        let Pair(early, late) = self.evaluator().mean_value(self.rules(), piece.kind);
        [early, late]
    }

    /// Whether its name alone identifies it.
    pub fn is_built_in(&self) -> bool {
        self.0.origin.is_built_in
    }

    /// Whether it is the built-in `chess`, for which `tabiya-chess` has a faster board.
    pub fn is_chess(&self) -> bool {
        self.is_built_in() && self.name() == "chess"
    }

    /// The squares that a side wins by reaching.
    pub fn flag_region(&self, color: Color) -> impl Iterator<Item = Square> + use<> {
        self.rules().flag.region[color.index()].into_iter()
    }

    /// Whether a captured piece goes to the hand of the side that took it.
    pub fn captures_to_hand(&self) -> bool {
        self.rules().drops.captures_to_hand
    }

    /// Whether the players want to lose their pieces, as in antichess.
    pub fn is_giveaway(&self) -> bool {
        self.rules().is_giveaway()
    }

    /// The width of the board.
    pub fn files(&self) -> u8 {
        self.rules().files
    }

    /// The height of the board.
    pub fn ranks(&self) -> u8 {
        self.rules().ranks
    }

    /// Its kinds of piece, inherited ones first.
    pub fn pieces(&self) -> &[PieceType] {
        &self.rules().pieces
    }

    /// The kind of piece with a letter, in either case.
    pub fn piece(&self, letter: char) -> Option<&PieceType> {
        self.pieces().iter().find(|piece| piece.letter().eq_ignore_ascii_case(&letter))
    }

    /// What its definition says that is unlikely to be meant.
    pub fn warnings(&self) -> &[DefinitionError] {
        &self.0.warnings
    }

    /// The position that its definition gives. A record without a FEN starts here.
    pub fn start(&self) -> Position {
        Position { variant: self.clone(), board: self.0.start }
    }

    /// Whether each new game has its first rank shuffled, as `chess960` asks.
    pub fn is_shuffled(&self) -> bool {
        self.rules().castling.is_chess960
    }

    /// The start of a new game. It depends on the seed if the variant [is shuffled](Self::is_shuffled),
    /// in the same way on every platform.
    pub fn seeded_start(&self, seed: u64) -> Position {
        let shuffled = self.is_shuffled().then(|| self.0.start.shuffled(self.rules(), seed));
        Position { variant: self.clone(), board: shuffled.flatten().unwrap_or(self.0.start) }
    }

    /// Reads a position. What has only one sensible reading is repaired.
    ///
    /// # Errors
    /// If the text is no FEN, or the position cannot be played under these rules.
    pub fn read_fen(&self, fen: &str) -> Result<Validated, FenError> {
        let (board, repairs) =
            fen::read(self.rules(), fen, Some(&self.0.start)).map_err(|(error, _)| error)?;
        let repairs = repairs.into_iter().map(|(repair, _)| repair).collect();
        Ok(Validated { position: Position { variant: self.clone(), board }, repairs })
    }

    /// See [`AnyVariant::first_reading`](crate::AnyVariant::first_reading).
    pub(crate) fn first_reading(&self) -> Option<Variant> {
        if self.is_built_in() || self.rules().is_first_reading {
            return None;
        }
        let text = format!("{}{FIRST_READING_KEY} = true\n", self.definition());
        Catalog::of_text(Some(&text)).ok()?.variant(self.name()).ok()
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(crate) fn evaluator(&self) -> &Evaluator {
        &self.0.evaluator
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Variant {}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name()).finish()
    }
}
