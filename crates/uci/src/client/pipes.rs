//! One thread for each of an engine's streams, so that none of them can block the caller.

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::interrupt::Wake;
use super::process::Streams;
use super::{Hooks, Interrupt, Listener, Stream};
use crate::{Command, Line, Lines, MAX_LINE_BYTES, Reply};

/// Replies that may wait unread before the engine is made to wait too.
const BACKLOG: usize = 64;

/// A reply other than `info`.
#[derive(Debug)]
pub struct Heard {
    pub reply: Reply,
    /// With a `bestmove`, the last `info` line that scored the best line.
    pub report: Option<String>,
    pub at: Instant,
}

/// Why there is no reply.
#[derive(Clone, Copy, Debug)]
pub enum Silence {
    Timeout,
    Interrupted,
    Closed,
    Flood,
}

type Event = Result<Heard, Silence>;

impl Wake for SyncSender<Event> {
    fn wake(&self) {
        // If the queue is full, nobody is asleep.
        let _ = self.try_send(Err(Silence::Interrupted));
    }
}

#[derive(Debug)]
pub struct Pipes {
    commands: Sender<String>,
    events: Receiver<Event>,
    /// Set once the output has ended.
    ended: Option<Silence>,
    last_write: Arc<Mutex<Instant>>,
    last_words: Receiver<String>,
    complaint: Arc<Mutex<Option<String>>>,
    interrupt: Interrupt,
    /// The interrupt holds this only weakly.
    _waker: Arc<SyncSender<Event>>,
}

/// What the three threads share.
#[derive(Clone)]
struct Wire {
    last_write: Arc<Mutex<Instant>>,
    /// The first `info string error:` that has not been taken.
    complaint: Arc<Mutex<Option<String>>>,
    listener: Option<Listener>,
}

impl Pipes {
    pub fn open((input, output, errors): Streams, hooks: Hooks) -> io::Result<Pipes> {
        let last_write = Arc::new(Mutex::new(Instant::now()));
        let wire = Wire {
            last_write: last_write.clone(),
            complaint: Arc::default(),
            listener: hooks.listener,
        };
        let (commands, unwritten) = mpsc::channel();
        let (heard, events) = mpsc::sync_channel(BACKLOG);
        let (said, last_words) = mpsc::channel();
        let waker = Arc::new(heard.clone());
        hooks.interrupt.subscribe(&waker);

        wire.spawn("engine input", move |wire| wire.write_commands(input, unwritten))?;
        wire.spawn("engine output", move |wire| {
            let _ = heard.send(Err(wire.read_replies(output, &heard)));
        })?;
        wire.spawn("engine errors", move |wire| {
            let _ = wire.drain_errors(errors).map(|words| said.send(words));
        })?;
        let interrupt = hooks.interrupt;
        Ok(Pipes {
            commands,
            events,
            ended: None,
            last_write,
            last_words,
            complaint: wire.complaint,
            interrupt,
            _waker: waker,
        })
    }

    /// Queues commands for one write. An engine that has died shows at the next `receive`.
    pub fn send(&self, commands: &[Command]) {
        *lock(&self.last_write) = Instant::now();
        let _ = self.commands.send(commands.iter().map(|command| format!("{command}\n")).collect());
    }

    pub fn last_write(&self) -> Instant {
        *lock(&self.last_write)
    }

    pub fn take_complaint(&self) -> Option<String> {
        lock(&self.complaint).take()
    }

    /// The next reply, if it comes within `timeout` of the last write.
    pub fn receive(&mut self, timeout: Duration) -> Event {
        loop {
            if self.interrupt.is_raised() {
                return Err(Silence::Interrupted);
            }
            if let Some(silence) = self.ended {
                return Err(silence);
            }
            match self.events.recv_timeout(timeout.saturating_sub(self.last_write().elapsed())) {
                Ok(Ok(heard)) => return Ok(heard),
                Ok(Err(silence)) => self.ended = Some(silence),
                // The write came later than the queueing, and the engine's time runs from it.
                Err(_) if self.last_write().elapsed() < timeout => {}
                Err(_) => return Err(Silence::Timeout),
            }
        }
    }

    /// Drops replies that nobody asked for, such as a second `bestmove`.
    pub fn discard_unread(&mut self) {
        let ending = self.events.try_iter().take(BACKLOG + 1).find_map(Result::err);
        self.ended = self.ended.or(ending);
    }

    /// The last line on the standard error of an engine that has ended.
    pub fn last_words(&self, timeout: Duration) -> Option<String> {
        self.last_words.recv_timeout(timeout).ok()
    }
}

impl Wire {
    fn spawn(&self, name: &str, work: impl FnOnce(Wire) + Send + 'static) -> io::Result<()> {
        let wire = self.clone();
        thread::Builder::new().name(name.into()).spawn(move || work(wire)).map(drop)
    }

    fn tell(&self, stream: Stream, line: &str) {
        if let Some(listener) = &self.listener {
            listener(stream, line);
        }
    }

    fn write_commands(&self, mut input: impl Write, unwritten: Receiver<String>) {
        for text in unwritten {
            text.lines().for_each(|line| self.tell(Stream::Input, line));
            // Before the write, since the engine that it wakes may take this thread's core.
            *lock(&self.last_write) = Instant::now();
            if input.write_all(text.as_bytes()).is_err() {
                return;
            }
        }
    }

    /// Of the many `info` lines of a search only one matters, so they stay here unparsed.
    fn read_replies(&self, output: impl Read, heard: &SyncSender<Event>) -> Silence {
        let mut allowance = Allowance::new();
        let mut report = None;
        for line in Lines::new(BufReader::new(output)) {
            let at = Instant::now();
            let Line::Text(line) = line else { return Silence::Flood };
            if !allowance.covers(line.len(), *lock(&self.last_write)) {
                return Silence::Flood;
            }
            self.tell(Stream::Output, &line);
            if let Some(text) = line.strip_prefix("info string error: ") {
                lock(&self.complaint).get_or_insert_with(|| text.chars().take(400).collect());
            } else if line.trim_start().starts_with("info") {
                report = Some(line).filter(|line| scores_best_line(line)).or(report);
            } else if let Some(reply) = Reply::parse(&line)
                && heard.send(Ok(Heard { reply, report: report.take(), at })).is_err()
            {
                break;
            }
        }
        Silence::Closed
    }

    /// Reads to the end however much there is, and returns the start of the last line.
    fn drain_errors(&self, errors: impl Read) -> Option<String> {
        let mut allowance = Allowance::new();
        let mut last = None;
        for line in Lines::new(BufReader::new(errors)) {
            let (line, bytes) = match line {
                Line::Text(line) => (line, 0),
                Line::TooLong { start } => (start, MAX_LINE_BYTES),
            };
            if allowance.covers(line.len() + bytes, *lock(&self.last_write)) {
                self.tell(Stream::Error, &line);
            }
            // Rust ends a panic with a hint that says nothing of the cause.
            if !line.trim().is_empty() && !line.contains("RUST_BACKTRACE") {
                last = Some(line);
            }
        }
        last.map(|line| line.trim().chars().take(200).collect())
    }
}

fn scores_best_line(info: &str) -> bool {
    let mut words = info.split_ascii_whitespace();
    let mut is_scored = false;
    while let Some(word) = words.next() {
        match word {
            "score" => is_scored = true,
            "multipv" if !matches!(words.next(), Some("0" | "1")) => return false,
            "pv" | "string" => break,
            _ => {}
        }
    }
    is_scored
}

/// How much an engine may print in answer to one command. It grows while a long search runs.
struct Allowance {
    since: Instant,
    spent: u64,
}

impl Allowance {
    const BYTES: u64 = 16 << 20;
    const BYTES_PER_SECOND: u64 = 64 << 10;
    /// Reading a line costs this much however short it is.
    const BYTES_PER_LINE: u64 = 32;

    fn new() -> Allowance {
        Allowance { since: Instant::now(), spent: 0 }
    }

    fn covers(&mut self, bytes: usize, last_write: Instant) -> bool {
        if last_write != self.since {
            *self = Allowance { since: last_write, spent: 0 };
        }
        self.spent += bytes as u64 + Self::BYTES_PER_LINE;
        self.spent <= Self::BYTES
            || self.spent <= Self::BYTES + self.since.elapsed().as_secs() * Self::BYTES_PER_SECOND
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::scores_best_line;

    #[test]
    fn only_a_score_for_the_first_line_is_kept() {
        assert!(scores_best_line("info depth 3 score cp 10 pv e2e4"));
        assert!(scores_best_line("info multipv 1 depth 3 score mate 2"));
        assert!(!scores_best_line("info depth 3 score cp 5 multipv 2 pv d2d4"));
        assert!(!scores_best_line("info string the score is level"));
        assert!(!scores_best_line("info depth 3 currmove e2e4"));
    }
}
