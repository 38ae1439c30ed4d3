//! Choosing a move with a network alone.

use std::cmp::Reverse;

use tabiya_chess::{Game, Move, Position, cpu::Cpu, with_cpu};
use tabiya_nnue::Accumulators;
use tabiya_search::{Line, Score};

/// The best `count` of the candidates, by the network's score of the position after each. A move
/// that ends the game gets its result instead. Of those that draw, the one that the network likes comes
/// first, in case nobody claims the draw; of equal moves, the earlier.
pub fn best_lines(
    accumulators: &mut Accumulators,
    game: &Game,
    candidates: &[Move],
    count: usize,
) -> Vec<Line<Move>> {
    let position = game.position();
    accumulators.set_root(position);
    let mut scored = Vec::with_capacity(candidates.len());
    with_cpu!(|cpu| for &mv in candidates {
        let child = position.play_unchecked(mv);
        accumulators.follow(0, position, mv);
        let estimate = Score::centipawns(-accumulators.evaluate(cpu, 1, &child));
        scored.push((mv, result(cpu, game, &child).unwrap_or(estimate), estimate));
    });
    scored.sort_by_key(|&(_, score, estimate)| Reverse((score, estimate)));
    let line = |&(mv, score, _): &(Move, Score, Score)| {
        let mut line = Line::new(vec![mv], score);
        (line.depth, line.selective_depth) = (1, 1);
        line
    };
    scored.iter().take(count).map(line).collect()
}

/// The mover's result, if the move that leads to `child` ends the game.
#[inline(always)]
fn result(cpu: impl Cpu, game: &Game, child: &Position) -> Option<Score> {
    if child.count_moves() == 0 {
        return Some(if child.checkers_on(cpu).any() { Score::mate_in(1) } else { Score::DRAW });
    }
    let recent = game.positions().iter().rev().take(child.halfmove_clock() as usize);
    let is_draw = child.halfmove_clock() >= 100
        || child.is_insufficient_material()
        || recent.skip(1).step_by(2).filter(|earlier| earlier.key() == child.key()).count() >= 2;
    is_draw.then_some(Score::DRAW)
}
