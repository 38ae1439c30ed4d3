//! Having an engine play a variant, in the way that Fairy-Stockfish made usual.

use std::io::{self, Write};
use std::time::Duration;

use tempfile::TempPath;

use super::{Client, ClientError};
use crate::OptionKind;

const VARIANT: &str = "UCI_Variant";
const VARIANT_PATH: &str = "VariantPath";

impl Client {
    /// Sets `UCI_Variant`. If the engine has `VariantPath`, that is first given a temporary file
    /// with the `definition`, unless the variant `is_well_known` and the engine offers it already.
    ///
    /// # Errors
    /// If the engine does not offer the variant even then, or does not answer within `timeout`.
    pub fn set_variant(
        &mut self,
        name: &str,
        definition: &str,
        is_well_known: bool,
        timeout: Duration,
    ) -> Result<(), ClientError> {
        let has_path = self.option(VARIANT_PATH).is_some();
        let needs_definition = has_path && !(is_well_known && self.offers(name));
        if needs_definition {
            let path = write(definition).map_err(ClientError::VariantFile)?;
            self.set_option(VARIANT_PATH, &path.to_string_lossy())?;
            self.variant_file = Some(path);
            return self.set_own_variant(name, timeout);
        }
        self.choose_variant(name, false)
    }

    /// Sets `UCI_Variant`, for an engine that has been given a `VariantPath` of its own.
    ///
    /// # Errors
    /// As for [`set_variant`](Client::set_variant).
    pub fn set_own_variant(&mut self, name: &str, timeout: Duration) -> Result<(), ClientError> {
        // Engines announce what they have loaded only when they are asked again.
        self.hear_introduction(timeout)?;
        self.choose_variant(name, true)
    }

    fn choose_variant(&mut self, name: &str, was_defined: bool) -> Result<(), ClientError> {
        if self.offers(name) {
            return self.set_option(VARIANT, name);
        }
        let offered = match self.option(VARIANT).map(|option| &option.kind) {
            Some(OptionKind::Combo { choices, .. }) => choices.clone(),
            _ => Vec::new(),
        };
        Err(ClientError::UnknownVariant { name: name.into(), offered, was_defined })
    }

    fn offers(&self, variant: &str) -> bool {
        self.option(VARIANT).is_some_and(|option| option.read(variant).is_ok())
    }
}

/// The file is closed, as Windows needs for another program to open it.
fn write(definition: &str) -> io::Result<TempPath> {
    let mut file = tempfile::Builder::new().prefix("tabiya-").suffix(".ini").tempfile()?;
    file.write_all(definition.as_bytes())?;
    Ok(file.into_temp_path())
}
