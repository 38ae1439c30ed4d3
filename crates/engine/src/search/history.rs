//! Statistics of which moves have been good, by which new ones are ordered.

use bytemuck::Zeroable;
use tabiya_chess::{Bitboard, Move, Position, Role, Square};
use tabiya_search::Depth;

use super::params::*;

/// History gravity: a running average that favours recent results.
#[derive(Clone, Copy, Zeroable)]
pub struct Average<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Average<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// The nearer the value is to its limit, the less a step in that direction adds.
    #[inline(always)]
    pub fn nudge(&mut self, step: i32) {
        debug_assert!(step.abs() <= LIMIT && self.get().abs() <= LIMIT);
        self.0 += (step - self.get() * step.abs() / LIMIT) as i16;
    }
}

type HistoryEntry = Average<HISTORY_LIMIT>;

/// A move, known by its piece and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move, and for moves before the root. No pawn arrives on its own back rank.
    pub const NONE: PieceTo = PieceTo(0);
    pub const COUNT: usize = 12 * 64;

    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> PieceTo {
        PieceTo((mv.role().of(position.turn()).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The opponent's last move, our own before it, and our own before that.
pub type Context = [PieceTo; 3];

/// A quiet move, as the histories know it.
#[derive(Clone, Copy)]
pub struct Quiet {
    /// Its side, origin and target, and whether each of the two is attacked.
    butterfly: u16,
    piece_to: PieceTo,
}

impl Quiet {
    const BUTTERFLIES: usize = 2 * 128 * 128;

    #[inline(always)]
    pub fn new(position: &Position, attacked: Bitboard, mv: Move) -> Quiet {
        let end = |square: Square| square.index() << 1 | usize::from(attacked.contains(square));
        let butterfly = position.turn().index() << 14 | end(mv.from()) << 7 | end(mv.to());
        Quiet { butterfly: butterfly as u16, piece_to: PieceTo::new(position, mv) }
    }

    #[inline(always)]
    fn butterfly(self) -> usize {
        usize::from(self.butterfly) % Quiet::BUTTERFLIES
    }
}

#[derive(Zeroable)]
pub struct History {
    /// Butterfly history: quiet moves by their squares.
    butterfly: [HistoryEntry; Quiet::BUTTERFLIES],
    /// Continuation history: quiet moves as the sequel to an earlier move.
    continuation: [[HistoryEntry; PieceTo::COUNT]; PieceTo::COUNT],
    /// Capture history: captures and promotions, by arrival and victim.
    noisy: [[HistoryEntry; 6]; PieceTo::COUNT],
}

impl History {
    /// What a cutoff at `depth` earns its move.
    #[inline(always)]
    pub fn bonus(depth: Depth) -> i32 {
        (history_bonus_per_depth() * depth.0 - history_bonus_offset()).min(history_max_bonus())
    }

    /// What it costs a move that was tried before in vain, at a `place` in the order from 0. The
    /// later ones were not overrated by as much.
    #[inline(always)]
    pub fn penalty(bonus: i32, place: usize) -> i32 {
        bonus * history_penalty_percent() / 100 * 32 / (32 + history_penalty_decay() * place as i32)
    }

    #[inline(always)]
    pub fn quiet(&self, [last, own, earlier]: Context) -> QuietHistory<'_> {
        let continuations = |piece_to: PieceTo| &self.continuation[piece_to.index()];
        QuietHistory {
            butterfly: &self.butterfly,
            continuations: [continuations(last), continuations(own), continuations(earlier)],
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[PieceTo::new(position, mv).index()][victim(position, mv)].get()
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        self.reward_butterfly(quiet, bonus);
        for earlier in context {
            if earlier != PieceTo::NONE {
                self.continuation[earlier.index()][quiet.piece_to.index()].nudge(bonus);
            }
        }
    }

    #[inline(always)]
    pub fn reward_butterfly(&mut self, quiet: Quiet, bonus: i32) {
        self.butterfly[quiet.butterfly()].nudge(bonus);
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[PieceTo::new(position, mv).index()][victim(position, mv)].nudge(bonus);
    }
}

/// The part of the history that judges one position's quiet moves.
pub struct QuietHistory<'a> {
    butterfly: &'a [HistoryEntry; Quiet::BUTTERFLIES],
    continuations: [&'a [HistoryEntry; PieceTo::COUNT]; 3],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn score(&self, quiet: Quiet) -> i32 {
        let continuation = |back: usize| self.continuations[back][quiet.piece_to.index()].get();
        let eighths = self.butterfly[quiet.butterfly()].get() * history_butterfly_eighths()
            + continuation(0) * history_reply_eighths()
            + continuation(1) * 8
            + continuation(2) * 4;
        eighths >> 3
    }
}

/// No king is ever taken, so its place serves for a promotion that takes nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured(mv).unwrap_or(Role::King).index()
}
