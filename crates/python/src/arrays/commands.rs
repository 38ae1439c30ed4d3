//! The clock and the evaluation in a comment, which a Lichess export has after every move.

use tabiya_chess::pgn::{Annotations, Score};
use tabiya_chess::text;

/// The seconds and the score that a comment gives, as [`Annotations`] would read them.
#[inline]
pub fn read(comment: &[u8]) -> (Option<f32>, Option<Score>) {
    match lone_clock(comment.trim_ascii()) {
        Some(seconds) => (Some(seconds as f32), None),
        None => read_any(comment),
    }
}

/// `[%clk h:mm:ss]` and nothing else, which is nine comments in ten and needs no allocation.
#[inline]
fn lone_clock(comment: &[u8]) -> Option<u32> {
    let &[hours, b':', m1, m2, b':', s1, s2, b']'] = comment.strip_prefix(b"[%clk ")? else {
        return None;
    };
    let worths = [(hours, 3600), (m1, 600), (m2, 60), (s1, 10), (s2, 1)];
    worths.into_iter().map(|(digit, worth)| Some((digit as char).to_digit(10)? * worth)).sum()
}

fn read_any(comment: &[u8]) -> (Option<f32>, Option<Score>) {
    if memchr::memchr(b'%', comment).is_none() {
        return (None, None);
    }
    let mut notes = Annotations::default();
    notes.add_comment(&text::decode(comment));
    (notes.clock.map(|clock| clock.as_secs_f32()), notes.eval.map(|eval| eval.score))
}
