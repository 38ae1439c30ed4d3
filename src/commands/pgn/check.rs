//! `tabiya pgn check`

use std::io::{self, BufWriter, Stdout, Write};

use serde_json::json;
use tabiya_chess::pgn::{Error, RawGame};

use super::source::{Sink, Source, Tally};
use crate::terminal::counted;

/// Replay every game, variations included, and report the broken ones
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya pgn check lichess_2025-05.pgn.zst --threads 4")]
pub struct Check {
    #[command(flatten)]
    source: Source,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let out = BufWriter::new(io::stdout());
        let mut summary = Summary { out, is_json: self.json, has_errors: false, plies: 0 };
        let check = |game: &RawGame<'_>| game.check().map(|replay| (replay.plies, replay.warnings));
        let tally = self.source.read(check, &mut summary)?;
        summary.finish(&tally)?;
        self.source.conclude(&tally)
    }
}

/// Errors come first in the JSON and are written as they are found, since there may be millions.
struct Summary {
    out: BufWriter<Stdout>,
    is_json: bool,
    has_errors: bool,
    plies: u64,
}

const JSON_START: &str = r#"{"errors":["#;

impl Sink<usize> for Summary {
    fn game(&mut self, plies: usize) -> io::Result<()> {
        self.plies += plies as u64;
        Ok(())
    }

    fn error(&mut self, error: &Error) -> io::Result<bool> {
        if self.is_json {
            let before =
                if std::mem::replace(&mut self.has_errors, true) { "," } else { JSON_START };
            let entry = json!({
                "game": error.game,
                "line": error.line,
                "move": error.move_number,
                "message": error.fault.to_string(),
            });
            write!(self.out, "{before}{entry}")?;
        }
        Ok(self.is_json)
    }
}

impl Summary {
    fn finish(mut self, tally: &Tally) -> io::Result<()> {
        let (&Tally { games, errors, warnings }, plies) = (tally, self.plies);
        if self.is_json {
            let start = if self.has_errors { "" } else { JSON_START };
            writeln!(
                self.out,
                r#"{start}],"warnings":{warnings},"games":{games},"plies":{plies}}}"#
            )?;
        } else {
            let counts =
                [(games, "game"), (plies, "half-move"), (errors, "error"), (warnings, "warning")];
            writeln!(
                self.out,
                "{}",
                counts.map(|(number, noun)| counted(number, noun)).join(", ")
            )?;
        }
        self.out.flush()
    }
}
