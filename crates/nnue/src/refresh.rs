//! The refresh cache, also known as Finny tables.
//!
//! A king that changes its side's perspective changes all its inputs. The last accumulator made in
//! the new perspective is usually a few pieces away, so it is kept and brought up to date.

use arrayvec::ArrayVec;
use tabiya_chess::{Bitboard, Color, Position, Role};

use crate::kernels::{Block, Kernel};
use crate::layers::Layers;
use crate::{PawnPairs, Perspective};

#[derive(Clone, Debug)]
pub struct RefreshCache {
    /// For each perspective, the pieces that its accumulator stands for.
    boards: Vec<[[Bitboard; 6]; 2]>,
    accumulators: Vec<Block>,
}

impl RefreshCache {
    pub fn new(layers: &Layers) -> RefreshCache {
        let perspectives = 4 * layers.shape.king_buckets();
        let boards = vec![[[Bitboard::EMPTY; 6]; 2]; perspectives];
        RefreshCache { boards, accumulators: layers.biases.repeat(perspectives) }
    }

    /// A position's accumulator in a perspective.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        kernel: impl Kernel,
        layers: &Layers,
        position: &Position,
        perspective: Perspective,
    ) -> &[Block] {
        let sums = &mut self.accumulators[perspective.index() * layers.length..][..layers.length];
        let [white, black] = self.boards[perspective.index()].map(|it| it[Role::Pawn.index()]);
        let pawns = [PawnPairs::new(white, black), PawnPairs::of(position)];
        layers.move_pawns(kernel, sums, perspective, pawns);
        let [mut come, mut gone] = [(); 2].map(|()| ArrayVec::<usize, 64>::new());
        for (color, board) in Color::ALL.into_iter().zip(&mut self.boards[perspective.index()]) {
            for (role, known) in Role::ALL.into_iter().zip(board) {
                let now = position.by_role(role) & position.by_color(color);
                let input = |square| perspective.input(role.of(color), square);
                come.extend((now - *known).into_iter().map(input));
                gone.extend((*known - now).into_iter().map(input));
                *known = now;
            }
        }
        layers.add_pieces::<1>(kernel, sums, come.iter().copied());
        layers.add_pieces::<-1>(kernel, sums, gone.iter().copied());
        sums
    }
}
