//! How long an engine may search.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};

use serde::{Deserialize, Serialize};
use tabiya_search::TimeControl;

/// The limits on each search. Whichever is reached first ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The time, which the referee enforces.
    #[serde(default, with = "as_text")]
    pub time: Option<TimeControl>,
    /// The depth in half-moves.
    pub depth: Option<NonZeroU32>,
    /// The number of nodes.
    pub nodes: Option<NonZeroU64>,
}

/// A time control is stored as text, such as `"10+0.1"`.
mod as_text {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::TimeControl;

    pub fn serialize<S: Serializer>(time: &Option<TimeControl>, to: S) -> Result<S::Ok, S::Error> {
        time.map(|time| time.to_string()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<TimeControl>, D::Error> {
        let read = |text: String| {
            TimeControl::from_seconds(&text)
                .ok_or_else(|| de::Error::custom(format_args!("{text:?} is not a time control")))
        };
        Option::deserialize(from)?.map(read).transpose()
    }
}

/// Such as "10+0.1, depth 12".
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.time.map(|time| time.to_string()),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
