//! Statistics of which moves have been good, by which new ones are ordered.

use bytemuck::Zeroable;
use tabiya_chess::{Bitboard, Move, Position, Role, Square};
use tabiya_search::Depth;

use super::params::*;

/// A running average that favours recent results.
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
        self.0 += (step - self.get() * step.abs() / LIMIT) as i16;
    }
}

type Merit = Average<HISTORY_LIMIT>;

/// A move, known by its piece and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    /// Stands for a null move, and for moves before the root. No pawn arrives on its own back rank.
    pub const NONE: Arrival = Arrival(0);
    pub const COUNT: usize = 12 * 64;

    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Arrival {
        Arrival((mv.role().of(position.turn()).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The opponent's last move, our own before it, and our own before that.
pub type Context = [Arrival; 3];

/// A quiet move, as the histories know it.
#[derive(Clone, Copy)]
pub struct Quiet {
    /// Its side, origin and target, and whether each of the two is attacked.
    route: u16,
    arrival: Arrival,
}

impl Quiet {
    const ROUTES: usize = 2 * 128 * 128;

    #[inline(always)]
    pub fn new(position: &Position, attacked: Bitboard, mv: Move) -> Quiet {
        let end = |square: Square| square.index() << 1 | usize::from(attacked.contains(square));
        let route = position.turn().index() << 14 | end(mv.from()) << 7 | end(mv.to());
        Quiet { route: route as u16, arrival: Arrival::new(position, mv) }
    }

    #[inline(always)]
    fn route(self) -> usize {
        usize::from(self.route) % Quiet::ROUTES
    }
}

#[derive(Zeroable)]
pub struct History {
    routes: [Merit; Quiet::ROUTES],
    /// Quiet moves as the sequel to an earlier move.
    continuation: [[Merit; Arrival::COUNT]; Arrival::COUNT],
    /// Captures and promotions, by arrival and victim.
    noisy: [[Merit; 6]; Arrival::COUNT],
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
        let sequels = |arrival: Arrival| &self.continuation[arrival.index()];
        QuietHistory {
            routes: &self.routes,
            sequels: [sequels(last), sequels(own), sequels(earlier)],
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Arrival::new(position, mv).index()][victim(position, mv)].get()
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        self.reward_route(quiet, bonus);
        for earlier in context {
            if earlier != Arrival::NONE {
                self.continuation[earlier.index()][quiet.arrival.index()].nudge(bonus);
            }
        }
    }

    #[inline(always)]
    pub fn reward_route(&mut self, quiet: Quiet, bonus: i32) {
        self.routes[quiet.route()].nudge(bonus);
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[Arrival::new(position, mv).index()][victim(position, mv)].nudge(bonus);
    }
}

/// The part of the history that judges one position's quiet moves.
pub struct QuietHistory<'a> {
    routes: &'a [Merit; Quiet::ROUTES],
    sequels: [&'a [Merit; Arrival::COUNT]; 3],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn merit(&self, quiet: Quiet) -> i32 {
        let sequel = |back: usize| self.sequels[back][quiet.arrival.index()].get();
        let eighths = self.routes[quiet.route()].get() * history_route_eighths()
            + sequel(0) * history_reply_eighths()
            + sequel(1) * 8
            + sequel(2) * 4;
        eighths >> 3
    }
}

/// No king is ever taken, so its place serves for a promotion that takes nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured(mv).unwrap_or(Role::King).index()
}
