//! Following a search from move to move.

use std::sync::Arc;

use tabiya_chess::{Bitboard, Color, Move, Piece, PieceObserver, Position, Role, Square, cpu::Cpu};

use crate::kernels::{self, Block, Kernel};
use crate::layers::{HeadInput, Layers};
use crate::refresh::RefreshCache;
use crate::simd::with_kernel;
use crate::{Board, Facts, Network, PawnPairs, Perspective, Simd};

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
    stack: AccumulatorStack,
    facts: Box<Facts>,
}

#[derive(Clone, Debug)]
pub(crate) struct AccumulatorStack {
    simd: Simd,
    steps: Vec<Step>,
    /// White's row and Black's for the root, then for the next ply, and so on.
    rows: Vec<Block>,
    cache: RefreshCache,
    spare: Vec<Block>,
}

/// How a position came from the one before.
#[derive(Clone, Copy, Debug)]
struct Step {
    before: Position,
    mv: Move,
    is_summed: bool,
    /// Known once it is summed.
    perspectives: [Perspective; 2],
}

/// What a move does to the inputs.
#[derive(Default)]
struct Change {
    king_buckets: usize,
    perspectives: [Perspective; 2],
    removed: Inputs,
    added: Inputs,
    /// After the move.
    pawns: PawnPairs,
}

/// Up to two inputs, in the default perspective.
#[derive(Default)]
struct Inputs {
    list: [u16; 2],
    count: u8,
}

impl Inputs {
    #[inline(always)]
    fn push(&mut self, piece: Piece, square: Square) {
        self.list[usize::from(self.count) % 2] = Perspective::default().input(piece, square) as u16;
        self.count += 1;
    }
}

impl PieceObserver for Change {
    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.removed.push(piece, square);
        self.toggle_pawn(piece, square);
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, square: Square) {
        self.added.push(piece, square);
        self.toggle_pawn(piece, square);
        if piece.role == Role::King {
            self.perspectives[piece.color.index()] =
                Perspective::new(piece.color, square, self.king_buckets);
        }
    }
}

impl Accumulators {
    /// Room for lines of so many half-moves. Call [`set_root`](Accumulators::set_root) first.
    pub fn new(network: Arc<Network>, plies: usize) -> Accumulators {
        Accumulators::with_simd(network, plies, Simd::best())
    }

    /// The same, computed with other instructions than the best.
    pub fn with_simd(network: Arc<Network>, plies: usize, simd: Simd) -> Accumulators {
        let stack = AccumulatorStack::new(network.layers(), plies, simd);
        Accumulators { network, stack, facts: Box::default() }
    }

    /// The network that they belong to.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Starts at a position, which is ply 0.
    pub fn set_root(&mut self, position: &Position) {
        self.stack.set_root(self.network.layers(), position);
    }

    /// Notes a legal or null move, played from the `position` that was last reached at `ply`.
    ///
    /// # Panics
    /// If there is no room for another ply.
    #[inline(always)]
    pub fn follow(&mut self, ply: usize, position: &Position, mv: Move) {
        debug_assert!(self.stack.leads_to(ply, position));
        let step = &mut self.stack.steps[ply + 1];
        (step.before, step.mv, step.is_summed) = (*position, mv, false);
    }

    /// The score in centipawns, for the side to move, of the `position` last reached at `ply`.
    ///
    /// # Panics
    /// If there is no room for that ply.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, ply: usize, position: &Position) -> i32 {
        let facts = find_facts(cpu, &self.network, position, &mut self.facts);
        let score = self.stack.evaluate(self.network.layers(), ply, position, facts);
        // Summing afresh is slow, so only a sample of the positions is checked.
        debug_assert!(
            !position.key().is_multiple_of(128) || score == self.network.evaluate(position)
        );
        score
    }

    /// The facts of the position that was last evaluated; none if the network has no use for them.
    #[inline(always)]
    pub fn facts(&self) -> &[u16] {
        self.facts.list()
    }
}

/// Finds a position's facts, if the network has weights for them.
#[inline(always)]
pub(crate) fn find_facts<'f>(
    cpu: impl Cpu,
    network: &Network,
    position: &Position,
    facts: &'f mut Facts,
) -> &'f Facts {
    if network.shape().has_facts() {
        facts.find(cpu, &Board::of(position));
    }
    facts
}

impl AccumulatorStack {
    pub fn new(layers: &Layers, plies: usize, simd: Simd) -> AccumulatorStack {
        let perspectives = [Perspective::default(); 2];
        let step = Step { before: Position::START, mv: Move::NULL, is_summed: true, perspectives };
        AccumulatorStack {
            simd,
            steps: vec![step; plies + 1],
            rows: bytemuck::zeroed_vec(2 * (plies + 1) * layers.length),
            cache: RefreshCache::new(layers),
            spare: bytemuck::zeroed_vec(2 * layers.length),
        }
    }

    /// Whether `position` is the one that was last reached at `ply`.
    fn leads_to(&self, ply: usize, position: &Position) -> bool {
        let Step { before, mv, .. } = self.steps[ply];
        ply == 0 || before.play_unchecked(mv) == *position
    }

    pub fn set_root(&mut self, layers: &Layers, position: &Position) {
        let perspective =
            |side| Perspective::new(side, position.king(side), layers.shape.king_buckets());
        self.steps[0].perspectives = Color::ALL.map(perspective);
        for (perspective, row) in
            self.steps[0].perspectives.into_iter().zip(self.rows.chunks_mut(layers.length))
        {
            with_kernel!(self.simd, |kernel| {
                row.copy_from_slice(self.cache.refresh(kernel, layers, position, perspective));
            });
        }
    }

    pub fn evaluate(
        &mut self,
        layers: &Layers,
        ply: usize,
        position: &Position,
        facts: &Facts,
    ) -> i32 {
        with_kernel!(self.simd, |kernel| self.evaluate_with(kernel, layers, ply, position, facts))
    }

    #[inline(always)]
    fn evaluate_with(
        &mut self,
        kernel: impl Kernel,
        layers: &Layers,
        ply: usize,
        position: &Position,
        facts: &Facts,
    ) -> i32 {
        let mut known = ply;
        while !self.steps[known].is_summed {
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            self.advance(kernel, layers, next);
        }
        let length = layers.length;
        let row = |side: Color| &self.rows[(2 * ply + side.index()) * length..][..length];
        let accumulators = [row(position.turn()), row(!position.turn())];
        let pieces = position.occupied().count();
        layers.output(kernel, HeadInput { accumulators, facts, pieces }, &mut self.spare)
    }

    /// Sums a ply's rows, given those of the ply before.
    #[inline(always)]
    fn advance(&mut self, kernel: impl Kernel, layers: &Layers, ply: usize) {
        let perspectives = self.steps[ply - 1].perspectives;
        let (step, length) = (&mut self.steps[ply], layers.length);
        let (king_buckets, pawns) = (layers.shape.king_buckets(), PawnPairs::of(&step.before));
        let mut change = Change { king_buckets, perspectives, pawns, ..Change::default() };
        step.before.observe(step.mv, &mut change);
        debug_assert!(change.added.count <= change.removed.count && change.removed.count <= 2);
        (step.perspectives, step.is_summed) = (change.perspectives, true);

        let (old, new) = self.rows[2 * (ply - 1) * length..][..4 * length].split_at_mut(2 * length);
        for side in 0..2 {
            let (perspective, new) =
                (change.perspectives[side], &mut new[side * length..][..length]);
            if perspective == perspectives[side] {
                change.apply(kernel, layers, perspective, new, &old[side * length..][..length]);
                layers.move_pawns(kernel, new, perspective, [pawns, change.pawns]);
            } else {
                let position = step.before.play_unchecked(step.mv);
                new.copy_from_slice(self.cache.refresh(kernel, layers, &position, perspective));
            }
        }
    }
}

impl Change {
    #[inline(always)]
    fn toggle_pawn(&mut self, piece: Piece, square: Square) {
        let if_pawn = Bitboard(u64::from(piece.role == Role::Pawn) << square.index());
        self.pawns.toggle(piece.color, if_pawn);
    }

    #[inline(always)]
    fn apply(
        &self,
        kernel: impl Kernel,
        layers: &Layers,
        perspective: Perspective,
        new: &mut [Block],
        old: &[Block],
    ) {
        let row = |input: u16| layers.row(perspective.turn(input.into()));
        let ([gone, taken], [come, rook]) = (self.removed.list, self.added.list);
        match (self.added.count, self.removed.count) {
            (1, 1) => kernels::update(kernel, new, old, [row(come)], [row(gone)]),
            (1, _) => kernels::update(kernel, new, old, [row(come)], [row(gone), row(taken)]),
            (0, _) => kernels::update(kernel, new, old, [], []),
            _ => kernels::update(kernel, new, old, [row(come), row(rook)], [row(gone), row(taken)]),
        }
    }
}
