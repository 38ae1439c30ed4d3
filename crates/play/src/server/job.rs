//! A search or a count, running on a thread of its own.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use tabiya_chess::perft;
use tabiya_fairy::AnyMove;
use tabiya_search::{Control, Limits, Progress, Signals};
use tabiya_uci::{Command, Reply};

use super::translate::{self, Board};
use super::{Event, Input};
use crate::player::consult;
use crate::{Background, Player, Rules};

pub enum Work {
    /// `board` is none after a refused position.
    Search {
        board: Option<Board>,
        limits: Limits<AnyMove>,
        is_infinite: bool,
        is_pondering: bool,
    },
    Count {
        board: Board,
        depth: u32,
    },
}

pub struct Finished<P> {
    pub player: P,
    pub answer: String,
}

pub struct Job {
    thread: Background<()>,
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
        work: Work,
        server: SyncSender<Event<P>>,
    ) -> io::Result<Job> {
        let (is_count, is_infinite, is_unbounded, is_pondering) = match work {
            Work::Search { ref limits, is_infinite, is_pondering, .. } => {
                (false, is_infinite, limits.is_unbounded(), is_pondering)
            }
            Work::Count { .. } => (true, false, false, false),
        };
        let start = Instant::now();
        let thread = Background::start(is_pondering, move |signals| {
            // A failed send means that the server has gone, and wants nothing more.
            let say = |reply| drop(server.send(Event::Output(reply)));
            let answer = catch_unwind(AssertUnwindSafe(|| match work {
                Work::Search { board: Some(board), limits, .. } => {
                    search(&mut player, &board, &limits, start, signals, say).to_string()
                }
                Work::Search { board: None, .. } => {
                    Reply::BestMove { best: None, ponder: None }.to_string()
                }
                Work::Count { board, depth } => count(&board, depth, signals),
            }));
            drop(server.send(Event::Finished(answer.map(|answer| Finished { player, answer }))));
        })?;
        Ok(Job { thread, is_count, is_infinite, is_unbounded, answer: None })
    }

    /// Reacts to an input that comes while the job runs, and returns the reply if that deals with it.
    /// `is_latest` says that no other job has been asked for since this one.
    pub fn hear(&mut self, input: &Input, is_latest: bool) -> Option<Reply> {
        match input {
            // A count, or a search that is stopping, answers first, as scripts expect.
            Input::Command(Command::IsReady)
                if !self.is_count && !self.thread.signals().is_stopped() =>
            {
                return Some(Reply::ReadyOk);
            }
            Input::Command(Command::Stop) => self.stop(),
            Input::Command(Command::Quit) if !self.is_count => self.stop(),
            Input::Command(Command::PonderHit) if is_latest => {
                self.thread.signals().set_pondering(false)
            }
            // Nothing else would end it, and what follows cannot wait for ever.
            Input::End | Input::Command(Command::Go(_) | Command::Perft(_))
                if self.is_unbounded || self.thread.signals().is_pondering() =>
            {
                self.stop();
            }
            _ => {}
        }
        None
    }

    pub fn stop(&self) {
        self.thread.signals().stop();
    }

    pub fn finish(&mut self, answer: String) {
        self.answer = Some(answer);
    }

    /// The answer, once there is one and the protocol allows it to be given.
    pub fn take_answer(&mut self) -> Option<String> {
        let is_held = (self.is_infinite || self.thread.signals().is_pondering())
            && !self.thread.signals().is_stopped();
        self.answer.take_if(|_| !is_held)
    }

    /// Waits for the thread to end, so that the next job's can have its memory.
    pub fn join(self) {
        self.thread.finish();
    }
}

fn search<R: Rules>(
    player: &mut impl Player<R>,
    board: &Board,
    limits: &Limits<AnyMove>,
    start: Instant,
    signals: &Signals,
    say: impl Fn(Reply),
) -> Reply {
    if board.game.legal_moves().is_empty() {
        say(translate::game_over(&board.game));
        return Reply::BestMove { best: None, ponder: None };
    }
    let mut listener = |progress: &Progress<'_, AnyMove>| say(translate::progress(board, progress));
    let control = Control::new(&start).with_signals(signals).with_listener(&mut listener);
    let decision = consult(player, &board.game, limits, control);
    let write = |mv| board.uci(mv);
    Reply::BestMove {
        best: decision.best_move().map(write),
        ponder: decision.expected_reply().map(write),
    }
}

fn count(board: &Board, depth: u32, signals: &Signals) -> String {
    let mut options = perft::Options::default();
    (options.threads, options.stop) = (1, Some(signals.stop_flag()));
    let counts = match board.game.divide(depth, options) {
        Ok(counts) => counts,
        Err(fault) => return Reply::message(format_args!("error: {fault}")).to_string(),
    };
    let total: u64 = if depth == 0 { 1 } else { counts.iter().map(|&(_, count)| count).sum() };
    let lines: String =
        counts.iter().map(|&(mv, count)| format!("{}: {count}\n", board.uci(mv))).collect();
    format!("{lines}\nNodes searched: {total}\n")
}
