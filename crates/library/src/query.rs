//! Which games are meant, and picking them from a segment.

use std::str::FromStr;

use roaring::RoaringBitmap;
use tabiya_chess::pgn::GameResult;
use tabiya_chess::{Color, Move, Position};

use crate::players::Players;
use crate::search_words::{self, Word};
use crate::segment::Segment;
use crate::segment::column::Column;
use crate::segment::numbers::{NumberColumn, Numbers};
use crate::{Error, GameId, Period, Result, date, words};

const MAX_BYTES: usize = 1_000;
const MAX_WORDS: usize = 32;

/// Conditions, all of which a game must meet. The default is met by every game.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Starts of words, in any order, of the players, event, site or opening; or a date, a result,
    /// or a range such as `2008-2010` or `B90-B99`.
    pub words: String,
    /// Whole words of one player's name.
    pub player: Option<String>,
    /// That player's colour.
    pub color: Option<Color>,
    /// The collection's name.
    pub collection: Option<String>,
    /// Leaves out the analyses unless their collection is named, as the explorer always does.
    pub without_analyses: bool,
    /// The least that both players are rated.
    pub min_rating: Option<u16>,
    /// The most that both players are rated.
    pub max_rating: Option<u16>,
    /// The earliest date.
    pub from: Option<Period>,
    /// The latest date.
    pub to: Option<Period>,
    /// How it ended.
    pub result: Option<ResultFilter>,
    /// A position of the main line, however it was reached.
    pub position: Option<Position>,
}

/// How a game ended. It is read from `1-0`, `0-1`, `1/2-1/2`, `*`, `draw`, `win` and `loss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultFilter {
    /// With this result.
    Result(GameResult),
    /// The query's player won.
    Win,
    /// The query's player lost.
    Loss,
}

impl FromStr for ResultFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<ResultFilter> {
        match &*text.trim().to_lowercase() {
            "win" | "won" => Ok(ResultFilter::Win),
            "loss" | "lost" => Ok(ResultFilter::Loss),
            "draw" => Ok(ResultFilter::Result(GameResult::Draw)),
            _ => GameResult::parse(text).map(ResultFilter::Result).ok_or_else(|| {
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

/// The games of a segment in which the query's player has one colour.
struct Side {
    color: Color,
    column: Column,
    plays: Vec<bool>,
}

/// A query, made ready for the games that it may pick from.
pub struct Filter<'a> {
    query: &'a Query,
    among: RoaringBitmap,
    words: Vec<Word>,
    player: Vec<Vec<u8>>,
}

impl<'a> Filter<'a> {
    pub fn new(
        query: &'a Query,
        among: RoaringBitmap,
        segments: &[Segment<'_>],
    ) -> Result<Filter<'a>> {
        let name = query.player.as_deref().unwrap_or_default();
        if query.words.len().max(name.len()) > MAX_BYTES
            || words::terms(&query.words).len() > MAX_WORDS
        {
            return Err(Error::refused(format_args!(
                "a search may have {MAX_WORDS} words, and {MAX_BYTES} bytes"
            )));
        }
        let player = words::terms(name);
        let needs_player = query.color.is_some()
            || matches!(query.result, Some(ResultFilter::Win | ResultFilter::Loss));
        if player.is_empty() && (needs_player || !name.trim().is_empty()) {
            return Err(Error::refused(
                "a colour, a win or a loss needs a player, whose name has a letter or a digit",
            ));
        }
        Ok(Filter { query, among, words: search_words::read(&query.words, segments)?, player })
    }

    pub fn pick(
        &self,
        segment: &Segment<'_>,
        players: &mut Players,
        mut take: impl FnMut(Hit),
    ) -> Result<()> {
        let Some(mut wanted) = self.members(segment) else { return Ok(()) };
        let candidates = match &self.query.position {
            Some(position) => segment.games_reaching(position.key())?,
            None => (0..segment.games as u16).map(|game| (game, None)).collect(),
        };
        if candidates.is_empty() {
            return Ok(());
        }
        let numbers = segment.numbers()?;
        let sides = self.narrow_by_player(segment, &numbers, &mut wanted)?;
        self.narrow_by_words(segment, &numbers, &mut wanted)?;
        if !wanted.contains(&true) {
            return Ok(());
        }
        let names: Vec<_> = sides.iter().map(|side| side.column.names()).collect();
        for (game, mv) in candidates {
            let game = usize::from(game);
            let numbers = numbers.get(game);
            if wanted[game] && self.admits(&numbers) {
                let id = GameId::new(segment.number, game);
                for (side, name) in sides.iter().zip(&names).filter(|(side, _)| side.plays[game]) {
                    players.count(name(game), id, side.color);
                }
                take(Hit { id, numbers, mv });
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
            && date::is_between(game.date, *from, *to)
            && !matches!(result, Some(ResultFilter::Result(result)) if *result != game.result)
    }

    fn narrow_by_player(
        &self,
        segment: &Segment<'_>,
        numbers: &NumberColumn,
        wanted: &mut [bool],
    ) -> Result<Vec<Side>> {
        if self.player.is_empty() {
            return Ok(Vec::new());
        }
        let colors =
            Color::ALL.into_iter().filter(|&it| self.query.color.is_none_or(|only| only == it));
        let sides: Vec<Side> =
            colors.map(|color| self.side(segment, numbers, color)).collect::<Result<_>>()?;
        for (game, wanted) in wanted.iter_mut().enumerate() {
            *wanted &= sides.iter().any(|side| side.plays[game]);
        }
        Ok(sides)
    }

    fn side(&self, segment: &Segment<'_>, numbers: &NumberColumn, color: Color) -> Result<Side> {
        let (column, mut plays) = (segment.column(color.index())?, vec![false; segment.games]);
        for term in &self.player {
            column.mark(term, |name| words::is_player(name, &self.player), &mut plays);
        }
        for (plays, game) in plays.iter_mut().zip(numbers.iter()) {
            *plays &= match self.query.result {
                Some(ResultFilter::Win) => game.result == GameResult::Win(color),
                Some(ResultFilter::Loss) => game.result == GameResult::Win(!color),
                _ => true,
            };
        }
        Ok(Side { color, column, plays })
    }

    fn narrow_by_words(
        &self,
        segment: &Segment<'_>,
        numbers: &NumberColumn,
        wanted: &mut [bool],
    ) -> Result<()> {
        if !self.words.is_empty() {
            let columns = segment.columns()?;
            self.words.iter().all(|word| narrow(wanted, &word.marks(&columns, numbers)));
        }
        Ok(())
    }
}

/// Keeps the games that are marked, and says whether any is left.
fn narrow(wanted: &mut [bool], marks: &[bool]) -> bool {
    wanted.iter_mut().zip(marks).for_each(|(wanted, mark)| *wanted &= mark);
    wanted.contains(&true)
}
