//! Following a search from move to move.

use std::sync::Arc;

use tabiya_chess::{Color, Move, Piece, PieceObserver, Position, Role, Square, cpu::Cpu};

use crate::blocks::Blocks;
use crate::kernels::{self, Block};
use crate::layers::Layers;
use crate::{Facts, Network, View};

/// The shipped network's width, for which the loops are unrolled.
const USUAL_WIDTH: usize = 128;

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
    trail: Trail,
    facts: Box<Facts>,
}

#[derive(Clone, Debug)]
struct Trail {
    steps: Vec<Step>,
    /// White's row and Black's for the root, then for the next ply, and so on.
    rows: Blocks,
}

/// How a position came from the one before.
#[derive(Clone, Copy, Debug)]
struct Step {
    before: Position,
    mv: Move,
    is_summed: bool,
    /// Known once it is summed.
    views: [View; 2],
}

/// What a move does to the inputs.
#[derive(Default)]
struct Change {
    views: [View; 2],
    removed: Inputs,
    added: Inputs,
}

/// Up to two inputs, in the default view.
#[derive(Default)]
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

impl PieceObserver for Change {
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
        let rows = Blocks::zeroed(2 * (plies + 1) * network.shape().width());
        let views = [View::default(); 2];
        let step = Step { before: Position::START, mv: Move::NULL, is_summed: true, views };
        let trail = Trail { steps: vec![step; plies + 1], rows };
        Accumulators { network, trail, facts: Box::default() }
    }

    /// The network that they belong to.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Starts at a position, which is ply 0.
    pub fn set_root(&mut self, position: &Position) {
        let (layers, views) =
            (self.network.layers(), Color::ALL.map(|side| View::of(position, side)));
        self.trail.steps[0].views = views;
        let rows = self.trail.rows.chunks_mut(layers.row_blocks());
        tabiya_chess::with_cpu!(|cpu| for (view, row) in views.into_iter().zip(rows) {
            layers.accumulate(cpu, position, view, row);
        });
    }

    /// Notes a legal or null move, played from the `position` that was last reached at `ply`.
    ///
    /// # Panics
    /// If there is no room for another ply.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, position: &Position, mv: Move) {
        let step = &mut self.trail.steps[ply + 1];
        (step.before, step.mv, step.is_summed) = (*position, mv, false);
    }

    /// The score in centipawns, for the side to move, of the `position` last reached at `ply`.
    ///
    /// # Panics
    /// If there is no room for that ply.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize, position: &Position) -> i32 {
        let facts = self.network.find_facts(cpu, position, &mut self.facts);
        let layers = self.network.layers();
        if layers.shape.width() == USUAL_WIDTH {
            let unrolled = Layers { shape: layers.shape.with_width(USUAL_WIDTH), ..layers };
            return self.trail.evaluate(cpu, unrolled, ply, position, facts);
        }
        self.trail.evaluate(cpu, layers, ply, position, facts)
    }
}

impl Trail {
    #[inline(always)]
    fn evaluate(
        &mut self,
        cpu: impl Cpu,
        layers: Layers<'_>,
        ply: usize,
        position: &Position,
        facts: &[u16],
    ) -> i32 {
        let mut known = ply;
        while !self.steps[known].is_summed {
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            self.advance(cpu, layers, next);
        }
        let length = layers.row_blocks();
        let row = |side: Color| &self.rows[(2 * ply + side.index()) * length..][..length];
        layers.output(cpu, position, [row(position.turn()), row(!position.turn())], facts)
    }

    /// Sums a ply's rows, given those of the ply before.
    #[inline(always)]
    fn advance(&mut self, cpu: impl Cpu, layers: Layers<'_>, ply: usize) {
        let views = self.steps[ply - 1].views;
        let (step, length) = (&mut self.steps[ply], layers.row_blocks());
        let mut change = Change { views, ..Change::default() };
        step.before.observe(step.mv, &mut change);
        (step.views, step.is_summed) = (change.views, true);

        let (old, new) = self.rows[2 * (ply - 1) * length..][..4 * length].split_at_mut(2 * length);
        for side in 0..2 {
            let (view, new) = (change.views[side], &mut new[side * length..][..length]);
            if view == views[side] {
                change.apply(cpu, layers, view, new, &old[side * length..][..length]);
            } else {
                // A king that crosses the middle of the board changes all its side's inputs.
                layers.accumulate(cpu, &step.before.play_unchecked(step.mv), view, new);
            }
        }
    }
}

impl Change {
    #[inline(always)]
    fn apply(
        &self,
        cpu: impl Cpu,
        layers: Layers<'_>,
        view: View,
        new: &mut [Block],
        old: &[Block],
    ) {
        let row = |input: u16| layers.row(view.turn(input.into()));
        let ([gone, taken], [come, rook]) = (self.removed.list, self.added.list);
        match (self.added.count, self.removed.count) {
            (1, 1) => kernels::update(cpu, new, old, [row(come)], [row(gone)]),
            (1, _) => kernels::update(cpu, new, old, [row(come)], [row(gone), row(taken)]),
            (0, _) => kernels::update(cpu, new, old, [], []),
            _ => kernels::update(cpu, new, old, [row(come), row(rook)], [row(gone), row(taken)]),
        }
    }
}
