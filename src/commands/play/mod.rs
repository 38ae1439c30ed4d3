//! `tabiya play`

mod dialogue;
mod orders;
mod records;
mod saving;
mod screen;
mod seats;
mod session;
mod start;
mod words;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::anyhow;
use tabiya_arena::Interrupt;
use tabiya_play::live::{LiveGame, Referee, next_level};
use tabiya_play::{AnyMove, BuiltInEngine};

use crate::arguments::LimitArguments;
use crate::board::Look;
use crate::signals::raise_on_ctrl_c;
use crate::{saved_games, terminal};
use saving::Saver;
use session::Session;

/// So many saved games are looked through for results against a level.
const SEARCHED_GAMES: usize = 30;

/// Play a game in the terminal
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya play --level 1500 --color black --clock 10+5\n  tabiya play --resume\n  tabiya play --variant capablanca\n  tabiya play --white tabiya --black stockfish --level max --eval"
)]
pub struct Play {
    #[command(flatten, next_help_heading = "Players")]
    seats: seats::Seats,
    #[command(flatten, next_help_heading = "The game")]
    start: start::Start,
    #[command(flatten, next_help_heading = "Engines' thinking, for each move")]
    limits: LimitArguments,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N", help_heading = "The game", value_parser = clap::value_parser!(u32).range(1..))]
    seed: Option<u32>,
    /// Have a level answer at once, and not take a moment over a hard move
    #[arg(long, help_heading = "Engines' thinking, for each move")]
    instant: bool,
    /// Show the evaluation from the start
    #[arg(long, help_heading = "Display")]
    eval: bool,
    /// Play line by line, as suits scripts and screen readers
    #[arg(long, help_heading = "Display")]
    plain: bool,
    /// Draw the pieces as letters
    #[arg(long, help_heading = "Display")]
    letters: bool,
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
        let (mut game, resumed) = self.start.game(seed)?;
        let engines = self.seats.fill(&mut game, resumed.is_some(), seed)?;
        let saver = Saver::new(self.start.save.as_deref(), resumed, game.revision())?;
        let mut referee =
            Referee::new(game, engines, Box::new(BuiltInEngine::new(seed)?), self.limits.given());
        referee.set_analysing(self.eval);

        let interrupt = Interrupt::default();
        raise_on_ctrl_c(interrupt.clone())?;
        let mut session = Session::new(referee, saver, interrupt);
        let is_terminal = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let is_unhurried = !self.instant && self.limits.given::<AnyMove>().is_unbounded();
        session.referee.set_taking_time(is_terminal && is_unhurried);
        let played = if is_terminal && !self.plain {
            screen::run(&mut session, Look::of_terminal(self.letters))
        } else {
            dialogue::run(&mut session)
        };
        let kept = take_leave(&mut session);
        played.and(kept)
    }
}

/// Saves the clocks as they stand, and says what can be done with the file.
fn take_leave(session: &mut Session) -> anyhow::Result<()> {
    let game = session.referee.game();
    let path = match session.saver.finish(game) {
        Ok(Some(path)) => path,
        Ok(None) => return Ok(()),
        Err(error) => {
            write!(io::stdout(), "\n{}", game.to_pgn())?;
            return Err(anyhow!("{error:#}; the game is printed above instead"));
        }
    };
    if let Some(level) = suggestion(game, path) {
        terminal::note(format!("For your next game, your results suggest --level {level}"));
    }
    let path = words::quoted(path);
    terminal::note(match game.ending() {
        Some(_) if game.rules().chess().is_none() => format!("The game is saved as {path}"),
        Some(_) => format!("The game is saved. To review it: tabiya review {path}"),
        None => {
            let engines = seats::flags_to_resume(game);
            format!("The game is saved. To go on: tabiya play --resume {path}{engines}")
        }
    });
    Ok(())
}

/// By this game, which is saved at `path`, and the latest others.
fn suggestion(game: &LiveGame, path: &Path) -> Option<u16> {
    let (folder, own) = (saved_games::folder().unwrap_or_default(), path.canonicalize().ok());
    let others = saved_games::latest_first(&folder).into_iter().take(SEARCHED_GAMES);
    let others = others.filter(|other| other.canonicalize().ok() != own);
    next_level([game.to_pgn()].into_iter().chain(others.flat_map(fs::read_to_string)))
}
