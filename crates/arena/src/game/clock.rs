//! One side's clock.

use std::time::Duration;

use tabiya_chess::Color;
use tabiya_uci::Go;

use crate::{Limits, TimeControl};

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: Option<TimeControl>,
    left: Duration,
    moves_made: u32,
}

impl Clock {
    pub fn new(control: Option<TimeControl>) -> Clock {
        let left = match control {
            Some(TimeControl::Clock { time, increment, .. }) => time.saturating_add(increment),
            Some(TimeControl::PerMove(time)) => time,
            None => Duration::ZERO,
        };
        Clock { control, left, moves_made: 0 }
    }

    /// The time that the next move may take, if there is a limit.
    pub fn left(&self) -> Option<Duration> {
        self.control.map(|_| self.left)
    }

    /// Accounts for a move. Time overstepped within the margin is forgiven, not owed.
    pub fn charge(&mut self, elapsed: Duration) {
        let Some(TimeControl::Clock { moves, time, increment }) = self.control else { return };
        self.moves_made += 1;
        self.left = self.left.saturating_sub(elapsed).saturating_add(increment);
        if moves.is_some_and(|moves| self.moves_made % moves == 0) {
            self.left = self.left.saturating_add(time);
        }
    }

    /// The time and the increment in milliseconds, if this is a chess clock.
    fn face(&self) -> (Option<i64>, Option<i64>) {
        let Some(TimeControl::Clock { increment, .. }) = self.control else { return (None, None) };
        // Some engines take a time of zero to mean that there is no clock.
        (Some(millis(self.left).max(1)), Some(millis(increment)).filter(|&added| added > 0))
    }
}

fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

/// The order to search that `color` gets, given White's and Black's clocks.
pub fn go(clocks: [Clock; 2], color: Color, limits: &Limits) -> Go {
    let own = clocks[color.index()];
    let mut go = Go::default();
    (go.depth, go.nodes) = (limits.depth.map(Into::into), limits.nodes.map(Into::into));
    match own.control {
        Some(TimeControl::Clock { moves, .. }) => {
            (go.white_time, go.white_increment) = clocks[0].face();
            (go.black_time, go.black_increment) = clocks[1].face();
            go.moves_to_go = moves.map(|moves| moves.get() - own.moves_made % moves);
        }
        Some(TimeControl::PerMove(time)) => go.move_time = Some(millis(time)),
        None => {}
    }
    go
}

#[cfg(test)]
mod tests {
    use super::*;

    fn orders(control: &str, moves: &[u64]) -> String {
        let fresh = Clock::new(Some(control.parse().unwrap()));
        let mut white = fresh;
        moves.iter().for_each(|&millis| white.charge(Duration::from_millis(millis)));
        go([white, fresh], Color::White, &Limits::default()).to_string()
    }

    #[test]
    fn every_move_has_its_increment_beforehand() {
        assert_eq!(orders("1+0.01", &[]), "go wtime 1010 btime 1010 winc 10 binc 10");
        assert_eq!(orders("1+0.01", &[300]), "go wtime 720 btime 1010 winc 10 binc 10");
    }

    #[test]
    fn new_period_adds_its_time_to_what_is_left() {
        assert_eq!(orders("2/1", &[300]), "go wtime 700 btime 1000 movestogo 1");
        assert_eq!(orders("2/1", &[300, 300]), "go wtime 1400 btime 1000 movestogo 2");
    }

    #[test]
    fn overstepped_clock_is_sent_as_one_millisecond() {
        assert_eq!(orders("1", &[1500]), "go wtime 1 btime 1000");
    }

    #[test]
    fn fixed_time_is_never_used_up() {
        assert_eq!(orders("0.25/move", &[250, 250]), "go movetime 250");
    }
}
