//! Numbering the positions of one material.
//!
//! The pieces are taken in an order that the table gives, and in groups. The first group is the
//! [leaders], whose squares use up the board's symmetries. Each later group is the pieces of one
//! colour and role, placed on the squares that are left. The groups' numbers are the digits of the
//! index.

mod leaders;

use arrayvec::ArrayVec;
use tabiya_chess::{Piece, Position, Role};

use leaders::Leaders;
pub use leaders::leading_file;

use crate::MAX_PIECES;
use crate::error::{Fault, ensure};
use crate::material::Material;

/// One item for each piece.
pub type PerPiece<T> = ArrayVec<T, { MAX_PIECES as usize }>;

pub struct Encoding {
    pieces: PerPiece<Piece>,
    leaders: Leaders,
    groups: PerPiece<Group>,
    /// How many indices there are.
    pub size: u64,
}

struct Group {
    pieces: usize,
    /// How many ways there are to place them.
    placements: u64,
    /// What one step of its number adds to the index.
    factor: u64,
}

impl Encoding {
    /// `pieces` must be some table's material, and `file` is that of the leading pawn. `order` says which
    /// digit belongs to the leaders, and which to the other side's pawns.
    pub fn new(pieces: PerPiece<Piece>, order: [u8; 2], file: usize) -> Result<Encoding, Fault> {
        let material: Material = pieces.iter().copied().collect();
        let leaders = Leaders::new(&pieces, material, file)?;
        let mut groups = PerPiece::new();
        groups.push(Group { pieces: leaders.count(), placements: leaders.placements(), factor: 0 });
        let mut placed = leaders.count();
        for run in pieces[placed..].chunk_by(Piece::eq) {
            let is_pawn = run[0].role == Role::Pawn;
            ensure(run.len() == material.count(run[0]) && (!is_pawn || groups.len() == 1))?;
            let free = if is_pawn { 48 } else { 64 } - placed;
            groups.push(Group {
                pieces: run.len(),
                placements: choose(free, run.len()),
                factor: 0,
            });
            placed += run.len();
        }

        let named = &order[..material.sides_with_pawns().max(1)];
        let mut others = named.len()..groups.len();
        let mut size = 1;
        for digit in 0..groups.len() as u8 {
            let group = named.iter().position(|&it| it == digit).or_else(|| others.next());
            let group = &mut groups[group.ok_or(Fault::Damaged)?];
            group.factor = size;
            size *= group.placements;
        }
        Ok(Encoding { pieces, leaders, groups, size })
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The index of a position that has exactly these pieces, and its leading pawn on this file.
    pub fn index(&self, position: &Position) -> u64 {
        let runs = self.pieces.chunk_by(Piece::eq);
        let squares = runs.flat_map(|run| position.pieces(run[0].color, run[0].role));
        let mut squares: PerPiece<usize> = squares.map(|square| square.index()).collect();

        let mut index = self.leaders.number(&mut squares) * self.groups[0].factor;
        let mut placed = self.groups[0].pieces;
        for group in &self.groups[1..] {
            let (earlier, later) = squares.split_at_mut(placed);
            let own = &mut later[..group.pieces];
            own.sort_unstable();
            let first_square = if self.pieces[placed].role == Role::Pawn { 8 } else { 0 };
            let free_below = own.iter().map(|&square| free_below(square, earlier) - first_square);
            index += combination(free_below) * group.factor;
            placed += group.pieces;
        }
        index
    }
}

/// How many of the numbers below this one are not taken.
fn free_below(number: usize, taken: &[usize]) -> usize {
    number - taken.iter().filter(|&&it| it < number).count()
}

/// The place of some rising numbers among all sets of as many: the combinatorial number system.
fn combination(rising: impl Iterator<Item = usize>) -> u64 {
    rising.enumerate().map(|(place, number)| choose(number, place + 1)).sum()
}

/// The binomial coefficient.
fn choose(from: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) as u64 / (taken as u64 + 1))
}
