//! A number for every move that some position allows: its place among them in alphabetical order
//! of UCI notation. Trained models depend on it, so it never changes.

use std::sync::LazyLock;

use pyo3::prelude::*;
use tabiya_chess::{self as chess, Bitboard, Color, File, Rank, Role, Square, Variant, attacks};

use crate::diagram::Move;

pub const COUNT: usize = 1968;

/// In alphabetical order of their letters.
const PROMOTIONS: [Role; 4] = [Role::Bishop, Role::Knight, Role::Queen, Role::Rook];

#[derive(Debug)]
pub struct MoveIndex {
    pub moves: Vec<Move>,
    /// By origin and target, the index of the move without a promotion. Promotions follow it.
    plain: Box<[[u16; 64]; 64]>,
}

pub static INDEX: LazyLock<MoveIndex> = LazyLock::new(|| {
    let alphabetical =
        || File::ALL.into_iter().flat_map(|file| Rank::ALL.map(|rank| Square::new(file, rank)));
    let mut index = MoveIndex { moves: Vec::new(), plain: Box::new([[u16::MAX; 64]; 64]) };
    for from in alphabetical() {
        let reach = attacks::queen(from, Bitboard::EMPTY) | attacks::knight(from);
        for to in alphabetical().filter(|&to| reach.contains(to)) {
            index.plain[from.index()][to.index()] = index.moves.len() as u16;
            index.moves.push(Move::plain(from, to));
            if could_promote(from, to) {
                index.moves.extend(
                    PROMOTIONS.map(|role| Move { promotion: Some(role), ..Move::plain(from, to) }),
                );
            }
        }
    }
    index
});

fn could_promote(from: Square, to: Square) -> bool {
    let ranks = |color| [Rank::Seventh, Rank::Eighth].map(|rank| rank.relative_to(color));
    from.distance(to) == 1 && Color::ALL.map(ranks).contains(&[from.rank(), to.rank()])
}

/// How far a promotion comes after the plain move.
#[inline]
fn offset(role: Role) -> Option<usize> {
    PROMOTIONS.iter().position(|&known| known == role).map(|place| place + 1)
}

impl MoveIndex {
    /// The index of a move that is legal somewhere.
    #[inline(always)]
    pub fn of_legal(&self, mv: chess::Move, variant: Variant) -> usize {
        let Move { from, to, promotion, .. } = Move::of(mv, variant);
        let offset = promotion.and_then(offset).unwrap_or(0);
        usize::from(self.plain[from.index()][to.index()]) + offset
    }

    /// None for the null move, and for what no piece can do.
    #[inline]
    pub fn of(&self, mv: Move) -> Option<usize> {
        let offset = mv.promotion.map_or(Some(0), offset)?;
        let index = usize::from(self.plain[mv.from.index()][mv.to.index()]) + offset;
        (self.moves.get(index) == Some(&mv)).then_some(index)
    }
}

/// Every move that has an index, in its order.
#[pyfunction]
pub fn indexed_moves() -> Vec<Move> {
    INDEX.moves.clone()
}
