//! Factorisation: rows that are alike also learn together.
//!
//! Each family of rows takes a step of its own, by its members' summed gradient, and the step is
//! added to every member. So a rare fact, square or king bucket profits from what its relatives have
//! seen, and the network needs no more weights for it.

use tabiya_chess::{Bitboard, File, Rank, Square};
use tabiya_nnue::{Facts, PawnPairs, Perspective, Shape};

#[derive(Debug)]
pub struct Families {
    /// For each family, its rows.
    pub members: Vec<Vec<usize>>,
    /// For each row, its families.
    pub of_row: Vec<Vec<usize>>,
}

impl Families {
    pub fn new(shape: Shape) -> Families {
        let mut members = piece_families(shape);
        // The biases are never rare, and as a family of one take a larger step.
        members.push(vec![shape.inputs()]);
        for pairs in PawnPairs::families().filter(|_| shape.pawn_pairs() > 0) {
            members.push(pairs.into_iter().map(|pair| shape.pawn_pair_input(pair)).collect());
        }
        for facts in Facts::families().filter(|facts| facts[0] < shape.facts()) {
            let in_view = |side| facts.iter().map(|&fact| shape.fact_input(fact) + side).collect();
            members.extend([0, 1].map(in_view));
        }
        // To either side, a fact about itself means much the same, whoever is to move.
        for twins in Facts::twins().filter(|twins| twins[0] < shape.facts()) {
            let [movers, others] = twins.map(|fact| shape.fact_input(fact));
            members.extend([vec![movers, others + 1], vec![movers + 1, others]]);
        }
        let mut of_row = vec![Vec::new(); shape.inputs() + 1];
        for (family, rows) in members.iter().enumerate() {
            rows.iter().for_each(|&row| of_row[row].push(family));
        }
        Families { members, of_row }
    }
}

/// Each piece anywhere, on each file and on each rank, and on each square in all king buckets.
fn piece_families(shape: Shape) -> Vec<Vec<usize>> {
    let mut areas = vec![Bitboard::FULL];
    areas.extend(File::ALL.map(File::bitboard));
    areas.extend(Rank::ALL.map(Rank::bitboard));
    if shape.king_buckets() > 1 {
        areas.extend(Square::ALL.map(Square::bitboard));
    }
    let rows = |piece: usize, area: Bitboard| {
        let buckets = (64 * piece..shape.pawn_pair_input(0)).step_by(Perspective::INPUTS);
        buckets.flat_map(|start| area.into_iter().map(move |it| start + it.index())).collect()
    };
    let pieces = 0..Perspective::INPUTS / 64;
    pieces.flat_map(|piece| areas.iter().map(move |&area| rows(piece, area))).collect()
}
