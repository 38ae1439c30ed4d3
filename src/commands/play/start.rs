//! The game with which `play` starts.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use tabiya_chess::pgn::limits::TAG_BYTES;
use tabiya_fairy::{AnyGame, AnyVariant};
use tabiya_play::live::{LiveGame, Occupant, Seat, TimeControl, read_time_control};

use super::records::first_game;
use crate::commands::variants::VariantArguments;
use crate::usage::usage;
use crate::{arguments, saved_games, terminal};

#[derive(Debug, clap::Args)]
pub struct Start {
    /// Minutes for each side, and seconds more for each move, such as 10+5 [default: no clock]
    #[arg(long, value_name = "MIN+SEC", value_parser = read_time_control)]
    clock: Option<TimeControl>,
    /// Start from this position, as FEN in quotation marks
    #[arg(long)]
    fen: Option<String>,
    /// Play Chess960, from the position of this number or a random one; or from --fen
    #[arg(long, value_name = "0-959", value_parser = clap::value_parser!(u32).range(0..960))]
    chess960: Option<Option<u32>>,
    #[command(flatten)]
    variant: VariantArguments,
    /// Play on from the last move of this file's first game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "chess960"])]
    pgn: Option<PathBuf>,
    /// Go on with a saved game [default: the latest that is unfinished]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "chess960", "pgn", "clock", "color"])]
    resume: Option<Option<PathBuf>>,
    /// Save the game in this new file [default: one in the folder of saved games]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl Start {
    /// The game, and the file that it was resumed from. A new game's seats are still to be filled.
    pub fn game(&self, seed: u32) -> anyhow::Result<(LiveGame, Option<PathBuf>)> {
        let variant = self.variant.read()?;
        let variant = variant.as_ref();
        // Escapes and separators can double its length.
        let most = TAG_BYTES / 3;
        let fits_tag = variant.and_then(AnyVariant::definition).is_none_or(|it| it.len() < most);
        ensure!(fits_tag, "a definition of over {most} bytes cannot be saved with a game");
        if let Some(path) = &self.resume {
            let path = path.clone().map_or_else(|| latest_unfinished(variant), Ok)?;
            return Ok((resume(&path, variant)?, Some(path)));
        }
        let start = match &self.pgn {
            Some(path) => main_line(path, variant)?,
            None => self.set_up(variant, seed)?,
        };
        let seats = ["?", "?"].map(|name| Seat::new(name, Occupant::Person));
        let mut game = LiveGame::new(&start, seats, self.clock);
        game.tags_mut().set("Event", "Casual game");
        game.tags_mut().set("Date", jiff::Zoned::now().strftime("%Y.%m.%d"));
        Ok((game, None))
    }

    fn set_up(&self, variant: Option<&AnyVariant>, seed: u32) -> anyhow::Result<AnyGame> {
        let chess = self.chess960.map_or(AnyVariant::CHESS, |_| AnyVariant::CHESS960);
        let (variant, number) = (variant.unwrap_or(&chess), self.chess960.flatten());
        let fen = self.fen.as_deref().filter(|&fen| fen != "startpos");
        let advice = "--fen and the number after --chess960 each give a position; leave one out";
        ensure!(fen.is_none() || number.is_none(), usage(advice));
        // In a variant, `startpos` asks for the start as it is defined.
        match fen.or(self.fen.as_deref().filter(|_| variant.fairy().is_some())) {
            None => Ok(variant.new_game(number.unwrap_or(seed))),
            Some(_) => arguments::set_up(variant, fen),
        }
    }
}

fn main_line(path: &Path, variant: Option<&AnyVariant>) -> anyhow::Result<AnyGame> {
    let ((tree, has_more), name) = (first_game(path, variant)?, path.display());
    if has_more {
        terminal::warning(format_args!("{name}: only the first game is used"));
    }
    let game = AnyGame::main_line(&tree);
    ensure!(!game.moves().iter().any(|mv| mv.is_null()), "{name}: the game has a null move");
    Ok(game)
}

/// With a variant, the latest game of that variant.
fn latest_unfinished(variant: Option<&AnyVariant>) -> anyhow::Result<PathBuf> {
    let is_wanted = |game: LiveGame| {
        game.ending().is_none()
            && variant.is_none_or(|it| it.name() == game.rules().variant().name())
    };
    let warn = |error: &anyhow::Error| terminal::warning(format_args!("{error:#}"));
    let is_unfinished = |path: &PathBuf| resume(path, None).inspect_err(warn).is_ok_and(is_wanted);
    let folder = saved_games::folder()?;
    let found = saved_games::latest_first(&folder).into_iter().find(is_unfinished);
    let kind = variant.map(|it| format!(" of {}", it.name())).unwrap_or_default();
    found.with_context(|| format!("there is no unfinished game{kind} in {}", folder.display()))
}

fn resume(path: &Path, variant: Option<&AnyVariant>) -> anyhow::Result<LiveGame> {
    let ((tree, has_more), name) = (first_game(path, variant)?, path.display());
    ensure!(
        !has_more,
        "cannot resume {name}: it holds more than one game, which saving would lose"
    );
    LiveGame::resume(tree)
        .map_err(|fault| anyhow!("cannot resume {name}: {fault}; --pgn plays on from its moves"))
}
