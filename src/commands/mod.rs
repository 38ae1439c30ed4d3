//! The subcommands, one module each.

mod analyse;
mod bench;
mod coach;
mod contest;
mod eval;
mod genfens;
pub mod job;
mod library;
mod lichess;
mod manual;
mod matches;
mod opening;
mod perft;
mod pgn;
mod play;
mod predict;
mod rate;
mod review;
mod solve;
mod train;
mod uci;
mod variants;
mod web;

pub use contest::with_two_dashes;
pub use genfens::spread_openbench_words;
pub use lichess::refuse_token;

/// A chess engine and toolbox. With no command it speaks UCI, as chess GUIs expect.
#[derive(Debug, clap::Parser)]
#[command(
    name = "tabiya",
    version,
    after_help = "Example:\n  tabiya analyse --movetime 2000 --multipv 3"
)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    uci: uci::Uci,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Web(web::Web),
    Play(Box<play::Play>),
    Review(review::Review),
    Coach(Box<coach::Coach>),
    Library(Box<library::Library>),
    Analyse(analyse::Analyse),
    Predict(predict::Predict),
    Eval(eval::Eval),
    Solve(solve::Solve),
    Bench(bench::Bench),
    Genfens(genfens::Genfens),
    Perft(perft::Perft),
    Match(Box<matches::Match>),
    Rate(Box<rate::Rate>),
    #[command(subcommand)]
    Train(train::Train),
    #[command(subcommand)]
    Pgn(pgn::Pgn),
    Opening(opening::Opening),
    #[command(subcommand)]
    Variants(variants::Variants),
    Completions(manual::Completions),
    Man(manual::Man),
    Lichess(lichess::Lichess),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => self.uci.run(),
            Some(Command::Web(command)) => command.run(),
            Some(Command::Play(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            Some(Command::Coach(command)) => command.run(),
            Some(Command::Library(command)) => command.run(),
            Some(Command::Analyse(command)) => command.run(),
            Some(Command::Predict(command)) => command.run(),
            Some(Command::Eval(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Bench(command)) => command.run(),
            Some(Command::Genfens(command)) => command.run(),
            Some(Command::Train(command)) => command.run(),
            Some(Command::Perft(command)) => command.run(),
            Some(Command::Match(command)) => command.run(),
            Some(Command::Rate(command)) => command.run(),
            Some(Command::Pgn(command)) => command.run(),
            Some(Command::Opening(command)) => command.run(),
            Some(Command::Variants(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(),
            Some(Command::Man(command)) => command.run(),
            Some(Command::Lichess(command)) => command.run(),
        }
    }
}
