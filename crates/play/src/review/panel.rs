//! Examining a game's positions on many threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

use tabiya_search::STACK_BYTES;
use tabiya_search::memory::OutOfMemory;

use super::{Examiner, Finding, Review, Subject};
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

    /// Reviews a game. `go_on` is called after each position, and may return false to give up.
    ///
    /// # Errors
    /// If it was given up, or a thread cannot be started.
    pub fn review(
        &mut self,
        subject: Subject,
        go_on: impl Fn() -> bool + Sync,
    ) -> Result<Review, Fault> {
        let (next, count) = (AtomicUsize::new(0), subject.plies().len());
        let work = |examiner: &mut Examiner| {
            let plies = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let found = plies.take_while(|&ply| ply < count);
            let found = found.map(|ply| (ply, examiner.examine(&subject, ply)));
            found.take_while(|_| go_on()).collect::<Vec<_>>()
        };
        let mut found: Vec<(usize, Finding)> = Vec::new();
        thread::scope(|scope| {
            let threads = self.examiners.iter_mut().take(count).map(|examiner| {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || work(examiner))
            });
            for thread in threads.collect::<Result<Vec<_>, _>>()? {
                found.extend(thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
            Ok::<(), Fault>(())
        })?;
        if found.len() < count {
            return Err("the review was interrupted".into());
        }
        found.sort_by_key(|&(ply, _)| ply);
        let findings: Vec<Finding> = found.into_iter().map(|(_, finding)| finding).collect();
        Review::new(subject, &findings)
    }
}
