//! What is wrong with a diagram, as the bits of `tabiya.Status`.

use tabiya_chess::{Bitboard, Color, Rank, Role, Square};

use super::{Diagram, Rules, back_rank, ray};

const NO_KING: [u32; 2] = [1, 1 << 1];
const TOO_MANY_KINGS: u32 = 1 << 2;
const TOO_MANY_PAWNS: [u32; 2] = [1 << 3, 1 << 4];
const PAWNS_ON_BACKRANK: u32 = 1 << 5;
const TOO_MANY_PIECES: [u32; 2] = [1 << 6, 1 << 7];
const BAD_CASTLING_RIGHTS: u32 = 1 << 8;
const INVALID_EP_SQUARE: u32 = 1 << 9;
const OPPOSITE_CHECK: u32 = 1 << 10;
const EMPTY: u32 = 1 << 11;
const RACE_CHECK: u32 = 1 << 12;
const RACE_OVER: u32 = 1 << 13;
const RACE_MATERIAL: u32 = 1 << 14;
const TOO_MANY_CHECKERS: u32 = 1 << 15;
const IMPOSSIBLE_CHECK: u32 = 1 << 16;

fn flags<const N: usize>(faults: [(u32, bool); N]) -> u32 {
    faults.into_iter().filter(|&(_, holds)| holds).fold(0, |all, (flag, _)| all | flag)
}

impl Diagram {
    pub fn status(&self) -> u32 {
        let of_side = |color: Color| {
            flags([
                (NO_KING[color.index()], self.pieces(color, Role::King).is_empty()),
                (TOO_MANY_PAWNS[color.index()], self.pieces(color, Role::Pawn).count() > 8),
                (TOO_MANY_PIECES[color.index()], self.by_color(color).count() > 16),
            ])
        };
        let of_board = flags([
            (EMPTY, self.occupied.is_empty()),
            (TOO_MANY_KINGS, self.by_role(Role::King).count() > 2),
            (PAWNS_ON_BACKRANK, (self.by_role(Role::Pawn) & Bitboard::BACK_RANKS).any()),
            (BAD_CASTLING_RIGHTS, self.castling_rights != self.clean_castling_rights()),
            (INVALID_EP_SQUARE, self.ep_square != self.valid_ep_square()),
            (OPPOSITE_CHECK, self.was_into_check()),
            (TOO_MANY_CHECKERS, self.checkers().count() > 2),
            (IMPOSSIBLE_CHECK, self.has_impossible_check()),
        ]);
        let of_chess = of_board | of_side(Color::White) | of_side(Color::Black);
        (of_chess & !self.allowed_by_variant()) | self.forbidden_by_variant()
    }

    /// The en passant square, if a pawn can just have passed it.
    pub fn valid_ep_square(&self) -> Option<Square> {
        self.ep_square.filter(|square| {
            let passed = square.bitboard();
            square.rank() == Rank::Sixth.relative_to(self.turn)
                && (passed.forward(!self.turn) & self.pieces(!self.turn, Role::Pawn)).any()
                && ((passed | passed.forward(self.turn)) & self.occupied).is_empty()
        })
    }

    fn has_impossible_check(&self) -> bool {
        let (checkers, kings) =
            (self.checkers(), self.pieces(self.turn, Role::King) - self.promoted);
        let (Some(first), Some(last)) = (checkers.first(), checkers.last()) else { return false };
        let Some(passed) = self.valid_ep_square().map(Square::bitboard) else {
            return checkers.count() > 2 || (ray(first, last) & kings).any();
        };
        // The double step must have given the check, itself or by discovery.
        let pawn = passed.forward(!self.turn);
        let before = (self.occupied - pawn) | passed.forward(self.turn);
        let was_check = kings.into_iter().any(|king| self.is_attacked_for_king(king, before));
        checkers.several() || (checkers != pawn && was_check)
    }

    fn allowed_by_variant(&self) -> u32 {
        let [white, black] = Color::ALL.map(Color::index);
        let held = |role: Role| self.pockets.iter().map(move |it| u32::from(it[role.index()]));
        match self.rules {
            rules if rules.is_losing() => NO_KING[white] | NO_KING[black] | TOO_MANY_KINGS,
            Rules::Atomic => flags([
                (NO_KING[self.turn.index()], true),
                (OPPOSITE_CHECK, true),
                // An explosion uncovers many lines at once.
                (TOO_MANY_CHECKERS, self.checkers().count() <= 14),
                (IMPOSSIBLE_CHECK, self.valid_ep_square().is_none()),
            ]),
            Rules::Horde => {
                let stranded = (self.by_role(Role::Pawn) & back_rank(Color::Black))
                    | (self.pieces(Color::Black, Role::Pawn) & back_rank(Color::White));
                let fits = self.by_color(Color::White).count() <= 36;
                flags([
                    (NO_KING[white], true),
                    (TOO_MANY_PAWNS[white] | TOO_MANY_PIECES[white], fits),
                    (PAWNS_ON_BACKRANK, stranded.is_empty()),
                ])
            }
            Rules::Crazyhouse => {
                let pawns = self.by_role(Role::Pawn).count() + held(Role::Pawn).sum::<u32>();
                let all = self.occupied.count() + Role::ALL.into_iter().flat_map(held).sum::<u32>();
                flags([
                    (TOO_MANY_PAWNS[white] | TOO_MANY_PAWNS[black], pawns <= 16),
                    (TOO_MANY_PIECES[white] | TOO_MANY_PIECES[black], all <= 32),
                ])
            }
            _ => 0,
        }
    }

    fn forbidden_by_variant(&self) -> u32 {
        match self.rules {
            Rules::Horde => flags([(TOO_MANY_KINGS, self.pieces(Color::White, Role::King).any())]),
            Rules::RacingKings => {
                let at_goal = self.by_role(Role::King) & Rank::Eighth.bitboard();
                let are_level = self.colors.iter().all(|&side| (side & at_goal).any());
                let most = [
                    (Role::Pawn, 0),
                    (Role::Knight, 2),
                    (Role::Bishop, 2),
                    (Role::Rook, 2),
                    (Role::Queen, 1),
                ];
                let has_extra = |color| {
                    most.iter().any(|&(role, most)| self.pieces(color, role).count() > most)
                };
                flags([
                    (RACE_CHECK | TOO_MANY_CHECKERS | IMPOSSIBLE_CHECK, self.is_check()),
                    (RACE_OVER, self.turn == Color::Black && are_level),
                    (RACE_MATERIAL, Color::ALL.into_iter().any(has_extra)),
                ])
            }
            _ => 0,
        }
    }
}
