//! The legal move generator.

use super::Board;
use super::guard::Guard;
use super::sinks::{Count, Sink, TrialFilter};
use crate::movement::Mover;
use crate::moves::{Change, Class, Move};
use crate::piece::{Kind, Kinds};
use crate::rules::{Role, Rules};
use crate::square::{Bitboard, Square};

/// Which of the legal moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Captures,
    /// Captures, and pawns' moves into the promotion region.
    Forcing,
    All,
}

impl Board {
    /// The legal moves. A game that a rule of the variant has decided has none.
    pub fn legal_moves(&self, rules: &Rules) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.sudden_end(rules).is_none() {
            self.list_moves(rules, Scope::All, &mut moves);
        }
        moves
    }

    /// The length of [`legal_moves`](Board::legal_moves).
    pub fn count_legal_moves(&self, rules: &Rules) -> u32 {
        let mut count = Count(0);
        if self.sudden_end(rules).is_none() {
            self.generate(rules, Scope::All, &mut count);
        }
        count.0
    }

    /// Replaces `moves` with the legal moves of a game that has had no sudden end.
    pub fn list_moves(&self, rules: &Rules, scope: Scope, moves: &mut Vec<Move>) {
        moves.clear();
        self.generate(rules, scope, moves);
    }

    /// Whether the side to move can capture en passant.
    pub fn can_capture_en_passant(&self, rules: &Rules) -> bool {
        let mut count = Count(0);
        if self.en_passant_candidates(rules).next().is_some() {
            let mut legal = TrialFilter { board: self, rules, inner: &mut count };
            Generator::new(self, rules).add_en_passant(&mut legal);
        }
        !count.is_empty()
    }

    fn generate<S: Sink>(&self, rules: &Rules, scope: Scope, sink: &mut S) {
        let generator = Generator::new(self, rules);
        if rules.needs_trial {
            generator.run(scope, &mut TrialFilter { board: self, rules, inner: sink });
        } else {
            generator.run(scope, sink);
        }
    }

    /// Captures en passant, legal or not. A move that the piece could also make quietly is none.
    fn en_passant_candidates(&self, rules: &Rules) -> impl Iterator<Item = Move> {
        let passed = self.passage.map_or(Bitboard::EMPTY, |passage| passage.squares);
        let kinds = rules.kinds(Role::EnPassantCapturer, self.turn);
        let pairs = passed.into_iter().flat_map(move |to| kinds.iter().map(move |kind| (to, kind)));
        pairs.flat_map(move |(to, kind)| {
            let (mover, occupied) = (rules.mover(self.turn, kind), self.occupied());
            let capturers = (mover.posts(to) & self.pieces(self.turn, kind)).such_that(|from| {
                mover.capture.reaches(from, to, occupied)
                    && !mover.quiet.reaches(from, to, occupied)
            });
            capturers.into_iter().map(move |from| Move::new(from, to, Class::EnPassant))
        })
    }
}

struct Generator<'a> {
    board: &'a Board,
    rules: &'a Rules,
    guard: Guard<'a>,
}

impl<'a> Generator<'a> {
    #[inline(always)]
    fn new(board: &'a Board, rules: &'a Rules) -> Self {
        Generator { board, rules, guard: Guard::new(board, rules) }
    }

    fn run(&self, scope: Scope, sink: &mut impl Sink) {
        let Generator { board, rules, .. } = *self;
        if rules.drops.are_forced && rules.drops.are_allowed {
            self.add_drops(rules.kinds(Role::ForcedDrop, board.turn), sink);
            if !sink.is_empty() {
                return;
            }
        }
        if rules.must_capture {
            self.add_moves(Scope::Captures, sink);
            if !sink.is_empty() {
                return;
            }
        }
        self.add_moves(scope, sink);
        if scope != Scope::All {
            return;
        }
        if rules.drops.are_allowed {
            self.add_drops(Kinds::ALL, sink);
        }
        let side = board.turn.index();
        let may_pass =
            if rules.may_pass_if_stalemated[side] { sink.is_empty() } else { rules.may_pass[side] };
        if may_pass && !board.is_check {
            self.add_pass(sink);
        }
    }

    fn add_drops(&self, kinds: Kinds, sink: &mut impl Sink) {
        let Generator { board, rules, .. } = *self;
        let is_held = |kind| kinds.contains(kind) && board.in_hand(board.turn, kind) > 0;
        for mover in rules.movers.of(board.turn).iter().filter(|it| is_held(it.kind)) {
            for to in self.guard.legal_drops(board.drop_targets(rules, mover)) {
                sink.add(Move::new(to, to, Class::Drop(mover.kind)));
            }
        }
    }

    /// A pass names the king's square, or else that of the side's first piece.
    fn add_pass(&self, sink: &mut impl Sink) {
        let Generator { board, rules, .. } = *self;
        if let Some(square) = board.king(rules, board.turn).or(board.side(board.turn).first()) {
            sink.add(Move::new(square, square, Class::Pass));
        }
    }

    fn add_moves(&self, scope: Scope, sink: &mut impl Sink) {
        let Generator { board, rules, .. } = *self;
        let (occupied, enemies) = (board.occupied(), board.side(!board.turn));
        let promotion_region = rules.promotion.region[board.turn.index()];
        for mover in rules.movers.of(board.turn) {
            let wanted = match scope {
                Scope::All => Bitboard::FULL,
                Scope::Forcing if mover.is_pawn => enemies | promotion_region,
                Scope::Forcing | Scope::Captures => enemies,
            };
            for from in board.pieces(board.turn, mover.kind) {
                let targets = mover.targets(from, occupied, enemies) & wanted;
                let targets = self.guard.legal_targets(from, targets);
                sink.add_all(from, targets & mover.plain_targets);
                for to in targets & !mover.plain_targets {
                    self.add_with_promotions(mover, Move::new(from, to, Class::Ordinary), sink);
                }
            }
        }
        if board.passage.is_some() {
            self.add_en_passant(sink);
        }
        if scope == Scope::All {
            board.castling_moves(rules).for_each(|mv| sink.add(mv));
        }
    }

    fn add_en_passant(&self, sink: &mut impl Sink) {
        let Generator { board, rules, .. } = *self;
        for mv in board.en_passant_candidates(rules) {
            if board.victim(mv).is_some_and(|victim| self.guard.is_safe(mv.from, mv.to, victim)) {
                if rules.is_first_reading {
                    let mover = rules.mover(board.turn, board.kind_on(rules, mv.from));
                    self.add_with_promotions(mover, mv, sink);
                } else {
                    sink.add(mv);
                }
            }
        }
    }

    /// Adds a move in each form that it may take.
    fn add_with_promotions(&self, mover: &Mover, mv: Move, sink: &mut impl Sink) {
        let (turn, promotion) = (self.board.turn, &self.rules.promotion);
        let mut must_change = false;
        if mover.is_pawn && promotion.region[turn.index()].contains(mv.to) {
            must_change = promotion.pawns_must;
            let choices = self.rules.kinds(Role::PromotionChoice, turn).iter();
            for kind in choices.filter(|&kind| self.has_room_for(kind)) {
                sink.add(Move { change: Change::Promotion(kind), ..mv });
            }
        }
        if let Some(kind) =
            mover.upgrade.filter(|&it| self.may_upgrade(mv) && self.has_room_for(it))
        {
            must_change |= promotion.pieces_must;
            sink.add(Move { change: Change::Upgrade(kind), ..mv });
        }
        if !must_change && !mover.dead_ends.contains(mv.to) {
            sink.add(mv);
        }
    }

    fn may_upgrade(&self, mv: Move) -> bool {
        let promotion = &self.rules.promotion;
        let is_inside = |square: Square| promotion.region[self.board.turn.index()].contains(square);
        (is_inside(mv.from) || is_inside(mv.to))
            && (!promotion.pieces_need_capture || self.board.victim(mv).is_some())
    }

    fn has_room_for(&self, kind: Kind) -> bool {
        let limit = self.rules.piece(kind).and_then(|piece| piece.promotion_limit);
        limit.is_none_or(|limit| self.board.pieces(self.board.turn, kind).len() < limit)
    }
}
