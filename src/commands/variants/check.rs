//! `tabiya variants check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;
use serde_json::{Value, json};
use tabiya_fairy::self_play::Tally;
use tabiya_fairy::{DefinitionError, PieceType, Variant, VariantError};

use super::fairness::{self, SelfPlay};
use super::{choice, drawing, list};
use crate::terminal;

/// Check definitions, draw their pieces' moves, and estimate the pieces' values
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya variants check my.ini --games 100 --threads 4")]
pub struct Check {
    /// The definitions, or - for standard input
    #[arg(value_name = "FILE.ini", required_unless_present = "variant")]
    file: Option<PathBuf>,
    /// Check only this variant, which may be a built-in one
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    self_play: SelfPlay,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let (catalog, text) = choice::read_catalog(self.file.as_deref())?;
        let text = text.unwrap_or_default();
        let names: Vec<&str> = match &self.variant {
            Some(name) => vec![name],
            None => catalog.names_in_file().collect(),
        };
        let (mut reports, mut errors) = (Vec::new(), catalog.faults().to_vec());
        errors.iter().for_each(|error| show(error, None, &text));
        for name in names {
            match catalog.variant(name) {
                Ok(variant) => reports.extend(self.report(&variant)?),
                Err(VariantError::Faulty(error)) => {
                    show(&error, Some(name), &text);
                    errors.push(error);
                }
                Err(other) => return Err(other.into()),
            }
        }
        if self.json {
            terminal::print_json(&json!({"variants": reports, "errors": errors}))?;
        }
        match errors.len() {
            0 => Ok(()),
            1 => bail!("1 definition is faulty"),
            count => bail!("{count} definitions are faulty"),
        }
    }

    /// Prints what is known of a variant, or returns it as JSON.
    fn report(&self, variant: &Variant) -> anyhow::Result<Option<Value>> {
        variant.warnings().iter().for_each(terminal::warning);
        if self.json {
            return Ok(Some(to_json(variant, self.self_play.run(variant)?)));
        }
        let (mut out, start) = (io::stdout(), variant.start());
        let (name, files, ranks) = (variant.name(), variant.files(), variant.ranks());
        writeln!(
            out,
            "{name}: {files}x{ranks}, {} first moves\n\n{start}",
            start.legal_moves().len()
        )?;
        drawing::draw(&mut out, variant.pieces())?;
        if let Some(tally) = self.self_play.run(variant)? {
            fairness::print(&mut out, variant, &tally)?;
        }
        writeln!(out)?;
        Ok(None)
    }
}

/// Reports an error and, if it knows its character, points at that in the file's `text`.
fn show(error: &DefinitionError, variant: Option<&str>, text: &str) {
    const CONTEXT: usize = 50;
    match variant {
        Some(name) => terminal::error(format_args!("{error} (in {name})")),
        None => terminal::error(error),
    }
    let Some(column) = error.column else { return };
    let text = text.replace("\r\n", "\n");
    if let Some(line) = text.split(['\n', '\r']).nth(error.line - 1) {
        let skipped = column.saturating_sub(CONTEXT);
        let shown: String = line.chars().skip(skipped).take(CONTEXT + 20).collect();
        terminal::note(format_args!("    {}", shown.replace('\t', " ")));
        let carets = "^".repeat(error.length.clamp(1, 20));
        terminal::note(format_args!("    {}{carets}", " ".repeat(column - skipped - 1)));
    }
}

fn to_json(variant: &Variant, tally: Option<Tally>) -> Value {
    let piece = |piece: &PieceType| {
        json!({
            "name": piece.name(),
            "letter": piece.letter(),
            "betza": piece.betza(),
            "royal": piece.is_royal(),
            "value": piece.value(),
            "estimated_value": piece.estimated_value(),
            "movements": piece.movements(),
        })
    };
    let mut report = list::to_json(variant);
    report["pieces"] = variant.pieces().iter().map(piece).collect();
    report["warnings"] = json!(variant.warnings());
    if let Some(tally) = tally {
        report["self_play"] =
            json!({"games": tally.games(), "results": tally, "estimates": tally.summary()});
    }
    report
}
