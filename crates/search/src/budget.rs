//! Sharing a clock out among moves.

use std::time::Duration;

use crate::{Limits, TimeLeft};

/// Without a next time control, the clock is spent as if this many moves were always left.
const HORIZON: u32 = 20;
/// How much of the increment is spent at once, in percent.
const INCREMENT_PERCENT: u32 = 75;
/// How far a difficult move may overrun its share.
const MOST_SHARES: u32 = 8;
/// No move takes more of the clock beyond the reserve than this, in percent.
const MOST_PERCENT: u32 = 70;
/// So many moves' worth of overhead is kept in reserve, for a machine that stalls.
const RESERVED_OVERHEADS: u32 = 6;
/// Even inside that reserve, a move gets one part in so many of what is left.
const LEAST_SHARE: u32 = 50;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeBudget {
    /// After this, no new iteration should start. A search may stretch or shrink it.
    pub soft: Option<Duration>,
    /// After this, the search must stop at once.
    pub hard: Option<Duration>,
}

impl TimeBudget {
    /// Allocates time. `overhead` is what each move loses outside the search, to pipes or networks.
    pub fn new<M>(limits: &Limits<M>, overhead: Duration) -> TimeBudget {
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 20));
        let (soft, hard) = limits.time_left.map(|clock| share(clock, overhead)).unzip();
        TimeBudget { soft, hard: hard.into_iter().chain(fixed).min() }
    }
}

fn share(clock: TimeLeft, overhead: Duration) -> (Duration, Duration) {
    let moves = match clock.moves_to_go {
        None | Some(0) => HORIZON,
        // Moves overrun their soft limits, so plan for half as many again.
        Some(moves) => (moves.saturating_mul(3) / 2 + 1).min(HORIZON),
    };
    let spendable = clock.remaining.saturating_sub(overhead.saturating_mul(RESERVED_OVERHEADS));
    let earned = clock.increment.saturating_sub(overhead) / 100 * INCREMENT_PERCENT;
    let least = clock.remaining.saturating_sub(overhead) / LEAST_SHARE;
    let soft = (spendable / moves).saturating_add(earned).max(least);
    let most = (spendable / 100 * MOST_PERCENT).max(least);
    (soft.min(most), soft.saturating_mul(MOST_SHARES).min(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn hard_limit(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Duration {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        let time_left = Some(TimeLeft { remaining, increment, moves_to_go });
        TimeBudget::new(&Limits::<()> { time_left, ..Limits::default() }, OVERHEAD).hard.unwrap()
    }

    #[test]
    fn empty_clock_gives_no_time_whatever_the_increment() {
        assert_eq!(hard_limit(0, 10_000, None), Duration::ZERO);
    }

    #[test]
    fn last_move_before_the_control_leaves_time_to_spare() {
        assert!((100..=210).contains(&hard_limit(300, 0, Some(1)).as_millis()));
    }

    #[test]
    fn next_time_control_never_leaves_a_move_less_time_than_sudden_death() {
        for moves in 1..=60 {
            assert!(hard_limit(60_000, 0, Some(moves)) >= hard_limit(60_000, 0, None), "{moves}");
        }
    }

    #[test]
    fn always_using_the_hard_limit_never_loses_on_time() {
        let mut remaining = 1000;
        for _ in 0..500 {
            let spent = (hard_limit(remaining, 10, None) + OVERHEAD).as_millis() as u64;
            assert!(spent < remaining);
            remaining = remaining - spent + 10;
        }
    }

    #[test]
    fn stall_of_six_overheads_at_the_hard_limit_never_loses_on_time() {
        for remaining in 70..1_000 {
            let spent = hard_limit(remaining, 40, None) + 6 * OVERHEAD;
            assert!(spent < Duration::from_millis(remaining), "with {remaining} ms left");
        }
    }

    #[test]
    fn large_overhead_still_leaves_time_to_think() {
        let time_left = Some(TimeLeft::new(Duration::from_secs(4), Duration::from_secs(1)));
        let budget = TimeBudget::new(
            &Limits::<()> { time_left, ..Limits::default() },
            Duration::from_secs(1),
        );
        assert!(budget.soft.unwrap() >= Duration::from_millis(50));
    }

    #[test]
    fn absurd_clocks_do_not_overflow() {
        assert!(hard_limit(u64::MAX, u64::MAX, Some(u32::MAX)) > Duration::from_secs(1));
    }
}
