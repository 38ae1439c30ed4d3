//! What engines are told of the clocks.

use std::time::Duration;

use tabiya_chess::Color;
use tabiya_search::{GameClock, TimeControl};
use tabiya_uci::Go;

use crate::Limits;

/// As in fastchess, the first move has its increment too.
pub fn start(control: TimeControl) -> GameClock {
    let (mut clock, (time, increment)) = (GameClock::new(control), control.parts());
    clock.left = time.saturating_add(increment);
    clock
}

/// The time and the increment in milliseconds, if it is a chess clock.
fn face(clock: Option<GameClock>) -> (Option<i64>, Option<i64>) {
    let Some(time) = clock.and_then(|clock| clock.time_left()) else { return (None, None) };
    // Some engines take a time of zero to mean that there is no clock.
    (Some(millis(time.remaining).max(1)), Some(millis(time.increment)).filter(|&added| added > 0))
}

fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

/// The order to search that `color` gets, given White's and Black's clocks.
pub fn go(clocks: [Option<GameClock>; 2], color: Color, limits: &Limits) -> Go {
    let own = clocks[color.index()];
    let mut go = Go::default();
    (go.depth, go.nodes) = (limits.depth.map(Into::into), limits.nodes.map(Into::into));
    if let Some(time) = own.and_then(|clock| clock.time_left()) {
        (go.white_time, go.white_increment) = face(clocks[0]);
        (go.black_time, go.black_increment) = face(clocks[1]);
        go.moves_to_go = time.moves_to_go;
    } else {
        go.move_time = own.map(|clock| millis(clock.left));
    }
    go
}

#[cfg(test)]
mod tests {
    use super::*;

    fn orders(control: &str, moves: &[u64]) -> String {
        let fresh = start(TimeControl::from_seconds(control).unwrap());
        let mut white = fresh;
        for &millis in moves {
            white.spend(Duration::from_millis(millis));
            white.press();
        }
        go([white, fresh].map(Some), Color::White, &Limits::default()).to_string()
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
