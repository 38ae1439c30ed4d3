//! Lines of `fen | score | result`.

use std::io::Read;

use tabiya_chess::text::{Line, Lines};
use tabiya_chess::{Position, Variant};

use super::viewpoint::Viewpoint;
use super::{Place, broken_off};
use crate::data::{ReadError, Sample};

const MAX_LINE_BYTES: usize = 4_096;
/// The usual one, and those of spreadsheets. A comma comes last, since it may be a decimal point.
const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

pub fn append(bytes: &mut Vec<u8>, Sample { position, score, result }: &Sample) {
    bytes.extend(format!("{} | {score} | {result:.1}\n", position.fen()).bytes());
}

/// Whether a file's start has a line with what looks like a FEN's board.
pub fn recognises(start: &[u8]) -> bool {
    let is_board = |word: &str| word.matches('/').count() == 7;
    let mut lines = Lines::new(start, MAX_LINE_BYTES);
    while let Some(Ok(line)) = lines.next_line() {
        let is_other = |letter: char| !letter.is_ascii_alphanumeric() && letter != '/';
        if line.text.is_some_and(|text| text.split(is_other).any(is_board)) {
            return true;
        }
    }
    false
}

fn parse(line: &str) -> Result<Sample, String> {
    let separator = SEPARATORS.into_iter().find(|&it| line.contains(it)).unwrap_or(SEPARATORS[0]);
    let fields = line.split(separator).map(|field| field.trim_matches(is_padding));
    let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    let [fen, score, result] = fields[..] else {
        return Err(format!("it should be 3 fields, `fen | score | result`, not {}", fields.len()));
    };
    let read = Position::read_fen(fen, Variant::Standard).map_err(|fault| fault.to_string())?;
    if read.repairs.contains(&tabiya_chess::Repair::TurnAssumed) {
        return Err("the FEN does not say whose move it is".into());
    }
    // A fraction would be pawns, or an expected result.
    let number = score.replace('\u{2212}', "-").parse().ok().filter(|it: &f64| it.fract() == 0.0);
    let score = number.ok_or_else(|| {
        format!("the score is {score:?}; it should be whole centipawns, such as -35")
    })?;
    let points = match result {
        "1-0" => Some(1.0),
        "0-1" => Some(0.0),
        "1/2-1/2" | "½-½" | "1/2" | "½" => Some(0.5),
        number => number.replace(',', ".").parse().ok().filter(|it| [0.0, 0.5, 1.0].contains(it)),
    };
    let result = points.ok_or_else(|| {
        format!("the result is {result:?}; it should be White's: 1.0, 0.5 or 0.0")
    })?;
    let score = (score as i16).max(-i16::MAX);
    Ok(Sample { position: read.position, score, result })
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || "\"[]\u{feff}\u{1a}".contains(letter)
}

#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    last: u64,
    viewpoint: Viewpoint,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader {
            lines: Lines::new(input, MAX_LINE_BYTES),
            last: 0,
            viewpoint: Viewpoint::default(),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Sample, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.viewpoint.is_movers() {
            let Line { number, text } = match self.lines.next_line()? {
                Ok(line) => line,
                Err(cause) => return Some(Err(broken_off(Place::Line(self.last + 1), cause))),
            };
            self.last = number;
            let is_blank = |letter| is_padding(letter) || SEPARATORS.contains(&letter);
            let sample = match text.as_deref().map(|text| text.trim_start_matches(is_blank)) {
                Some(text) if text.is_empty() || text.starts_with('#') => continue,
                Some(text) if number == 1 && text.to_lowercase().starts_with("fen") => continue,
                Some(text) => parse(text),
                None => Err(format!("it is longer than {MAX_LINE_BYTES} bytes")),
            };
            sample.iter().for_each(|sample| self.viewpoint.note(sample));
            if self.viewpoint.is_movers() {
                return Some(Err(ReadError::MoversScores));
            }
            return Some(
                sample.map_err(|fault| ReadError::Entry { place: Place::Line(number), fault }),
            );
        }
        None
    }
}
