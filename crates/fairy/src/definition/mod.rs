//! Variant definitions, in the `variants.ini` format of Fairy-Stockfish.

mod amend;
mod doubts;
mod draft;
mod error;
mod finish;
mod keys;
pub(crate) mod learnt;
mod older_keys;
mod pieces;
mod roles;
mod sections;
mod unsupported;
mod values;

use std::sync::LazyLock;

pub use amend::NewPiece;
use draft::Draft;
pub use error::{DefinitionError, VariantError};
use sections::{Document, Place, Section};

use crate::Variant;
use crate::notation::excerpt;
use crate::variant::Origin;

static BUILT_IN: LazyLock<Document> =
    LazyLock::new(|| Document::read("built-in variants", include_str!("built_in.ini")));

static PARENTS: LazyLock<Document> =
    LazyLock::new(|| Document::read("built-in parents", include_str!("parents.ini")));

static LEARNT: LazyLock<Document> =
    LazyLock::new(|| Document::read("learnt values", include_str!("learnt.ini")));

/// Asks for a whole definition to be read as the first release did.
pub(crate) const FIRST_READING_KEY: &str = "tabiyaFirstReading";

/// Asks for Lichess's draws by material in atomic chess and antichess. It is not inherited, since
/// Fairy-Stockfish's parents of those names lack them.
const LICHESS_DRAWS_KEY: &str = "tabiyaLichessDraws";

/// The longest chain of inheritance.
const MAX_ANCESTORS: usize = 100;

/// The variants of one file, and the built-in ones. A file's variant hides a built-in one of the
/// same name. Each is checked only when it is asked for, so a faulty one does not spoil the rest.
///
/// ```
/// use tabiya_fairy::Catalog;
///
/// let text = "[camels:chess]\ncustomPiece1 = n:C\n[duck:chess]\nwallingRule = duck";
/// let catalog = Catalog::parse("my.ini", text)?;
/// assert_eq!(catalog.variant("camels")?.start().legal_moves().len(), 20);
/// assert_eq!(
///     catalog.variant("duck").unwrap_err().to_string(),
///     "my.ini:4: wallingRule: walls are not supported"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    document: Document,
}

impl Catalog {
    /// The size of the largest file, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;
    /// The most variants in one file.
    pub const MAX_VARIANTS: usize = 2000;

    /// The built-in variants alone.
    pub fn built_in() -> Catalog {
        Catalog::default()
    }

    /// Reads definitions. `file` is the name that errors give.
    ///
    /// # Errors
    /// If the text is too large, or is no file of variants at all.
    pub fn parse(file: &str, text: &str) -> Result<Catalog, DefinitionError> {
        let top = Place { file: file.into(), line: 1 };
        if text.len() > Catalog::MAX_BYTES {
            return Err(top.error(format!("the file is over {} MB", Catalog::MAX_BYTES >> 20)));
        }
        let mut document = Document::read(file, text);
        if let Some(extra) = document.sections.get(Catalog::MAX_VARIANTS) {
            return Err(extra
                .place
                .error(format!("a file may hold {} variants", Self::MAX_VARIANTS)));
        }
        if document.sections.is_empty() || document.faults.len() > Catalog::MAX_VARIANTS {
            let nothing = top.error("there is no variant here; one starts like [name:chess]");
            return Err(document.faults.into_iter().next().unwrap_or(nothing));
        }
        for section in std::mem::take(&mut document.sections) {
            match find(&document, &section.name).map(|first| first.place.line) {
                None => document.sections.push(section),
                Some(line) => document.faults.push(section.place.error(format!(
                    "{} is already defined on line {line}; this one is left out",
                    section.name
                ))),
            }
        }
        Ok(Catalog { document })
    }

    /// The names of the file's variants, in its order, faulty or not.
    pub fn names_in_file(&self) -> impl Iterator<Item = &str> {
        self.document.sections.iter().map(|section| section.name.as_str())
    }

    /// [`parse`](Catalog::parse) for definitions that come from no file; with none, the built-in ones.
    ///
    /// # Errors
    /// As for `parse`.
    pub fn of_text(definitions: Option<&str>) -> Result<Catalog, DefinitionError> {
        definitions.map_or(Ok(Catalog::built_in()), |text| Catalog::parse("definitions", text))
    }

    /// The names of the file's variants, and then of the built-in ones that those do not hide.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = BUILT_IN.sections.iter().map(|section| section.name.as_str());
        self.names_in_file().chain(built_in.filter(|name| find(&self.document, name).is_none()))
    }

    /// The faults that belong to no variant, such as a broken header.
    pub fn faults(&self) -> &[DefinitionError] {
        &self.document.faults
    }

    /// Checks a definition and builds its tables. Names are compared without regard to case.
    ///
    /// # Errors
    /// If there is no such variant, or its definition is faulty.
    pub fn variant(&self, name: &str) -> Result<Variant, VariantError> {
        let known = || self.names().map(Into::into).collect();
        let section = find(&self.document, name).or_else(|| find(&BUILT_IN, name));
        let section =
            section.ok_or_else(|| VariantError::Unknown { name: excerpt(name), known: known() })?;
        let lineage = self.lineage(section)?;
        let (mut draft, mut definition) = (Draft::new(&lineage)?, String::new());
        for ancestor in lineage.into_iter().rev() {
            draft.apply(ancestor)?;
            if !is_built_in(ancestor) || std::ptr::eq(ancestor, section) {
                definition += &ancestor.to_string();
            }
        }
        let (name, is_built_in) = (section.name.clone(), is_built_in(section));
        Ok(draft.finish(section, Origin { name, definition, is_built_in })?)
    }

    /// A section, its parent, and so on.
    fn lineage<'a>(&'a self, section: &'a Section) -> Result<Vec<&'a Section>, DefinitionError> {
        let (mut lineage, mut child) = (vec![section], section);
        while let Some(name) = &child.parent {
            // A built-in variant keeps its built-in parent, and `[chess:chess]` changes chess.
            let prefers_built_in = is_built_in(child) || name.eq_ignore_ascii_case(&child.name);
            let own = find(&self.document, name);
            let built_in = find(&PARENTS, name).or_else(|| find(&BUILT_IN, name));
            let parent = if prefers_built_in { built_in.or(own) } else { own.or(built_in) };
            let blame = |message| child.place.error(message).marking(child.parent_span.clone());
            let parent = parent.ok_or_else(|| blame(missing_parent(name)))?;
            if let Some(start) = lineage.iter().position(|&known| std::ptr::eq(known, parent)) {
                let names = lineage[start..].iter().chain([&parent]).map(|it| it.name.as_str());
                let cycle = names.collect::<Vec<_>>().join(" : ");
                return Err(blame(format!("inheritance goes in a circle: {cycle}")));
            }
            if lineage.len() > MAX_ANCESTORS {
                let limit = format!("a variant may have {MAX_ANCESTORS} ancestors");
                return Err(section.place.error(limit));
            }
            lineage.push(parent);
            child = parent;
        }
        Ok(lineage)
    }
}

fn is_built_in(section: &Section) -> bool {
    BUILT_IN.sections.iter().chain(&PARENTS.sections).any(|it| std::ptr::eq(it, section))
}

fn missing_parent(name: &str) -> String {
    if let Some(rules) = unsupported::needed_by(name) {
        return format!("the parent {name} needs {rules}, which are not supported");
    }
    let parents = PARENTS.sections.iter().filter(|it| find(&BUILT_IN, &it.name).is_none());
    let names: Vec<&str> =
        BUILT_IN.sections.iter().chain(parents).map(|it| it.name.as_str()).collect();
    let (name, names) = (excerpt(name), names.join(", "));
    format!("the parent {name:?} is not in this file; the built-in parents are {names}")
}

fn find<'a>(document: &'a Document, name: &str) -> Option<&'a Section> {
    document.sections.iter().find(|section| section.name.eq_ignore_ascii_case(name))
}
