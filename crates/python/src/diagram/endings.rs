//! How the variants end, which material cannot win, and which positions are the same.

use std::cmp::Ordering;

use tabiya_chess::{Bitboard, Color, Rank, Role, attacks};

use super::{Diagram, Rules};

const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);

/// What a variant's own rule says, for the side to move. On a board that no game reaches, both
/// sides may have won.
#[derive(Clone, Copy, Debug, Default)]
pub struct VariantEnd {
    pub is_win: bool,
    pub is_loss: bool,
    pub is_draw: bool,
}

fn on_one_color(squares: Bitboard) -> bool {
    (squares & Bitboard::DARK_SQUARES).is_empty() || (squares & Bitboard::LIGHT_SQUARES).is_empty()
}

/// Whether all of one set stands on dark squares, and all of the other on light ones.
fn on_opposite_colors(a: Bitboard, b: Bitboard) -> bool {
    let is_split = |dark: Bitboard| (a - dark).is_empty() && (b & dark).is_empty();
    is_split(Bitboard::DARK_SQUARES) || is_split(Bitboard::LIGHT_SQUARES)
}

impl Diagram {
    /// Whether a variant's own rule has ended the game, so that no move is legal.
    #[inline]
    pub fn is_variant_end(&self) -> bool {
        let either = |test: &dyn Fn(Color) -> bool| Color::ALL.into_iter().any(test);
        match self.rules {
            Rules::Chess | Rules::Crazyhouse => false,
            Rules::Suicide | Rules::Giveaway | Rules::Antichess | Rules::Horde => {
                either(&|color| self.by_color(color).is_empty())
            }
            Rules::Atomic => either(&|color| self.pieces(color, Role::King).is_empty()),
            Rules::KingOfTheHill => (self.by_role(Role::King) & HILL).any(),
            Rules::ThreeCheck => either(&|color| self.remaining_checks[color.index()] <= 0),
            Rules::RacingKings => self.is_race_over(),
        }
    }

    fn has_finished_race(&self, color: Color) -> bool {
        (self.pieces(color, Role::King) & Rank::Eighth.bitboard()).any()
    }

    /// Black moved second, and so gets one more move to draw level.
    fn is_race_over(&self) -> bool {
        let can_draw_level = || {
            let steps = self.king(Color::Black).map_or(Bitboard::EMPTY, attacks::king);
            let goals = (steps & Rank::Eighth.bitboard()) - self.by_color(Color::Black);
            goals.into_iter().any(|it| self.attackers(Color::White, it, self.occupied).is_empty())
        };
        self.has_finished_race(Color::Black)
            || (self.has_finished_race(Color::White)
                && (self.turn == Color::White || !can_draw_level()))
    }

    pub fn variant_end(&self) -> VariantEnd {
        let (us, them) = (self.turn, !self.turn);
        let by_goal = |reached: &dyn Fn(Color) -> bool, is_level: bool| VariantEnd {
            is_win: reached(us) && !is_level,
            is_loss: reached(them) && !is_level,
            is_draw: is_level,
        };
        let by_sole_goal =
            |reached: &dyn Fn(Color) -> bool| by_goal(reached, reached(us) && reached(them));
        match self.rules {
            Rules::Chess | Rules::Crazyhouse => VariantEnd::default(),
            Rules::Suicide | Rules::Giveaway | Rules::Antichess => self.end_of_losing_chess(),
            Rules::Atomic if self.by_role(Role::King).is_empty() => VariantEnd::default(),
            Rules::Atomic => by_goal(&|color| self.pieces(!color, Role::King).is_empty(), false),
            Rules::KingOfTheHill => {
                by_goal(&|color| (self.pieces(color, Role::King) & HILL).any(), false)
            }
            Rules::Horde => by_sole_goal(&|color| self.by_color(!color).is_empty()),
            Rules::ThreeCheck => by_sole_goal(&|color| self.remaining_checks[color.index()] <= 0),
            Rules::RacingKings if !self.is_race_over() => VariantEnd::default(),
            Rules::RacingKings => by_sole_goal(&|color| self.has_finished_race(color)),
        }
    }

    /// Whoever cannot move wins, except that in Suicide the side with fewer pieces does.
    fn end_of_losing_chess(&self) -> VariantEnd {
        let [ours, theirs] = [self.turn, !self.turn].map(|color| self.by_color(color).count());
        let order = match self.rules {
            _ if ours == 0 => Some(Ordering::Less),
            _ if !self.is_stalemate() => None,
            Rules::Suicide => Some(ours.cmp(&theirs)),
            _ => Some(Ordering::Less),
        };
        VariantEnd {
            is_win: order == Some(Ordering::Less),
            is_loss: order == Some(Ordering::Greater),
            is_draw: order == Some(Ordering::Equal),
        }
    }

    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.is_variant_end() && !self.has_legal_move()
    }

    /// Mate and stalemate come before the rules that count moves. Crazyhouse has no such rules.
    pub fn has_lasted(&self, plies: u32) -> bool {
        self.halfmove_clock >= plies && self.rules != Rules::Crazyhouse && self.has_legal_move()
    }

    pub fn is_insufficient_material(&self) -> bool {
        Color::ALL.into_iter().all(|color| self.has_insufficient_material(color))
    }

    /// Whether a side's pieces could not win, even with the other's help.
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        let [pawns, _, _, rooks, queens, kings] = self.roles;
        match self.rules {
            Rules::Chess => self.cannot_mate(color),
            Rules::Suicide | Rules::Giveaway | Rules::Antichess => self.cannot_lose_all(color),
            Rules::Atomic => self.cannot_explode_king(color),
            Rules::KingOfTheHill | Rules::RacingKings => false,
            Rules::Horde => color == Color::White && self.horde_cannot_mate(),
            Rules::ThreeCheck => (self.by_color(color) - kings).is_empty(),
            Rules::Crazyhouse => {
                let held =
                    |role: Role| self.pockets.iter().map(move |it| u32::from(it[role.index()]));
                let count =
                    self.occupied.count() + Role::ALL.into_iter().flat_map(held).sum::<u32>();
                let mut strong = [Role::Pawn, Role::Rook, Role::Queen].into_iter().flat_map(held);
                count <= 3
                    && (self.promoted | pawns | rooks | queens).is_empty()
                    && strong.all(|it| it == 0)
            }
        }
    }

    fn cannot_mate(&self, color: Color) -> bool {
        let ([pawns, knights, bishops, rooks, queens, kings], own) =
            (self.roles, self.by_color(color));
        if (own & (pawns | rooks | queens)).any() {
            false
        } else if (own & knights).any() {
            // A lone knight needs an enemy piece to block the king in. A queen there would take it.
            own.count() <= 2 && (self.by_color(!color) - kings - queens).is_empty()
        } else {
            (own & bishops).is_empty() || (on_one_color(bishops) && (pawns | knights).is_empty())
        }
    }

    fn cannot_lose_all(&self, color: Color) -> bool {
        let (own, other) = (self.by_color(color), self.by_color(!color));
        if own.is_empty() || other.is_empty() {
            own.any()
        } else if self.occupied == self.by_role(Role::Bishop) {
            let out_of_reach = |half: Bitboard| (own & half).any() && (other & half).is_empty();
            out_of_reach(Bitboard::DARK_SQUARES) || out_of_reach(Bitboard::LIGHT_SQUARES)
        } else if self.occupied == self.by_role(Role::Knight) && self.occupied.count() == 2 {
            // Each move changes a knight's colour, so only one of the two can ever capture.
            (color == self.turn) == on_opposite_colors(own, other)
        } else {
            false
        }
    }

    fn cannot_explode_king(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        let [own, other] = [color, !color].map(|color| self.by_color(color) - kings);
        if self.pieces(!color, Role::King).is_empty() {
            false
        } else if own.is_empty() {
            true
        } else if other.any() {
            // Any piece may be taken beside its king, unless the bishops can never meet.
            own | other == bishops && on_opposite_colors(own, other)
        } else {
            let is_lone = (knights | bishops | rooks).count() == 1;
            (pawns | queens).is_empty() && (is_lone || (own == knights && own.count() <= 2))
        }
    }

    /// Whether the two are one position to the repetition rule.
    pub fn is_same_position(&self, other: &Diagram) -> bool {
        let promoted = |it: &Diagram| match it.rules {
            Rules::Crazyhouse => Some(it.promoted),
            rules if rules.is_losing() && it.has_chess960_castling_rights() => {
                Some(it.promoted & it.by_role(Role::King))
            }
            _ => None,
        };
        (self.colors, self.turn, self.roles) == (other.colors, other.turn, other.roles)
            && (self.pockets, self.remaining_checks) == (other.pockets, other.remaining_checks)
            && promoted(self) == promoted(other)
            && self.clean_castling_rights() == other.clean_castling_rights()
            && self.legal_ep_square() == other.legal_ep_square()
    }
}
