//! A line of play with its positions.

use tabiya_chess::{Color, Move, Position, Role, Square};

/// Moves from a position. A ply is the index of a move, and of the position before it.
#[derive(Clone, Debug)]
pub struct Variation {
    pub moves: Vec<Move>,
    /// One more than the moves.
    pub positions: Vec<Position>,
}

impl Variation {
    pub fn new(start: &Position, moves: &[Move]) -> Variation {
        let mut positions = vec![*start];
        for &mv in moves {
            positions.push(positions[positions.len() - 1].play_unchecked(mv));
        }
        Variation { moves: moves.to_vec(), positions }
    }

    /// Its first half-moves.
    pub fn cut(&self, plies: usize) -> Variation {
        Variation::new(self.start(), &self.moves[..plies.min(self.len())])
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.len()]
    }

    pub fn after(&self, ply: usize) -> &Position {
        &self.positions[ply + 1]
    }

    /// The plies at which a side moves.
    pub fn turns(&self, side: Color) -> impl Iterator<Item = usize> + use<> {
        (usize::from(self.start().turn() != side)..self.len()).step_by(2)
    }

    /// What a move takes. Past the end, nothing is taken.
    pub fn captured(&self, ply: usize) -> Option<Role> {
        self.positions.get(ply)?.captured(*self.moves.get(ply)?)
    }

    /// Whether a move takes or promotes.
    pub fn changes_material(&self, ply: usize) -> bool {
        self.captured(ply).is_some()
            || self.moves.get(ply).is_some_and(|it| it.promotion().is_some())
    }

    /// Whether a move lands where the one before it took something.
    pub fn is_recapture(&self, ply: usize) -> bool {
        ply > 0
            && self.captured(ply - 1).is_some()
            && self.moves[ply - 1].to() == self.moves[ply].to()
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        ply < self.len() && self.after(ply).is_check()
    }

    /// The ply at which the piece that stands on a square before `ply` is taken, wherever it goes.
    pub fn capture_of(&self, mut square: Square, ply: usize) -> Option<usize> {
        let owner = self.positions[ply].piece_at(square)?.color;
        (ply..self.len()).find(|&ply| {
            let (mv, is_owners) = (self.moves[ply], self.positions[ply].turn() == owner);
            if is_owners && mv.from() == square {
                square = mv.destination();
            }
            !is_owners && !self.after(ply).by_color(owner).contains(square)
        })
    }

    /// Where the piece that stands on a square before `ply` stood at the start.
    pub fn origin_of(&self, square: Square, ply: usize) -> Square {
        let owner = self.positions[ply].piece_at(square).map(|it| it.color);
        let own = (0..ply).rev().filter(|&ply| Some(self.positions[ply].turn()) == owner);
        own.map(|ply| self.moves[ply])
            .fold(square, |at, mv| if mv.destination() == at { mv.from() } else { at })
    }

    /// The moves from `first` to `last`, in standard notation.
    pub fn san(&self, first: usize, last: usize) -> String {
        self.positions[first].san_line(&self.moves[first..=last]).join(" ")
    }
}
