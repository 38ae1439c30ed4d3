//! `tabiya train levels`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use serde_json::{Value, json};
use tabiya_chess::pgn::Reader;
use tabiya_engine::people::{CALIBRATED, Model};
use tabiya_train::people::{Agreement, BANDS, Corpus, agreement, calibrate, fit};

use super::on_threads;
use super::outputs::{check_new, check_out};
use crate::{arguments, input, output, terminal};

/// The moves of each rating that the model is tested on.
const TESTED_MOVES: usize = 20_000;
/// Calibrating takes far longer searches than learning does.
const POSITIONS_FOR_A_CALIBRATED_MOVE: usize = 200;
const MOST_CALIBRATED: usize = 10_000;
/// So many are read even for a few positions, so that some are held out.
const LEAST_GAMES: usize = 1_000;

/// Fit the model of people's moves to rated games, and calibrate the levels
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  tabiya train levels lichess.pgn.zst --out mine.people\n  tabiya predict --model mine.people --level 1500 e4"
)]
pub struct Levels {
    /// PGN with WhiteElo and BlackElo, plain or compressed; - is standard input
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The model to write, ending in .people
    #[arg(long, value_name = "FILE", default_value = "levels.people")]
    out: PathBuf,
    /// Learn from so many moves, picked at random; more take more time and memory
    #[arg(long, value_name = "N", default_value_t = 1_200_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// Passes over them
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    epochs: u8,
    /// Threads to search the positions on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Seed of the sample, the first weights and the shuffles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Levels {
    pub fn run(self) -> anyhow::Result<()> {
        check_out(&self.out, "people")?;
        check_new(&self.out)?;
        let corpus = self.read()?;
        let bar = terminal::progress_bar(self.positions.into()).with_message("searching");
        let examples = on_threads(self.threads, || {
            Ok(corpus.training(self.positions as usize, self.seed, || bar.inc(1))?)
        })?;
        bar.finish_and_clear();
        ensure!(
            !examples.is_empty(),
            "too few games have WhiteElo and BlackElo, start from the usual position, and are not bullet"
        );

        let bar = terminal::progress_bar(examples.len() as u64 * u64::from(self.epochs))
            .with_message("fitting");
        let network = fit(&examples, self.epochs.into(), self.seed, |done| bar.inc(done as u64));
        bar.finish_and_clear();
        let model =
            Model { network, openings: corpus.openings(), penalty: Model::shipped().penalty };
        // The levels will play with the rounded weights.
        let mut model = Model::from_bytes(&model.to_bytes())?;
        self.calibrate(&mut model, &corpus)?;
        output::write(&self.out, model.to_bytes())?;

        let mut tests = Vec::new();
        for rating in BANDS {
            let held_out = on_threads(self.threads, || Ok(corpus.held_out(TESTED_MOVES, rating)?))?;
            tests.extend(agreement(&model, &held_out).map(|it| (rating, it)));
        }
        Ok(self.report(corpus.games(), examples.len(), &tests)?)
    }

    fn calibrate(&self, model: &mut Model, corpus: &Corpus) -> anyhow::Result<()> {
        let count =
            (self.positions as usize / POSITIONS_FOR_A_CALIBRATED_MOVE).min(MOST_CALIBRATED);
        let bar =
            terminal::progress_bar((count * CALIBRATED.len()) as u64).with_message("calibrating");
        let lacking = on_threads(self.threads, || {
            Ok(calibrate(model, corpus, count, self.seed, || bar.inc(1))?)
        })?;
        bar.finish_and_clear();
        if !lacking.is_empty() {
            let ratings = Vec::from_iter(lacking.iter().map(u32::to_string)).join(", ");
            terminal::warning(format_args!(
                "the levels at {ratings} keep the built-in calibration; \
                 it takes 100,000 --positions, and 500 moves by players of each rating"
            ));
        }
        Ok(())
    }

    /// Once there is a game for each move that is wanted, more would add nothing.
    fn read(&self) -> anyhow::Result<Corpus> {
        let mut corpus = Corpus::default();
        for path in &self.files {
            let mut reader = Reader::new(input::open(path)?);
            while corpus.games() < LEAST_GAMES.max(self.positions as usize)
                && let Some(game) = reader.next_game()
            {
                match game {
                    Ok(game) => corpus.add(&game),
                    Err(error) => terminal::warning(format_args!(
                        "{}:{}: {}",
                        input::name(path),
                        error.line,
                        error.message()
                    )),
                }
            }
        }
        Ok(corpus)
    }

    fn report(&self, games: usize, positions: usize, tests: &[(u32, Agreement)]) -> io::Result<()> {
        if self.json {
            let test = |&(rating, Agreement { moves, likeliest, sampled, loss }): &(
                u32,
                Agreement,
            )| {
                json!({"rating": rating, "moves": moves, "likeliest": likeliest, "sampled": sampled, "loss": loss})
            };
            let tests: Vec<Value> = tests.iter().map(test).collect();
            return terminal::print_json(
                &json!({"games": games, "positions": positions, "tests": tests}),
            );
        }
        let mut out = io::stdout().lock();
        writeln!(
            out,
            "{positions} moves from {games} games. The model is {}.",
            self.out.display()
        )?;
        tests.iter().try_for_each(|(rating, Agreement { moves, likeliest, .. })| {
            writeln!(
                out,
                "At {rating}, its likeliest move is played in {:.1}% of {moves} held-out moves.",
                100.0 * likeliest
            )
        })
    }
}
