//! Following a search from move to move.

use std::sync::Arc;

use tabiya_chess::{Color, Move, Piece, PieceObserver, Position, Role, Square, cpu::Cpu};

use crate::kernels::{self, Block};
use crate::{Facts, Network, View};

/// Both sides' accumulators, for each position on a line of play.
///
/// Many positions in a search are never evaluated, so a move is only noted, and the sums are
/// brought up to date when a score is asked for.
///
/// ```
/// use tabiya_chess::{Position, cpu::Portable};
/// use tabiya_nnue::{Accumulators, Network};
///
/// let network = Network::shipped();
/// let mut accumulators = Accumulators::new(network.clone(), 1);
/// accumulators.set_root(&Position::START);
/// for mv in Position::START.legal_moves() {
///     let child = Position::START.play_unchecked(mv);
///     accumulators.follow(0, &Position::START, mv);
///     assert_eq!(accumulators.evaluate(Portable, 1, &child), network.evaluate(&child));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Accumulators {
    network: Arc<Network>,
    steps: Vec<Step>,
    /// White's row and Black's for the root, then for the next ply, and so on.
    rows: Vec<Block>,
    facts: Box<Facts>,
}

/// How a position came from the one before.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    views: [View; 2],
    is_summed: [bool; 2],
    removed: Inputs,
    added: Inputs,
}

/// Up to two inputs, in the default view.
#[derive(Clone, Copy, Debug, Default)]
struct Inputs {
    list: [u16; 2],
    count: u8,
}

impl Inputs {
    #[inline(always)]
    fn push(&mut self, piece: Piece, square: Square) {
        self.list[usize::from(self.count) % 2] = View::default().input(piece, square) as u16;
        self.count += 1;
    }
}

impl PieceObserver for Step {
    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.removed.push(piece, square);
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, square: Square) {
        self.added.push(piece, square);
        if piece.role == Role::King {
            self.views[piece.color.index()] = View::new(piece.color, square);
        }
    }
}

impl Accumulators {
    /// Room for lines of so many half-moves. Call [`set_root`](Accumulators::set_root) first.
    pub fn new(network: Arc<Network>, plies: usize) -> Accumulators {
        let rows = vec![Block::ZERO; 2 * (plies + 1) * network.row_blocks()];
        Accumulators {
            network,
            steps: vec![Step::default(); plies + 1],
            rows,
            facts: Box::default(),
        }
    }

    /// The network that they belong to.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Starts at a position, which is ply 0.
    pub fn set_root(&mut self, position: &Position) {
        let views = Color::ALL.map(|side| View::of(position, side));
        self.steps[0] = Step { views, ..Step::default() };
        tabiya_chess::with_cpu!(|cpu| for side in Color::ALL {
            self.refresh(cpu, 0, side.index(), position);
        });
    }

    /// Notes a legal or null move, played from the `position` that was last reached at `ply`.
    ///
    /// # Panics
    /// If there is no room for another ply.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, position: &Position, mv: Move) {
        let views = self.steps[ply].views;
        let step = &mut self.steps[ply + 1];
        *step = Step { views, ..Step::default() };
        position.observe(mv, step);
    }

    /// The score in centipawns, for the side to move, of the `position` last reached at `ply`.
    ///
    /// # Panics
    /// If there is no room for that ply.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize, position: &Position) -> i32 {
        for side in 0..2 {
            self.catch_up(cpu, ply, side, position);
        }
        let length = self.network.row_blocks();
        let row = |side: Color| &self.rows[(2 * ply + side.index()) * length..][..length];
        self.network.output(
            cpu,
            position,
            [row(position.turn()), row(!position.turn())],
            &mut self.facts,
        )
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Cpu, ply: usize, side: usize, position: &Position) {
        let mut known = ply;
        while !self.steps[known].is_summed[side] {
            // A king that crosses the middle of the board changes all its side's inputs.
            if known == 0 || self.steps[known - 1].views[side] != self.steps[known].views[side] {
                return self.refresh(cpu, ply, side, position);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            self.update(cpu, next, side);
        }
    }

    #[inline(always)]
    fn refresh(&mut self, cpu: impl Cpu, ply: usize, side: usize, position: &Position) {
        let length = self.network.row_blocks();
        let row = &mut self.rows[(2 * ply + side) * length..][..length];
        self.network.accumulate(cpu, position, self.steps[ply].views[side], row);
        self.steps[ply].is_summed[side] = true;
    }

    #[inline(always)]
    fn update(&mut self, cpu: impl Cpu, ply: usize, side: usize) {
        let (network, step) = (&*self.network, &mut self.steps[ply]);
        step.is_summed[side] = true;
        let length = network.row_blocks();
        let (earlier, later) = self.rows.split_at_mut((2 * ply + side) * length);
        let (old, new) = (&earlier[(2 * ply + side - 2) * length..], &mut later[..length]);
        let row = |input: u16| network.row(step.views[side].turn(input.into()));
        let ([gone, taken], [come, rook]) = (step.removed.list, step.added.list);
        match (step.added.count, step.removed.count) {
            (1, 1) => kernels::update(cpu, new, old, [row(come)], [row(gone)]),
            (1, _) => kernels::update(cpu, new, old, [row(come)], [row(gone), row(taken)]),
            (0, _) => kernels::update(cpu, new, old, [], []),
            _ => kernels::update(cpu, new, old, [row(come), row(rook)], [row(gone), row(taken)]),
        }
    }
}
