//! The refresh cache, also known as Finny tables.
//!
//! A king that changes its side's perspective changes all its inputs. The last accumulator made in
//! the new perspective is usually a few pieces away, so it is kept and brought up to date.

use tabiya_chess::{Bitboard, Color, Position, Role};

use crate::kernels::{self, Block, Kernel};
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
        for (color, board) in Color::ALL.into_iter().zip(&mut self.boards[perspective.index()]) {
            for (role, known) in Role::ALL.into_iter().zip(board) {
                let now = position.by_role(role) & position.by_color(color);
                for square in now - *known {
                    kernels::add(
                        kernel,
                        sums,
                        layers.row(perspective.input(role.of(color), square)),
                    );
                }
                for square in *known - now {
                    kernels::subtract(
                        kernel,
                        sums,
                        layers.row(perspective.input(role.of(color), square)),
                    );
                }
                *known = now;
            }
        }
        sums
    }
}
