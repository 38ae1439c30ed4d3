//! The variants on offer, and the one that is chosen.

use std::fs::File;
use std::io::{self, Read};

use tabiya_chess::text;
use tabiya_fairy::{AnyVariant, Catalog};

use crate::Fault;

pub const CHESS: &str = "chess";

#[derive(Debug)]
pub struct VariantOption {
    catalog: Catalog,
    /// The names of the variants that can be played.
    names: Vec<String>,
    /// Kept even if it is unknown, since its file may be named next.
    wanted: String,
    chosen: Result<AnyVariant, String>,
}

impl VariantOption {
    pub fn new() -> VariantOption {
        let catalog = Catalog::built_in();
        let names = catalog.names().map(Into::into).collect();
        VariantOption { catalog, names, wanted: CHESS.into(), chosen: Ok(AnyVariant::CHESS) }
    }

    pub fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    pub fn chosen(&self) -> Result<&AnyVariant, &str> {
        self.chosen.as_ref().map_err(String::as_str)
    }

    /// Chooses a variant, and returns warnings.
    pub fn choose(&mut self, name: String) -> Vec<String> {
        let variant = AnyVariant::named(&self.catalog, &name);
        self.chosen = variant.map_err(|error| format!("UCI_Variant: {error}"));
        self.wanted = name;
        match self.chosen() {
            Ok(variant) => variant
                .fairy()
                .iter()
                .flat_map(|it| it.warnings())
                .map(ToString::to_string)
                .collect(),
            Err(cause) => vec![format!("{cause}; nothing is played until VariantPath defines it")],
        }
    }

    /// Replaces the last file's variants with this one's, or with none, and returns warnings.
    pub fn load(&mut self, path: Option<&str>) -> Result<Vec<String>, Fault> {
        self.catalog = match path {
            None => Catalog::built_in(),
            Some(path) => {
                let text = read(path).map_err(|error| format!("VariantPath {path}: {error}"))?;
                Catalog::parse(path, &text)?
            }
        };
        let mut faults: Vec<String> =
            self.catalog.faults().iter().map(|it| it.to_string()).collect();
        self.names.clear();
        let in_file = self.catalog.names_in_file().count();
        for (index, name) in self.catalog.names().enumerate() {
            match (index < in_file).then(|| self.catalog.variant(name)) {
                Some(Err(error)) => faults.push(format!("{name} is left out: {error}")),
                _ => self.names.push(name.into()),
            }
        }
        let summary = faults.split_first().map(|(first, others)| match others.len() {
            0 => first.clone(),
            more => format!("{first} (and {more} more; see tabiya variants check)"),
        });
        Ok(summary.into_iter().chain(self.choose(self.wanted.clone())).collect())
    }
}

/// Reads just enough of an oversized file for the catalog to refuse it.
fn read(path: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    let input = text::Decoder::new(File::open(path)?);
    input.take(Catalog::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(text::decode(&bytes).into_owned())
}
