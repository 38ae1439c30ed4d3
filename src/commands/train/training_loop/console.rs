//! A loop's progress, on stderr.

use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar};
use tabiya_arena::Interrupt;
use tabiya_train::training_loop::{Event, Host};

use crate::commands::train::games::Faults;
use crate::input::{self, Input};
use crate::terminal;

/// The command line, as a loop's [`Host`].
#[derive(Debug)]
pub struct Console {
    status: ProgressBar,
    interrupt: Interrupt,
    faults: RefCell<Faults>,
    end: Option<Instant>,
}

impl Console {
    pub(super) fn new(interrupt: Interrupt, time: Option<Duration>) -> Console {
        let end = time.and_then(|time| Instant::now().checked_add(time));
        Console { status: terminal::status_line(), interrupt, faults: RefCell::default(), end }
    }

    pub(super) fn note(&self, message: &str) {
        self.status.suspend(|| terminal::note(message));
    }

    pub(super) fn sum_up_faults(&self) {
        self.status.suspend(|| self.faults.borrow_mut().sum_up());
    }

    pub(super) fn finish(&self) {
        self.status.finish_and_clear();
    }
}

impl Host for Console {
    fn open(&self, path: &Path) -> io::Result<Input> {
        input::open(path).map_err(|error| io::Error::other(error.root_cause().to_string()))
    }

    fn tell(&self, event: Event<'_>) {
        let percent = |done: u64, total: u64| (100 * done / total.max(1)).min(100);
        let status = match event {
            Event::Restored(path) => {
                let path = path.display();
                return self.note(&format!("warning: {path} was lost or damaged, and is restored"));
            }
            Event::Damage(path, damage) => {
                return self.status.suspend(|| self.faults.borrow_mut().warn(path, damage));
            }
            Event::Concluded(generation) => return self.note(&generation.to_string()),
            Event::Reading(path) => terminal::plain(&format!("Reading {}", path.display())),
            Event::Playing { generation, done, total } => {
                format!(
                    "Generation {generation}: playing, {}% of {total} positions",
                    percent(done, total)
                )
            }
            Event::Training { generation, done, total } => {
                format!("Generation {generation}: training, {}%", percent(done, total))
            }
            Event::Testing { generation, games, estimate } => {
                let elo = estimate.elo.zip(estimate.elo_error);
                let elo = elo
                    .map_or(String::new(), |(elo, error)| format!(", {elo:+.0} ± {error:.0} Elo"));
                format!("Generation {generation}: testing, {games} games{elo}")
            }
        };
        let left = self.end.map(|end| end.saturating_duration_since(Instant::now()));
        let left = left.map(|left| format!("; {} left", HumanDuration(left)));
        self.status.set_message(status + &left.unwrap_or_default());
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.is_raised()
    }
}
