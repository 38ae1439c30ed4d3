//! Factorisation: rows that are alike also learn together.
//!
//! Each family of rows takes a step of its own, by its members' summed gradient, and the step is
//! added to every member. So a rare fact or king bucket profits from what its relatives have seen,
//! and the network needs no more weights for it.

use tabiya_nnue::{Facts, Perspective, Shape};

#[derive(Debug)]
pub struct Families {
    /// For each family, its rows.
    pub members: Vec<Vec<usize>>,
    /// For each row, its families.
    pub of_row: Vec<Vec<usize>>,
}

impl Families {
    pub fn new(shape: Shape) -> Families {
        let mut members: Vec<Vec<usize>> = Vec::new();
        if shape.king_buckets() > 1 {
            let in_each_bucket =
                |input| (input..shape.fact_input(0)).step_by(Perspective::INPUTS).collect();
            members.extend((0..Perspective::INPUTS).map(in_each_bucket));
        }
        for facts in Facts::families().filter(|_| shape.has_facts()) {
            let in_view = |side| facts.iter().map(|&fact| shape.fact_input(fact) + side).collect();
            members.extend([0, 1].map(in_view));
        }
        let mut of_row = vec![Vec::new(); shape.inputs() + 1];
        for (family, rows) in members.iter().enumerate() {
            rows.iter().for_each(|&row| of_row[row].push(family));
        }
        Families { members, of_row }
    }
}
