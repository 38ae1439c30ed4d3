//! The game with which `play` starts.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use tabiya_chess::pgn::limits::TAG_BYTES;
use tabiya_chess::{Game, Move, Position, Variant};
use tabiya_fairy as fairy;
use tabiya_play::live::{LiveGame, Occupant, Seat, TimeControl};
use tabiya_play::tabletop::Tabletop;

use super::records::{Record, first_game};
use crate::commands::variants::{self, VariantArguments};
use crate::usage::usage;
use crate::{saved_games, terminal};

const CHESS960_POSITIONS: u32 = 960;

pub enum AnyGame {
    Chess(Box<LiveGame>),
    Variant(Box<LiveGame<fairy::Game>>),
}

#[derive(Debug, clap::Args)]
pub struct Start {
    /// Minutes for each side, and seconds more for each move, such as 10+5 [default: no clock]
    #[arg(long, value_name = "MIN+SEC")]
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
    pub fn game(&self, seed: u32) -> anyhow::Result<(AnyGame, Option<PathBuf>)> {
        let variant = self.variant.read()?.filter(|variant| !variant.is_chess());
        let variant = variant.as_ref();
        // Escapes and separators can double its length.
        let fits_tag = variant.is_none_or(|it| it.definition().len() < TAG_BYTES / 3);
        ensure!(
            fits_tag,
            "a definition of over {} bytes cannot be saved with a game",
            TAG_BYTES / 3
        );
        if let Some(path) = &self.resume {
            let path = path.clone().map_or_else(|| latest_unfinished(variant), Ok)?;
            return Ok((resume(&path, variant)?, Some(path)));
        }
        let game = match (&self.pgn, variant) {
            (Some(path), _) => self.after_main_line(path, variant)?,
            (None, Some(variant)) => {
                let start = variants::position(variant, self.fen.as_deref())?;
                AnyGame::Variant(self.begin(&fairy::Game::new(start)))
            }
            (None, None) => AnyGame::Chess(self.begin(&Game::new(self.position(seed)?))),
        };
        Ok((game, None))
    }

    fn begin<R: Tabletop>(&self, rules: &R) -> Box<LiveGame<R>> {
        let seats = ["?", "?"].map(|name| Seat::new(name, Occupant::Person));
        let mut game = LiveGame::new(rules, seats, self.clock);
        game.tags_mut().set("Event", "Casual game");
        game.tags_mut().set("Date", jiff::Zoned::now().strftime("%Y.%m.%d"));
        Box::new(game)
    }

    fn after_main_line(
        &self,
        path: &Path,
        variant: Option<&fairy::Variant>,
    ) -> anyhow::Result<AnyGame> {
        let ((record, has_more), name) = (first_game(path, variant)?, path.display());
        if has_more {
            terminal::warning(format_args!("{name}: only the first game is used"));
        }
        Ok(match record {
            Record::Chess(tree) => {
                let game = tree.game_to(tree.end());
                ensure!(!game.moves().contains(&Move::NULL), "{name}: the game has a null move");
                AnyGame::Chess(self.begin(&game))
            }
            Record::Variant(tree) => {
                AnyGame::Variant(self.begin(&fairy::pgn::game_to(&tree, tree.end())))
            }
        })
    }

    fn position(&self, seed: u32) -> anyhow::Result<Position> {
        match (self.fen.as_deref().filter(|&fen| fen != "startpos"), self.chess960) {
            (None, None) => Ok(Position::START),
            (None, Some(number)) => Position::chess960(number.unwrap_or(seed % CHESS960_POSITIONS))
                .context("there is no such Chess960 position"),
            (Some(_), Some(Some(_))) => Err(usage(
                "--fen and the number after --chess960 each give a position; leave one out",
            )
            .into()),
            (Some(fen), chess960) => {
                let variant = chess960.map_or(Variant::Standard, |_| Variant::Chess960);
                let read = Position::read_fen(fen, variant).context("--fen")?;
                read.repairs.iter().for_each(terminal::warning);
                Ok(read.position)
            }
        }
    }
}

/// With a variant, the latest game of that variant.
fn latest_unfinished(variant: Option<&fairy::Variant>) -> anyhow::Result<PathBuf> {
    let is_wanted = |game: &LiveGame<fairy::Game>| {
        variant.is_none_or(|it| it.name() == game.rules().start().variant().name())
    };
    let is_unfinished = |path: &PathBuf| match resume(path, None) {
        Ok(AnyGame::Chess(game)) => game.ending().is_none() && variant.is_none(),
        Ok(AnyGame::Variant(game)) => game.ending().is_none() && is_wanted(&game),
        Err(error) => {
            terminal::warning(format_args!("{error:#}"));
            false
        }
    };
    let folder = saved_games::folder()?;
    let found = saved_games::latest_first(&folder).into_iter().find(is_unfinished);
    let kind = variant.map(|it| format!(" of {}", it.name())).unwrap_or_default();
    found.with_context(|| format!("there is no unfinished game{kind} in {}", folder.display()))
}

fn resume(path: &Path, variant: Option<&fairy::Variant>) -> anyhow::Result<AnyGame> {
    let (record, has_more) = first_game(path, variant)?;
    let name = path.display();
    ensure!(
        !has_more,
        "cannot resume {name}: it holds more than one game, which saving would lose"
    );
    match record {
        Record::Chess(tree) => LiveGame::resume(*tree).map(|game| AnyGame::Chess(game.into())),
        Record::Variant(tree) => LiveGame::resume(*tree).map(|game| AnyGame::Variant(game.into())),
    }
    .map_err(|fault| anyhow!("cannot resume {name}: {fault}; --pgn plays on from its moves"))
}
