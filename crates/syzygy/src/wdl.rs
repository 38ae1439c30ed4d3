//! Win, draw or loss.

use std::ops::Neg;

/// The result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// It gets mated.
    Loss = -2,
    /// Only the fifty-move rule saves it.
    BlessedLoss = -1,
    /// Neither side can win.
    Draw = 0,
    /// Only the fifty-move rule keeps it from winning.
    CursedWin = 1,
    /// It mates.
    Win = 2,
}

impl Wdl {
    /// In the order in which a table numbers them.
    pub(crate) const ALL: [Wdl; 5] =
        [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// The result in a game that has no fifty-move rule.
    pub fn without_fifty_move_rule(self) -> Wdl {
        match self {
            Wdl::BlessedLoss => Wdl::Loss,
            Wdl::CursedWin => Wdl::Win,
            _ => self,
        }
    }

    /// The result of a position with this [DTZ](crate::Tablebases::dtz) and half-move clock.
    pub fn from_dtz(dtz: i32, halfmove_clock: u32) -> Wdl {
        let is_in_time = dtz.unsigned_abs().saturating_add(halfmove_clock) <= 100;
        Wdl::ALL[(2 + dtz.signum() * (1 + i32::from(is_in_time))) as usize]
    }

    /// The DTZ of a position in which a capture or a pawn move gets this result.
    pub(crate) fn dtz_before_zeroing(self) -> i32 {
        [-1, -101, 0, 101, 1][(self as i32 + 2) as usize]
    }
}

/// The same result, for the opponent.
impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        Wdl::ALL[(2 - self as i32) as usize]
    }
}
