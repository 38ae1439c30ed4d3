//! How far a search may bring a position's score below its evaluation.
//!
//! Pruning bets that the evaluation will hold. It seldom falls where nothing is attacked and the king
//! is safe, and often does elsewhere. The network's [facts](tabiya_nnue::Facts) tell which, so the
//! margins can be narrow in the one case and wide in the other.

mod weights;

/// The fall that one shallow search in twelve exceeds, in centipawns more than is usual.
const STEPS: [i32; 8] = [-60, -32, -16, -7, 0, 10, 24, 52];

/// One of the [`STEPS`], which are few so that the transposition table has room for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Danger(pub u8);

impl Danger {
    pub const USUAL: Danger = Danger(4);

    /// For the side to move, in a position with these facts.
    #[inline(always)]
    pub fn of(facts: &[u16]) -> Danger {
        let (mut sum, mut nearest) = (0, 0);
        for &fact in facts {
            sum += i32::from(weights::WEIGHTS[usize::from(fact)]);
        }
        for step in 1..STEPS.len() {
            nearest += u8::from(2 * sum > STEPS[step - 1] + STEPS[step]);
        }
        Danger(nearest)
    }

    /// So many percent of it, in centipawns.
    #[inline(always)]
    pub fn scaled(self, percent: i32) -> i32 {
        STEPS[usize::from(self.0) % STEPS.len()] * percent / 100
    }
}

#[cfg(test)]
mod tests {
    use tabiya_chess::{Position, cpu::Portable};
    use tabiya_nnue::{Board, Facts};

    use super::*;

    fn danger(fen: &str) -> Danger {
        let board = Board::of(&Position::from_fen(fen).unwrap());
        Danger::of(Facts::default().find(Portable, &board))
    }

    #[test]
    fn position_without_facts_is_as_dangerous_as_usual() {
        assert_eq!((Danger::of(&[]), Danger::USUAL.scaled(100)), (Danger::USUAL, 0));
    }

    #[test]
    fn king_under_siege_is_in_more_danger_than_one_at_home() {
        let siege = danger("r4rk1/ppp2p1p/3p2pQ/4p1N1/2q1P3/3P3R/PPP2PPP/6K1 b - -");
        assert!(siege > Danger::USUAL);
        assert!(danger("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -") <= Danger::USUAL);
    }
}
