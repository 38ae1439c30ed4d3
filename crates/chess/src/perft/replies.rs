//! The last two plies of a count, where nearly all its time goes.
//!
//! The replies are first counted as if we had passed. Many moves have no [`Influence`] on that
//! number, and most others have none on the king's part of it.

use super::influence::Influence;
use crate::cpu::Cpu;
use crate::movegen::{Each, Generator, Sink};
use crate::moves::Kind;
use crate::{Bitboard, Color, Move, Position, Role, Square};

/// The number of replies to all of `us`'s moves.
#[inline(always)]
pub fn count(cpu: impl Cpu, us: Color, position: &Position) -> u64 {
    let passed = position.play_as(us, Move::NULL);
    let after_pass = Generator::new_as(cpu, !us, &passed);
    let by_king = after_pass.count_king_moves(!us);
    let by_all = by_king + after_pass.count_other_moves(!us, &passed);
    let influence = Influence::new(cpu, us, position);
    let mut replies =
        Replies { cpu, us, position, influence, after_pass, by_king, by_all, total: 0 };
    Generator::run_as(cpu, us, position, &mut replies);
    replies.total
}

struct Replies<'a, C> {
    cpu: C,
    us: Color,
    position: &'a Position,
    influence: Influence,
    after_pass: Generator<'a, C>,
    /// The replies to a pass: the king's, and all.
    by_king: u64,
    by_all: u64,
    total: u64,
}

impl<C: Cpu> Replies<'_, C> {
    /// Playing and counting are inlined where the kind of move is known. The new position lives in
    /// registers, and its key and clocks, which nothing reads, are never computed.
    #[inline(always)]
    fn count_all(&mut self) -> Each<impl FnMut(Move)> {
        Each(
            #[inline(always)]
            |mv| {
                self.total +=
                    Generator::count_as(self.cpu, !self.us, &self.position.play_as(self.us, mv))
            },
        )
    }

    #[inline(always)]
    fn count_all_but_the_kings(&mut self) -> Each<impl FnMut(Move)> {
        Each(
            #[inline(always)]
            |mv| {
                let after = self.position.play_as(self.us, mv);
                self.total += self.by_king + self.after_pass.count_other_moves(!self.us, &after)
            },
        )
    }

    /// One shared copy serves the rare moves, which keeps the code small.
    #[inline(always)]
    fn count_out_of_line(&mut self) -> Each<impl FnMut(Move)> {
        Each(|mv| self.total += count_after(self.position, mv))
    }

    /// Counts the moves that change nothing. Returns those that may matter to the king, and the rest.
    #[inline(always)]
    fn sort_out(
        &mut self,
        targets: Bitboard,
        [on_king, on_pieces]: [Bitboard; 2],
    ) -> [Bitboard; 2] {
        self.total += self.by_all * u64::from((targets - on_king - on_pieces).count());
        [targets & on_king, (targets - on_king) & on_pieces]
    }
}

#[inline(never)]
fn count_after(position: &Position, mv: Move) -> u64 {
    position.play_unchecked(mv).count_moves() as u64
}

impl<C: Cpu> Sink for Replies<'_, C> {
    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) {
        if !kind.is_ordinary() {
            return self.count_out_of_line().piece(kind, from, targets);
        }
        let role = Move::new(kind, from, from).role();
        let touching = |set: Bitboard| if set.contains(from) { Bitboard::FULL } else { set };
        let Influence { on_king, on_pieces } = &self.influence;
        let influential = [touching(on_king[role.index()]), touching(*on_pieces)];
        let [on_king, on_pieces] = self.sort_out(targets, influential);
        self.count_all().piece(kind, from, on_king);
        self.count_all_but_the_kings().piece(kind, from, on_pieces);
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, step: i8, targets: Bitboard) {
        let touching = |set: Bitboard| set | Bitboard(set.0.rotate_left(step as u32));
        let mut on_pieces = touching(self.influence.on_pieces);
        if kind == Kind::DOUBLE_STEP {
            // They may take it en passant.
            let pawns = self.position.by_role(Role::Pawn) & self.position.theirs();
            on_pieces |= pawns.east() | pawns.west();
        }
        let on_king = touching(self.influence.on_king[Role::Pawn.index()]);
        let [on_king, on_pieces] = self.sort_out(targets, [on_king, on_pieces]);
        self.count_all().pawns(kind, step, on_king);
        self.count_all_but_the_kings().pawns(kind, step, on_pieces);
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        self.count_out_of_line().promotions(step, targets);
    }
}
