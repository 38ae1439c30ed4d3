//! Keeping time in reserve for the network.

use std::time::Duration;

use tabiya_search::TimeLeft;

/// One outage should not rule the rest of the day.
const LONGEST_SAMPLE: Duration = Duration::from_secs(3);
/// Enough to repeat a move that met a 429.
const EMERGENCY: Duration = Duration::from_millis(1_500);
/// So many moves' lag is kept back.
const MOVES_COVERED: u32 = 10;
/// Even inside the reserve, the engine may plan with one part in so many.
const LEAST_SHARE: u32 = 10;

/// What a move loses on its way, smoothed as TCP smooths its round trips.
#[derive(Clone, Copy, Debug)]
pub struct Lag {
    mean: Duration,
    deviation: Duration,
}

impl Default for Lag {
    fn default() -> Lag {
        Lag { mean: Duration::from_millis(100), deviation: Duration::from_millis(25) }
    }
}

impl Lag {
    /// Takes in the time that a move took to be accepted.
    pub fn observe(&mut self, sample: Duration) {
        let sample = sample.min(LONGEST_SAMPLE);
        self.deviation = (self.deviation * 3 + sample.abs_diff(self.mean)) / 4;
        self.mean = (self.mean * 7 + sample) / 8;
    }

    /// A loss that few moves exceed.
    pub fn per_move(self) -> Duration {
        self.mean + self.deviation * 2
    }

    /// The clock that the engine is shown. That works for any engine, whatever its options.
    pub fn usable(self, remaining: Duration, increment: Duration) -> TimeLeft {
        let lag = self.per_move();
        let beyond_reserve = remaining.saturating_sub(EMERGENCY + lag * MOVES_COVERED);
        let least = remaining.saturating_sub(lag) / LEAST_SHARE;
        TimeLeft::new(beyond_reserve.max(least), increment.saturating_sub(lag))
    }
}

#[cfg(test)]
mod tests {
    use tabiya_search::{Limits, TimeBudget};

    use super::*;

    fn after(samples: u32, milliseconds: u64, mut lag: Lag) -> Lag {
        (0..samples).for_each(|_| lag.observe(Duration::from_millis(milliseconds)));
        lag
    }

    #[test]
    fn reserve_follows_the_lag_both_ways() {
        let usable = |lag: Lag| lag.usable(Duration::from_secs(60), Duration::ZERO).remaining;
        let slow = after(40, 600, Lag::default());
        assert!((52_000..53_000).contains(&usable(slow).as_millis()));
        assert!(usable(after(40, 20, slow)).as_millis() > 58_000);
    }

    #[test]
    fn slow_line_never_flags_while_the_increment_covers_it() {
        let (loss, increment) = (Duration::from_millis(900), Duration::from_secs(1));
        let (mut lag, mut remaining) = (Lag::default(), Duration::from_secs(60));
        for _ in 0..300 {
            let mut limits = Limits::<()>::default();
            limits.time_left = Some(lag.usable(remaining, increment));
            let spent = TimeBudget::new(&limits, Duration::ZERO).hard.unwrap() + loss;
            assert!(spent < remaining);
            remaining = remaining - spent + increment;
            lag.observe(loss);
        }
    }
}
