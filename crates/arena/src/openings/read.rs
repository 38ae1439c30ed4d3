//! Opening books in EPD and PGN.

use std::fs::File;
use std::io::{self, Cursor, Read};

use tabiya_chess::pgn::{self, RawGame};
use tabiya_chess::{Game, Variant, epd, text};
use tabiya_fairy as fairy;

use super::{Line, read_variant};
use crate::game::{Laws, suits};
use crate::text::Troubles;
use crate::{BookFile, BookFormat, Error, Rules, Verdict};

const NOT_STANDARD: &str = "is Chess960, but the match's variant is standard chess";

#[derive(Default)]
struct Reading {
    lines: Vec<Line>,
    repaired: Troubles,
    passed_over: Troubles,
}

/// The openings of a file, and warnings about it.
pub fn read(file: &BookFile, rules: &Rules) -> Result<(Vec<Line>, Vec<String>), Error> {
    let faulty = |problem| Error::file(&file.path, problem);
    let (format, input) = open(file, rules).map_err(|error| faulty(error.to_string()))?;
    let mut reading = Reading::default();
    let plies = file.plies.unwrap_or(usize::MAX);
    let chess = if *rules == Rules::Chess960 { Variant::Chess960 } else { Variant::Standard };
    match (format, rules) {
        (BookFormat::Epd, Rules::Variant(it)) => reading.read_positions(input, it.rules()),
        (BookFormat::Pgn, Rules::Variant(it)) => {
            reading.read_pgn(input, |raw| read_variant::opening_of(raw, it.rules(), plies))
        }
        (BookFormat::Epd, _) => reading.read_epd(input, chess),
        (BookFormat::Pgn, _) => reading.read_pgn(input, |raw| opening_of(raw, chess, plies)),
    }
    .map_err(faulty)?;
    let mut warnings =
        [reading.repaired, reading.passed_over].into_iter().flat_map(Troubles::summary);
    if reading.lines.is_empty() {
        let cause = warnings.next_back().map(|cause| format!(": {cause}")).unwrap_or_default();
        return Err(faulty(format!("it holds no opening{cause}")));
    }
    let located = warnings.map(|warning| format!("{}: {warning}", file.path.display()));
    Ok((reading.lines, located.collect()))
}

fn open(file: &BookFile, rules: &Rules) -> io::Result<(BookFormat, impl Read + use<>)> {
    let input: Box<dyn Read> =
        if file.path == *"-" { Box::new(io::stdin()) } else { Box::new(File::open(&file.path)?) };
    let mut input = text::Decoder::new(input);
    let mut start = Vec::new();
    input.by_ref().take(4096).read_to_end(&mut start)?;
    let extension = file.path.extension().unwrap_or_default().to_ascii_lowercase();
    let format = file.format.unwrap_or_else(|| match extension.to_str() {
        Some("pgn") => BookFormat::Pgn,
        Some("epd" | "fen") => BookFormat::Epd,
        _ => guess_format(&text::decode(&start), rules),
    });
    Ok((format, Cursor::new(start).chain(input)))
}

/// Only in EPD does a line start with a board.
fn guess_format(start: &str, rules: &Rules) -> BookFormat {
    // A drawn game's result has two slashes.
    let slashes = if matches!(rules, Rules::Variant(_)) { 3 } else { 7 };
    let first_words = start.split(['\r', '\n']).filter_map(|line| line.split_whitespace().next());
    let has_board = first_words.into_iter().any(|word| word.matches('/').count() >= slashes);
    if has_board { BookFormat::Epd } else { BookFormat::Pgn }
}

impl Reading {
    fn read_epd(&mut self, input: impl Read, variant: Variant) -> Result<(), String> {
        for record in epd::Reader::new(input, variant) {
            let (line, epd) = record.map_err(|error| error.to_string())?;
            if !suits(&epd.position, variant) {
                return Err(format!("line {line}: the position {NOT_STANDARD}"));
            }
            if let Some(repair) = epd.repairs.first() {
                self.repaired.add(|| format!("line {line}: {repair}"));
            }
            self.keep(line, &Game::new(epd.position));
        }
        Ok(())
    }

    fn read_positions(&mut self, input: impl Read, variant: &fairy::Variant) -> Result<(), String> {
        read_variant::for_each_position(input, variant, |line, read| {
            if let Some(repair) = read.repairs.first() {
                self.repaired.add(|| format!("line {line}: {repair}"));
            }
            self.keep(line, &fairy::Game::new(read.position));
        })
    }

    fn read_pgn<G: Laws>(
        &mut self,
        input: impl Read,
        opening_of: impl Fn(&RawGame<'_>) -> Result<G, String>,
    ) -> Result<(), String>
    where
        Line: for<'a> From<&'a G>,
    {
        let mut reader = pgn::Reader::new(input);
        while let Some(raw) = reader.next_game() {
            match raw {
                Ok(raw) => self.keep(raw.line(), &opening_of(&raw)?),
                Err(error) if matches!(error.fault, pgn::Fault::StrayText(_)) => {
                    self.passed_over.add(|| error.to_string());
                }
                Err(error) => return Err(error.to_string()),
            }
        }
        Ok(())
    }

    fn keep<'a, G: Laws>(&mut self, line: u64, game: &'a G)
    where
        Line: From<&'a G>,
    {
        match game.verdict() {
            None => self.lines.push(game.into()),
            Some(Verdict { reason, .. }) => self.passed_over.add(|| {
                format!("line {line}: an opening is left out, as the game is over: {reason}")
            }),
        }
    }
}

fn opening_of(raw: &RawGame<'_>, variant: Variant, plies: usize) -> Result<Game, String> {
    let refuse = |problem| format!("line {}: game {} {problem}", raw.line(), raw.number());
    let mut game = Game::new(raw.start().map_err(|error| error.to_string())?);
    if !suits(game.start(), variant) {
        return Err(refuse(NOT_STANDARD));
    }
    let mut moves = Vec::new();
    raw.for_each_move(|_, mv| moves.push(mv)).map_err(|error| error.to_string())?;
    let played = moves.into_iter().take(plies).try_for_each(|mv| game.play(mv));
    played.map_err(|_| refuse("has a null move, which engines cannot be given"))?;
    Ok(game)
}
