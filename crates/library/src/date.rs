//! Dates, of which any part may be unknown.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Error, Result};

/// A year, a month or a day, as in `2008`, `2008.10` or `2008-10-14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period(u32);

impl Period {
    /// The dates in it, as [`number`] gives them.
    pub(crate) fn dates(self) -> RangeInclusive<u32> {
        let span = match self.0 {
            date if date % 10_000 == 0 => 9_999,
            date if date % 100 == 0 => 99,
            _ => 0,
        };
        self.0..=self.0 + span
    }
}

/// Whether a game may have been played between two dates: `2008.??.??` may be any day of that year.
pub fn is_between(date: u32, from: Option<Period>, to: Option<Period>) -> bool {
    from.is_none_or(|from| *Period(date).dates().end() >= from.0)
        && to.is_none_or(|to| (1..=*to.dates().end()).contains(&date))
}

impl FromStr for Period {
    type Err = Error;

    fn from_str(text: &str) -> Result<Period> {
        let parts: Vec<&str> = text.trim().split(SEPARATORS).collect();
        let is_within = |(part, range): (&&str, RangeInclusive<u32>)| {
            part.parse().is_ok_and(|it| range.contains(&it))
        };
        if parts.len() <= 3 && parts.iter().zip([1000..=9999, 1..=12, 1..=31]).all(is_within) {
            return Ok(Period(number(text)));
        }
        Err(Error::refused(format_args!(
            "\"{text:.40}\" is not a date; write 2008, 2008.10 or 2008.10.14"
        )))
    }
}

const SEPARATORS: [char; 3] = ['.', '-', '/'];

/// A tag's date as the number `yyyymmdd`, with zeros for what is unknown.
pub fn number(tag: &str) -> u32 {
    let mut parts = tag.trim().split(SEPARATORS).map(|part| part.parse::<u32>().unwrap_or(0));
    match [(); 3].map(|()| parts.next().unwrap_or(0)) {
        [year @ 1000..=9999, month @ 1..=12, day @ ..=31] => year * 10_000 + month * 100 + day,
        // With the year last, the order of day and month is anyone's guess.
        [year @ 1000..=9999, ..] | [.., year @ 1000..=9999] => year * 10_000,
        _ => 0,
    }
}
