//! A search's scores as game records give them: from White's side, and after the move.

use tabiya_chess::Color;
use tabiya_chess::pgn::{self, Eval};
use tabiya_search::{Score, Verdict};

/// The evaluation after a move that `mover` scored so. A move that mates leaves none.
pub fn after_move(score: Score, mover: Color) -> Option<Eval> {
    let sign = mover.pick(1, -1);
    let score = match score.verdict() {
        Verdict::Centipawns(value) => pgn::Score::Centipawns(sign * value),
        Verdict::Mate(0 | 1) => return None,
        Verdict::Mate(moves) => pgn::Score::Mate(sign * (moves - i32::from(moves > 0))),
    };
    Some(Eval { score, depth: None })
}
