//! Cutting a stream into games.

use std::borrow::Cow;
use std::io::{self, Read};
use std::str::FromStr;
use std::sync::OnceLock;
use std::{fmt, vec::Vec};

use super::bytes::{
    count_lines, is_escape, is_line_end, is_space, line_end, quote_line, skip, skip_indent,
};
use super::head::Head;
use super::scan::find_any;
use super::split::{Census, Extent, Input, Starved};
use super::{Error, Fault, RawGame, limits, tag_pair};
use crate::pgn::Tree;
use crate::text::{Decoder, Encoding};

/// Small enough to stay in the processor's cache between being read and being parsed.
const BLOCK_BYTES: usize = 128 << 10;

/// Room for the longest game, and for looking past its end.
const MAX_BUFFER_BYTES: usize = limits::GAME_BYTES + (2 << 20);

/// Twelve letters of Cyrillic, or eight of Chinese.
const LONG_WORD_BYTES: usize = 24;

/// Streams the games of a PGN file, holding little more than one in memory.
///
/// It reads any encoding that [`text`](crate::text) does, and any line ending. A broken game does
/// not stop it. If the input fails, it gives the games that arrived whole, and then the error.
///
/// As an iterator it gives [`Tree`]s; [`next_game`](Reader::next_game) is the faster way.
///
/// ```
/// use tabiya_chess::pgn::Reader;
///
/// let file = "1. e4 e5 1-0\n1. d4 Ke7 0-1\n1. c4 *";
/// let games: Vec<_> = Reader::new(file.as_bytes()).collect();
/// let [Ok(_), Err(error), Ok(_)] = &games[..] else { panic!() };
/// assert_eq!(error.to_string(), r#"line 2: game 2, move 1: "Ke7" is illegal: no king can move to e7"#);
/// ```
pub struct Reader<R> {
    input: Decoder<R>,
    /// The text that has arrived and is not yet given out is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
    /// Why the input ended, until that has been told.
    failure: Option<io::Error>,
    is_inside_long_game: bool,
    head: Head,
    /// The latest names and comments that were not UTF-8.
    evidence: Vec<u8>,
    games: u64,
    line: u64,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: R) -> Reader<R> {
        Reader {
            input: Decoder::new(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            has_ended: false,
            failure: None,
            is_inside_long_game: false,
            evidence: Vec::new(),
            head: Head::default(),
            games: 0,
            line: 1,
        }
    }

    /// The next game, with its moves unread, or `None` at the end of the input.
    ///
    /// An error here is about the input, a tag's syntax or text between games. Faults in the
    /// moves come to light when the game is replayed.
    pub fn next_game(&mut self) -> Option<Result<RawGame<'_>, Error>> {
        let extent = match self.measure() {
            Ok(extent) => extent?,
            Err(error) => return Some(Err(error)),
        };
        let (start, first_line) = (self.start, self.line);
        self.consume(extent.end);
        let text = &self.buffer[start..self.start];
        let mut game = RawGame {
            text: Cow::Borrowed(text),
            head: Cow::Borrowed(&self.head),
            number: self.games + 1,
            first_line,
            is_open: extent.is_open,
            earlier: Vec::new(),
            guess: OnceLock::new(),
        };
        if Encoding::utf8_valid_up_to(text) < text.len() {
            game.earlier = std::mem::take(&mut self.evidence);
            self.evidence = game.evidence();
        }
        if self.head.is_empty() && !Census::finds_move(text) {
            let at = first_visible(text);
            if !is_legible(&text[at..]) {
                self.games += 1;
                return Some(Err(game.error(at, Fault::Encoding)));
            }
            return Some(Err(game.error(at, Fault::StrayText(quote_line(text, at)))));
        }
        self.games += 1;
        Some(match self.head.fault(text) {
            Some((at, fault)) => Err(game.error(at, fault)),
            None => Ok(game),
        })
    }

    /// Reads until the buffer holds the whole of the next game.
    fn measure(&mut self) -> Result<Option<Extent>, Error> {
        if std::mem::take(&mut self.is_inside_long_game) {
            self.skip_to_next_tags();
        }
        loop {
            self.skip_empty_lines();
            let text = &self.buffer[self.start..self.end];
            match (Input { text, is_whole: self.has_ended }).measure(&mut self.head) {
                Ok(extent) if extent.end > limits::GAME_BYTES => {
                    return Err(self.refuse(extent.end));
                }
                Ok(extent) if extent.is_open && self.failure.is_some() => return self.fail(),
                Ok(extent) if first_visible(&text[..extent.end]) < extent.end => {
                    return Ok(Some(extent));
                }
                Ok(extent) if extent.is_open => return Ok(None),
                Ok(extent) => self.consume(extent.end),
                Err(Starved) if text.len() < MAX_BUFFER_BYTES => self.fill(),
                Err(Starved) => {
                    self.is_inside_long_game = true;
                    return Err(self.refuse(limits::GAME_BYTES));
                }
            }
        }
    }

    fn skip_empty_lines(&mut self) {
        let text = &self.buffer[self.start..self.end];
        // The last byte stays, since it may be half of a CRLF.
        let blanks = text
            .iter()
            .take(text.len().saturating_sub(1))
            .take_while(|byte| byte.is_ascii_whitespace());
        let blanks = &text[..blanks.count()];
        if let Some(last) = blanks.iter().rposition(|&byte| is_line_end(byte)) {
            self.consume(last + 1);
        }
    }

    fn refuse(&mut self, length: usize) -> Error {
        self.games += 1;
        let error = Error {
            game: self.games,
            line: self.line,
            move_number: None,
            fault: Fault::GameTooLong,
        };
        self.consume(length);
        error
    }

    /// Drops the game that the input failed in.
    fn fail(&mut self) -> Result<Option<Extent>, Error> {
        self.consume(self.end - self.start);
        let (game, line) = (self.games + 1, self.line);
        let error = |cause| Error { game, line, move_number: None, fault: Fault::Io(cause) };
        self.failure.take().map(error).map_or(Ok(None), Err)
    }

    fn skip_to_next_tags(&mut self) {
        loop {
            let text = &self.buffer[self.start..self.end];
            let mut at = 0;
            while let Some(end) = find_any(text, at, b"\n\r") {
                at = skip_indent(text, end + 1);
                if tag_pair::starts_at(text, at) {
                    return self.consume(at);
                }
            }
            if self.has_ended {
                return self.consume(text.len());
            }
            // A tag may have begun in the last bytes.
            self.consume(text.len().saturating_sub(limits::WORD_BYTES));
            self.fill();
        }
    }

    fn consume(&mut self, length: usize) {
        self.line += count_lines(&self.buffer[self.start..self.end], length);
        self.start += length;
    }

    /// Adds at least half as much again, so that measuring a long game anew stays linear.
    fn fill(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let wanted = (self.end + self.end / 2 + 1).min(MAX_BUFFER_BYTES);
        // Starting small keeps the reading of one short game cheap.
        let size = wanted.max((self.buffer.len() * 4).clamp(8 << 10, BLOCK_BYTES));
        if self.buffer.len() < size {
            self.buffer.resize(size, 0);
        }
        while self.end < wanted && !self.has_ended {
            match self.input.read(&mut self.buffer[self.end..size]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.has_ended, self.failure) = (true, Some(error)),
            }
        }
    }
}

/// Whether text could be a title or a note. Other text may hide games, so its loss is an error.
fn is_legible(text: &[u8]) -> bool {
    // Old file systems pad a file's end with zeros.
    let has_inner_zero = text.windows(2).any(|pair| pair[0] == 0 && pair[1].is_ascii_graphic());
    let is_endless = |word: &[u8]| word.len() > limits::WORD_BYTES && !word.is_ascii();
    // Bytes taken for UTF-16 have no ASCII at all, not even a line break.
    let is_unbroken = text.len() > LONG_WORD_BYTES && !text.iter().any(u8::is_ascii);
    !has_inner_zero && !is_unbroken && !text.split(u8::is_ascii_whitespace).any(is_endless)
}

/// The first place that is neither white space nor an escaped line.
fn first_visible(text: &[u8]) -> usize {
    let mut at = skip(text, 0, is_space);
    while is_escape(text, at) {
        at = skip(text, line_end(text, at), is_space);
    }
    at
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Result<Tree, Error>> {
        Some(self.next_game()?.and_then(|game| game.tree()))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("games", &self.games)
            .field("line", &self.line)
            .finish_non_exhaustive()
    }
}

/// Reads text that holds exactly one game.
impl FromStr for Tree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tree, Error> {
        let not_one =
            |game, line| Error { game, line, move_number: None, fault: Fault::NotOneGame };
        let mut reader = Reader::new(text.as_bytes());
        let tree = reader.next().ok_or_else(|| not_one(1, 1))??;
        match reader.next_game().transpose()? {
            Some(second) => Err(not_one(second.number(), second.line())),
            None => Ok(tree),
        }
    }
}
