//! A rating as figures and as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::report::write_faults;
use crate::{Ending, Performance, Record};

/// An engine's rating, on the scale of its opponent's `UCI_Elo`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatingReport {
    /// The engine.
    pub name: String,
    /// Its opponent.
    pub opponent: String,
    /// The rating.
    #[serde(flatten)]
    pub performance: Performance,
    /// The engine's games.
    #[serde(flatten)]
    pub record: Record,
    /// The opponent's lowest and highest settings.
    pub range: [i64; 2],
    /// Whether the rating lies outside that range, and so is only an extrapolation.
    pub beyond_range: bool,
    /// The opponent's setting for the next games.
    pub level: i64,
    /// How often each of the two committed each fault.
    pub faults: BTreeMap<String, BTreeMap<Ending, u64>>,
    /// Reasons to doubt the figures.
    pub warnings: Vec<String>,
}

impl RatingReport {
    /// One line with the rating, for showing progress.
    pub fn brief(&self) -> String {
        format!("{}  rating {}  opponent at {}", self.record, self.rating(), self.level)
    }

    fn rating(&self) -> String {
        match self.performance {
            Performance { elo: Some(elo), elo_error: Some(error), .. } => {
                format!("{elo:.0} ± {error:.0}")
            }
            Performance { elo_low: Some(low), .. } => format!("above {low:.0}"),
            Performance { elo_high: Some(high), .. } => format!("below {high:.0}"),
            _ => "?".into(),
        }
    }
}

impl fmt::Display for RatingReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RatingReport { name, opponent, record, range: [low, high], .. } = self;
        writeln!(f, "{name} vs {opponent}")?;
        writeln!(f, "Games    {}: {record}", record.games())?;
        write!(f, "Rating   {} (95%), on the scale of the opponent's UCI_Elo", self.rating())?;
        if self.beyond_range {
            let is_above = self.level > low.midpoint(*high);
            let (side, need) = if is_above { ("above", "stronger") } else { ("below", "weaker") };
            write!(f, "\nBEYOND   {name} is {side} the opponent's range of {low} to {high}, ")?;
            write!(f, "so this is an extrapolation; use a {need} opponent")?;
        }
        self.faults.iter().try_for_each(|(name, faults)| write_faults(f, name, faults))
    }
}
