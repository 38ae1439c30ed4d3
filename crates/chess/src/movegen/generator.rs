//! Legal moves from one check mask and two pin masks.

use super::sinks::{Count, Each, Sink};
use super::zones::Zones;
use crate::castling::Route;
use crate::cpu::Cpu;
use crate::moves::Kind;
use crate::{Bitboard, Color, Move, Position, Rank, Role, Square, attacks};

/// Which legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Every move.
    All,
    /// Captures and promotions.
    Noisy,
    /// All other moves, castling among them.
    Quiet,
}

/// A position with its checks and pins worked out, from which moves can be drawn in stages.
///
/// ```
/// use tabiya_chess::movegen::{Generator, Selection};
/// use tabiya_chess::{Position, with_cpu};
///
/// let position = Position::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - -")?;
/// let mut captures = Vec::new();
/// with_cpu!(|cpu| Generator::new(cpu, &position).visit(Selection::Noisy, |mv| captures.push(mv)));
/// assert_eq!(captures, [position.parse_move("exd5")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator<'a, C> {
    cpu: C,
    position: &'a Position,
    king: Square,
    /// Where a piece other than the king may land: anywhere, or in check on the checker's line.
    check_mask: Bitboard,
    /// The lines from the king to each pinning piece, that piece included.
    diagonal_pins: Bitboard,
    straight_pins: Bitboard,
}

impl<'a, C: Cpu> Generator<'a, C> {
    /// Finds the checks and pins on the side to move.
    #[inline(always)]
    pub fn new(cpu: C, position: &'a Position) -> Self {
        Generator::new_as(cpu, position.turn(), position)
    }

    /// Calls `visit` with each legal move of the selection.
    #[inline(always)]
    pub fn visit(&self, selection: Selection, visit: impl FnMut(Move)) {
        match self.position.turn() {
            Color::White => self.generate(Color::White, selection, &mut Each(visit)),
            Color::Black => self.generate(Color::Black, selection, &mut Each(visit)),
        }
    }

    /// Generates every move, with one copy of the code for each colour.
    #[inline(always)]
    pub(crate) fn run(cpu: C, position: &'a Position, sink: &mut impl Sink) {
        match position.turn() {
            Color::White => Generator::run_as(cpu, Color::White, position, sink),
            Color::Black => Generator::run_as(cpu, Color::Black, position, sink),
        }
    }

    /// Everything below is inlined, so a constant `us` leaves no test of colour at run time.
    #[inline(always)]
    pub(crate) fn run_as(cpu: C, us: Color, position: &'a Position, sink: &mut impl Sink) {
        Generator::new_as(cpu, us, position).generate(us, Selection::All, sink);
    }

    /// The number of legal moves. Counting is so short that the usual case, with no check and no
    /// pin, is worth a second copy from which the compiler has folded the masks away.
    #[inline(always)]
    pub(crate) fn count_as(cpu: C, us: Color, position: &'a Position) -> u64 {
        let generator = Generator::new_as(cpu, us, position);
        let (mut count, none) = (Count(0), Bitboard::EMPTY);
        if (!generator.check_mask | generator.diagonal_pins | generator.straight_pins).is_empty() {
            let free = Generator {
                check_mask: !none,
                diagonal_pins: none,
                straight_pins: none,
                ..generator
            };
            free.generate(us, Selection::All, &mut count);
        } else {
            generator.generate(us, Selection::All, &mut count);
        }
        count.0
    }

    #[inline(always)]
    pub(crate) fn count_king_moves(&self, us: Color) -> u64 {
        let mut count = Count(0);
        self.king_moves(us, Selection::All, !self.position.ours(), &mut count);
        count.0
    }

    /// The moves of all but the king, in a position that has the same pins and no check.
    #[inline(always)]
    pub(crate) fn count_other_moves(&self, us: Color, position: &Position) -> u64 {
        let generator = Generator { position, check_mask: Bitboard::FULL, ..*self };
        let mut count = Count(0);
        generator.pawn_moves(us, Selection::All, &mut count);
        generator.piece_moves(!position.ours(), &mut count);
        count.0
    }

    #[inline(always)]
    pub(crate) fn new_as(cpu: C, us: Color, position: &'a Position) -> Self {
        let king = position.king_among(position.ours());
        let theirs = position.theirs();
        let mut generator = Generator {
            cpu,
            position,
            king,
            check_mask: Bitboard::FULL,
            diagonal_pins: Bitboard::EMPTY,
            straight_pins: Bitboard::EMPTY,
        };
        let leapers = (attacks::pawn(us, king) & position.by_role(Role::Pawn))
            | (attacks::knight(king) & position.by_role(Role::Knight));
        for checker in leapers & theirs {
            generator.check_mask &= checker.bitboard();
        }
        generator.diagonal_pins =
            generator.trace(attacks::bishop_rays(king) & position.diagonal_sliders() & theirs);
        generator.straight_pins =
            generator.trace(attacks::rook_rays(king) & position.straight_sliders() & theirs);
        generator
    }

    /// Follows enemy sliders that are in line with the king. One with nothing in the way narrows
    /// the check mask; the lines of those with one piece in the way are returned.
    #[inline(always)]
    fn trace(&mut self, sliders: Bitboard) -> Bitboard {
        let mut pins = Bitboard::EMPTY;
        for slider in sliders {
            let between = attacks::between(self.king, slider);
            let blockers = between & self.position.occupied();
            if blockers.several() {
                continue;
            }
            if blockers.is_empty() {
                self.check_mask &= between | slider.bitboard();
            } else if (blockers & self.position.ours()).any() {
                pins |= between | slider.bitboard();
            }
        }
        pins
    }

    #[inline(always)]
    fn generate(&self, us: Color, selection: Selection, sink: &mut impl Sink) {
        let wanted = match selection {
            Selection::All => !self.position.ours(),
            Selection::Noisy => self.position.theirs(),
            Selection::Quiet => !self.position.occupied(),
        };
        self.pawn_moves(us, selection, sink);
        self.piece_moves(wanted & self.check_mask, sink);
        self.king_moves(us, selection, wanted, sink);
    }

    #[inline(always)]
    fn pawn_moves(&self, us: Color, selection: Selection, sink: &mut impl Sink) {
        let position = self.position;
        let pawns = position.by_role(Role::Pawn) & position.ours();
        let empty = !position.occupied();
        let up: i8 = us.pick(8, -8);

        // A pinned pawn may still move along the line of its pin.
        let pushers = pawns - self.diagonal_pins;
        let pushed = (pushers - self.straight_pins).forward(us)
            | ((pushers & self.straight_pins).forward(us) & self.straight_pins);
        let single = pushed & empty;
        let double = (single & Rank::Third.relative_to(us).bitboard()).forward(us) & empty;
        let (single, double) = (single & self.check_mask, double & self.check_mask);

        let capturers = pawns - self.straight_pins;
        let free = (capturers - self.diagonal_pins).forward(us);
        let pinned = (capturers & self.diagonal_pins).forward(us);
        let victims = position.theirs() & self.check_mask;
        let east = (free.east() | (pinned.east() & self.diagonal_pins)) & victims;
        let west = (free.west() | (pinned.west() & self.diagonal_pins)) & victims;

        let last_rank = Rank::Eighth.relative_to(us).bitboard();
        if selection != Selection::Noisy {
            sink.pawns(Kind::PAWN, up, single - last_rank);
            sink.pawns(Kind::DOUBLE_STEP, 2 * up, double);
        }
        if selection == Selection::Quiet {
            return;
        }
        sink.pawns(Kind::PAWN, up + 1, east - last_rank);
        sink.pawns(Kind::PAWN, up - 1, west - last_rank);
        if ((single | east | west) & last_rank).any() {
            sink.promotions(up, single & last_rank);
            sink.promotions(up + 1, east & last_rank);
            sink.promotions(up - 1, west & last_rank);
        }
        if let Some(target) = position.en_passant() {
            for from in position.en_passant_capturers_on(self.cpu, us, target) {
                sink.piece(Kind::EN_PASSANT, from, target.bitboard());
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let (cpu, position) = (self.cpu, self.position);
        let occupied = position.occupied();
        let (diagonal, straight) = (position.diagonal_sliders(), position.straight_sliders());
        let pinned = position.ours() & (self.diagonal_pins | self.straight_pins);
        let free = position.ours() - pinned;

        for from in free & position.by_role(Role::Knight) {
            sink.piece(Kind::plain(Role::Knight), from, attacks::knight(from) & allowed);
        }
        // A queen is met twice: once as a bishop and once as a rook.
        for from in free & diagonal {
            let kind = slider_kind(Role::Bishop, straight.contains(from));
            sink.piece(kind, from, cpu.bishop(from, occupied) & allowed);
        }
        for from in free & straight {
            let kind = slider_kind(Role::Rook, diagonal.contains(from));
            sink.piece(kind, from, cpu.rook(from, occupied) & allowed);
        }
        if (pinned & (diagonal | straight)).is_empty() {
            return;
        }
        for from in pinned & diagonal & self.diagonal_pins {
            let kind = slider_kind(Role::Bishop, straight.contains(from));
            sink.piece(kind, from, cpu.bishop(from, occupied) & allowed & self.diagonal_pins);
        }
        for from in pinned & straight & self.straight_pins {
            let kind = slider_kind(Role::Rook, diagonal.contains(from));
            sink.piece(kind, from, cpu.rook(from, occupied) & allowed & self.straight_pins);
        }
    }

    #[inline(always)]
    fn king_moves(&self, us: Color, selection: Selection, wanted: Bitboard, sink: &mut impl Sink) {
        let position = self.position;
        let steps = attacks::king(self.king) & wanted;
        let rooks = position.castling_rooks_of(us);
        // A Chess960 king can castle while hemmed in, if its rook stands beside it.
        let castles = selection != Selection::Noisy;
        if steps.is_empty() && !(castles && (attacks::king(self.king) & rooks).any()) {
            return;
        }
        let attacked = self.attacked_squares(us, Zones::around(self.king, rooks.any()));
        sink.piece(Kind::plain(Role::King), self.king, steps - attacked);
        if !castles {
            return;
        }
        // A pinned rook, which only Chess960 allows, would uncover the king's destination.
        for rook in rooks - self.straight_pins {
            let route = Route::new(us, self.king, rook);
            if ((route.clear & position.occupied()) | (route.safe & attacked)).is_empty() {
                sink.piece(Kind::CASTLE, self.king, rook.bitboard());
            }
        }
    }

    /// The enemy's attacks near our king, seen through it so that it cannot retreat along a
    /// checking line.
    #[inline(always)]
    fn attacked_squares(&self, us: Color, zones: &Zones) -> Bitboard {
        let position = self.position;
        let theirs = position.theirs();
        let occupied = position.occupied() ^ self.king.bitboard();
        let mut attacked = attacks::pawns(!us, position.by_role(Role::Pawn) & theirs)
            | attacks::king(position.king_among(theirs));
        for from in position.by_role(Role::Knight) & theirs & zones.knights {
            attacked |= attacks::knight(from);
        }
        for from in position.diagonal_sliders() & theirs & zones.diagonal {
            attacked |= self.cpu.bishop(from, occupied);
        }
        for from in position.straight_sliders() & theirs & zones.straight {
            attacked |= self.cpu.rook(from, occupied);
        }
        attacked
    }
}

#[inline(always)]
fn slider_kind(role: Role, slides_both_ways: bool) -> Kind {
    Kind::plain(if slides_both_ways { Role::Queen } else { role })
}
