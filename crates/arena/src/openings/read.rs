//! Opening books in EPD and PGN.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};

use tabiya_chess::compression::decompress;
use tabiya_chess::pgn::{self, RawGame};
use tabiya_chess::{Game, Variant, epd, text};
use tabiya_fairy::pgn::is_same_name;
use tabiya_fairy::{AnyGame, AnyVariant};

use super::Line;
use crate::pgn::located;
use crate::text::Troubles;
use crate::{BookFile, BookFormat, Error, Rules};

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
    match (format, rules.variant()) {
        (BookFormat::Pgn, _) => reading.read_pgn(input, rules, plies),
        (BookFormat::Epd, AnyVariant::Chess(variant)) => reading.read_epd(input, variant),
        (BookFormat::Epd, variant) => reading.read_fens(input, &variant),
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
    let input: Box<dyn Read + Send> =
        if file.path == *"-" { Box::new(io::stdin()) } else { Box::new(File::open(&file.path)?) };
    let mut input = text::Decoder::new(decompress(input)?);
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
            if variant == Variant::Standard && epd.position.variant() != variant {
                return Err(format!("line {line}: the position {NOT_STANDARD}"));
            }
            self.keep(line, &Game::new(epd.position).into(), epd.repairs.first());
        }
        Ok(())
    }

    /// EPD's operations are those of chess, so in a variant they are passed over.
    fn read_fens(&mut self, input: impl Read, variant: &AnyVariant) -> Result<(), String> {
        let mut lines = text::Lines::new(input, epd::MAX_LINE_BYTES);
        while let Some(line) = lines.next_line() {
            let text::Line { number, text } = line.map_err(|error| error.to_string())?;
            let too_long = || format!("line {number} is over {} bytes", epd::MAX_LINE_BYTES);
            let fen = fen_of(&text.ok_or_else(too_long)?);
            if !fen.is_empty() {
                let set_up = variant.set_up(Some(&fen));
                let (game, repairs) = set_up.map_err(|error| format!("line {number}: {error}"))?;
                self.keep(number, &game, repairs.first());
            }
        }
        Ok(())
    }

    fn read_pgn(&mut self, input: impl Read, rules: &Rules, plies: usize) -> Result<(), String> {
        let mut reader = pgn::Reader::new(input);
        while let Some(raw) = reader.next_game() {
            match raw {
                Ok(raw) => self.keep(raw.line(), &opening_of(&raw, rules, plies)?, None::<&str>),
                Err(error) if matches!(error.fault, pgn::Fault::StrayText(_)) => {
                    self.passed_over.add(|| error.to_string());
                }
                Err(error) => return Err(error.to_string()),
            }
        }
        Ok(())
    }

    fn keep(&mut self, line: u64, game: &AnyGame, repair: Option<impl Display>) {
        repair
            .into_iter()
            .for_each(|repair| self.repaired.add(|| format!("line {line}: {repair}")));
        match game.outcome() {
            None => self.lines.push(game.into()),
            Some(outcome) => self.passed_over.add(|| {
                format!("line {line}: an opening is left out, as the game is over: {outcome}")
            }),
        }
    }
}

/// A line without its operations, and without a comment.
fn fen_of(line: &str) -> String {
    /// The board, the side to move, castling and en passant.
    const FEN_WORDS: usize = 4;
    let words = line.split([';', '#']).next().unwrap_or(line).split_whitespace().enumerate();
    let is_count = |word: &str| word.starts_with(|it: char| it.is_ascii_digit() || it == '+');
    let fields = words.take_while(|&(index, word)| index < FEN_WORDS || is_count(word));
    fields.map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

/// The first so many half-moves of a game, which may name no other variant.
fn opening_of(raw: &RawGame<'_>, rules: &Rules, plies: usize) -> Result<AnyGame, String> {
    let refuse = |problem: &str| format!("line {}: game {} {problem}", raw.line(), raw.number());
    let variant = rules.variant();
    let tag = raw.tag("Variant").filter(|_| variant.fairy().is_some());
    if let Some(tag) = tag.filter(|tag| !is_same_name(tag, variant.name())) {
        return Err(refuse(&format!("is of {tag:.64}, but the match is of {}", variant.name())));
    }
    let mut game = AnyGame::main_line(&variant.read_pgn(raw).map_err(|it| located(raw, it))?);
    game.truncate(plies);
    match game.moves().iter().any(|mv| mv.is_null()) {
        _ if !rules.suits(&game) => Err(refuse(NOT_STANDARD)),
        true => Err(refuse("has a null move, which engines cannot be given")),
        false => Ok(game),
    }
}
