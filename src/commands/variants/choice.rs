//! Reading definitions, and choosing one.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tabiya_chess::text;
use tabiya_fairy::{Catalog, Position, Variant};

use crate::{input, terminal};

/// The rules that a command works under, if they are not those of chess.
#[derive(Debug, clap::Args)]
pub struct VariantArguments {
    /// Use a variant's rules; `tabiya variants list` gives the names
    #[arg(long, value_name = "NAME", conflicts_with = "chess960")]
    variant: Option<String>,
    /// Read variants from this file; if it has only one, --variant is not needed
    #[arg(long, value_name = "FILE.ini", conflicts_with = "chess960")]
    variant_file: Option<PathBuf>,
}

impl VariantArguments {
    /// The chosen variant's position with this FEN, or its start. `None` if no variant was chosen.
    pub fn position(&self, fen: Option<&str>) -> anyhow::Result<Option<Position>> {
        self.read()?.map(|variant| position(&variant, fen)).transpose()
    }

    pub fn read(&self) -> anyhow::Result<Option<Variant>> {
        choose(self.variant.as_deref(), self.variant_file.as_deref())
    }
}

/// The position that `--fen` gives, or else the variant's start.
pub fn position(variant: &Variant, fen: Option<&str>) -> anyhow::Result<Position> {
    let Some(fen) = fen.filter(|&fen| fen != "startpos") else { return Ok(variant.start()) };
    let read = variant.read_fen(fen).context("--fen")?;
    read.repairs.iter().for_each(terminal::warning);
    Ok(read.position)
}

/// The variant with a name, or a file's only one. `None` if neither is given.
pub fn choose(name: Option<&str>, file: Option<&Path>) -> anyhow::Result<Option<Variant>> {
    let (catalog, _) = read_catalog(file)?;
    catalog.faults().iter().for_each(terminal::warning);
    let in_file: Vec<&str> = catalog.names_in_file().collect();
    let name = match (name, &in_file[..]) {
        (Some(name), _) | (None, &[name]) => name,
        (None, []) => return Ok(None),
        (None, [first, ..]) => {
            bail!("the file has {} variants; choose one, as in --variant {first}", in_file.len())
        }
    };
    let variant = catalog.variant(name)?;
    variant.warnings().iter().for_each(terminal::warning);
    Ok(Some(variant))
}

/// The built-in variants and, if there is a file, its variants and its text.
pub fn read_catalog(path: Option<&Path>) -> anyhow::Result<(Catalog, Option<String>)> {
    let Some(path) = path else { return Ok((Catalog::built_in(), None)) };
    let text = read_text(path)?;
    Ok((Catalog::parse(&path.display().to_string(), &text)?, Some(text)))
}

/// Reads just enough of an oversized file for the catalog to refuse it.
fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let mut input = text::Decoder::new(input::open(path)?).take(Catalog::MAX_BYTES as u64 + 1);
    input.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text::decode(&bytes).into_owned())
}
