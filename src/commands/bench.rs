//! `tabiya bench`

use std::io::{self, Write};
use std::time::Instant;

use serde_json::json;
use tabiya_engine::bench;

use crate::arguments::{self, EngineArguments};
use crate::terminal;

/// Search a fixed set of positions, for the engine's speed and its node count
#[derive(Debug, clap::Args)]
#[command(
    after_help = "With one thread, the node count is the same on every machine.\n\nExample:\n  tabiya bench"
)]
pub struct Bench {
    /// Half-moves to look ahead in each position
    #[arg(long, value_name = "N", default_value_t = bench::DEPTH, value_parser = arguments::depth())]
    depth: u32,
    #[command(flatten)]
    engine: EngineArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<()> {
        let mut engine = self.engine.start()?;
        let bar = terminal::progress_bar(bench::games().count() as u64);
        let mut done = 0;
        let total = bench::run(&mut engine, self.depth, || {
            bar.set_position(done);
            done += 1;
            Instant::now()
        });
        bar.finish_and_clear();

        let (nodes, speed, cpu) =
            (total.nodes, total.nodes_per_second(), tabiya_chess::cpu::name());
        if self.json {
            let seconds = total.elapsed.as_secs_f64();
            return Ok(terminal::print_json(
                &json!({"nodes": nodes, "nps": speed, "seconds": seconds, "cpu": cpu}),
            )?);
        }
        Ok(writeln!(io::stdout(), "instructions: {cpu}\n{nodes} nodes {speed} nps")?)
    }
}
