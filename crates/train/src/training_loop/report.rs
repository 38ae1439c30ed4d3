//! The log and the chart.

use std::fmt;
use tabiya_arena::chart::Chart;

use super::{Generation, Outcome};

/// One line, as in the log.
impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = match self.outcome {
            Outcome::Promoted => "promoted",
            Outcome::Undecided => "not proven better",
            Outcome::Rejected => "worse, and dropped",
            Outcome::Diverged => "diverged, and dropped",
            Outcome::Untrained => "too few games to train on",
            Outcome::Unimproved => "no better on held-out games, and dropped",
        };
        write!(f, "Generation {}: {outcome}.", self.number)?;
        let (estimate, games) = (self.estimate(), 2 * self.pentanomial.iter().sum::<u64>());
        if let Some((elo, los)) = estimate.elo.zip(estimate.los).filter(|_| games > 0) {
            write!(f, " {elo:+.0} Elo in {games} games, with an LOS of {:.1}%.", 100.0 * los)?;
        }
        match self.has_playouts {
            true => write!(f, " Played {} positions in playouts", self.positions)?,
            false => write!(f, " Played {} positions at {} nodes", self.positions, self.nodes)?,
        }
        if self.window > 0 {
            write!(f, "; trained on {} ({})", self.window, self.shape)?;
        }
        if self.finishing_positions > 0 {
            write!(f, "; finished on {}", self.finishing_positions)?;
        }
        if let Some([before, after]) = self.losses {
            write!(f, "; loss {before:.6} to {after:.6}")?;
        }
        if self.result_positions > 0 {
            write!(f, "; learnt the results of {} from deep matches", self.result_positions)?;
        }
        write!(f, "; {:.1} CPU-minutes.", 60.0 * self.seconds.hours())
    }
}

pub fn log(generations: &[Generation]) -> String {
    generations.iter().map(|generation| format!("{generation}\n")).collect()
}

pub fn chart(generations: &[Generation]) -> String {
    let mut points = vec![(0.0, 0.0)];
    for generation in generations {
        let (hours, elo) = points[points.len() - 1];
        points.push((hours + generation.seconds.hours(), elo + generation.gain()));
    }
    let lines = vec![("The best network", points)];
    Chart::new("Gains in the loop's own matches", ["CPU-hours", "Elo over the start"], lines).svg()
}
