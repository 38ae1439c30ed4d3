//! `tabiya analyse`

use std::io::{self, Write};
use std::time::Instant;

use serde_json::json;
use tabiya_chess::pgn::Board;
use tabiya_chess::{Game, Position};
use tabiya_engine::{Bound, Control, Decision, Line, Progress, Verdict};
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

/// What the output needs from a position, beyond what PGN does.
trait Analysed: Board {
    fn uci_text(&self, mv: Self::Move) -> String;

    /// Why there is no move.
    fn ending(&self) -> String;
}

impl Analysed for Position {
    fn uci_text(&self, mv: Self::Move) -> String {
        self.uci(mv).to_string()
    }

    fn ending(&self) -> String {
        format!("{} is {}", self.turn(), if self.is_check() { "checkmated" } else { "stalemated" })
    }
}

impl Analysed for tabiya_fairy::Position {
    fn uci_text(&self, mv: Self::Move) -> String {
        mv.to_string()
    }

    fn ending(&self) -> String {
        self.outcome().iter().map(ToString::to_string).collect()
    }
}

impl Analyse {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(position) = self.variant.position(self.position.fen())? {
            let mut engine = self.engine.start_for_variants()?;
            engine.settings.lines = self.multipv.into();
            let game = tabiya_fairy::Game::new(position.clone());
            return self
                .report(&position, |control| engine.search(&game, &self.limits.limits(), control));
        }
        let position = self.position.read()?;
        let mut engine = self.engine.start()?;
        engine.settings.lines = self.multipv.into();
        let game = Game::new(position);
        self.report(&position, |control| engine.search(&game, &self.limits.limits(), control))
    }

    fn report<P: Analysed>(
        &self,
        position: &P,
        search: impl FnOnce(Control<'_, P::Move>) -> Decision<P::Move>,
    ) -> anyhow::Result<()> {
        let status = terminal::status_line();
        let mut show = |progress: &Progress<'_, P::Move>| {
            if progress.rank == 1 {
                status.set_message(describe(position, progress.line));
            }
        };
        let start = Instant::now();
        let decision = search(Control::new(&start).with_listener(&mut show));
        status.finish_and_clear();

        if self.json {
            terminal::print_json(&to_json(position, &decision))
        } else {
            print(position, &decision)
        }?;
        Ok(())
    }
}

fn print<P: Analysed>(position: &P, decision: &Decision<P::Move>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let Some(best) = decision.best_move() else {
        return writeln!(out, "{}", position.ending());
    };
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

fn san_line<P: Board>(start: &P, moves: &[P::Move]) -> Vec<String> {
    let mut position = start.clone();
    let write = |&mv: &P::Move| {
        let san = position.move_text(mv);
        position.advance(mv);
        san
    };
    moves.iter().map(write).collect()
}

fn describe<P: Analysed>(position: &P, line: &Line<P::Move>) -> String {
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

fn to_json<P: Analysed>(position: &P, decision: &Decision<P::Move>) -> serde_json::Value {
    let uci = |&mv: &P::Move| position.uci_text(mv);
    let line_to_json = |line: &Line<P::Move>| {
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
