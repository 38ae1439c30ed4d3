//! The words of a search, as people type them.

use std::ops::RangeInclusive;

use tabiya_chess::pgn::GameResult;

use crate::segment::Segment;
use crate::segment::column::Column;
use crate::segment::numbers::{NumberColumn, Numbers};
use crate::{Period, Result, date, words};

/// The first columns, which hold White and Black.
const PLAYERS: usize = 2;
const OPENING: usize = 3;
const DASHES: [char; 3] = ['-', '–', '—'];
const UMLAUTS: [(&str, &str, &str); 3] = [("ä", "ae", "a"), ("ö", "oe", "o"), ("ü", "ue", "u")];

/// One word of a search. A game has it if any of these holds.
#[derive(Default)]
pub struct Word {
    /// Its spellings, the typed one first.
    terms: Vec<Vec<u8>>,
    /// The words beside it, if it may be their given name, of which a file may have only the initial.
    surnames: Vec<Vec<u8>>,
    dates: Option<RangeInclusive<u32>>,
    /// The first date and the last, as in `2008-2010`.
    span: Option<(Period, Period)>,
    codes: Option<RangeInclusive<Eco>>,
    result: Option<GameResult>,
}

/// An opening's code, such as `B90`.
type Eco = [u8; 3];

impl Word {
    /// Which of a segment's games have it.
    pub fn marks(&self, columns: &[Column], numbers: &NumberColumn) -> Vec<bool> {
        let has_number = |game: Numbers| {
            self.result == Some(game.result)
                || self.dates.as_ref().is_some_and(|it| it.contains(&game.date))
                || self
                    .span
                    .is_some_and(|(from, to)| date::is_between(game.date, Some(from), Some(to)))
        };
        let mut marks: Vec<bool> = numbers.iter().map(has_number).collect();
        for term in &self.terms {
            columns.iter().for_each(|column| column.mark(term, |_| true, &mut marks));
        }
        if let Some(codes) = &self.codes {
            let has_code =
                |name: &[u8]| name.windows(3).filter_map(eco).any(|it| codes.contains(&it));
            for letter in codes.start()[0]..=codes.end()[0] {
                columns[OPENING].mark(&[letter], has_code, &mut marks);
            }
        }
        for surname in &self.surnames {
            let is_meant = |name: &[u8]| {
                words::has_word(name, surname) && words::has_initial(name, &self.terms[0])
            };
            columns[..PLAYERS].iter().for_each(|column| column.mark(surname, is_meant, &mut marks));
        }
        marks
    }

    fn name(&self) -> Option<&Vec<u8>> {
        self.terms.first().filter(|term| term.len() > 1 && term.iter().all(u8::is_ascii_alphabetic))
    }

    /// Whether some player's name has both it and the word beside it.
    fn is_given_name(&self, columns: &[Column], games: usize) -> bool {
        let (term, mut marks) = (&self.terms[0], vec![false; games]);
        let has_both = |name: &[u8]| {
            words::has_word(name, term) && self.surnames.iter().any(|it| words::has_word(name, it))
        };
        columns[..PLAYERS].iter().for_each(|column| column.mark(term, has_both, &mut marks));
        marks.contains(&true)
    }

    /// Whether it is someone else's surname, a place or an opening: the `Mamedyarov` of
    /// `Carlsen Mamedyarov` is not the `M` of `Carlsen,M`.
    fn has_own_meaning(&self, columns: &[Column], games: usize) -> bool {
        let (term, mut marks) = (&self.terms[0], vec![false; games]);
        for (index, column) in columns.iter().enumerate() {
            let is_use = if index < PLAYERS { words::is_surname } else { words::has_word };
            let is_apart = |name: &[u8]| !self.surnames.iter().any(|it| words::has_word(name, it));
            column.mark(term, |name| is_use(name, term) && is_apart(name), &mut marks);
        }
        marks.contains(&true)
    }
}

pub fn read(text: &str, segments: &[Segment<'_>]) -> Result<Vec<Word>> {
    let mut all = split(text);
    // Nothing but punctuation finds no game, rather than all.
    if all.is_empty() && !text.trim().is_empty() {
        all.push(Word::default());
    }
    for second in 1..all.len() {
        if let (Some(a), Some(b)) = (all[second - 1].name().cloned(), all[second].name().cloned()) {
            // `La Bourdonnais` also finds `Labourdonnais`.
            all[second].terms.push([&a[..], &b].concat());
            all[second].surnames.push(a);
            all[second - 1].surnames.push(b);
        }
    }
    let mut is_apart = vec![false; all.len()];
    let mut open: Vec<usize> = (0..all.len()).filter(|&at| !all[at].surnames.is_empty()).collect();
    for segment in segments {
        if open.is_empty() {
            break;
        }
        let columns = segment.columns()?;
        open.retain(|&at| {
            let is_given_name = all[at].is_given_name(&columns, segment.games);
            is_apart[at] = !is_given_name
                && (is_apart[at] || all[at].has_own_meaning(&columns, segment.games));
            !is_given_name
        });
    }
    all.iter_mut()
        .zip(is_apart)
        .filter(|(_, is_apart)| *is_apart)
        .for_each(|(word, _)| word.surnames.clear());
    Ok(all)
}

fn split(text: &str) -> Vec<Word> {
    let typed: Vec<&str> = text
        .split(|it: char| it.is_whitespace() || it == ',')
        .filter(|it| !it.is_empty())
        .collect();
    let mut all = Vec::new();
    for (index, word) in typed.iter().enumerate() {
        let (result, dates) = (GameResult::parse(word), word.parse().ok().map(Period::dates));
        let is_between = (1..typed.len() - 1).contains(&index);
        if result.is_some() {
            all.push(Word { result, ..Word::default() });
        } else if dates.is_some() {
            all.push(Word { terms: words::terms(word), dates, ..Word::default() });
        } else if let Some(span) = span(word) {
            all.push(Word { terms: words::terms(word), span: Some(span), ..Word::default() });
        } else if let Some(codes) = codes(word) {
            all.push(Word { codes: Some(codes), ..Word::default() });
        } else if !(is_between
            && ["v", "vs", "versus"].contains(&word.to_lowercase().trim_end_matches('.')))
        {
            let parts = word
                .split(|it| it == '.' || DASHES.contains(&it))
                .map(spellings)
                .filter(|terms| !terms.is_empty());
            all.extend(parts.map(|terms| Word { terms, ..Word::default() }));
        }
    }
    all
}

/// `2008-2010`, or `2008.10-2009.02`.
fn span(word: &str) -> Option<(Period, Period)> {
    word.match_indices(DASHES).find_map(|(at, dash)| {
        let (a, b): (Period, Period) =
            (word[..at].parse().ok()?, word[at + dash.len()..].parse().ok()?);
        Some(if a.dates().start() > b.dates().end() { (b, a) } else { (a, b) })
    })
}

/// `B90-B99`, or `B90-99`.
fn codes(word: &str) -> Option<RangeInclusive<Eco>> {
    let word = word.to_ascii_uppercase();
    let (first, last) = word.split_once(DASHES)?;
    let first = eco(first.as_bytes())?;
    let last = eco(last.as_bytes()).or_else(|| eco(&[&first[..1], last.as_bytes()].concat()))?;
    Some(first.min(last)..=first.max(last))
}

fn eco(text: &[u8]) -> Option<Eco> {
    Eco::try_from(text).ok().filter(|it| matches!(it, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']))
}

/// `Müller` is also written `Mueller`, and stored as `Muller`.
fn spellings(word: &str) -> Vec<Vec<u8>> {
    let lower = word.to_lowercase();
    let long =
        UMLAUTS.iter().fold(lower.clone(), |word, (umlaut, long, _)| word.replace(umlaut, long));
    let short =
        UMLAUTS.iter().fold(lower.clone(), |word, (_, long, short)| word.replace(long, short));
    // A short word would become the start of too many others.
    let others = [long, short].into_iter().filter(|other| *other != lower && other.len() > 4);
    words::terms(word).into_iter().chain(others.flat_map(|other| words::terms(&other))).collect()
}
