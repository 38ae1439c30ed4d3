//! The `[%clk]` and `[%eval]` commands that programs embed in comments.

use alloc::{format, string::String};
use core::{fmt, time::Duration};

/// An engine's judgement from White's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// White's advantage in hundredths of a pawn.
    Centipawns(i32),
    /// White mates in this many moves; Black does if it is negative.
    Mate(i32),
}

/// What an `[%eval]` command says. It displays as the command's argument: `-0.25,18` or `#3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eval {
    /// The judgement of the position after the move.
    pub score: Score,
    /// The depth of the search, in half-moves.
    pub depth: Option<u32>,
}

impl Eval {
    pub(super) fn parse(text: &str) -> Option<Eval> {
        /// ChessBase's codes for mates and for "no value" lie beyond this.
        const LARGEST_PLAIN_SCORE: u32 = 20_000;
        let (score, depth) = match text.split_once(',') {
            Some((score, depth)) => (score, Some(depth.trim().parse().ok()?)),
            None => (text, None),
        };
        let score = if let Some((sign, moves)) = score.split_once(['#', 'M']) {
            Score::Mate(parse_mate(sign, moves)?)
        } else if let (Ok(centipawns), Some(_)) = (score.parse::<i32>(), depth) {
            // A whole number with a depth is ChessBase's, which counts in centipawns.
            let is_plain = centipawns.unsigned_abs() <= LARGEST_PLAIN_SCORE;
            Score::Centipawns(is_plain.then_some(centipawns)?)
        } else {
            let centipawns = score.parse::<f64>().ok()? * 100.0;
            let rounded = (centipawns + 0.5f64.copysign(centipawns)) as i64;
            Score::Centipawns(rounded.try_into().ok().filter(|_| centipawns.is_finite())?)
        };
        Some(Eval { score, depth })
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Score::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0)?,
            Score::Mate(moves) => write!(f, "#{moves}")?,
        }
        self.depth.map_or(Ok(()), |depth| write!(f, ",{depth}"))
    }
}

/// The moves to mate, whose sign stands before the mark, as in `-M3`, or after it, as in `#-3`.
fn parse_mate(sign: &str, moves: &str) -> Option<i32> {
    let signed = matches!(sign, "" | "+" | "-").then(|| [sign, moves].concat())?;
    // Zero has no sign to say who is mated, so `#-0` stays in the comment.
    signed.parse().ok().filter(|&count| count != 0 || !signed.starts_with('-'))
}

/// Whether an evaluation has digits beyond hundredths of a pawn.
pub(super) fn is_fine(eval: &str) -> bool {
    let score = eval.split(',').next().unwrap_or(eval);
    score.split_once('.').is_some_and(|(_, fraction)| fraction.trim_end_matches('0').len() > 2)
}

/// Reads `h:mm:ss`, with any fraction of a second. Only a fraction tells `m:ss` from `h:mm`.
pub(super) fn parse_clock(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let (rest, seconds) = whole.rsplit_once(':')?;
    let (hours, minutes) = rest.split_once(':').or((!fraction.is_empty()).then_some(("0", rest)))?;
    let seconds = [hours, minutes, seconds]
        .iter()
        .try_fold(0u64, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?))?;
    let mut digits = fraction.chars().chain(core::iter::repeat('0')).take(9);
    let nanoseconds = digits.try_fold(0, |sum, digit| Some(sum * 10 + digit.to_digit(10)?))?;
    Some(Duration::new(seconds, nanoseconds))
}

pub(super) fn format_clock(clock: Duration) -> String {
    let seconds = clock.as_secs();
    let mut text = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if clock.subsec_nanos() > 0 {
        text += format!(".{:09}", clock.subsec_nanos()).trim_end_matches('0');
    }
    text
}

/// Cuts the first command that starts with `opening` and can be parsed out of a tidy comment.
pub(super) fn take<T>(
    comment: &mut String,
    opening: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let (start, end, value) = comment.match_indices(opening).find_map(|(start, _)| {
        let argument = &comment[start + opening.len()..];
        let length = argument.find(['[', ']']).filter(|&end| argument[end..].starts_with(']'))?;
        Some((start, start + opening.len() + length + 1, parse(argument[..length].trim())?))
    })?;
    let (before, after) = (comment[..start].trim_end().len(), comment[end..].trim_start().len());
    let gap = if before > 0 && after > 0 { " " } else { "" };
    comment.replace_range(before..comment.len() - after, gap);
    Some(value)
}
