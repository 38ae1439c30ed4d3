//! `tabiya library`

mod arrange;
mod explore;
mod fetch;
mod filters;
mod find;
mod import;
mod path;

pub use filters::Filters;
pub use path::LibraryPath;

/// Keep games, find them, and explore their positions
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  tabiya library import games.pgn.zst\n  tabiya library find carlsen sicilian"
)]
pub struct Library {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    path: LibraryPath,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Import(import::Import),
    Find(find::Find),
    Explore(explore::Explore),
    #[command(flatten)]
    Arrange(arrange::Arrange),
}

impl Library {
    pub fn run(self) -> anyhow::Result<()> {
        let Library { command, path, json } = self;
        let done = match command {
            Command::Import(command) => command.run(&path, json),
            Command::Find(command) => command.run(&path, json),
            Command::Explore(command) => command.run(&path, json),
            Command::Arrange(command) => command.run(&path, json),
        };
        done.map_err(|error| path.name_file(error))
    }
}
