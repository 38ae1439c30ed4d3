//! A variant as part of the settings.

use serde::{Deserialize, Serialize};
use tabiya_fairy::{self as fairy, Catalog};

/// A variant that is compared and serialised by its name and its definition's text, so that a worker
/// on another machine needs no file.
///
/// ```
/// use tabiya_arena::Rules;
///
/// let rules = Rules::from(tabiya_fairy::Catalog::built_in().variant("capablanca")?);
/// assert_eq!(serde_json::to_string(&rules)?, r#"{"variant":{"name":"capablanca","definition":null}}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Variant(pub(crate) fairy::Variant);

#[derive(PartialEq, Serialize, Deserialize)]
struct Stored {
    name: String,
    /// None for one that is built in.
    definition: Option<String>,
}

impl Variant {
    /// The rules themselves.
    pub fn rules(&self) -> &fairy::Variant {
        &self.0
    }
}

impl From<Variant> for Stored {
    fn from(Variant(variant): Variant) -> Stored {
        let definition = (!variant.is_built_in()).then(|| variant.definition().into());
        Stored { name: variant.name().into(), definition }
    }
}

impl TryFrom<Stored> for Variant {
    type Error = fairy::VariantError;

    fn try_from(stored: Stored) -> Result<Variant, Self::Error> {
        let catalog = stored.definition.map(|text| Catalog::parse("the definition", &text));
        catalog.transpose()?.unwrap_or_default().variant(&stored.name).map(Variant)
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        Stored::from(self.clone()) == Stored::from(other.clone())
    }
}

impl Eq for Variant {}
