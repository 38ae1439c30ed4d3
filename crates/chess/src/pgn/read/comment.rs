//! The clock and the evaluation in a comment, which a Lichess export has after every move.

use crate::pgn::{Annotations, Score};
use crate::text;

type Commands = (Option<f32>, Option<Score>);

/// The seconds, if the comment is ` [%clk h:mm:ss] ` as nine in ten are. It takes eight bytes at once.
#[inline(always)]
fn lone_clock(comment: &[u8]) -> Option<f32> {
    let ([start, end], []) = comment.as_chunks::<8>() else { return None };
    // Less the pattern, each digit is its value and every other byte is zero.
    let less = |bytes: &[u8; 8], pattern: &[u8; 8]| {
        u64::from_le_bytes(*bytes) ^ u64::from_le_bytes(*pattern)
    };
    let (start, end) = (less(start, b" [%clk 0"), less(end, b":00:00] "));
    let is_shaped = (start & !(0x0f << 56)) | (end & !0x0f0f_000f_0f00) == 0;
    let ([.., hours], [_, m1, m2, _, s1, s2, ..]) = (start.to_le_bytes(), end.to_le_bytes());
    let are_digits = (hours < 10) & ((end.wrapping_add(0x0606_0006_0600)) & 0x1010_0010_1000 == 0);
    let [hours, m1, m2, s1, s2] = [hours, m1, m2, s1, s2].map(i32::from);
    (is_shaped & are_digits).then_some((hours * 3600 + m1 * 600 + m2 * 60 + s1 * 10 + s2) as f32)
}

/// The seconds and the score that a comment gives, as [`Annotations`] would read them but far faster.
/// It suits a [`Visitor`](super::Visitor).
///
/// ```
/// use tabiya_chess::pgn::{Score, clock_and_eval};
///
/// let comment = b" [%eval -0.25] [%clk 0:03:00] ";
/// assert_eq!(clock_and_eval(comment), (Some(180.0), Some(Score::Centipawns(-25))));
/// ```
#[inline(always)]
pub fn clock_and_eval(comment: &[u8]) -> (Option<f32>, Option<Score>) {
    lone_clock(comment).map_or_else(|| read(comment), |seconds| (Some(seconds), None))
}

#[inline(never)]
fn read(comment: &[u8]) -> Commands {
    read_usual(comment.trim_ascii()).unwrap_or_else(|| read_any(comment))
}

/// Exactly what Lichess writes, without allocating: `[%eval -0.25] [%clk 0:03:00]`, or either alone.
#[inline]
fn read_usual(comment: &[u8]) -> Option<Commands> {
    let Some(rest) = comment.strip_prefix(b"[%eval ") else {
        return Some((Some(clock(comment)?), None));
    };
    let (argument, rest) = rest.split_at(rest.iter().position(|&byte| byte == b']')?);
    let clock = if rest == b"]" { None } else { Some(clock(rest.strip_prefix(b"] ")?)?) };
    Some((clock, Some(score(argument)?)))
}

#[inline]
fn clock(command: &[u8]) -> Option<f32> {
    let &[hours, b':', m1, m2, b':', s1, s2, b']'] = command.strip_prefix(b"[%clk ")? else {
        return None;
    };
    Some((number(&[hours])? * 3600 + number(&[m1, m2])? * 60 + number(&[s1, s2])?) as f32)
}

fn score(argument: &[u8]) -> Option<Score> {
    let (is_mate, argument) = without(b'#', argument);
    let (is_negative, digits) = without(b'-', argument);
    let sign = if is_negative { -1 } else { 1 };
    Some(match digits {
        _ if is_mate => Score::Mate(sign * number(digits).filter(|&moves| moves > 0)?),
        [pawns @ .., b'.', tenths] => {
            Score::Centipawns(sign * (number(pawns)? * 100 + number(&[*tenths])? * 10))
        }
        [pawns @ .., b'.', tenths, last] => {
            Score::Centipawns(sign * (number(pawns)? * 100 + number(&[*tenths, *last])?))
        }
        _ => return None,
    })
}

fn without(prefix: u8, text: &[u8]) -> (bool, &[u8]) {
    text.strip_prefix(&[prefix]).map_or((false, text), |rest| (true, rest))
}

#[inline]
fn number(digits: &[u8]) -> Option<i32> {
    let is_number = (1..=4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| digits.iter().fold(0, |sum, digit| sum * 10 + i32::from(digit - b'0')))
}

#[cold]
fn read_any(comment: &[u8]) -> Commands {
    if memchr::memchr(b'%', comment).is_none() {
        return (None, None);
    }
    let mut notes = Annotations::default();
    notes.add_comment(&text::decode(comment));
    (notes.clock.map(|clock| clock.as_secs_f32()), notes.eval.map(|eval| eval.score))
}
