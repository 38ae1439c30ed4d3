//! `tabiya variants`, and the flags by which other commands take a variant.

mod check;
mod choice;
mod drawing;
mod fairness;
mod learn;
mod list;

pub use choice::{VariantArguments, choose, read_catalog};

/// List and check definitions of custom pieces and rules, and have the engine learn them
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  tabiya variants check my.ini --games 100")]
pub enum Variants {
    List(list::List),
    Check(check::Check),
    Learn(learn::Learn),
}

impl Variants {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Variants::List(command) => command.run(),
            Variants::Check(command) => command.run(),
            Variants::Learn(command) => command.run(),
        }
    }
}
