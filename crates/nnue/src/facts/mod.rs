//! Inputs that say how the pieces bear on each other.
//!
//! A small network can hardly learn from squares alone that a piece is attacked, or a pawn passed.
//! So each such fact is an input of its own, with a learnt row of weights for either perspective.

mod activity;
mod board;
mod kinds;
mod king;
mod material;
mod measures;
mod pawns;
mod tactics;
#[cfg(test)]
mod tests;

use tabiya_chess::{Bitboard, Color, cpu::Cpu};

pub use board::Board;
use board::Sides;
use kinds::Kind;
pub use measures::Measures;

/// The facts that hold in a position, about two dozen, each as a number below [`Facts::COUNT`].
///
/// They are found afresh for each position, and are the same in its mirror images.
///
/// ```
/// use tabiya_chess::{Position, cpu::Portable};
/// use tabiya_nnue::{Board, Facts};
///
/// let mut facts = Facts::default();
/// let quiet = facts.find(Portable, &Board::of(&Position::START)).len();
/// let tense = Position::from_fen("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -")?;
/// assert!(facts.find(Portable, &Board::of(&tense)).len() > quiet);
/// # Ok::<(), tabiya_chess::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Facts {
    /// Room for a full board, on which each piece has three facts.
    list: [u16; 256],
    count: u8,
    measures: Measures,
    /// By square, the attacks of the piece that stands there.
    reach: [Bitboard; 64],
}

impl Default for Facts {
    fn default() -> Facts {
        Facts {
            list: [0; 256],
            count: 0,
            measures: Measures::default(),
            reach: [Bitboard::EMPTY; 64],
        }
    }
}

impl Facts {
    /// The number of different facts.
    pub const COUNT: usize = kinds::COUNT;
    /// A network without [all inputs](crate::Shape::with_all_inputs) weighs only the facts below this.
    pub const BASIC_COUNT: usize = kinds::BASIC_COUNT;

    /// Sets of facts that have one trait in common, such as all in which the mover's knight is
    /// attacked. What a trainer learns of one member tells something of the others.
    pub fn families() -> impl Iterator<Item = Vec<usize>> {
        kinds::families()
    }

    /// Each fact about the mover, with the one that says the same of the other side.
    pub fn twins() -> impl Iterator<Item = [usize; 2]> {
        kinds::twins()
    }

    /// Lists a board's facts, in no particular order.
    #[inline(always)]
    pub fn find(&mut self, cpu: impl Cpu, board: &Board) -> &[u16] {
        let mut notes = Notes { list: &mut self.list, count: 0 };
        let mover = board.survey(cpu, Color::White, &mut self.reach);
        let other = board.survey(cpu, Color::Black, &mut self.reach);
        let occupied = board.occupied();
        let sides = Sides { color: Color::White, us: &mover, them: &other, occupied };
        material::note_balance(&mut notes, sides);
        material::note_ending(&mut notes, sides);
        note_side(cpu, &mut notes, sides, &self.reach);
        note_side(cpu, &mut notes, sides.swapped(), &self.reach);
        (self.count, self.measures) = (notes.count, Measures::of(cpu, sides));
        self.list()
    }

    /// What [`find`](Facts::find) last listed.
    #[inline(always)]
    pub fn list(&self) -> &[u16] {
        &self.list[..self.count.into()]
    }

    /// The measures of the same board.
    #[inline(always)]
    pub fn measures(&self) -> Measures {
        self.measures
    }
}

#[inline(always)]
fn note_side(cpu: impl Cpu, notes: &mut Notes<'_>, sides: Sides<'_>, reach: &[Bitboard; 64]) {
    material::note_mobility(notes, sides);
    material::note_placement(notes, sides);
    king::note_attack(cpu, notes, sides);
    tactics::note_looming_threats(cpu, notes, sides);
    tactics::note_attacked_pieces(notes, sides, reach);
    tactics::note_pins_and_discoveries(notes, sides);
    activity::note_pieces(notes, sides, reach);
    pawns::note_passers(cpu, notes, sides);
    pawns::note_reach_of_king(notes, sides);
}

/// A list in the making.
struct Notes<'a> {
    list: &'a mut [u16; 256],
    count: u8,
}

impl Notes<'_> {
    /// It does not branch, since `holds` is hard to predict.
    #[inline(always)]
    fn add_if<const N: usize>(&mut self, holds: bool, kind: Kind<N>, traits: [usize; N]) {
        self.list[usize::from(self.count)] = kind.number(traits);
        self.count = self.count.wrapping_add(holds.into());
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, kind: Kind<N>, traits: [usize; N]) {
        self.add_if(true, kind, traits);
    }
}
