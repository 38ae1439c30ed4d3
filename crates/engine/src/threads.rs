//! Lazy SMP: every thread searches the same position, and they help each other through the table.

use std::thread;

use tabiya_chess::Move;
use tabiya_search::{Control, Decision, Line, STACK_BYTES, memory};

use crate::search::watch::{Supervision, Totals, Watch};
use crate::search::{Task, Worker};

/// More threads than the machine has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough free memory for {threads} threads")]
#[non_exhaustive]
pub struct TooManyThreads {
    /// How many were asked for.
    pub threads: usize,
}

/// Checks that there is room to go from `present` threads to `wanted`. Stacks last only for a
/// search, so every helper's is still to come.
pub fn check_room(present: usize, wanted: usize) -> Result<(), TooManyThreads> {
    let added_bytes = wanted.saturating_sub(present) * Worker::BYTES;
    let has_room = added_bytes == 0
        || memory::check(added_bytes >> 20, 0).is_ok()
            && memory::has_address_space(wanted, STACK_BYTES + added_bytes / wanted);
    if has_room { Ok(()) } else { Err(TooManyThreads { threads: wanted }) }
}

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
    Decision::new(lines, totals.statistics(control.elapsed(), task.tt))
}

fn search_with_helpers(
    helpers: &mut [Worker],
    task: &Task<'_>,
    totals: &Totals,
    main_search: impl FnOnce() -> Vec<Line<Move>>,
) -> Vec<Line<Move>> {
    thread::scope(|scope| {
        // If there is no room for a thread, or the system refuses it, the search goes on without it.
        let running: Vec<_> = helpers
            .iter_mut()
            .take_while(|_| memory::has_address_space(0, 0))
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
