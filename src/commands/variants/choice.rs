//! Reading definitions, and choosing one.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tabiya_chess::text;
use tabiya_fairy::{AnyVariant, Catalog};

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
    /// None if no variant was chosen.
    pub fn read(&self) -> anyhow::Result<Option<AnyVariant>> {
        choose(self.variant.as_deref(), self.variant_file.as_deref())
    }
}

/// The variant with a name, or a file's only one. `None` if neither is given.
pub fn choose(name: Option<&str>, file: Option<&Path>) -> anyhow::Result<Option<AnyVariant>> {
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
    let variant = AnyVariant::named(&catalog, name)?;
    variant.fairy().iter().flat_map(|it| it.warnings()).for_each(terminal::warning);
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
