//! The move picker: it guesses which moves are best, so that they are tried first. Most nodes need
//! only one or two, so each stage ranks its moves only when it is reached.

use super::search::Search;
use crate::board::{Board, Scope};
use crate::moves::{Change, Move};
use crate::piece::Kind;
use crate::rules::Role;
use crate::square::Bitboard;

const VICTIM_WEIGHT: i32 = 16;
const KILLER_BONUS: i32 = 1 << 20;
const CHECK_BONUS: i32 = 9_000;
/// For leaving a square that a pawn attacks, and against going to one.
const ESCAPE_BONUS: i32 = 14_000;

#[inline(always)]
pub(super) fn is_quiet(board: &Board, mv: Move) -> bool {
    mv.change == Change::None && board.victim(mv).is_none()
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    #[default]
    Start,
    TtMove,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    rank: i32,
    /// Whether a quiet move is a direct check or reaches a flag.
    pub is_forcing: bool,
}

/// Each frame keeps one, to spare the allocations.
#[derive(Clone, Default)]
pub(super) struct MovePicker {
    pub stage: Stage,
    /// Those that no stage has taken.
    pub moves: Vec<Move>,
    ranked: Vec<Candidate>,
    bad_noisy: Vec<Candidate>,
    tt_move: u16,
    skips_quiet: bool,
}

impl MovePicker {
    pub fn start(&mut self, search: &Search<'_, '_>, board: &Board, scope: Scope, tt_move: u16) {
        board.list_moves(search.rules, scope, &mut self.moves);
        self.bad_noisy.clear();
        (self.stage, self.tt_move, self.skips_quiet) = (Stage::Start, tt_move, false);
    }

    /// From now on, only forcing quiet moves are given.
    pub fn skip_quiet(&mut self) {
        if !std::mem::replace(&mut self.skips_quiet, true) && self.stage == Stage::Quiet {
            self.ranked.retain(|it| it.is_forcing);
        }
    }

    #[inline]
    pub fn next(
        &mut self,
        search: &Search<'_, '_>,
        board: &Board,
        ply: usize,
    ) -> Option<Candidate> {
        if self.stage == Stage::Start {
            self.stage = Stage::TtMove;
            if let Some(mv) = self.take_tt_move(search, board) {
                return Some(Candidate { mv, rank: 0, is_forcing: true });
            }
        }
        if self.stage == Stage::TtMove {
            self.stage = Stage::GoodNoisy;
            self.rank_noisy(search, board);
        }
        while self.stage == Stage::GoodNoisy {
            let Some(best) = self.take_best() else {
                self.stage = Stage::Quiet;
                self.rank_quiet(search, board, ply);
                break;
            };
            let threshold = -40 - search.capture_history(board, best.mv) / 64;
            if search.rules.must_capture || search.see_at_least(board, best.mv, threshold) {
                return Some(best);
            }
            self.bad_noisy.push(best);
        }
        if self.stage == Stage::Quiet && self.ranked.is_empty() {
            self.stage = Stage::BadNoisy;
            std::mem::swap(&mut self.ranked, &mut self.bad_noisy);
        }
        self.take_best()
    }

    /// Promotions may share a digest; the greatest is meant.
    fn take_tt_move(&mut self, search: &Search<'_, '_>, board: &Board) -> Option<Move> {
        let places = (0..self.moves.len()).take_while(|_| self.tt_move != 0);
        let matching = places.filter(|&at| self.moves[at].digest() == self.tt_move);
        let place = matching.max_by_key(|&at| search.gain(board, self.moves[at]))?;
        Some(self.moves.remove(place))
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Candidate> {
        let keys = self.ranked.iter().zip(0..).map(|(it, at)| i64::from(it.rank) << 16 | at);
        Some(self.ranked.swap_remove(usize::from(keys.max()? as u16)))
    }

    fn rank_noisy(&mut self, search: &Search<'_, '_>, board: &Board) {
        self.ranked.clear();
        self.ranked.extend(self.moves.iter().filter(|&&mv| !is_quiet(board, mv)).map(|&mv| {
            let attacker = search.evaluator.worth(board.moving_kind(search.rules, mv));
            let gain = VICTIM_WEIGHT * search.gain(board, mv) - attacker;
            Candidate { mv, rank: gain + search.capture_history(board, mv), is_forcing: false }
        }));
    }

    fn rank_quiet(&mut self, search: &Search<'_, '_>, board: &Board, ply: usize) {
        let (rules, us) = (search.rules, board.turn);
        let (contexts, killer) = (search.contexts(ply), search.frames[ply].killer);
        let (king, flags) = (board.king(rules, !us), rules.flag.region[us.index()]);
        let (mut pawn_attacks, mut last) = (None, None::<(Kind, Bitboard, Bitboard)>);
        for &mv in self.moves.iter().filter(|&&mv| is_quiet(board, mv)) {
            // A kind's moves come together.
            let kind = board.moving_kind(rules, mv);
            let (_, checks, perils) =
                *last.insert(last.filter(|it| it.0 == kind).unwrap_or_else(|| {
                    let checks = king.map(|king| board.check_squares(rules, us, kind, king));
                    let fears_pawns = search.trusts_evaluation && !rules.mover(us, kind).is_pawn;
                    let perils = fears_pawns.then(|| {
                        *pawn_attacks.get_or_insert_with(|| enemy_pawn_attacks(search, board))
                    });
                    (kind, checks.unwrap_or_default(), perils.unwrap_or_default())
                }));
            let is_forcing = (checks | flags).contains(mv.to);
            if self.skips_quiet && !is_forcing {
                continue;
            }
            let escapes = mv.from != mv.to && perils.contains(mv.from);
            let rank = search.quiet_history(board, mv, contexts)
                + ESCAPE_BONUS * (i32::from(escapes) - i32::from(perils.contains(mv.to)))
                + CHECK_BONUS * i32::from(is_forcing && search.see_at_least(board, mv, -75))
                + KILLER_BONUS * i32::from(killer == Some(mv));
            self.ranked.push(Candidate { mv, rank, is_forcing });
        }
    }
}

fn enemy_pawn_attacks(search: &Search<'_, '_>, board: &Board) -> Bitboard {
    let (rules, enemy) = (search.rules, !board.turn);
    let mut attacks = Bitboard::EMPTY;
    for kind in rules.kinds(Role::PromotingPawn, enemy).iter() {
        for pawn in board.pieces(enemy, kind) {
            attacks |= rules.mover(enemy, kind).capture.zone[pawn];
        }
    }
    attacks
}
