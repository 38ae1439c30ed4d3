//! Training positions, packed small.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Bitboard, cpu::Cpu};
use tabiya_nnue::{Board, Facts, View};

use crate::data::{Record, Sample};

/// Examples are kept in pages, so that growing never needs room for a second copy.
const PAGE: usize = 1 << 16;

/// A position as its mover sees it, in 28 bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    /// The occupied squares, as bytes so that nothing is lost to alignment.
    occupied: [u8; 8],
    /// Four bits for each piece, from the lowest square up: its input divided by 64.
    kinds: [u8; 16],
    /// Turns the mover's inputs into the opponent's.
    other_view: u8,
    half_points: u8,
    score: i16,
}

/// The inputs that a position switches on.
#[derive(Default)]
pub(super) struct Inputs {
    /// Each in the mover's view and in the opponent's.
    pub pieces: Vec<[u16; 2]>,
    pub facts: Vec<u16>,
}

impl Example {
    /// None if the board holds more pieces than a game starts with.
    pub fn new(&Sample { position, score, result }: &Sample) -> Option<Example> {
        if position.occupied().count() > 32 {
            return None;
        }
        let (us, mut by_square, mut occupied) = (position.turn(), [0; 64], 0_u64);
        let view = View::of(&position, us);
        view.visit_inputs(&position, |input| {
            by_square[input % 64] = input / 64;
            occupied |= 1 << (input % 64);
        });
        let squares = Bitboard(occupied).into_iter().enumerate();
        let kinds =
            squares.map(|(number, square)| (by_square[square.index()] as u128) << (4 * number));
        Some(Example {
            occupied: occupied.to_le_bytes(),
            kinds: kinds.sum::<u128>().to_le_bytes(),
            other_view: view.difference(View::of(&position, !us)),
            half_points: (2.0 * us.pick(result, 1.0 - result)) as u8,
            score: us.pick(score, -score),
        })
    }

    #[inline(always)]
    pub fn list_inputs(&self, cpu: impl Cpu, facts: Option<&mut Facts>, inputs: &mut Inputs) {
        let mut occupied = u64::from_le_bytes(self.occupied);
        let mut kinds = u128::from_le_bytes(self.kinds);
        let mut board = Board::default();
        inputs.pieces.resize(self.pieces() as usize, [0; 2]);
        for pair in &mut inputs.pieces {
            let input = (kinds as u16 & 15) << 6 | occupied.trailing_zeros() as u16;
            *pair = [input, input ^ u16::from(self.other_view)];
            let kind = usize::from(input / 64);
            board.pieces[kind % 2][kind / 2] |= Bitboard(1 << (input % 64));
            (occupied, kinds) = (occupied & (occupied - 1), kinds >> 4);
        }
        if let Some(facts) = facts {
            facts.find(cpu, &board).clone_into(&mut inputs.facts);
        }
    }

    #[inline(always)]
    pub fn pieces(&self) -> u32 {
        u64::from_le_bytes(self.occupied).count_ones()
    }

    /// The search's score and the game's result, for the mover.
    #[inline(always)]
    pub fn score_and_result(&self) -> (f32, f32) {
        (self.score.into(), f32::from(self.half_points) / 2.0)
    }
}

#[derive(Debug, Default)]
pub(super) struct Examples {
    pub pages: Vec<Vec<Example>>,
}

impl Examples {
    fn push(&mut self, example: Example) {
        if self.count().is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        self.pages.last_mut().expect("a page has room").push(example);
    }

    pub fn count(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Example {
        self.pages[index / PAGE][index % PAGE]
    }
}

/// What a [`Dataset`] was made from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Origin {
    pub games: Vec<u64>,
    /// Over every game's seed and length.
    checksum: u32,
}

/// The positions to learn from, and those held out to judge the learning. With its place in the
/// shuffle, each takes 32 bytes.
#[derive(Debug, Default)]
pub struct Dataset {
    pub(super) training: Examples,
    pub(super) held_out: Examples,
    pub(super) origin: Origin,
}

impl Dataset {
    /// The most positions that it holds.
    pub const MAX_POSITIONS: usize = u32::MAX as usize;

    /// Adds the quiet positions of a game from the `source`th file, as far as there is room.
    pub fn add(&mut self, source: usize, record: &Record) {
        let Origin { games, checksum } = &mut self.origin;
        games.resize(games.len().max(source + 1), 0);
        games[source] += 1;
        let mut hasher = crc32fast::Hasher::new_with_initial(*checksum);
        hasher
            .update([record.seed, record.moves.len() as u64].map(u64::to_le_bytes).as_flattened());
        *checksum = hasher.finalize();

        let room = Dataset::MAX_POSITIONS - self.count();
        let examples = if record.is_held_out() { &mut self.held_out } else { &mut self.training };
        for sample in record.quiet_samples().take(room) {
            Example::new(&sample).into_iter().for_each(|example| examples.push(example));
        }
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.training.count() + self.held_out.count()
    }
}

const _: () = assert!(size_of::<Example>() == 28);
