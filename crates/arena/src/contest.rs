//! Playing units on many threads, for whatever hands them out.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::{Error, Game, Host, Interrupt, Played, Unit, Worker};

/// News from a running contest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A game has ended. It counts once its unit, and every earlier one, is complete.
    GameOver {
        /// Its number in the contest, from 1.
        number: u64,
        /// The game.
        game: &'a Game,
    },
    /// The contest has been given a unit's result.
    Recorded,
}

/// A source of units that wants their results.
///
/// [`run`](Contest::run) plays them on this machine. Another scheduler needs only the other three
/// methods and a [`Worker`]:
///
/// ```no_run
/// # use tabiya_arena::{Contest, Engine, Host, Match, Settings, Worker};
/// # let host = Host::default();
/// # let mut contest = Match::new(Settings::new(vec![Engine::new("self"); 2]), &host)?;
/// let mut worker = Worker::new(&host);
/// while let Some(index) = contest.remaining().next() {
///     contest.record(worker.play(contest.unit(index))?)?;
/// }
/// # Ok::<(), tabiya_arena::Error>(())
/// ```
pub trait Contest {
    /// The indices from the first unit whose result is missing. It is empty once the contest is over.
    fn remaining(&self) -> Range<u64>;

    /// The unit with this index.
    fn unit(&self, index: u64) -> Unit;

    /// Takes a result. Results may come in any order, and a second one for a unit is dropped.
    ///
    /// # Errors
    /// If the result is not of this contest, or cannot be saved.
    fn record(&mut self, played: Played) -> Result<(), Error>;

    /// Plays to the end, `concurrency` games at a time. No engine is left running when it returns.
    ///
    /// # Errors
    /// If it is interrupted, an engine can no longer be started, or a result cannot be saved.
    /// What was recorded until then stays.
    fn run(
        &mut self,
        host: &Host,
        concurrency: usize,
        mut observe: impl FnMut(&Self, Event<'_>),
    ) -> Result<(), Error>
    where
        Self: Sized,
    {
        let host = &Host { interrupt: host.interrupt.child(), ..host.clone() };
        let workers = self.remaining().take(concurrency.max(1)).count();
        let (orders, queue) = mpsc::channel();
        let queue = &Mutex::new(queue);
        let (reporter, news) = mpsc::channel();
        thread::scope(|scope| {
            // Dropped however this ends, before the scope waits for the workers.
            let crew = Crew { orders, news, workers, interrupt: &host.interrupt };
            for number in 1..=workers {
                let (worker, reporter) = (Worker::numbered(host, number), reporter.clone());
                let run = move || match host.pin_thread(number) {
                    Ok(()) => work(worker, queue, &reporter),
                    Err(error) => drop(reporter.send(News::UnitOver(Box::new(Ok(Err(error)))))),
                };
                let thread = thread::Builder::new().name(format!("worker {number}"));
                thread.spawn_scoped(scope, run).map_err(Error::Thread)?;
            }
            crew.play(self, &mut observe)
        })
    }
}

enum News {
    GameOver(u64, Game),
    UnitOver(Box<thread::Result<Result<Played, Error>>>),
}

/// The coordinator's ends of the workers' channels.
struct Crew<'a> {
    orders: Sender<Unit>,
    news: Receiver<News>,
    workers: usize,
    interrupt: &'a Interrupt,
}

impl Crew<'_> {
    fn play<C: Contest>(
        &self,
        contest: &mut C,
        observe: &mut impl FnMut(&C, Event<'_>),
    ) -> Result<(), Error> {
        let (mut next, mut busy) = (contest.remaining().start, 0);
        while !contest.remaining().is_empty() {
            while busy < self.workers && next < contest.remaining().end {
                self.orders.send(contest.unit(next)).map_err(|_| Error::Interrupted)?;
                (next, busy) = (next + 1, busy + 1);
            }
            if busy == 0 {
                return Err(Error::Unit(
                    "every unit is played, yet the contest is not over".into(),
                ));
            }
            match self.news.recv().map_err(|_| Error::Interrupted)? {
                News::GameOver(number, game) => {
                    observe(contest, Event::GameOver { number, game: &game });
                }
                News::UnitOver(result) => {
                    busy -= 1;
                    contest.record(result.unwrap_or_else(|cause| panic::resume_unwind(cause))?)?;
                    observe(contest, Event::Recorded);
                }
            }
        }
        Ok(())
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.interrupt.raise();
    }
}

fn work(mut worker: Worker, queue: &Mutex<Receiver<Unit>>, reporter: &Sender<News>) {
    let next_unit = || queue.lock().ok()?.recv().ok();
    while let Some(unit) = next_unit() {
        let mut number = unit.index * unit.games() as u64;
        let announce = |game: &Game| {
            number += 1;
            let _ = reporter.send(News::GameOver(number, game.clone()));
        };
        // The coordinator must hear even of a panic, or it would wait for ever.
        let result = panic::catch_unwind(AssertUnwindSafe(|| worker.play_aloud(unit, announce)));
        let _ = reporter.send(News::UnitOver(Box::new(result)));
    }
}
