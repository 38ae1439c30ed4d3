//! One side's clock.

use std::time::Duration;

use crate::{Limits, TimeControl, TimeLeft};

/// One side's clock. It is told how much time has passed.
///
/// ```
/// use std::time::Duration;
/// use tabiya_search::{GameClock, TimeControl};
///
/// let mut clock = GameClock::new(TimeControl::from_minutes("1+2").unwrap());
/// clock.spend(Duration::from_secs(5));
/// clock.press();
/// assert_eq!(clock.left.as_secs(), 57);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    /// The time that the next move may take.
    pub left: Duration,
    control: TimeControl,
    moves_made: u32,
}

impl GameClock {
    /// A clock before the first move. With no time but an increment, it starts with that.
    pub fn new(control: TimeControl) -> GameClock {
        let (time, increment) = control.parts();
        GameClock { left: if time.is_zero() { increment } else { time }, control, moves_made: 0 }
    }

    /// The rules that it runs by.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// Lets time pass. What is overstepped is not owed.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }

    /// Ends a move, and adds the time that is due.
    pub fn press(&mut self) {
        self.moves_made += 1;
        self.left = match self.control {
            TimeControl::PerMove(time) => time,
            TimeControl::Clock { moves, time, increment } => {
                let ends_period = moves.is_some_and(|moves| self.moves_made % moves == 0);
                self.left.saturating_add(increment + time * u32::from(ends_period))
            }
        };
    }

    /// What a search is told of a chess clock; none for a fixed time.
    pub fn time_left(&self) -> Option<TimeLeft> {
        let TimeControl::Clock { moves, increment, .. } = self.control else { return None };
        let moves_to_go = moves.map(|moves| moves.get() - self.moves_made % moves);
        Some(TimeLeft { remaining: self.left, increment, moves_to_go })
    }

    /// `limits`, bounded by this clock too.
    pub fn limit<M>(&self, limits: Limits<M>) -> Limits<M> {
        match self.time_left() {
            None => Limits { move_time: Some(self.left), ..limits },
            time_left => Limits { time_left, ..limits },
        }
    }
}
