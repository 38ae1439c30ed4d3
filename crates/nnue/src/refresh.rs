//! The refresh cache, also known as Finny tables.
//!
//! A king that changes its side's view changes all its inputs. The last accumulator made in the new
//! view is usually a few pieces away, so it is kept and brought up to date.

use tabiya_chess::{Bitboard, Color, Position, Role};

use crate::View;
use crate::kernels::{self, Block, Kernel};
use crate::layers::Layers;

#[derive(Clone, Debug)]
pub struct RefreshCache {
    /// For each view, the pieces that its accumulator stands for.
    boards: Vec<[[Bitboard; 6]; 2]>,
    accumulators: Vec<Block>,
}

impl RefreshCache {
    pub fn new(layers: &Layers) -> RefreshCache {
        let views = 4 * layers.shape.king_buckets();
        let boards = vec![[[Bitboard::EMPTY; 6]; 2]; views];
        RefreshCache { boards, accumulators: layers.biases.repeat(views) }
    }

    /// A position's accumulator in a view.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        kernel: impl Kernel,
        layers: &Layers,
        position: &Position,
        view: View,
    ) -> &[Block] {
        let sums = &mut self.accumulators[view.index() * layers.length..][..layers.length];
        for (color, board) in Color::ALL.into_iter().zip(&mut self.boards[view.index()]) {
            for (role, known) in Role::ALL.into_iter().zip(board) {
                let now = position.by_role(role) & position.by_color(color);
                for square in now - *known {
                    kernels::add(kernel, sums, layers.row(view.input(role.of(color), square)));
                }
                for square in *known - now {
                    kernels::subtract(kernel, sums, layers.row(view.input(role.of(color), square)));
                }
                *known = now;
            }
        }
        sums
    }
}
