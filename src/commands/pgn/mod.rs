//! `tabiya pgn`

mod check;
mod convert;
mod source;

/// Check, convert and tidy PGN files
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  tabiya pgn check games.pgn.zst")]
pub enum Pgn {
    Check(check::Check),
    Json(convert::Json),
    Format(convert::Format),
}

impl Pgn {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Pgn::Check(command) => command.run(),
            Pgn::Json(command) => command.run(),
            Pgn::Format(command) => command.run(),
        }
    }
}
