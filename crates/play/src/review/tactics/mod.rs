//! Naming the tactics in a line of play.

mod combination;
mod double_attacks;
mod mates;
mod weaknesses;

use tabiya_chess::Square;

pub use combination::Combination;

use super::Motif;

/// Something that one move of a line achieves.
#[derive(Clone, Debug)]
pub struct Idea {
    pub motif: Motif,
    pub ply: usize,
    /// It reads on from "which": "forks the king on e8 and the rook on a8".
    pub words: String,
    /// From each acting piece to its target, in the position after the move.
    pub arrows: Vec<(Square, Square)>,
}

type Detector = fn(&Combination, usize) -> Option<Idea>;

const DETECTORS: [Detector; 11] = [
    mates::pattern,
    double_attacks::fork,
    double_attacks::skewer,
    double_attacks::double_check,
    double_attacks::discovered_attack,
    weaknesses::trapped_piece,
    weaknesses::pin,
    weaknesses::capturing_defender,
    weaknesses::deflection,
    weaknesses::promotion,
    weaknesses::hanging_piece,
];

impl Combination {
    /// Its tactics, the most telling first.
    pub fn ideas(&self) -> Vec<Idea> {
        let first =
            |detect: Detector| self.line.turns(self.attacker).find_map(|ply| detect(self, ply));
        DETECTORS.into_iter().filter_map(first).collect()
    }
}
