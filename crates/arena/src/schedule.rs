//! Which games are played, and in which order.

use crate::openings::Book;
use crate::{Error, Format, Settings, Unit};

/// Every unit of a match, each made when it is asked for.
#[derive(Debug)]
pub struct Schedule {
    pub settings: Settings,
    pub book: Book,
    /// The engines that meet in each round, by their places in the settings.
    meetings: Vec<[usize; 2]>,
}

impl Schedule {
    pub fn new(settings: Settings) -> Result<Schedule, Error> {
        let book = Book::open(&settings)?;
        let count = settings.engines.len();
        let meet = |&[first, second]: &[usize; 2]| match settings.format {
            Format::RoundRobin => true,
            Format::Gauntlet { seeds } => first < seeds && second >= seeds,
        };
        let all = (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
        let meetings = all.filter(meet).collect();
        Ok(Schedule { settings, book, meetings })
    }

    pub fn units(&self) -> u64 {
        self.settings.rounds * self.meetings.len() as u64
    }

    pub fn games(&self) -> u64 {
        self.units() * (1 + u64::from(self.settings.paired))
    }

    pub fn unit(&self, index: u64) -> Unit {
        let settings = &self.settings;
        let per_round = self.meetings.len() as u64;
        let round = index / per_round;
        let mut meeting = self.meetings[(index % per_round) as usize];
        if !settings.paired && round % 2 == 1 {
            meeting.reverse();
        }
        Unit {
            index,
            round: round + 1,
            engines: meeting.map(|engine| settings.engines[engine].clone()),
            paired: settings.paired,
            rules: settings.rules.clone(),
            opening: self.book.opening(round),
            adjudication: settings.adjudication.clone(),
        }
    }
}
