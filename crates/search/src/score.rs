//! Scores, and what is known about them.

use std::{fmt, ops};

use crate::Depth;

/// How good a position is for the side to move, ordered from mated now to mating now.
///
/// ```
/// use tabiya_search::{Score, Verdict};
///
/// assert!(Score::mate_in(1) > Score::mate_in(3));
/// assert_eq!(Score::mate_in(3).verdict(), Verdict::Mate(2));
/// assert_eq!(Score::centipawns(-35).to_string(), "-0.35");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

/// A score as people read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// Moves until mate: negative if the side to move is mated, and zero if it already is.
    Mate(i32),
}

const MATE: i32 = 32_000;
/// A mate from the table may lie beyond the deepest line searched.
const SLOWEST_MATE: i32 = MATE - 4 * Depth::MAX.0;
/// Wins from tablebases lie just under the mates, and fall with their distance likewise.
const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
const SLOWEST_WIN: i32 = TABLEBASE_WIN - 4 * Depth::MAX.0;
const HIGHEST_ESTIMATE: i32 = 20_000;

impl Score {
    /// An even game.
    pub const DRAW: Score = Score(0);
    /// Above every real score.
    pub const INFINITE: Score = Score(MATE + 1);

    /// An estimate. It is clamped, so that it can never be taken for a proven win.
    #[inline(always)]
    pub fn centipawns(value: i32) -> Score {
        Score(value.clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE))
    }

    /// Giving mate this many half-moves from the root.
    #[inline(always)]
    pub const fn mate_in(plies: usize) -> Score {
        Score(MATE - plies as i32)
    }

    /// Being mated this many half-moves from the root.
    #[inline(always)]
    pub const fn mated_in(plies: usize) -> Score {
        Score(plies as i32 - MATE)
    }

    /// Reaching a position that tablebases call won, this many half-moves from the root.
    #[inline(always)]
    pub const fn tablebase_win_in(plies: usize) -> Score {
        Score(TABLEBASE_WIN - plies as i32)
    }

    /// Giving mate in so many whole moves, or being mated if the number is not positive.
    pub fn mate_in_moves(moves: i32) -> Score {
        /// An engine may claim any distance, but a score holds only so much.
        const FARTHEST: u32 = 200;
        let plies = 2 * moves.unsigned_abs().min(FARTHEST) as usize;
        if moves > 0 { Score::mate_in(plies - 1) } else { Score::mated_in(plies) }
    }

    /// The number behind the score: centipawns, unless it [is decisive](Score::is_decisive).
    #[inline(always)]
    pub const fn value(self) -> i32 {
        self.0
    }

    /// Whether the side to move has a proven win: a mate, or a win from tablebases.
    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 >= SLOWEST_WIN
    }

    /// Whether the side to move has a proven loss.
    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0 <= -SLOWEST_WIN
    }

    /// Whether either side has a proven win.
    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// Whether either side mates at a known distance.
    #[inline(always)]
    pub const fn is_mate(self) -> bool {
        self.0.abs() >= SLOWEST_MATE
    }

    /// The score as centipawns or as moves until mate. A win from tablebases is 200 pawns, less a
    /// hundredth for each half-move until they are reached.
    pub const fn verdict(self) -> Verdict {
        let (sign, size) = (self.0.signum(), self.0.abs());
        if self.is_mate() {
            Verdict::Mate(sign * (MATE - size + 1) / 2)
        } else if self.is_decisive() {
            Verdict::Centipawns(sign * (HIGHEST_ESTIMATE - (TABLEBASE_WIN - size)))
        } else {
            Verdict::Centipawns(self.0)
        }
    }

    /// Counts a win from the node instead of the root, since the table serves any path to it.
    #[inline(always)]
    pub(crate) fn to_stored(self, ply: usize) -> i16 {
        self.nearer_by(ply as i32).0 as i16
    }

    #[inline(always)]
    pub(crate) fn from_stored(stored: i16, ply: usize) -> Score {
        Score(stored.into()).nearer_by(-(ply as i32))
    }

    /// A mate stays a mate, and a win from tablebases never becomes one.
    #[inline(always)]
    fn nearer_by(self, plies: i32) -> Score {
        if !self.is_decisive() {
            return self;
        }
        let size = self.0.abs() + plies;
        let size = match self.is_mate() {
            true => size.max(SLOWEST_MATE),
            false => size.clamp(SLOWEST_WIN, TABLEBASE_WIN),
        };
        Score(self.0.signum() * size)
    }
}

impl ops::Neg for Score {
    type Output = Score;

    #[inline(always)]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// Adds a margin in centipawns.
impl ops::Add<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn add(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }
}

/// Subtracts a margin in centipawns.
impl ops::Sub<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn sub(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }
}

/// The gap between two scores, in centipawns.
impl ops::Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Score) -> i32 {
        self.0 - other.0
    }
}

/// Pawns with a sign, such as `+0.35`, or moves until mate, such as `#3` and `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.verdict() {
            Verdict::Centipawns(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Verdict::Mate(moves) => format!("#{moves}"),
        })
    }
}

/// How a score found by alpha-beta search relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at most this.
    Upper = 1,
    /// The true score is at least this.
    Lower = 2,
    /// This is the true score.
    Exact = 3,
}

impl Bound {
    /// Whether a `score` of this kind shows the true one to be on the same side of `threshold`.
    #[inline(always)]
    pub fn settles(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

/// The scores that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// What the side to move is already sure of.
    pub alpha: Score,
    /// What the opponent will not allow.
    pub beta: Score,
}

impl Window {
    /// Every score matters.
    pub const FULL: Window = Window { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// Asks only whether the score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn reaching(beta: Score) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// Whether a score lies strictly inside.
    #[inline(always)]
    pub fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Whether no score lies inside, so that a search can only fail high or low.
    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// What a search through this window has shown by returning `score`.
    #[inline(always)]
    pub fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// The same window from the opponent's side.
impl ops::Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_told_in_whole_moves() {
        assert_eq!(Score::mate_in(1).verdict(), Verdict::Mate(1));
        assert_eq!(Score::mated_in(0).verdict(), Verdict::Mate(0));
        assert_eq!(Score::mated_in(4).verdict(), Verdict::Mate(-2));
    }

    #[test]
    fn tablebase_win_is_decisive_but_no_mate() {
        let win = Score::tablebase_win_in(3);
        assert!(win.is_win() && (-win).is_loss() && !win.is_mate());
        assert!(Score::centipawns(i32::MAX) < win && win < Score::mate_in_moves(200));
        assert_eq!((-win).verdict(), Verdict::Centipawns(-19_997));
    }

    #[test]
    fn tablebase_distance_follows_the_path_to_the_position() {
        let moved = |score: Score, from, to| Score::from_stored(score.to_stored(from), to);
        assert_eq!(moved(Score::tablebase_win_in(7), 4, 10), Score::tablebase_win_in(13));
        assert_eq!(moved(-Score::tablebase_win_in(7), 4, 0), -Score::tablebase_win_in(3));
        assert!(!moved(Score::tablebase_win_in(0), 100, 0).is_mate());
        assert!(moved(Score::tablebase_win_in(500), 0, 100).is_win());
    }

    #[test]
    fn no_estimate_is_taken_for_a_mate() {
        assert!(!Score::centipawns(i32::MAX).is_decisive());
        assert!(!Score::centipawns(i32::MIN).is_decisive());
    }
}
