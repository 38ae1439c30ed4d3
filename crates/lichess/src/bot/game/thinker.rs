//! A game's engine, which thinks in the background.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tabiya_fairy::{AnyGame, AnyMove};
use tabiya_play::Background;
use tabiya_search::{Control, Decision, Limits, Score, Signals};

use super::{Link, Message};
use crate::bot::Fault;
use crate::bot::config::Share;
use crate::bot::context::{Context, Log, lock};
use crate::bot::engines::Hired;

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

struct Job<'a> {
    game: AnyGame,
    limits: Limits<AnyMove>,
    signals: &'a Signals,
    asked: Instant,
}

/// A search in progress, which ends when this is dropped.
#[derive(Debug)]
pub struct Search {
    pub number: u64,
    thread: Background<()>,
}

impl Search {
    pub fn signals(&self) -> &Signals {
        self.thread.signals()
    }
}

pub struct Thinker {
    /// One search at a time has it. A stopped one that is slow to end keeps the next waiting.
    slot: Arc<Mutex<EngineSlot>>,
    sender: Sender<Message>,
    searches: u64,
}

impl Thinker {
    /// Starts the engine in the background, so that the game is followed meanwhile.
    pub fn new(link: &Link, start: AnyGame, share: Share) -> io::Result<Thinker> {
        let (context, log) = (link.context.clone(), link.log.clone());
        let slot =
            Arc::new(Mutex::new(EngineSlot { context, log, share, starts: 0, player: None }));
        let theirs = slot.clone();
        Background::start(false, move |_| lock(&theirs).hire_first(&start))?;
        Ok(Thinker { slot, sender: link.sender.clone(), searches: 0 })
    }

    pub fn start(
        &mut self,
        game: AnyGame,
        limits: Limits<AnyMove>,
        is_pondering: bool,
    ) -> io::Result<Search> {
        self.searches += 1;
        let (number, asked) = (self.searches, Instant::now());
        let (slot, sender) = (self.slot.clone(), self.sender.clone());
        let thread = Background::start(is_pondering, move |signals| {
            let thought = lock(&slot).think(&Job { game, limits, signals, asked });
            // The game is gone only if it is over.
            let _ = sender.send(Message::Thought(number, thought));
        })?;
        Ok(Search { number, thread })
    }
}

/// Waits, so that the engine's memory is free for the next game.
impl Drop for Thinker {
    fn drop(&mut self) {
        let mut slot = lock(&self.slot);
        (slot.player, slot.starts) = (None, STARTS);
    }
}

struct EngineSlot {
    context: Arc<Context>,
    log: Log,
    share: Share,
    starts: u32,
    player: Option<Hired>,
}

impl EngineSlot {
    fn hire_first(&mut self, game: &AnyGame) {
        if self.starts == 0 {
            self.hire(game);
        }
    }

    fn hire(&mut self, game: &AnyGame) {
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

    fn think(&mut self, job: &Job<'_>) -> Thought {
        let Job { game, limits, signals, .. } = job;
        self.hire_first(game);
        if let Some(mv) = self.context.engines.book_move(game).filter(|_| limits.moves.is_empty()) {
            let best = Some(game.uci(mv));
            return Thought { best, is_from_book: true, ..Thought::default() };
        }
        for _ in 0..=STARTS {
            let Some(player) = &mut self.player else { break };
            if signals.is_pondering() && !self.context.engines.can_ponder(&**player) {
                break;
            }
            let decision = consult(player, job);
            player.take_warnings().iter().for_each(|warning| self.log.line(warning));
            match decision {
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

fn consult(player: &mut Hired, job: &Job<'_>) -> Result<Decision<AnyMove>, Fault> {
    // Starting the engine, or an earlier try, has used some of the time.
    let spent = if job.signals.is_pondering() { Duration::ZERO } else { job.asked.elapsed() };
    let mut limits = job.limits.clone();
    let clock = limits.time_left.as_mut().map(|clock| &mut clock.remaining);
    clock.into_iter().chain(&mut limits.move_time).for_each(|it| *it = it.saturating_sub(spent));
    let start = Instant::now();
    let choose =
        || player.choose(&job.game, &limits, Control::new(&start).with_signals(job.signals));
    let decision = panic::catch_unwind(AssertUnwindSafe(choose)).map_err(|_| "panicked")?;
    player.fault().map_or(Ok(decision), Err)
}

fn summarise(game: &AnyGame, decision: &Decision<AnyMove>) -> Thought {
    let line = decision.lines.first().filter(|line| line.depth > 0);
    Thought {
        best: decision.best_move().map(|mv| game.uci(mv)),
        reply: decision.expected_reply().map(|mv| game.uci(mv)),
        verdict: line.map(|line| (line.score, line.depth)),
        is_from_book: false,
    }
}
