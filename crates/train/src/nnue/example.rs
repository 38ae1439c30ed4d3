//! One training position, packed small.

use tabiya_chess::{Bitboard, Color, Position, Role, cpu::Cpu};
use tabiya_nnue::{Board, Facts, PawnPairs, Perspective, Shape};

/// A position as its mover sees it, in 27 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// The occupied squares, as bytes so that nothing is lost to alignment.
    occupied: [u8; 8],
    /// Four bits for each piece, from the lowest square up: twice its role, and 1 for the opponent's.
    kinds: [u8; 16],
    /// The result that the mover should expect, in which 1 is the largest number.
    target: [u8; 2],
    /// The half-moves to the next example, or 0 if that is not from the same game.
    pub plies_to_next: u8,
}

const _: () = assert!(size_of::<Example>() == 27);

/// The most inputs that a position can switch on in one perspective, with the biases' row.
pub const MOST_ROWS: usize = 32 + PawnPairs::MOST + 256 + 1;

impl Example {
    /// None if the board holds more pieces than a game starts with.
    #[inline(always)]
    pub fn new(position: &Position, for_white: f32) -> Option<Example> {
        let (us, occupied) = (position.turn(), position.occupied());
        if occupied.count() > 32 {
            return None;
        }
        // Each of a kind's four bits has a set of squares, which spares a branch for each piece.
        let by_role = |roles: &[Role]| {
            roles.iter().fold(Bitboard::EMPTY, |all, &role| all | position.by_role(role))
        };
        let bits = [
            position.theirs(),
            by_role(&[Role::Knight, Role::Rook, Role::King]),
            by_role(&[Role::Bishop, Role::Rook]),
            by_role(&[Role::Queen, Role::King]),
        ]
        .map(|squares| squares.relative_to(us));
        let (occupied, mut kinds) = (occupied.relative_to(us), 0_u128);
        for square in occupied {
            let kind: u64 = (0..4).map(|bit| (bits[bit].0 >> square.index() & 1) << bit).sum();
            kinds = kinds >> 4 | u128::from(kind) << 124;
        }
        let kinds = (kinds >> (4 * (32 - occupied.count()))).to_le_bytes();
        let target = pack(us.pick(for_white, 1.0 - for_white));
        Some(Example { occupied: occupied.0.to_le_bytes(), kinds, target, plies_to_next: 0 })
    }

    /// Writes the rows that each accumulator sums, the mover's and then as many for the other side,
    /// and gives that number. The biases' row comes first, and the facts' last.
    #[inline(always)]
    pub fn list_rows(
        &self,
        cpu: impl Cpu,
        shape: Shape,
        facts: &mut Facts,
        rows: &mut [u16; 2 * MOST_ROWS],
    ) -> usize {
        let (mut occupied, mut by_kind) = (u64::from_le_bytes(self.occupied), [0; 16]);
        let (mut inputs, pieces) = ([0_u16; 32], self.pieces() as usize);
        // Two at a time. A last half that is empty adds no square, and is not counted.
        for (two, both) in
            inputs.as_chunks_mut::<2>().0.iter_mut().zip(self.kinds).take(pieces.div_ceil(2))
        {
            for (input, kind) in two.iter_mut().zip([both % 16, both / 16]) {
                *input = u16::from(kind) << 6 | occupied.trailing_zeros() as u16;
                by_kind[usize::from(kind)] |= occupied & occupied.wrapping_neg();
                occupied &= occupied.wrapping_sub(1);
            }
        }
        let mut board = Board::default();
        for (kind, &squares) in by_kind[..12].iter().enumerate() {
            board.pieces[kind % 2][kind / 2] = Bitboard(squares);
        }
        let facts = if shape.has_facts() { facts.find(cpu, &board) } else { &[] };
        let pawns = PawnPairs::new(Bitboard(by_kind[0]), Bitboard(by_kind[1]));
        let mut end = 0;
        for side in Color::ALL {
            let king = board.pieces[side.index()][Role::King.index()].first();
            let perspective =
                Perspective::new(side, king.expect("a side has a king"), shape.king_buckets());
            rows[end] = shape.inputs() as u16;
            end += 1;
            // All 32 are one vector, and the surplus is overwritten.
            for (row, input) in rows[end..][..32].iter_mut().zip(inputs) {
                *row = perspective.turn(input.into()) as u16;
            }
            end += pieces;
            let mut push = |row: usize| {
                rows[end] = row as u16;
                end += 1;
            };
            if shape.pawn_pairs() > 0 {
                pawns.visit(perspective, |pair| push(shape.pawn_pair_input(pair)));
            }
            let known = facts.iter().map(|&fact| fact.into()).filter(|&fact| fact < shape.facts());
            known.for_each(|fact| push(shape.fact_input(fact) + side.index()));
        }
        end / 2
    }

    #[inline(always)]
    pub fn pieces(&self) -> u32 {
        u64::from_le_bytes(self.occupied).count_ones()
    }

    /// A key by which positions with like material, and so like rows and branches, sort together.
    pub fn material(&self) -> u32 {
        const LOWEST_BITS: u128 = u128::MAX / 15;
        let kinds = u128::from_le_bytes(self.kinds);
        let [low, middle, high] = [1, 2, 3].map(|bit| kinds >> bit & LOWEST_BITS);
        let roles = [high & !low, middle & low, middle & !low, low & !middle & !high];
        roles.iter().fold(0, |key, role| key << 4 | role.count_ones()) << 6 | self.pieces()
    }

    #[inline(always)]
    pub fn target(&self) -> f32 {
        f32::from(u16::from_le_bytes(self.target)) / f32::from(u16::MAX)
    }

    pub fn set_target(&mut self, target: f32) {
        self.target = pack(target);
    }
}

/// The cast saturates, which keeps a target between 0 and 1.
#[inline(always)]
fn pack(target: f32) -> [u8; 2] {
    ((target * f32::from(u16::MAX) + 0.5) as u16).to_le_bytes()
}
