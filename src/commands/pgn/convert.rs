//! `tabiya pgn json` and `tabiya pgn format`

use std::io::{self, BufWriter, Stdout, Write};

use serde_json::{Value, json};
use tabiya_chess::pgn::{Error, RawGame, Warning};

use super::source::{Sink, Source};

/// Print each game as a line of JSON, with its main line in UCI notation
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya pgn json games.pgn > games.jsonl")]
pub struct Json {
    #[command(flatten)]
    source: Source,
    /// Changes nothing; accepted because every other command takes it
    #[arg(long, hide = true)]
    json: bool,
}

/// Rewrite games as clean export PGN in UTF-8, keeping comments and variations
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya pgn format messy.pgn > clean.pgn")]
pub struct Format {
    #[command(flatten)]
    source: Source,
}

type Converted = Result<(String, Vec<Warning>), Error>;

impl Json {
    pub fn run(self) -> anyhow::Result<()> {
        print_each(&self.source, to_json)
    }
}

impl Format {
    pub fn run(self) -> anyhow::Result<()> {
        print_each(&self.source, to_export)
    }
}

fn to_json(game: &RawGame<'_>) -> Converted {
    let mut moves = Vec::new();
    let replay = game.for_each_move(|position, mv| moves.push(position.uci(mv).to_string()))?;
    let mut object = json!({
        "game": game.number(),
        "line": game.line(),
        "tags": game.tags().iter().collect::<Value>(),
        "fen": game.start()?.fen(),
        "result": replay.result.as_str(),
    });
    object["moves"] = moves.into();
    Ok((format!("{object}\n"), replay.warnings))
}

fn to_export(game: &RawGame<'_>) -> Converted {
    game.tree().map(|tree| (tree.to_string(), tree.warnings().to_vec()))
}

fn print_each(source: &Source, convert: fn(&RawGame<'_>) -> Converted) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    let work = |game: &RawGame<'_>| {
        let (text, mut warnings) = convert(game)?;
        warnings.extend(game.encoding_warning());
        Ok((text, warnings))
    };
    let tally = source.read(work, &mut out)?;
    out.flush()?;
    source.conclude(&tally)
}

impl Sink<String> for BufWriter<Stdout> {
    fn game(&mut self, text: String) -> io::Result<()> {
        self.write_all(text.as_bytes())
    }
}
