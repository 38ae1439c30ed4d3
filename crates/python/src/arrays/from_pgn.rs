//! The positions in the main lines of PGN games.

use memchr::memmem::Finder;
use pyo3::prelude::*;
use rand_pcg::Pcg64Mcg;
use tabiya::input::Input;
use tabiya_chess::pgn::{Error, GameResult, RawGame, Score, Visitor};
use tabiya_chess::{Move, Position};

use super::batch::{Batch, GameRows, Row, Sieve};
use super::commands;
use crate::reading::{Job, Outlet};

/// Most games are no longer than this.
const USUAL_PLIES: usize = 128;

pub fn read(
    job: &Job,
    sieve: Sieve,
    input: Input,
    outlet: &mut Outlet<Batch>,
    batch: &mut Batch,
) -> PyResult<()> {
    let evaluation = Finder::new("[%eval");
    let work = |game: &RawGame<'_>| {
        let may_have_rows = || !sieve.only_evaluated || evaluation.find(game.as_bytes()).is_some();
        let random = job.selection.admit(game).filter(|_| may_have_rows());
        random.map(|random| replay(game, sieve, random)).transpose()
    };
    outlet.map_games(input, job, work, |outlet, game| {
        game.iter().for_each(|game| batch.add(game, job.size, outlet));
    })
}

fn replay(game: &RawGame<'_>, sieve: Sieve, random: Pcg64Mcg) -> Result<GameRows, Error> {
    let mut line = MainLine { sieve, random, rows: Vec::new(), ply: 0, depth: 0, score: None };
    line.rows.reserve(USUAL_PLIES);
    let result = match game.replay(&mut line)?.result {
        GameResult::Win(winner) => winner.pick(1.0, 0.0),
        GameResult::Draw => 0.5,
        GameResult::Unknown => f32::NAN,
    };
    let rating = |tag| game.tag(tag)?.trim().parse::<u16>().ok().filter(|&rating| rating > 0);
    let ratings = ["WhiteElo", "BlackElo"].map(|tag| rating(tag).map_or(f32::NAN, f32::from));
    if line.rows.len() < USUAL_PLIES / 8 {
        // Many short games wait between the threads at once.
        line.rows.shrink_to_fit();
    }
    Ok(GameRows { number: game.number(), result, ratings, rows: line.rows })
}

struct MainLine {
    sieve: Sieve,
    random: Pcg64Mcg,
    rows: Vec<Row>,
    /// Half-moves of the main line so far.
    ply: u32,
    /// How many variations deep the text is.
    depth: usize,
    /// The evaluation after the last move, which belongs to the next row.
    score: Option<Score>,
}

impl Visitor for MainLine {
    #[inline]
    fn play(&mut self, before: &Position, mv: Move) {
        if self.depth > 0 {
            return;
        }
        let (ply, score) = (self.ply, self.score.take());
        let row = Row { position: *before, ply, mv, clock: f32::NAN, score };
        if self.sieve.keeps(&row, &mut self.random) {
            self.rows.push(row);
        }
        self.ply += 1;
    }

    #[inline]
    fn comment(&mut self, bytes: &[u8]) {
        if self.depth > 0 {
            return;
        }
        let (clock, score) = commands::read(bytes);
        self.score = self.score.or(score);
        if let (Some(clock), Some(row)) = (clock, self.rows.last_mut())
            && row.ply + 1 == self.ply
            && row.clock.is_nan()
        {
            row.clock = clock;
        }
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }
}
