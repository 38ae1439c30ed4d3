//! Staged move ordering: handing out moves best first, and generating them only when they are needed.

use arrayvec::ArrayVec;
use tabiya_chess::movegen::{Generator, Selection};
use tabiya_chess::{Move, MoveList, Position, Role, cpu::Cpu};

use super::history::{History, Quiet};
use super::params::*;
use super::quiet_bonuses::{QuietBonuses, checking_squares};
use super::scored_moves::ScoredMoves;
use super::see;
use super::stack::SearchStack;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Whether a move changes the material.
#[inline(always)]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.promotion().is_some()
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    wants_quiet: bool,
    wants_bad_noisy: bool,
    /// What a capture may lose and still count as good.
    allowed_loss: i32,
    /// The moves of the current stage.
    moves: ScoredMoves,
    /// Losing captures, which are put off to the end.
    bad_noisy: ArrayVec<Move, { MoveList::CAPACITY }>,
    bad_noisy_given: usize,
}

impl MovePicker {
    /// Gives every legal move once. The TT's move need not be legal.
    #[inline(always)]
    pub fn all(tt_move: Option<Move>) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            wants_quiet: true,
            wants_bad_noisy: true,
            allowed_loss: 0,
            moves: ScoredMoves::default(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_given: 0,
        }
    }

    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Keeps the direct checks, unless the quiet moves would have to be generated for them.
    #[inline(always)]
    pub fn skip_quiet_but_checks(&mut self, cpu: impl Cpu, position: &Position) {
        self.wants_quiet = self.stage == Stage::Quiet;
        if self.wants_quiet {
            let checks = checking_squares(cpu, position);
            self.moves.retain(|mv| checks[mv.role().index()].contains(mv.to()));
        }
    }

    #[inline(always)]
    pub fn skip_bad_noisy(&mut self) {
        self.wants_bad_noisy = false;
    }

    #[inline(always)]
    pub fn allow_loss(&mut self, centipawns: i32) {
        self.allowed_loss = centipawns;
    }

    /// The move that is likely to be given next, if it has been generated.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Move> {
        self.moves.peek()
    }

    /// Whether the last move given was a capture that does not lose material.
    #[inline(always)]
    pub fn is_at_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        stack: &SearchStack,
        history: &History,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some_and(|mv| position.is_legal_on(cpu, mv)) {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            cpu.enter(
                #[inline(always)]
                || self.generate_noisy(cpu, position, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            if let Some(mv) = self.next_good_noisy(cpu, position, history) {
                return Some(mv);
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.wants_quiet
            && let Some(mv) = self.next_quiet(cpu, position, stack, history)
        {
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        let mv = self.bad_noisy.get(self.bad_noisy_given).filter(|_| self.wants_bad_noisy)?;
        self.bad_noisy_given += 1;
        Some(*mv)
    }

    #[inline(always)]
    fn next_good_noisy(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        history: &History,
    ) -> Option<Move> {
        loop {
            let mv = self.moves.take()?;
            if Some(mv) == self.tt_move {
                continue;
            }
            let for_history = history.noisy(position, mv) / good_exchange_history_divisor();
            // Where a loss is allowed, a capture that is not good is never tried at all.
            let threshold = match self.allowed_loss {
                0 => -for_history,
                loss => -for_history.max(0) - loss,
            };
            let is_underpromotion = mv.promotion().is_some_and(|role| role != Role::Queen);
            if !is_underpromotion && see::see_at_least(cpu, position, mv, threshold) {
                return Some(mv);
            }
            self.bad_noisy.push(mv);
        }
    }

    #[inline(always)]
    fn next_quiet(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        stack: &SearchStack,
        history: &History,
    ) -> Option<Move> {
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            cpu.enter(
                #[inline(always)]
                || self.generate_quiet(cpu, position, stack, history),
            );
        }
        loop {
            let mv = Some(self.moves.take()?);
            if mv != self.tt_move {
                return mv;
            }
        }
    }

    #[inline(always)]
    fn generate(&mut self, cpu: impl Cpu, position: &Position, selection: Selection) {
        self.moves.clear();
        Generator::new(cpu, position).visit(
            selection,
            #[inline(always)]
            |mv| self.moves.push(mv),
        );
    }

    #[inline(always)]
    fn generate_noisy(&mut self, cpu: impl Cpu, position: &Position, history: &History) {
        self.generate(cpu, position, Selection::Noisy);
        self.moves.rank(
            #[inline(always)]
            |mv| {
                victim_weight() * see::gain(position, mv)
                    + history.noisy(position, mv) * capture_history_sixteenths() / 16
                    - mv.role().index() as i32 * ATTACKER_WEIGHT
            },
        );
    }

    #[inline(always)]
    fn generate_quiet(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        stack: &SearchStack,
        history: &History,
    ) {
        let (history, threats) = (history.quiet(stack.context(0)), stack.here().threats);
        history.prefetch(position.turn());
        self.generate(cpu, position, Selection::Quiet);
        let bonuses = QuietBonuses::new(cpu, position, &threats);
        self.moves.rank(
            #[inline(always)]
            |mv| history.score(Quiet::new(position, threats.all, mv)) + bonuses.of(mv),
        );
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, seq::IndexedRandom};
    use tabiya_chess::{Game, cpu::Portable};

    use super::*;
    use crate::search::threats::Threats;

    fn picked(position: &Position, tt_move: Option<Move>) -> Vec<Move> {
        let history: Box<History> = bytemuck::zeroed_box();
        let (mut picker, stack) =
            (MovePicker::all(tt_move), SearchStack::new(&Game::new(*position)));
        std::iter::from_fn(|| picker.next(Portable, position, &stack, &history)).collect()
    }

    #[test]
    fn stages_come_in_order() {
        let position = Position::from_fen("4k3/8/2p5/3p1q2/1n2P3/P7/8/3QK3 w - -").unwrap();
        let tt_move = position.parse_move("Ke2").ok();
        let order: Vec<String> =
            picked(&position, tt_move).iter().map(|&mv| position.san(mv)).collect();
        assert_eq!(order[..4], ["Ke2", "exf5", "axb4", "exd5"]);
        assert_eq!(order.last().unwrap(), "Qxd5");
    }

    #[test]
    fn checks_outlast_the_skipping_of_quiet_moves() {
        let position = Position::from_fen("6k1/8/8/8/8/1p6/N7/K2R4 w - -").unwrap();
        let history: Box<History> = bytemuck::zeroed_box();
        let mut stack = SearchStack::new(&Game::new(position));
        stack.here_mut().threats = Threats::against_mover(Portable, &position);
        let mut picker = MovePicker::all(None);
        let escape = picker.next(Portable, &position, &stack, &history).unwrap();
        assert_eq!(escape.role(), Role::Knight);
        picker.skip_quiet_but_checks(Portable, &position);
        let rest = std::iter::from_fn(|| picker.next(Portable, &position, &stack, &history));
        let mut rest = Vec::from_iter(rest.map(|mv| position.san(mv)));
        rest.sort();
        assert_eq!(rest, ["Rd8+", "Rg1+"]);
    }

    #[test]
    fn every_legal_move_comes_once_whatever_the_tt_move() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let mut position = Position::START;
        for _ in 0..600 {
            let mut legal = position.legal_moves();
            let tt_move = match random.random() {
                true => legal.choose(&mut random).copied(),
                false => Move::from_bits(random.random()),
            };
            let mut moves = picked(&position, tt_move);
            moves.sort_by_key(|mv| mv.to_bits());
            legal.sort_by_key(|mv| mv.to_bits());
            assert_eq!(moves, *legal, "{position:?}");
            position = legal
                .choose(&mut random)
                .map_or(Position::START, |&mv| position.play_unchecked(mv));
        }
    }
}
