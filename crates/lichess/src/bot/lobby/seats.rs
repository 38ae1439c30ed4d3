//! Counting the games that are played or promised.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use crate::bot::waits::is_due;
use crate::messages::Id;

/// A late event about a finished game must not start it again.
const REMEMBERED_GAMES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A challenge is being accepted, or is open.
    Promised,
    /// A game may have been agreed, and would be announced by then.
    Held(Instant),
    Playing,
    /// A game without a clock, which the bot need not stay for.
    Corresponding,
    /// The game is over, and its thread is saving it.
    Leaving,
}

/// A game has the id of the challenge that led to it.
#[derive(Debug, Default)]
pub struct Seats {
    taken: HashMap<Id, Seat>,
    finished: VecDeque<Id>,
}

impl Seats {
    pub fn in_use(&self) -> u32 {
        self.taken.values().filter(|&&seat| seat != Seat::Leaving).count() as u32
    }

    /// Those that must be over before the bot ends.
    pub fn to_wait_for(&self) -> usize {
        self.taken.values().filter(|&&seat| seat != Seat::Corresponding).count()
    }

    pub fn knows(&self, id: &Id) -> bool {
        self.taken.contains_key(id) || self.finished.contains(id)
    }

    pub fn has_started(&self, id: &Id) -> bool {
        self.knows(id) && !matches!(self.taken.get(id), Some(Seat::Promised | Seat::Held(_)))
    }

    /// Keeps a seat for a game that has not started, or with none frees it.
    pub fn reserve(&mut self, id: &Id, seat: Option<Seat>) {
        match seat {
            _ if self.has_started(id) => None,
            Some(seat) => self.taken.insert(id.clone(), seat),
            None => self.taken.remove(id),
        };
    }

    /// Notes how a game that has started goes on.
    pub fn mark(&mut self, id: &Id, seat: Seat) {
        if self.has_started(id) {
            self.taken.entry(id.clone()).and_modify(|old| *old = seat);
        }
    }

    /// A game that was not seen to end may be announced again, and is then taken up again.
    pub fn vacate(&mut self, id: Id, has_ended: bool) {
        self.taken.remove(&id);
        if has_ended {
            self.finished.push_front(id);
            self.finished.truncate(REMEMBERED_GAMES);
        }
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        self.taken.values().filter_map(|seat| match seat {
            Seat::Held(until) => Some(*until),
            _ => None,
        })
    }

    pub fn expire(&mut self) {
        self.taken.retain(|_, seat| !matches!(seat, Seat::Held(until) if is_due(*until)));
    }
}
