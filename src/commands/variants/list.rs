//! `tabiya variants list`

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;
use tabiya_fairy::Variant;

use super::choice::read_catalog;
use crate::terminal;

/// Name the variants that can be played
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya variants list my.ini")]
pub struct List {
    /// Definitions to list before the built-in ones
    #[arg(value_name = "FILE.ini")]
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> anyhow::Result<()> {
        let (catalog, _) = read_catalog(self.file.as_deref())?;
        catalog.faults().iter().for_each(terminal::warning);
        let usable = |name| catalog.variant(name).inspect_err(|it| terminal::warning(it)).ok();
        let mut variants = catalog.names().filter_map(usable);
        if self.json {
            let all: Vec<_> = variants.map(|variant| to_json(&variant)).collect();
            return Ok(terminal::print_json(&json!({"variants": all}))?);
        }
        let width = catalog.names().map(|name| name.chars().count()).max().unwrap_or(0);
        Ok(variants.try_for_each(|variant| {
            let (name, size) = (variant.name(), format!("{}x{}", variant.files(), variant.ranks()));
            writeln!(io::stdout(), "{name:width$}  {size:5}  {}", variant.start().fen())
        })?)
    }
}

pub fn to_json(variant: &Variant) -> serde_json::Value {
    let (name, files, ranks) = (variant.name(), variant.files(), variant.ranks());
    json!({"name": name, "files": files, "ranks": ranks, "fen": variant.start().fen()})
}
