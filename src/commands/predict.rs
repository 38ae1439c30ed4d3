//! `tabiya predict`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tabiya_engine::Level;
use tabiya_engine::people::{Model, Observer};

use super::opening;
use crate::arguments::PositionArguments;
use crate::terminal;

/// Moves that are rarer than this are summed up in one line.
const RARE: f32 = 0.005;

/// Show what people of a rating would play
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya predict --level 1200 e4 e5 Qh5")]
pub struct Predict {
    /// Moves that lead to the position, in SAN or UCI notation; the last ones sway the answer
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// The player's rating on Lichess
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u32).range(i64::from(*Level::RATINGS.start())..=i64::from(*Level::RATINGS.end())))]
    level: u32,
    #[command(flatten)]
    position: PositionArguments,
    /// A model from `tabiya train levels` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Print JSON, with every legal move
    #[arg(long)]
    json: bool,
}

impl Predict {
    pub fn run(self) -> anyhow::Result<()> {
        let game = opening::play(self.position.read()?, &self.moves.join(" "))?;
        let position = game.position();
        ensure!(
            !position.legal_moves().is_empty(),
            "the game is over, so there is no move to predict"
        );
        let read = |path: &PathBuf| {
            Model::open(path).with_context(|| format!("cannot use {}", path.display()))
        };
        let own = self.model.as_ref().map(read).transpose()?;
        let model = own.as_ref().unwrap_or_else(|| Model::shipped());
        let moves = model.predict(&Observer::new()?.observe(&game), self.level);
        if self.json {
            let describe = |&(mv, probability)| json!({"uci": position.uci(mv).to_string(), "san": position.san(mv), "probability": probability});
            return Ok(terminal::print_json(
                &json!({"moves": moves.iter().map(describe).collect::<Vec<Value>>()}),
            )?);
        }
        let (usual, rare) = moves.split_at(moves.partition_point(|it| it.1 >= RARE));
        let others =
            (!rare.is_empty()).then(|| ("Others".into(), rare.iter().map(|it| it.1).sum()));
        let mut rows =
            usual.iter().map(|&(mv, probability)| (position.san(mv), probability)).chain(others);
        Ok(rows.try_for_each(|(name, probability)| {
            writeln!(io::stdout(), "{name:<8}{:5.1}%", 100.0 * probability)
        })?)
    }
}
