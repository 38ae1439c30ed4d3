//! `tabiya eval`

use std::io::{self, Write};

use serde_json::json;
use tabiya_chess::Position;
use tabiya_engine::{Explanation, TermValue, explain};

use crate::arguments::{NetworkArgument, PositionArguments};
use crate::terminal;

/// Explain the hand-written evaluation term by term, beside the network's
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Values are for White: pawns in the table, centipawns in JSON.\n\nExample:\n  tabiya eval --fen \"4k3/8/8/3P4/8/8/8/4K3 w - -\""
)]
pub struct Eval {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    network: NetworkArgument,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Eval {
    pub fn run(self) -> anyhow::Result<()> {
        let position = self.position.read()?;
        let explanation = explain(&position);
        let network = tabiya_engine::network_opinion(&*self.network.read()?, &position)
            * position.turn().pick(1, -1);
        if position.count_moves() == 0 {
            terminal::warning("the game is over, which the static evaluation does not see");
        } else if position.is_check() {
            terminal::warning("the static evaluation does not see checks; tabiya analyse does");
        }
        if self.json {
            terminal::print_json(&to_json(&explanation, network))
        } else {
            print(&position, &explanation, network)
        }?;
        Ok(())
    }
}

fn print(position: &Position, explanation: &Explanation, network: i32) -> io::Result<()> {
    let pawns = |centipawns: i32| f64::from(centipawns) / 100.0;
    let mut out = io::stdout().lock();
    writeln!(out, "{position}\n\n{:<16}{:>8}{:>8}{:>8}", "", "White", "Black", "net")?;
    for &TermValue { term, white, black, net, .. } in &explanation.terms {
        writeln!(out, "{term:<16}{:>8.2}{:>8.2}{:>+8.2}", pawns(white), pawns(black), pawns(net))?;
    }
    let (total, percent) = (pawns(explanation.total), explanation.middlegame_percent);
    writeln!(out, "\n{:<32}{total:>+8.2}", format!("total ({percent}% middlegame)"))?;
    writeln!(out, "{:<32}{:>+8.2}", "the network's opinion", pawns(network))
}

fn to_json(explanation: &Explanation, network: i32) -> serde_json::Value {
    let term_to_json = |value: &TermValue| json!({"name": value.term.to_string(), "white": value.white, "black": value.black, "net": value.net});
    json!({
        "terms": explanation.terms.iter().map(term_to_json).collect::<Vec<_>>(),
        "middlegame_percent": explanation.middlegame_percent,
        "total": explanation.total,
        "network": network,
    })
}
