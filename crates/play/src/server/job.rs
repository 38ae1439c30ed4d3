//! A search or a count, running on a thread of its own.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc::SyncSender};
use std::thread;
use std::time::Instant;

use tabiya_search::{Control, Limits, Progress, STACK_BYTES, Signals};
use tabiya_uci::{Command, Reply};

use super::{Event, Input, translate};
use crate::{Player, Rules};

pub enum Work<R: Rules> {
    /// `game` is none after a refused position.
    Search {
        game: Option<R>,
        limits: Limits<R::Move>,
        is_infinite: bool,
        is_pondering: bool,
    },
    Count {
        game: R,
        depth: u32,
    },
}

pub struct Finished<P> {
    pub player: P,
    pub answer: String,
}

pub struct Job {
    signals: Arc<Signals>,
    is_count: bool,
    /// The answer is held back until `stop`.
    is_infinite: bool,
    /// No limit would ever end it.
    is_unbounded: bool,
    answer: Option<String>,
}

impl Job {
    pub fn start<R: Rules, P: Player<R>>(
        mut player: P,
        work: Work<R>,
        server: SyncSender<Event<P>>,
    ) -> io::Result<Job> {
        let (start, signals) = (Instant::now(), Arc::new(Signals::new()));
        let mut job = Job {
            signals: signals.clone(),
            is_count: true,
            is_infinite: false,
            is_unbounded: false,
            answer: None,
        };
        if let Work::Search { limits, is_infinite, is_pondering, .. } = &work {
            (job.is_count, job.is_infinite, job.is_unbounded) =
                (false, *is_infinite, limits.is_unbounded());
            signals.set_pondering(*is_pondering);
        }
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // A failed send means that the server has gone, and wants nothing more.
            let say = |reply| drop(server.send(Event::Output(reply)));
            let answer = catch_unwind(AssertUnwindSafe(|| match work {
                Work::Search { game: Some(game), limits, .. } => {
                    search(&mut player, &game, &limits, start, &signals, say).to_string()
                }
                Work::Search { game: None, .. } => {
                    Reply::BestMove { best: None, ponder: None }.to_string()
                }
                Work::Count { game, depth } => count(&game, depth, &signals),
            }));
            drop(server.send(Event::Finished(answer.map(|answer| Finished { player, answer }))));
        })?;
        Ok(job)
    }

    /// Reacts to an input that comes while the job runs, and returns the reply if that deals with it.
    /// `is_latest` says that no other job has been asked for since this one.
    pub fn hear(&mut self, input: &Input, is_latest: bool) -> Option<Reply> {
        match input {
            // A count, or a search that is stopping, answers first, as scripts expect.
            Input::Command(Command::IsReady) if !self.is_count && !self.signals.is_stopped() => {
                return Some(Reply::ReadyOk);
            }
            Input::Command(Command::Stop) => self.stop(),
            Input::Command(Command::Quit) if !self.is_count => self.stop(),
            Input::Command(Command::PonderHit) if is_latest => self.signals.set_pondering(false),
            // Nothing else would end it, and what follows cannot wait for ever.
            Input::End | Input::Command(Command::Go(_) | Command::Perft(_))
                if self.is_unbounded || self.signals.is_pondering() =>
            {
                self.stop();
            }
            _ => {}
        }
        None
    }

    pub fn stop(&self) {
        self.signals.stop();
    }

    pub fn finish(&mut self, answer: String) {
        self.answer = Some(answer);
    }

    /// The answer, once there is one and the protocol allows it to be given.
    pub fn take_answer(&mut self) -> Option<String> {
        let is_held =
            (self.is_infinite || self.signals.is_pondering()) && !self.signals.is_stopped();
        self.answer.take_if(|_| !is_held)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

fn search<R: Rules>(
    player: &mut impl Player<R>,
    game: &R,
    limits: &Limits<R::Move>,
    start: Instant,
    signals: &Signals,
    say: impl Fn(Reply),
) -> Reply {
    if game.legal_moves().is_empty() {
        say(translate::game_over(game));
        return Reply::BestMove { best: None, ponder: None };
    }
    let mut listener = |progress: &Progress<'_, R::Move>| say(translate::progress(game, progress));
    let control = Control::new(&start).with_signals(signals).with_listener(&mut listener);
    let decision = player.choose(game, limits, control);
    let write = |mv| game.write_move(mv);
    Reply::BestMove {
        best: decision.best_move().map(write),
        ponder: decision.expected_reply().map(write),
    }
}

fn count(game: &impl Rules, depth: u32, signals: &Signals) -> String {
    let counts = match game.divide(depth, signals.stop_flag()) {
        Ok(counts) => counts,
        Err(fault) => return Reply::message(format_args!("error: {fault}")).to_string(),
    };
    let total: u64 = if depth == 0 { 1 } else { counts.iter().map(|&(_, count)| count).sum() };
    let lines: String =
        counts.iter().map(|&(mv, count)| format!("{}: {count}\n", game.write_move(mv))).collect();
    format!("{lines}\nNodes searched: {total}\n")
}
