//! Examining a game's positions on many threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

use tabiya_search::STACK_BYTES;
use tabiya_search::memory::OutOfMemory;

use super::{Examiner, Finding, Review, Subject, Task};
use crate::Fault;

/// Examiners that each take the next position as soon as they are free. Their number does not
/// change the review.
#[derive(Debug)]
pub struct Panel {
    examiners: Vec<Examiner>,
}

impl Panel {
    /// So many examiners, at least one, that give each search about so many nodes.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(threads: usize, nodes: u64) -> Result<Panel, OutOfMemory> {
        let examiners = (0..threads.max(1)).map(|_| Examiner::new(nodes));
        Ok(Panel { examiners: examiners.collect::<Result<_, _>>()? })
    }

    /// Reviews a game. `go_on` hears after each search how many of how many known ones are done, and
    /// may return false to give up.
    ///
    /// # Errors
    /// If it was given up, or a thread cannot be started.
    pub fn review(
        &mut self,
        subject: Subject,
        go_on: impl Fn(usize, usize) -> bool + Sync,
    ) -> Result<Review, Fault> {
        let mut tasks = subject.doubts(&[])?;
        let (mut findings, mut known, done) = (Vec::new(), 0, AtomicUsize::new(0));
        let mut replaced_nodes = 0;
        while !tasks.is_empty() {
            known += tasks.len();
            let found =
                self.perform(&subject, &tasks, || go_on(done.fetch_add(1, Relaxed) + 1, known))?;
            for (task, finding) in tasks.iter().zip(found) {
                match findings.get_mut(task.ply) {
                    Some(earlier) => {
                        replaced_nodes += std::mem::replace::<Finding>(earlier, finding).nodes()
                    }
                    None => findings.push(finding),
                }
            }
            tasks = subject.doubts(&findings)?;
        }
        let mut review = Review::new(subject, &findings)?;
        review.nodes += replaced_nodes;
        Ok(review)
    }

    /// The finding of each task, in order.
    fn perform(
        &mut self,
        subject: &Subject,
        tasks: &[Task],
        go_on: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Finding>, Fault> {
        let next = AtomicUsize::new(0);
        let work = |examiner: &mut Examiner| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let found = indexes
                .map_while(|index| Some((index, examiner.perform(subject, *tasks.get(index)?))));
            found.take_while(|_| go_on()).collect::<Vec<_>>()
        };
        let mut found: Vec<(usize, Finding)> = Vec::new();
        thread::scope(|scope| {
            let threads = self.examiners.iter_mut().take(tasks.len()).map(|examiner| {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || work(examiner))
            });
            for thread in threads.collect::<Result<Vec<_>, _>>()? {
                found.extend(thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
            Ok::<(), Fault>(())
        })?;
        if found.len() < tasks.len() {
            return Err("the review was interrupted".into());
        }
        found.sort_by_key(|&(index, _)| index);
        Ok(found.into_iter().map(|(_, finding)| finding).collect())
    }
}
