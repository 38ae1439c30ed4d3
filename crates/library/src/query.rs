//! Which games are meant, and picking them from a segment.

use std::ops::RangeInclusive;
use std::str::FromStr;

use roaring::RoaringBitmap;
use tabiya_chess::pgn::GameResult;
use tabiya_chess::{Color, Move, Position};

use crate::segment::Segment;
use crate::segment::column::{COLUMNS, Column};
use crate::segment::numbers::Numbers;
use crate::{Error, GameId, Period, Result, words};

const MAX_BYTES: usize = 1_000;
const MAX_WORDS: usize = 32;

/// Conditions, all of which a game must meet. The default is met by every game.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Starts of words, in any order, of the players, event, site or opening; or a date or a result.
    pub words: String,
    /// Whole words of one player's name.
    pub player: Option<String>,
    /// That player's colour.
    pub color: Option<Color>,
    /// The collection's name.
    pub collection: Option<String>,
    /// The least that both players are rated.
    pub min_rating: Option<u16>,
    /// The most that both players are rated.
    pub max_rating: Option<u16>,
    /// The earliest date.
    pub from: Option<Period>,
    /// The latest date.
    pub to: Option<Period>,
    /// How it ended.
    pub result: Option<Verdict>,
    /// A position of the main line, however it was reached.
    pub position: Option<Position>,
}

/// How a game ended. It is read from `1-0`, `0-1`, `1/2-1/2`, `*`, `draw`, `win` and `loss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With this result.
    Result(GameResult),
    /// The query's player won.
    Win,
    /// The query's player lost.
    Loss,
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(text: &str) -> Result<Verdict> {
        match &*text.trim().to_lowercase() {
            "win" | "won" => Ok(Verdict::Win),
            "loss" | "lost" => Ok(Verdict::Loss),
            "draw" => Ok(Verdict::Result(GameResult::Draw)),
            _ => GameResult::parse(text).map(Verdict::Result).ok_or_else(|| {
                Error::refused(format_args!(
                    "\"{text:.40}\" is not a result; write 1-0, 0-1, draw, *, win or loss"
                ))
            }),
        }
    }
}

/// A game that a query picked, with the move that it played in the query's position.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub id: GameId,
    pub numbers: Numbers,
    pub mv: Option<Move>,
}

/// One word of a search. A game has it if any of these holds.
struct Word {
    terms: Vec<Vec<u8>>,
    dates: Option<RangeInclusive<u32>>,
    result: Option<GameResult>,
}

/// A query, made ready for the games that it may pick from.
pub struct Filter<'a> {
    query: &'a Query,
    among: RoaringBitmap,
    words: Vec<Word>,
    player: Vec<Vec<u8>>,
}

impl<'a> Filter<'a> {
    pub fn new(query: &'a Query, among: RoaringBitmap) -> Result<Filter<'a>> {
        let name = query.player.as_deref().unwrap_or_default();
        if query.words.len().max(name.len()) > MAX_BYTES
            || words::terms(&query.words).len() > MAX_WORDS
        {
            return Err(Error::refused(format_args!(
                "a search may have {MAX_WORDS} words, and {MAX_BYTES} bytes"
            )));
        }
        let player = words::terms(name);
        let needs_player =
            query.color.is_some() || matches!(query.result, Some(Verdict::Win | Verdict::Loss));
        if player.is_empty() && (needs_player || !name.trim().is_empty()) {
            return Err(Error::refused(
                "a player's name is needed, with a letter or a digit in it",
            ));
        }
        Ok(Filter { query, among, words: read_words(&query.words), player })
    }

    pub fn pick(&self, segment: &Segment<'_>, mut take: impl FnMut(Hit)) -> Result<()> {
        let Some(mut wanted) = self.members(segment) else { return Ok(()) };
        let visitors = match &self.query.position {
            Some(position) => segment.visitors(position.key())?,
            None => (0..segment.games).map(|game| (game, None)).collect(),
        };
        if visitors.is_empty() {
            return Ok(());
        }
        let numbers = segment.numbers()?;
        self.narrow_by_player(segment, &numbers, &mut wanted)?;
        self.narrow_by_words(segment, &numbers, &mut wanted)?;
        for (game, mv) in visitors {
            if wanted[game] && self.admits(&numbers[game]) {
                take(Hit { id: GameId::new(segment.number, game), numbers: numbers[game], mv });
            }
        }
        Ok(())
    }

    /// Which of a segment's games may be picked, unless none may.
    fn members(&self, segment: &Segment<'_>) -> Option<Vec<bool>> {
        let ids = Segment::ids(segment.number);
        match self.among.range_cardinality(ids.clone()) as usize {
            0 => None,
            count if count == segment.games => Some(vec![true; count]),
            _ => Some(ids.take(segment.games).map(|id| self.among.contains(id)).collect()),
        }
    }

    fn admits(&self, game: &Numbers) -> bool {
        let Query { min_rating, max_rating, from, to, result, .. } = self.query;
        min_rating.is_none_or(|least| game.ratings.iter().all(|&it| it >= least))
            && max_rating.is_none_or(|most| game.ratings.iter().all(|it| (1..=most).contains(it)))
            && from.is_none_or(|from| game.date >= *from.dates().start())
            && to.is_none_or(|to| (1..=*to.dates().end()).contains(&game.date))
            && !matches!(result, Some(Verdict::Result(result)) if *result != game.result)
    }

    fn narrow_by_player(
        &self,
        segment: &Segment<'_>,
        numbers: &[Numbers],
        wanted: &mut [bool],
    ) -> Result<()> {
        let Some(first) = self.player.first() else { return Ok(()) };
        let mut plays = vec![false; segment.games];
        for color in
            Color::ALL.into_iter().filter(|&it| self.query.color.is_none_or(|only| only == it))
        {
            let mut marks = vec![false; segment.games];
            segment.column(color.index())?.mark(
                first,
                |name| words::is_player(name, &self.player),
                &mut marks,
            );
            for ((plays, mark), game) in plays.iter_mut().zip(marks).zip(numbers) {
                *plays |= mark
                    && match self.query.result {
                        Some(Verdict::Win) => game.result == GameResult::Win(color),
                        Some(Verdict::Loss) => game.result == GameResult::Win(!color),
                        _ => true,
                    };
            }
        }
        narrow(wanted, &plays);
        Ok(())
    }

    fn narrow_by_words(
        &self,
        segment: &Segment<'_>,
        numbers: &[Numbers],
        wanted: &mut [bool],
    ) -> Result<()> {
        let needed = if self.words.iter().any(|word| !word.terms.is_empty()) { COLUMNS } else { 0 };
        let columns: Vec<Column> =
            (0..needed).map(|index| segment.column(index)).collect::<Result<_>>()?;
        for word in &self.words {
            let has_number = |game: &Numbers| {
                word.result == Some(game.result)
                    || word.dates.as_ref().is_some_and(|it| it.contains(&game.date))
            };
            let mut marks: Vec<bool> = numbers.iter().map(has_number).collect();
            for term in &word.terms {
                columns.iter().for_each(|column| column.mark(term, |_| true, &mut marks));
            }
            if !narrow(wanted, &marks) {
                break;
            }
        }
        Ok(())
    }
}

/// Keeps the games that are marked, and says whether any is left.
fn narrow(wanted: &mut [bool], marks: &[bool]) -> bool {
    wanted.iter_mut().zip(marks).for_each(|(wanted, mark)| *wanted &= mark);
    wanted.contains(&true)
}

fn read_words(text: &str) -> Vec<Word> {
    let (mut all, mut previous) = (Vec::new(), Vec::new());
    for typed in text.split(|it: char| it.is_whitespace() || it == ',') {
        let (result, dates) = (GameResult::parse(typed), typed.parse().ok().map(Period::dates));
        let mut terms = if result.is_some() { Vec::new() } else { words::terms(typed) };
        if let Some(term) = terms.first().cloned() {
            // `La Bourdonnais` also finds `Labourdonnais`.
            terms.extend((!previous.is_empty()).then(|| [&previous[..], &term].concat()));
            previous = term;
        }
        // A pairing's `vs` is in no name.
        let is_filler = ["vs", "vs.", "v."].iter().any(|it| it.eq_ignore_ascii_case(typed));
        if result.is_some() || !terms.is_empty() && !is_filler {
            all.push(Word { terms, dates, result });
        }
    }
    // Nothing but punctuation finds no game, rather than all.
    if all.is_empty() && !text.trim().is_empty() {
        all.push(Word { terms: Vec::new(), dates: None, result: None });
    }
    all
}
