//! Developer chores, run as `cargo xtask <chore>`.

#![forbid(unsafe_code)]

mod magics;
mod openings;
// Shared as source, so that magics can be made while the chess crate cannot be built without them.
#[path = "../../crates/chess/src/attacks/rays.rs"]
mod rays;
mod web;

use std::path::Path;

use anyhow::Context;
use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Search for magic multipliers and rewrite the chess crate's list of them
    Magics {
        /// Seed of the search
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Rewrite the keys of the named openings, after an update of esca
    Openings,
    /// Build the static site and the npm package, in target/web
    Web(web::Web),
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("there is no workspace")?;
    match Chore::parse() {
        Chore::Magics { seed } => {
            let path = root.join("crates/chess/src/attacks/magics.rs");
            std::fs::write(&path, magics::source(seed))
                .with_context(|| format!("cannot write {}", path.display()))
        }
        Chore::Openings => openings::write_keys(root),
        Chore::Web(web) => web.build(root),
    }
}
