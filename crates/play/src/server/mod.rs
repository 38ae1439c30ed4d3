//! Serving a player over UCI.
//!
//! One loop owns the output and hears of everything through one channel: commands from a reading
//! thread, and results from a thinking one. While that thinks, commands that need the player wait
//! in order, and the others act at once.

mod job;
mod session;
mod translate;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use tabiya_uci::{Command, Line, Lines, MAX_LINE_BYTES, Reply};

use crate::{Player, Rules};
use job::{Finished, Job, Work};
use session::Session;

/// Scripts send `go perft N` and `quit` together and expect the count, so it gets this long.
const PERFT_GRACE: Duration = Duration::from_secs(20);

enum Event<P> {
    Input(Input),
    Output(Reply),
    Finished(thread::Result<Finished<P>>),
}

enum Input {
    Command(Command),
    /// A line that was not understood, and whether it was meant to set the position.
    Faulty {
        message: String,
        was_position: bool,
    },
    End,
}

/// Speaks UCI for `player` until `quit`, or until the input ends and every limited search is done.
///
/// # Errors
/// If the output fails, or no thread can be started.
pub fn serve<R: Rules, P: Player<R>>(
    player: P,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (sender, events) = mpsc::sync_channel(256);
    let to_server = sender.clone();
    // Never joined: after `quit` it may be blocked on an input that stays open.
    thread::Builder::new().spawn(move || read_commands(input, &to_server))?;

    let session = Session::new(&player, output);
    Server {
        session,
        player: Some(player),
        job: None,
        waiting: VecDeque::new(),
        sender,
        quit_at: None,
    }
    .run(&events)
}

fn read_commands<P>(input: impl BufRead, server: &SyncSender<Event<P>>) {
    let inputs = Lines::new(input).filter_map(|line| match line {
        Line::Text(text) if text.trim().is_empty() => None,
        Line::Text(text) => Some(Command::parse(&text).map(Input::Command).unwrap_or_else(|| {
            let start: String = text.chars().take(40).collect();
            Input::Faulty { message: format!("unknown command {start:?}"), was_position: false }
        })),
        Line::TooLong { start } => Some(Input::Faulty {
            message: format!("a line longer than {MAX_LINE_BYTES} bytes was refused"),
            was_position: matches!(Command::parse(&start), Some(Command::Position { .. })),
        }),
    });
    for input in inputs.chain([Input::End]) {
        if server.send(Event::Input(input)).is_err() {
            return;
        }
    }
}

struct Server<R, P, W> {
    session: Session<R, W>,
    /// None while the thinking thread has it.
    player: Option<P>,
    job: Option<Job>,
    /// What came while the job ran, and must wait for it.
    waiting: VecDeque<Input>,
    sender: SyncSender<Event<P>>,
    /// When to stop a count that `quit` is waiting for.
    quit_at: Option<Instant>,
}

impl<P: Player<R>, R: Rules, W: Write> Server<R, P, W> {
    fn run(mut self, events: &Receiver<Event<P>>) -> io::Result<()> {
        while let Some(event) = self.next_event(events) {
            match event {
                Event::Input(input) => self.receive(input)?,
                Event::Output(reply) => self.session.send(reply)?,
                Event::Finished(result) => {
                    let finished = result.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    self.player = Some(finished.player);
                    if let Some(job) = &mut self.job {
                        job.finish(finished.answer);
                    }
                }
            }
            if !self.catch_up()? {
                break;
            }
        }
        Ok(())
    }

    fn next_event(&mut self, events: &Receiver<Event<P>>) -> Option<Event<P>> {
        if let (Some(deadline), Some(job)) = (self.quit_at, &mut self.job) {
            match events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(event) => return Some(event),
                Err(_) => job.stop(),
            }
        }
        events.recv().ok()
    }

    /// Lets the running job hear an input, and queues it unless that answers it.
    fn receive(&mut self, input: Input) -> io::Result<()> {
        if let Input::Command(Command::Quit) = input {
            self.quit_at.get_or_insert_with(|| Instant::now() + PERFT_GRACE);
        }
        let is_latest_job = !self.waiting.iter().rev().any(Input::starts_job);
        if let Some(job) = &mut self.job
            && let Some(reply) = job.hear(&input, is_latest_job)
        {
            return self.session.send(reply);
        }
        self.waiting.push_back(input);
        Ok(())
    }

    /// Gives a finished job's answer, and obeys what waited for it. Returns whether to go on.
    fn catch_up(&mut self) -> io::Result<bool> {
        loop {
            if let Some(job) = &mut self.job {
                let Some(answer) = job.take_answer() else { return Ok(true) };
                self.session.send(answer)?;
                self.job.take().into_iter().for_each(Job::join);
            }
            match self.waiting.pop_front() {
                None => return Ok(true),
                Some(Input::End | Input::Command(Command::Quit)) => return Ok(false),
                Some(Input::Faulty { message, was_position }) => {
                    self.session.refuse(&message, was_position)?
                }
                Some(Input::Command(command)) => self.obey(command)?,
            }
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        let Some(mut player) = self.player.take() else { unreachable!("no job is running") };
        let Some(work) = self.session.obey(&mut player, command)? else {
            self.player = Some(player);
            return Ok(());
        };
        self.start(player, work)
    }

    /// Starts a job, and lets it hear what is waiting, up to the command that starts the next.
    fn start(&mut self, player: P, work: Work) -> io::Result<()> {
        let job = self.job.insert(Job::start(player, work, self.sender.clone())?);
        let mut index = 0;
        while let Some(input) = self.waiting.get(index) {
            if let Some(reply) = job.hear(input, true) {
                self.session.send(reply)?;
                self.waiting.remove(index);
            } else if input.starts_job() {
                break;
            } else {
                index += 1;
            }
        }
        if self.quit_at.is_some() {
            job.hear(&Input::Command(Command::Quit), false);
        }
        Ok(())
    }
}

impl Input {
    fn starts_job(&self) -> bool {
        matches!(self, Input::Command(Command::Go(_) | Command::Perft(_)))
    }
}
