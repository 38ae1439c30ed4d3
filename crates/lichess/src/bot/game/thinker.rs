//! A game's engine, on a thread of its own.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tabiya_search::{Control, Decision, Limits, STACK_BYTES, Score, Signals};

use super::{Link, Message};
use crate::bot::Fault;
use crate::bot::config::Share;
use crate::bot::context::{Context, Log};
use crate::bot::engines::{Hired, Playable};

/// How often the configured engine is started in one game before a stand-in takes over.
const STARTS: u32 = 3;

/// The outcome of a search, with moves in UCI notation.
#[derive(Debug, Default)]
pub struct Thought {
    pub best: Option<String>,
    /// The answer to ponder on.
    pub reply: Option<String>,
    /// The score and its depth, unless the move rests on no search.
    pub verdict: Option<(Score, u32)>,
    pub is_from_book: bool,
}

struct Job<R: Playable> {
    number: u64,
    game: R,
    limits: Limits<R::Move>,
    signals: Arc<Signals>,
    asked: Instant,
}

/// A search in progress, which ends when this is dropped.
#[derive(Debug)]
pub struct Search {
    pub number: u64,
    pub signals: Arc<Signals>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

pub struct Thinker<R: Playable> {
    jobs: Option<Sender<Job<R>>>,
    thread: Option<JoinHandle<()>>,
    searches: u64,
}

impl<R: Playable> Thinker<R> {
    pub fn new(link: &Link, start: R, share: Share) -> io::Result<Thinker<R>> {
        let (jobs, queue) = mpsc::channel::<Job<R>>();
        let (context, log, sender) = (link.context.clone(), link.log.clone(), link.sender.clone());
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let mut desk = Desk { context, log, share, starts: 0, player: None };
            desk.hire(&start);
            for job in queue {
                // The game is gone only if it is over.
                let _ = sender.send(Message::Thought(job.number, desk.think(&job)));
            }
        })?;
        Ok(Thinker { jobs: Some(jobs), thread: Some(thread), searches: 0 })
    }

    pub fn start(&mut self, game: R, limits: Limits<R::Move>, is_pondering: bool) -> Search {
        self.searches += 1;
        let search = Search { number: self.searches, signals: Arc::default() };
        search.signals.set_pondering(is_pondering);
        let (number, signals) = (search.number, search.signals.clone());
        let job = Job { number, game, limits, signals, asked: Instant::now() };
        // If the thread has died, the game's deadline for the search takes over.
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send(job);
        }
        search
    }
}

/// Waits, so that the engine's memory is free for the next game.
impl<R: Playable> Drop for Thinker<R> {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Desk<R: Playable> {
    context: Arc<Context>,
    log: Log,
    share: Share,
    starts: u32,
    player: Option<Hired<R>>,
}

impl<R: Playable> Desk<R> {
    fn hire(&mut self, game: &R) {
        let engines = &self.context.engines;
        let report =
            |fault: &Fault| self.log.line(format_args!("cannot start the engine: {fault}"));
        self.player = None;
        self.starts += 1;
        if self.starts <= STARTS {
            self.player = engines.hire(game, self.share).inspect_err(report).ok();
        }
        if self.player.is_none() {
            self.log.line("Tabiya's own engine stands in");
            self.player = engines.stand_in().inspect_err(report).ok();
        }
    }

    fn think(&mut self, job: &Job<R>) -> Thought {
        let Job { game, limits, signals, .. } = job;
        let book = self.context.engines.book.as_ref().filter(|_| limits.moves.is_empty());
        if let Some(mv) = book.and_then(|book| game.book_move(book)) {
            let best = Some(game.write_move(mv));
            return Thought { best, is_from_book: true, ..Thought::default() };
        }
        for _ in 0..=STARTS {
            let Some(player) = &mut self.player else { break };
            if signals.is_pondering() && !self.context.engines.can_ponder(&**player) {
                break;
            }
            match consult(player, job) {
                Ok(decision) => return summarise(game, &decision),
                Err(fault) => self.log.line(format_args!("the engine {fault}; starting it again")),
            }
            // One that failed to stop would waste the rest of the clock in the same way.
            if signals.is_stopped() {
                self.starts = STARTS;
            }
            self.hire(game);
        }
        Thought::default()
    }
}

fn consult<R: Playable>(player: &mut Hired<R>, job: &Job<R>) -> Result<Decision<R::Move>, Fault> {
    // Starting the engine, or an earlier try, has used some of the time.
    let spent = if job.signals.is_pondering() { Duration::ZERO } else { job.asked.elapsed() };
    let mut limits = job.limits.clone();
    let clock = limits.time_left.as_mut().map(|clock| &mut clock.remaining);
    clock.into_iter().chain(&mut limits.move_time).for_each(|it| *it = it.saturating_sub(spent));
    let start = Instant::now();
    let choose =
        || player.choose(&job.game, &limits, Control::new(&start).with_signals(&job.signals));
    let decision = panic::catch_unwind(AssertUnwindSafe(choose)).map_err(|_| "panicked")?;
    player.fault().map_or(Ok(decision), Err)
}

fn summarise<R: Playable>(game: &R, decision: &Decision<R::Move>) -> Thought {
    let line = decision.lines.first().filter(|line| line.depth > 0);
    Thought {
        best: decision.best_move().map(|mv| game.write_move(mv)),
        reply: decision.expected_reply().map(|mv| game.write_move(mv)),
        verdict: line.map(|line| (line.score, line.depth)),
        is_from_book: false,
    }
}
