//! Lazy SMP: every thread searches the same position, and they help each other through the table.

use std::thread;

use tabiya_chess::Move;
use tabiya_search::{Control, Decision, Line, STACK_BYTES};

use crate::search::watch::{Supervision, Totals, Watch};
use crate::search::{Task, Worker};

/// Searches with the first worker on this thread, and each of the others on a thread of its own.
pub fn search(
    workers: &mut [Worker],
    task: &Task<'_>,
    control: &mut Control<'_, Move>,
) -> Decision<Move> {
    let totals = Totals::default();
    if task.known_result.is_some() {
        totals.count_tablebase_hit();
    }

    let (main, helpers) = workers.split_first_mut().expect("an engine has at least one worker");
    let supervision =
        Supervision { control, deadline: task.budget.hard, node_limit: task.limits.nodes };
    let watch = Watch::new(&totals, Some(supervision));
    let lines = if helpers.is_empty() {
        main.search(task, watch)
    } else {
        search_with_helpers(helpers, task, &totals, || main.search(task, watch))
    };
    let lines = lines.into_iter().map(|line| task.present(line)).collect();
    Decision::new(lines, totals.statistics(control.elapsed(), task.table))
}

fn search_with_helpers(
    helpers: &mut [Worker],
    task: &Task<'_>,
    totals: &Totals,
    main_search: impl FnOnce() -> Vec<Line<Move>>,
) -> Vec<Line<Move>> {
    thread::scope(|scope| {
        // If the system refuses a thread, the search goes on without it.
        let running: Vec<_> = helpers
            .iter_mut()
            .map_while(|helper| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, || helper.search(task, Watch::new(totals, None))).ok()
            })
            .collect();

        let ending = EndOnDrop(totals);
        let mut best = main_search();
        drop(ending);

        for helper in running {
            let lines = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if task.lines == 1 && is_better(&lines[0], &best[0]) {
                best = lines;
            }
        }
        best
    })
}

/// Stops the helpers even if the listener panics, since the scope waits for them.
struct EndOnDrop<'a>(&'a Totals);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}

fn is_better(line: &Line<Move>, than: &Line<Move>) -> bool {
    if line.score.is_win() || than.score.is_win() {
        return line.score > than.score;
    }
    line.depth > than.depth
        || (line.depth == than.depth && line.score > than.score && !than.score.is_loss())
}
