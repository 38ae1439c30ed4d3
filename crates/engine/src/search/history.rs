//! Statistics of which moves have been good, by which new ones are ordered.

use bytemuck::Zeroable;
use tabiya_chess::{Bitboard, Color, Move, Position, Role, Square};
use tabiya_search::{Depth, prefetch};

use super::params::*;

/// History gravity: a running average that favours recent results. The nearer the value is to its
/// limit, the less a step in that direction adds.
#[inline(always)]
pub fn with_gravity(value: i16, step: i32, limit: i32) -> i16 {
    debug_assert!(step.abs() <= limit && i32::from(value).abs() <= limit);
    value + (step - i32::from(value) * step.abs() / limit) as i16
}

#[derive(Clone, Copy, Zeroable)]
struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn nudge(&mut self, step: i32) {
        self.0 = with_gravity(self.0, step, HISTORY_LIMIT);
    }
}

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

    /// The same as a move that others follow, where a capture calls for other replies.
    #[inline(always)]
    pub fn as_context(position: &Position, mv: Move) -> PieceTo {
        let captures = u16::from(position.is_capture(mv)) * PieceTo::COUNT as u16;
        PieceTo(PieceTo::new(position, mv).0 + captures)
    }

    #[inline(always)]
    pub fn lands_on(self, square: Square) -> bool {
        self.index() % 64 == square.index()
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
    pub piece_to: PieceTo,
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

/// A capture or promotion, as its history knows it: by piece, target and victim.
#[derive(Clone, Copy)]
pub struct Noisy(u16);

impl Noisy {
    const COUNT: usize = PieceTo::COUNT * 6;

    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Noisy {
        // No king is ever taken, so its place serves for a promotion that takes nothing.
        let victim = position.captured(mv).unwrap_or(Role::King);
        Noisy(PieceTo::new(position, mv).0 * 6 + victim.index() as u16)
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct History {
    /// Butterfly history: quiet moves by their squares.
    butterfly: [HistoryEntry; Quiet::BUTTERFLIES],
    /// Continuation history: quiet moves by the earlier move that they follow.
    continuation: [[HistoryEntry; PieceTo::COUNT]; 2 * PieceTo::COUNT],
    /// Capture history.
    noisy: [HistoryEntry; Noisy::COUNT],
}

impl History {
    /// History ageing: what a move did on its own says less once the game has moved on.
    pub fn age(&mut self) {
        // In 16 bits throughout, so that it is done many entries at a time.
        let kept = (butterfly_kept_percent() * i32::from(i16::MAX) / 100) as i16;
        for entry in &mut self.butterfly {
            entry.0 = ((entry.get() * i32::from(kept)) >> 16) as i16 * 2;
        }
    }

    /// What a cutoff at `depth` earns its move.
    #[inline(always)]
    pub fn bonus(depth: Depth) -> i32 {
        (history_bonus_per_depth() * depth.0 - history_bonus_offset()).min(history_max_bonus())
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
        self.noisy[usize::from(Noisy::new(position, mv).0)].get()
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        self.reward_butterfly(quiet, bonus);
        self.reward_continuations(context, quiet.piece_to, bonus);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, context: Context, piece_to: PieceTo, bonus: i32) {
        for earlier in context {
            if earlier != PieceTo::NONE {
                self.continuation[earlier.index()][piece_to.index()].nudge(bonus);
            }
        }
    }

    #[inline(always)]
    pub fn reward_butterfly(&mut self, quiet: Quiet, bonus: i32) {
        self.butterfly[quiet.butterfly()].nudge(bonus);
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, noisy: Noisy, bonus: i32) {
        self.noisy[usize::from(noisy.0)].nudge(bonus);
    }
}

/// The part of the history that judges one position's quiet moves.
pub struct QuietHistory<'a> {
    butterfly: &'a [HistoryEntry; Quiet::BUTTERFLIES],
    continuations: [&'a [HistoryEntry; PieceTo::COUNT]; 3],
}

impl QuietHistory<'_> {
    /// Starts loading the continuations by all of a side's pieces.
    #[inline(always)]
    pub fn prefetch(&self, side: Color) {
        const IN_CACHE_LINE: usize = 64 / size_of::<HistoryEntry>();
        for continuation in self.continuations {
            for role in Role::ALL {
                let targets = &continuation[role.of(side).index() * 64..][..64];
                targets.iter().step_by(IN_CACHE_LINE).for_each(prefetch);
            }
        }
    }

    #[inline(always)]
    pub fn score(&self, quiet: Quiet) -> i32 {
        let continuation = |back: usize| self.continuations[back][quiet.piece_to.index()].get();
        let eighths = self.butterfly[quiet.butterfly()].get() * history_butterfly_eighths()
            + continuation(0) * history_reply_eighths()
            + continuation(1) * history_follow_up_eighths()
            + continuation(2) * history_earlier_eighths();
        eighths >> 3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ageing_shrinks_good_and_bad_butterfly_entries_alike() {
        let mut history: Box<History> = bytemuck::zeroed_box();
        let entries = [16_000, -16_000, 0];
        history.butterfly[..3].copy_from_slice(&entries.map(HistoryEntry));
        history.age();
        for (aged, before) in history.butterfly.iter().zip(entries) {
            assert!((aged.get() - i32::from(before) * butterfly_kept_percent() / 100).abs() <= 2);
        }
    }
}
