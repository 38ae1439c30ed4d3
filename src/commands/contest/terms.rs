//! The flags that say how games are played.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::path::PathBuf;

use tabiya_arena::{
    Adjudication, BookFile, BookFormat, DrawRule, ResignRule, Rules, Settings, TablebaseRule,
};

use super::engines::Each;
use super::keys::Keys;
use crate::commands::variants;
use crate::usage::{Usage, usage};
use crate::{arguments, terminal};

/// The flags that say how games are played.
#[derive(Debug, clap::Args)]
pub struct Terms {
    #[command(flatten)]
    pub each: Each,
    /// Games to play at a time; 0 is one for each core, and -N leaves N cores free
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = concurrency, allow_negative_numbers = true)]
    pub concurrency: usize,
    /// file=FILE [format=epd|pgn] [order=sequential|random] [plies=N] [start=N] [default: generated]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    openings: Vec<String>,
    /// The rules: standard, chess960 (also fischerandom), or a name from `tabiya variants list`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Read variants from this file; if it has only one, --variant is not needed
    #[arg(long, value_name = "FILE.ini")]
    variant_file: Option<PathBuf>,
    /// The seed for generated and shuffled openings [default: drawn at random]
    #[arg(long, visible_alias = "seed", value_name = "N")]
    srand: Option<u64>,
    /// Adjudicate draws: [movenumber=N] [movecount=N] [score=CP]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    draw: Vec<String>,
    /// Adjudicate losses: score=CP [movecount=N] [twosided=true]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    resign: Vec<String>,
    /// Draw a game after this many moves beyond the opening; 0 is off
    #[arg(long, value_name = "N")]
    maxmoves: Option<u32>,
    /// Adjudicate by the Syzygy tables in these folders, parted as in PATH
    #[arg(long, value_name = "FOLDERS")]
    tb: Option<String>,
    /// Use the tables only with at most so many pieces; 0 is any number
    #[arg(long, value_name = "N", requires = "tb")]
    tbpieces: Option<u32>,
    /// Count a win that the fifty-move rule would prevent
    #[arg(long, requires = "tb")]
    tbignore50: bool,
    /// The results that the tables adjudicate [default: BOTH]
    #[arg(long, value_name = "WHICH", requires = "tb", ignore_case = true)]
    tbadjudicate: Option<Results>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
#[value(rename_all = "SCREAMING_SNAKE_CASE")]
enum Results {
    WinLoss,
    Draw,
    Both,
}

fn concurrency(text: &str) -> Result<usize, String> {
    let (cores, most) = (arguments::threads_or_cores(None), arguments::MAX_THREADS as isize);
    match text.parse() {
        Ok(spared @ ..=0) => Ok(cores.saturating_add_signed(spared).max(1)),
        Ok(games) if games <= most => Ok(games.unsigned_abs()),
        _ => Err(format!("it must be a whole number up to {most}")),
    }
}

impl Terms {
    /// Completes `settings`. Without `--srand`, a resumed contest keeps its `saved_seed`.
    pub fn apply(&self, settings: &mut Settings, saved_seed: Option<u64>) -> anyhow::Result<()> {
        settings.rules = self.rules()?;
        settings.book = self.book()?;
        settings.adjudication = self.adjudication()?;
        // Short enough to type again, and for any JSON reader.
        let drawn = || RandomState::new().hash_one(()) % 1_000_000_000;
        settings.seed = self.srand.or(saved_seed).unwrap_or_else(drawn);
        Ok(())
    }

    fn rules(&self) -> anyhow::Result<Rules> {
        let (name, file) = (self.variant.as_deref(), self.variant_file.as_deref());
        let chosen = variants::choose(name, file).map_err(|error| match file {
            Some(_) => error,
            None => {
                usage(format_args!("--variant: {error}, as well as standard and chess960")).into()
            }
        })?;
        Ok(chosen.map(Rules::from).unwrap_or_default())
    }

    fn book(&self) -> Usage<Option<BookFile>> {
        let Some(mut keys) = Keys::of("--openings", &self.openings) else { return Ok(None) };
        let formats = [("epd", BookFormat::Epd), ("pgn", BookFormat::Pgn)];
        let format = keys.choice("format", &formats)?;
        let shuffle = keys.choice("order", &[("sequential", false), ("random", true)])?;
        let (plies, start) = (keys.whole("plies")?, keys.positive::<NonZeroU32>("start")?);
        keys.choice("policy", &[("default", ()), ("round", ())])?;
        let mut book = BookFile::new(keys.finish_with("file")?);
        (book.format, book.shuffle, book.plies) = (format, shuffle.unwrap_or(false), plies);
        book.skip = start.map_or(0, |start| start.get() as usize - 1);
        Ok(Some(book))
    }

    fn adjudication(&self) -> Usage<Adjudication> {
        let mut rules = Adjudication::default();
        rules.max_moves = self.maxmoves.and_then(NonZeroU32::new);
        if let Some(folders) = &self.tb {
            let rule = rules.tablebases.insert(TablebaseRule::new(folders));
            rule.max_pieces = self.tbpieces.and_then(NonZeroU32::new);
            rule.ignores_fifty_moves = self.tbignore50;
            rule.wins = self.tbadjudicate != Some(Results::Draw);
            rule.draws = self.tbadjudicate != Some(Results::WinLoss);
        }
        if let Some(mut keys) = Keys::of("--draw", &self.draw) {
            let after_move = keys.whole("movenumber")?.unwrap_or(0);
            let moves = keys.positive("movecount")?.unwrap_or(NonZeroU32::MIN);
            let rule = DrawRule::new(moves, keys.whole("score")?.unwrap_or(0));
            rules.draw.insert(rule).after_move = after_move;
            keys.finish()?;
        }
        if let Some(mut keys) = Keys::of("--resign", &self.resign) {
            let moves = keys.positive("movecount")?.unwrap_or(NonZeroU32::MIN);
            let (score, two_sided) = (keys.whole("score")?, keys.switch("twosided")?);
            keys.finish()?;
            let score =
                score.ok_or_else(|| usage("--resign needs score=CENTIPAWNS, such as 600"))?;
            rules.resign.insert(ResignRule::new(moves, score)).two_sided =
                two_sided.unwrap_or(false);
        }
        Ok(rules)
    }

    /// Says how the games will be played, and what may spoil them.
    pub fn introduce(&self, settings: &Settings, warnings: &[String]) {
        for engine in &settings.engines {
            terminal::note(format_args!("  {}: {}", engine.name, engine.limits));
        }
        if let Rules::Variant(variant) = &settings.rules {
            terminal::note(format_args!("Variant {}", variant.rules().name()));
        }
        let openings = match &settings.book {
            Some(book) if !book.shuffle => format!("from {}", book.path.display()),
            Some(book) => format!("from {}, seed {}", book.path.display(), settings.seed),
            None => format!("generated, seed {}", settings.seed),
        };
        terminal::note(format_args!("Openings {openings}"));
        warnings.iter().for_each(terminal::warning);
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        let is_timed = settings.engines.iter().any(|engine| engine.limits.time.is_some());
        if is_timed && self.concurrency > cores {
            let games = self.concurrency;
            terminal::warning(format_args!("{games} games on {cores} cores may lose on time"));
        }
    }
}
