//! What the handler needs of each board, beyond what a [`Tabletop`] tells.

use std::time::Duration;

use tabiya_chess::{Bitboard, Color, Role, Square, Variant, attacks};
use tabiya_fairy as fairy;
use tabiya_play::Fault;
use tabiya_play::tabletop::{Cell, Kind, Tabletop};
use tabiya_search::{Control, Decision, Limits};

use crate::protocol::Rules;
use crate::rulebook::{CHESS960, STANDARD};

/// What a move loses on its way to the page and back.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);

/// An engine for each board, made when it is first needed.
#[derive(Debug)]
pub struct Engines {
    hash_megabytes: usize,
    chess: Option<tabiya_engine::Engine>,
    fairy: Option<fairy::Engine>,
}

impl Engines {
    pub fn new(hash_megabytes: usize) -> Engines {
        Engines { hash_megabytes, chess: None, fairy: None }
    }
}

/// How to search.
pub struct Manner {
    pub lines: usize,
    pub threads: usize,
    pub level: Option<u16>,
    pub seed: u32,
}

impl Manner {
    fn level<L>(&self, new: fn(u32) -> Option<L>) -> Result<Option<L>, Fault> {
        self.level.map(|rating| new(rating.into()).ok_or_else(|| no_level(rating))).transpose()
    }
}

pub fn no_level(rating: u16) -> Fault {
    let (weakest, strongest) = tabiya_engine::Level::RATINGS.into_inner();
    format!("there are levels from {weakest} to {strongest}, not {rating}").into()
}

pub trait Dialect: Tabletop {
    /// What names these rules in a request.
    fn rules(&self) -> Rules;

    fn kinds(&self) -> Vec<Kind>;

    /// Where a piece could go if nothing were in its way, and anything could be taken.
    fn reach(&self, from: Cell) -> Vec<Cell>;

    fn search(
        &self,
        engines: &mut Engines,
        manner: &Manner,
        limits: &Limits<Self::Move>,
        control: Control<'_, Self::Move>,
    ) -> Result<Decision<Self::Move>, Fault>;
}

impl Dialect for tabiya_chess::Game {
    fn rules(&self) -> Rules {
        let is_chess960 = self.start().variant() == Variant::Chess960;
        Rules { variant: if is_chess960 { CHESS960 } else { STANDARD }.into(), definitions: None }
    }

    fn kinds(&self) -> Vec<Kind> {
        Role::ALL.map(Kind::from).into()
    }

    fn reach(&self, from: Cell) -> Vec<Cell> {
        let position = self.position();
        let on_board = |square: Square| Some((square, position.piece_at(square)?));
        let Some((from, piece)) = from.to_string().parse().ok().and_then(on_board) else {
            return Vec::new();
        };
        let ahead = |steps: isize| from.offset(0, piece.color.pick(steps, -steps));
        let rooks = position.castling_rooks() & position.by_color(piece.color);
        let landing = |rook: Square| {
            let file = if rook.file() > from.file() { 6 } else { 2 };
            from.offset(file - from.file().index() as isize, 0)
        };
        let special: Vec<Option<Square>> = match piece.role {
            Role::Pawn => vec![ahead(1), ahead(2).filter(|_| ahead(-2).is_none())],
            Role::King => rooks.into_iter().flat_map(|rook| [Some(rook), landing(rook)]).collect(),
            _ => Vec::new(),
        };
        let attacked = attacks::of(piece, from, Bitboard::EMPTY).into_iter();
        attacked.chain(special.into_iter().flatten()).map(Cell::from).collect()
    }

    fn search(
        &self,
        engines: &mut Engines,
        manner: &Manner,
        limits: &Limits<Self::Move>,
        control: Control<'_, Self::Move>,
    ) -> Result<Decision<Self::Move>, Fault> {
        let engine = match &mut engines.chess {
            Some(engine) => engine,
            none => none.insert(tabiya_engine::Engine::new(engines.hash_megabytes)?),
        };
        let settings = &mut engine.settings;
        settings.level = manner.level(tabiya_engine::Level::new)?;
        (settings.lines, settings.threads) = (manner.lines, manner.threads);
        (settings.seed, settings.move_overhead) = (manner.seed.into(), MOVE_OVERHEAD);
        Ok(engine.search(self, limits, control))
    }
}

impl Dialect for fairy::Game {
    fn rules(&self) -> Rules {
        let variant = self.start().variant();
        let definitions = (!variant.is_built_in()).then(|| variant.definition().into());
        Rules { variant: variant.name().into(), definitions }
    }

    fn kinds(&self) -> Vec<Kind> {
        self.position().variant().pieces().iter().map(Kind::from).collect()
    }

    fn reach(&self, from: Cell) -> Vec<Cell> {
        let (position, variant) = (self.position(), self.position().variant());
        let piece = fairy::Square::new(from.file, from.rank).and_then(|it| position.piece_at(it));
        let Some((color, kind)) = piece.and_then(|it| Some((it.color, variant.piece(it.letter)?)))
        else {
            return Vec::new();
        };
        let marks = kind.diagram(variant.files().max(variant.ranks()));
        let mut offsets: Vec<(i8, i8)> = marks.iter().map(|mark| mark.offset).collect();
        // The double step and castling are rules of the game, not moves of the piece.
        if kind.name() == "pawn" {
            offsets.push((0, 2));
        } else if kind.is_royal() {
            offsets.extend((2..variant.files() as i8).flat_map(|far| [(far, 0), (-far, 0)]));
        }
        let facing = if color == Color::White { 1 } else { -1 };
        let shifted = |(right, ahead): (i8, i8)| {
            let file = from.file.checked_add_signed(facing * right)?;
            let rank = from.rank.checked_add_signed(facing * ahead)?;
            (file < variant.files() && rank < variant.ranks()).then_some(Cell { file, rank })
        };
        offsets.into_iter().filter_map(shifted).collect()
    }

    fn search(
        &self,
        engines: &mut Engines,
        manner: &Manner,
        limits: &Limits<Self::Move>,
        control: Control<'_, Self::Move>,
    ) -> Result<Decision<Self::Move>, Fault> {
        let engine = match &mut engines.fairy {
            Some(engine) => engine,
            none => none.insert(fairy::Engine::new(engines.hash_megabytes)?),
        };
        let settings = &mut engine.settings;
        (settings.level, settings.lines) = (manner.level(fairy::Level::new)?, manner.lines);
        (settings.seed, settings.move_overhead) = (manner.seed.into(), MOVE_OVERHEAD);
        Ok(engine.search(self, limits, control))
    }
}
