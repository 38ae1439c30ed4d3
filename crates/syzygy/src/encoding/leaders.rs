//! Numbering the first group of pieces. A square is a number from 0 for a1 to 63 for h8.

use std::cmp::Reverse;
use std::sync::LazyLock;

use tabiya_chess::{Bitboard, Piece, Role};

use super::{choose, combination, free_below};
use crate::error::{Fault, ensure};
use crate::material::Material;

/// The squares under the diagonal from a1 to h8.
const BELOW: u64 = 0x0080_c0e0_f0f8_fcfe;
/// The triangle a1-d1-d4 in its order: first the six squares under the diagonal.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The placements of three pieces with none, one, two and all of them leading on the diagonal.
const THREE: [usize; 4] = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28, 4 * 7 * 6];
const KING_PAIRS: u64 = 462;

#[derive(Clone, Copy)]
pub enum Leaders {
    /// One side's pawns, of which the one nearest to the edge is on this file or its mirror image.
    Pawns { count: usize, file: usize },
    /// Three pieces that have no twin.
    Three,
    /// The kings, when every other piece has a twin.
    Kings,
}

impl Leaders {
    pub fn new(pieces: &[Piece], material: Material, file: usize) -> Result<Leaders, Fault> {
        let (leaders, fits): (_, &dyn Fn(&Piece) -> bool) = if material.sides_with_pawns() > 0 {
            let pawns = Leaders::Pawns { count: material.count(pieces[0]), file };
            (pawns, &|&piece| piece == pieces[0] && piece.role == Role::Pawn)
        } else if material.has_unique_piece() {
            (Leaders::Three, &|&piece| material.count(piece) == 1)
        } else {
            (Leaders::Kings, &|piece| piece.role == Role::King)
        };
        ensure(pieces[..leaders.count()].iter().all(fits)).map(|()| leaders)
    }

    pub fn count(self) -> usize {
        match self {
            Leaders::Pawns { count, .. } => count,
            Leaders::Three => 3,
            Leaders::Kings => 2,
        }
    }

    pub fn placements(self) -> u64 {
        match self {
            Leaders::Pawns { count, file } => pawn_placements_below(7, file, count),
            Leaders::Three => THREE.iter().sum::<usize>() as u64,
            Leaders::Kings => KING_PAIRS,
        }
    }

    /// Mirrors all pieces' squares into the table's part of the board, and numbers the leaders'.
    pub fn number(self, squares: &mut [usize]) -> u64 {
        if let Leaders::Pawns { count, .. } = self {
            return number_pawns(squares, count);
        }
        mirror(squares, squares[0] % 8 > 3, |square| square ^ 7);
        mirror(squares, squares[0] / 8 > 3, |square| square ^ 56);
        let off_diagonal = squares[..self.count()].iter().find(|&&it| !is_on_diagonal(it));
        let is_above = off_diagonal.is_some_and(|&square| !is_below(square));
        mirror(squares, is_above, |square| square % 8 * 8 + square / 8);
        match self {
            Leaders::Kings => KINGS[place_in_triangle(squares[0])][squares[1]].into(),
            _ => number_three([squares[0], squares[1], squares[2]]) as u64,
        }
    }
}

fn mirror(squares: &mut [usize], is_needed: bool, image: fn(usize) -> usize) {
    if is_needed {
        squares.iter_mut().for_each(|square| *square = image(*square));
    }
}

/// How far from the edge the outermost of these pawns is.
pub fn leading_file(pawns: Bitboard) -> usize {
    pawns.into_iter().map(|square| from_edge(square.index())).min().unwrap_or(0)
}

fn from_edge(square: usize) -> usize {
    (square % 8).min(7 - square % 8)
}

/// How many squares are left for other pawns when this one leads: 47 for a2, then h2, a3, and so
/// on to 0 for e7.
fn precedence(square: usize) -> usize {
    47 - 12 * from_edge(square) - 2 * (square / 8 - 1) - usize::from(square % 8 > 3)
}

fn pawn_placements_below(rank: usize, file: usize, count: usize) -> u64 {
    (1..rank).map(|rank| choose(precedence(8 * rank + file), count - 1)).sum()
}

fn number_pawns(squares: &mut [usize], count: usize) -> u64 {
    squares[..count].sort_unstable_by_key(|&square| Reverse(precedence(square)));
    mirror(squares, squares[0] % 8 > 3, |square| square ^ 7);
    squares[1..count].sort_unstable_by_key(|&square| precedence(square));
    pawn_placements_below(squares[0] / 8, squares[0] % 8, count)
        + combination(squares[1..count].iter().map(|&square| precedence(square)))
}

fn is_on_diagonal(square: usize) -> bool {
    square.is_multiple_of(9)
}

fn is_below(square: usize) -> bool {
    BELOW >> square & 1 != 0
}

fn place_below(square: usize) -> usize {
    (BELOW & ((1 << square) - 1)).count_ones() as usize
}

fn place_in_triangle(square: usize) -> usize {
    TRIANGLE.iter().take_while(|&&it| it != square).count()
}

fn number_three(squares: [usize; 3]) -> usize {
    let [first, second, third] = squares;
    let ranks = squares.map(|square| square / 8);
    let anywhere = |piece: usize| free_below(squares[piece], &squares[..piece]);
    let on_diagonal = |piece: usize| free_below(ranks[piece], &ranks[..piece]);
    let case = squares.iter().take_while(|&&square| is_on_diagonal(square)).count();
    let within_case = match case {
        0 => (place_in_triangle(first) * 63 + anywhere(1)) * 62 + anywhere(2),
        1 => (ranks[0] * 28 + place_below(second)) * 62 + anywhere(2),
        2 => (ranks[0] * 7 + on_diagonal(1)) * 28 + place_below(third),
        _ => (ranks[0] * 7 + on_diagonal(1)) * 6 + on_diagonal(2),
    };
    THREE[..case].iter().sum::<usize>() + within_case
}

/// The number of each legal pair of kings, by the first one's place in the triangle. Those with both on
/// the diagonal come last.
static KINGS: LazyLock<[[u16; 64]; 10]> = LazyLock::new(|| {
    let is_legal = |&(first, second): &(usize, usize)| {
        let distance = (first % 8).abs_diff(second % 8).max((first / 8).abs_diff(second / 8));
        distance > 1 && (is_below(first) || is_below(second) || is_on_diagonal(second))
    };
    let pairs = TRIANGLE.iter().flat_map(|&first| (0..64).map(move |second| (first, second)));
    let mut pairs: Vec<_> = pairs.filter(is_legal).collect();
    pairs.sort_by_key(|&(first, second)| is_on_diagonal(first) && is_on_diagonal(second));
    debug_assert_eq!(pairs.len() as u64, KING_PAIRS);
    let mut numbers = [[0; 64]; 10];
    for (number, (first, second)) in (0..).zip(pairs) {
        numbers[place_in_triangle(first)][second] = number;
    }
    numbers
});
