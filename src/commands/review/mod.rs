//! `tabiya review`

mod archive;
mod chart;
mod source;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use tabiya_arena::Interrupt;
use tabiya_chess::Color;
use tabiya_play::live::LiveGame;
use tabiya_play::review::{self, Examiner, Panel, Subject};

use crate::board::Look;
use crate::signals::raise_on_ctrl_c;
use crate::usage::{Usage, usage};
use crate::{arguments, terminal};
use archive::Archive;

/// Judge every move of some games, and explain the errors
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya review games.pgn --out annotated.pgn\n  tabiya review --lichess DrNykterstein --games 3"
)]
pub struct Review {
    #[command(flatten)]
    source: source::Source,
    /// Only this player's games and errors, from their side of the board; part of a name is enough
    #[arg(long, value_name = "NAME", conflicts_with = "lichess")]
    player: Option<String>,
    /// Add the games as annotated PGN to a new file or an earlier review; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
    /// How many of each game's worst moments to draw
    #[arg(long, value_name = "N", default_value_t = 3)]
    moments: usize,
    /// Nodes for each position's first search; more is slower and surer
    #[arg(long, value_name = "N", default_value_t = Examiner::DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(100..=1_000_000_000))]
    nodes: u64,
    /// Threads to search on; the review is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Draw the pieces as letters
    #[arg(long)]
    letters: bool,
}

impl Review {
    pub fn run(self) -> anyhow::Result<()> {
        self.check_usage()?;
        let mut games = self.source.open(self.out_file(), self.player.clone())?;
        let mut panel = Panel::new(arguments::threads_or_cores(self.threads), self.nodes)?;
        let interrupt = Interrupt::default();
        let mut archive = self.out_file().map(|it| Archive::open(it, self.nodes)).transpose()?;
        if archive.is_some() {
            // Only so that a game is not cut in two, and the lock is cleared away.
            raise_on_ctrl_c(interrupt.clone())?;
        }

        let (mut count, mut held) = (0, 0);
        for (number, subject) in games.by_ref() {
            let is_held = archive.as_mut().is_some_and(|archive| archive.tick_off(&subject));
            // A program that reads the JSON expects every game.
            if is_held && !self.json {
                held += 1;
                continue;
            }
            let review = examine(&mut panel, number, subject, &interrupt).map_err(|error| {
                let advice = self.out_file().map(|_| "; the same command goes on from here");
                anyhow!("{error}{}", advice.unwrap_or_default())
            })?;
            archive.iter_mut().filter(|_| !is_held).try_for_each(|it| it.add(&review))?;
            match self.print(number, &review, count == 0) {
                // A reader who has seen enough may still want the file.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe && archive.is_some() => {}
                printed => printed?,
            }
            count += 1;
        }
        if let Some(path) = self.out_file().filter(|_| held > 0) {
            terminal::note(format_args!("Games that {} held already: {held}", path.display()));
        }
        if self.json {
            writeln!(io::stdout(), "{}]", if count == 0 { "[" } else { "" })?;
        }
        let (name, faults) = (games.name, games.faults);
        let count = count + held;
        ensure!(faults == 0, "{name}: {faults} of {} games could not be reviewed", faults + count);
        let whose = self.player.map(|player| format!(" of {player}")).unwrap_or_default();
        ensure!(count > 0, "{name}: there are no games{whose} to review");
        Ok(())
    }

    fn out_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != "-")
    }

    fn check_usage(&self) -> Usage<()> {
        if self.json && self.out.is_some() && self.out_file().is_none() {
            return Err(usage("--json and --out - would both write to standard output"));
        }
        if self.out_file().and_then(Path::extension).is_some_and(|it| it == "json") {
            return Err(usage("--out writes PGN; for JSON, use --json > FILE"));
        }
        Ok(())
    }

    fn print(&self, number: u64, review: &review::Review, is_first: bool) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let side = self.side(review);
        if self.json {
            let mut json = review.to_json();
            json["game"] = number.into();
            json["side"] = side.map(|side| side.pick("white", "black")).into();
            write!(out, "{}{json}", if is_first { "[" } else { ",\n" })
        } else if self.out.is_some() && self.out_file().is_none() {
            write!(out, "{}", archive::annotated(review, self.nodes))
        } else {
            let look =
                if out.is_terminal() { Look::of_terminal(self.letters) } else { Look::PLAIN };
            let lines = summary::lines(number, review, side, self.moments, look);
            writeln!(out, "{}{}", if is_first { "" } else { "\n" }, lines.join("\n"))
        }
    }

    /// The side of the player who was named, or of the person in a game against an engine.
    fn side(&self, review: &review::Review) -> Option<Color> {
        match self.player.as_ref().or(self.source.lichess.as_ref()) {
            Some(name) => match review.subject.sides_of(name)[..] {
                [side] => Some(side),
                _ => None,
            },
            None => LiveGame::resume(review.subject.record().clone()).ok()?.lone_person(),
        }
    }
}

fn examine(
    panel: &mut Panel,
    number: u64,
    subject: Subject,
    interrupt: &Interrupt,
) -> anyhow::Result<review::Review> {
    let bar = terminal::progress_bar(subject.plies().len() as u64);
    bar.set_message(format!("game {number}"));
    let review = panel.review(subject, |done, known| {
        bar.set_length(known as u64);
        bar.set_position(done as u64);
        !interrupt.is_raised()
    });
    bar.finish_and_clear();
    review.map_err(|fault| anyhow!("{fault}"))
}
