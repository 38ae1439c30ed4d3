//! `tabiya analyse`

use std::io::{self, Write};
use std::time::Instant;

use serde_json::json;
use tabiya_chess::pgn::Board;
use tabiya_engine::{Bound, Control, Decision, Line, Progress, Verdict};
use tabiya_fairy::{AnyMove, AnyPosition};
use tabiya_play::Player;
use tabiya_play::tabletop::numbered_line;

use super::variants::VariantArguments;
use crate::arguments::{EngineArguments, LimitArguments, PositionArguments};
use crate::terminal;

/// Find the best lines in a position
#[derive(Debug, clap::Args)]
#[command(visible_alias = "analyze")]
#[command(
    after_help = "Scores are for the side to move.\n\nExample:\n  tabiya analyse --fen \"6k1/5ppp/8/8/8/8/8/R3K3 w - -\" --depth 12 --multipv 3"
)]
pub struct Analyse {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    variant: VariantArguments,
    #[command(flatten)]
    limits: LimitArguments,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    multipv: u16,
    #[command(flatten)]
    engine: EngineArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(self) -> anyhow::Result<()> {
        let game = self.position.game(self.variant.read()?)?;
        let mut player = self.engine.player(&game, self.multipv)?;
        let (position, status) = (&game.position(), terminal::status_line());
        let mut show = |progress: &Progress<'_, AnyMove>| {
            if progress.rank == 1 {
                status.set_message(describe(position, progress.line));
            }
        };
        let start = Instant::now();
        let control = Control::new(&start).with_listener(&mut show);
        let decision = player.choose(&game, &self.limits.limits(), control);
        status.finish_and_clear();

        match game.outcome().filter(|_| decision.best_move().is_none()) {
            _ if self.json => terminal::print_json(&to_json(position, &decision))?,
            Some(outcome) => writeln!(io::stdout(), "{outcome}")?,
            None => print(position, &decision)?,
        }
        Ok(())
    }
}

fn print(position: &AnyPosition, decision: &Decision<AnyMove>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let Some(best) = decision.best_move() else { return Ok(()) };
    decision.lines.iter().try_for_each(|line| writeln!(out, "{}", describe(position, line)))?;
    let statistics = decision.statistics;
    let (nodes, seconds) = (statistics.nodes, statistics.elapsed.as_secs_f64());
    writeln!(
        out,
        "best move for {}: {} ({nodes} nodes in {seconds:.2} s)",
        position.turn(),
        position.move_text(best)
    )
}

fn san_line(start: &AnyPosition, moves: &[AnyMove]) -> Vec<String> {
    let mut position = start.clone();
    let write = |&mv: &AnyMove| {
        let san = position.move_text(mv);
        position.advance(mv);
        san
    };
    moves.iter().map(write).collect()
}

fn describe(position: &AnyPosition, line: &Line<AnyMove>) -> String {
    let sign = if line.bound == Bound::Lower {
        "≥"
    } else if line.bound == Bound::Upper {
        "≤"
    } else {
        ""
    };
    let moves = numbered_line(position, &line.moves);
    let gap = if moves.is_empty() { "" } else { " " };
    format!("{:>8}  depth {:<3}{gap}{moves}", format!("{sign}{}", line.score), line.depth)
}

fn to_json(position: &AnyPosition, decision: &Decision<AnyMove>) -> serde_json::Value {
    let uci = |&mv: &AnyMove| position.uci(mv);
    let line_to_json = |line: &Line<AnyMove>| {
        let score = match line.score.verdict() {
            Verdict::Centipawns(value) => json!({"cp": value}),
            Verdict::Mate(moves) => json!({"mate": moves}),
        };
        let pv: Vec<String> = line.moves.iter().map(uci).collect();
        let bound = match line.bound {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        };
        json!({"score": score, "bound": bound, "depth": line.depth, "pv": pv, "san": san_line(position, &line.moves)})
    };
    json!({
        "bestmove": decision.best_move().as_ref().map(uci),
        "lines": decision.lines.iter().map(line_to_json).collect::<Vec<_>>(),
        "nodes": decision.statistics.nodes,
        "seconds": decision.statistics.elapsed.as_secs_f64(),
    })
}
