//! The positions in the main lines of PGN games.

use memchr::memmem::Finder;
use pyo3::prelude::*;
use rand_pcg::Pcg64Mcg;
use tabiya_chess::pgn::{Error, GameResult, RawGame, Visitor, clock_and_eval};
use tabiya_chess::{Move, Position};

use super::batch::Batch;
use super::rows::{Evaluation, PositionFilter, Rows};
use crate::reading::input::Input;
use crate::reading::{Job, Outlet};

pub fn read(
    job: &Job,
    sieve: PositionFilter,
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
        game.iter().try_for_each(|game| batch.add(game, job.size, outlet))
    })
}

fn replay(game: &RawGame<'_>, sieve: PositionFilter, random: Pcg64Mcg) -> Result<Rows, Error> {
    let rows = Rows::new(game.number(), sieve, random);
    let mut line = MainLine { rows, depth: 0, evaluation: Evaluation::NONE };
    let (result, mut rows) = (game.replay(&mut line)?.result, line.rows);
    rows.result = match result {
        GameResult::Win(winner) => winner.pick(1.0, 0.0),
        GameResult::Draw => 0.5,
        GameResult::Unknown => f32::NAN,
    };
    let rating = |tag| game.tag(tag)?.trim().parse::<u16>().ok().filter(|&rating| rating > 0);
    rows.ratings = ["WhiteElo", "BlackElo"].map(|tag| rating(tag).map_or(f32::NAN, f32::from));
    rows.trim();
    Ok(rows)
}

struct MainLine {
    rows: Rows,
    /// How many variations deep the text is.
    depth: usize,
    /// The evaluation after the last move, which belongs to the next row.
    evaluation: Evaluation,
}

impl Visitor for MainLine {
    #[inline(always)]
    fn play(&mut self, before: &Position, mv: Move) {
        if self.depth == 0 {
            self.rows.play(before, mv, std::mem::replace(&mut self.evaluation, Evaluation::NONE));
        }
    }

    #[inline(always)]
    fn comment(&mut self, bytes: &[u8]) {
        if self.depth > 0 {
            return;
        }
        let (clock, score) = clock_and_eval(bytes);
        clock.into_iter().for_each(|seconds| self.rows.set_clock(seconds));
        if let Some(score) = score.filter(|_| !self.evaluation.is_known()) {
            self.evaluation = score.into();
        }
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }
}
