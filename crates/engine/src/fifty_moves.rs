//! Playing well at the fifty-move limit, in case nobody claims the draw.

use tabiya_chess::{Game, Move, Position, Setup};
use tabiya_search::{Control, Decision, Limits, TieBreak, TimeBudget, TranspositionTable};

use crate::search::Task;
use crate::threads::ThreadPool;

/// Searches, after a [`TieBreak`] if one is needed. At most `kept` of the drawing moves get a line.
pub fn search(
    threads: &mut ThreadPool,
    task: &Task<'_>,
    kept: usize,
    control: &mut Control<'_, Move>,
) -> Decision<Move> {
    let position = task.game.position();
    let draws = |mv| {
        let after = position.play_unchecked(mv);
        after.halfmove_clock() >= 100 && !after.is_checkmate()
    };
    let rank = |candidates: &[Move], limits: &Limits<Move>, budget: TimeBudget| {
        // The main table is full of draws by the clock, which its keys know only roughly.
        let (game, scratch) =
            (Game::new(with_clock_at_zero(position)), TranspositionTable::new(2).ok());
        let tt = scratch.as_ref().unwrap_or(task.tt);
        let task = Task { game: &game, candidates, limits, budget, lines: kept, tt, ..*task };
        threads.search(&task, &mut control.without_listener())
    };
    match TieBreak::run(task.candidates, draws, (task.limits, task.budget), rank) {
        Some(tie_break) => {
            let task =
                Task { candidates: &tie_break.candidates, limits: &tie_break.limits, ..*task };
            let is_past_limit = position.halfmove_clock() >= 100;
            tie_break.finish(control, is_past_limit, |control| threads.search(&task, control))
        }
        None => threads.search(task, control),
    }
}

fn with_clock_at_zero(position: &Position) -> Position {
    let setup = Setup { halfmove_clock: 0, ..position.setup() };
    setup.validate().map_or(*position, |validated| validated.position)
}
