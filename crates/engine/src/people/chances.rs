//! What a score is worth in a game between people.

use tabiya_search::{Score, Verdict};

/// In centipawns: larger scores, and mates, count as this.
pub const CAP: i32 = 1_000;

/// The winning chances, in percent, of the side that has this score in a game between people, as
/// Lichess computes them: <https://lichess.org/page/accuracy>.
pub fn winning_chances(score: Score) -> f64 {
    let centipawns = match score.verdict() {
        Verdict::Centipawns(value) => value.clamp(-CAP, CAP),
        Verdict::Mate(1..) => CAP,
        Verdict::Mate(_) => -CAP,
    };
    100.0 / (1.0 + libm::exp(-0.003_682_08 * f64::from(centipawns)))
}

/// The engine's scores run away once a game is won, faster than those that the formula was fitted to.
/// So from four pawns to ten, each counts half.
pub fn damped(score: Score) -> Score {
    let Verdict::Centipawns(value) = score.verdict() else { return score };
    Score::centipawns(value - value.signum() * (value.abs().clamp(400, 1_000) - 400) / 2)
}
