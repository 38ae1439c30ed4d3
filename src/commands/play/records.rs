//! Reading a game from a file, under the rules that it was played by.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use tabiya_chess::pgn::{self, Fault, RawGame, Reader, Tree};
use tabiya_fairy::pgn::{DEFINITION_TAG, Error, is_same_name, read_as, variant_of};
use tabiya_fairy::{Catalog, Position, Variant};

use crate::input;

pub enum Record {
    Chess(Box<Tree>),
    Variant(Box<Tree<Position>>),
}

/// A file's first game, and whether anything follows it. `chosen` is the variant that flags name.
pub fn first_game(path: &Path, chosen: Option<&Variant>) -> anyhow::Result<(Record, bool)> {
    ensure!(
        path != "-",
        "the game must come from a file, since the moves come from standard input"
    );
    let mut games = Reader::new(input::open(path)?);
    let record = loop {
        match games.next_game() {
            Some(Ok(raw)) => break read(path, &raw, chosen)?,
            Some(Err(error)) if matches!(error.fault, Fault::StrayText(_)) => {}
            Some(Err(error)) => return Err(located(path, &error)),
            None => bail!("{}: there is no game", path.display()),
        }
    };
    Ok((record, games.next_game().is_some()))
}

fn read(path: &Path, raw: &RawGame<'_>, chosen: Option<&Variant>) -> anyhow::Result<Record> {
    let is_foreign = raw.start().is_err_and(|error| matches!(error.fault, Fault::Variant(_)));
    if !is_foreign && chosen.is_none() && raw.tag(DEFINITION_TAG).is_none() {
        return raw.tree().map(|tree| Record::Chess(tree.into())).map_err(|it| located(path, &it));
    }
    let name = path.display();
    let variant = variant(raw, chosen).map_err(|problem| anyhow!("{name}: {problem}"))?;
    match read_as(&variant, raw) {
        Ok(tree) => Ok(Record::Variant(tree.into())),
        Err(Error::Movetext(error)) => Err(located(path, &error)),
        Err(error) => bail!("{name}: {error}"),
    }
}

/// The game's own rules, which those chosen may only confirm, or supply if the file lacks them.
fn variant(raw: &RawGame<'_>, chosen: Option<&Variant>) -> Result<Variant, String> {
    let is_saved = raw.tag("TabiyaFormat").is_some();
    let tag = raw.tag("Variant").or(is_saved.then(|| "chess".into()));
    let own = variant_of(&Catalog::built_in(), raw);
    let Some(chosen) = chosen else {
        return own.map_err(|error| match error {
            Error::Variant(tabiya_fairy::VariantError::Unknown { name, .. }) => {
                format!("the game has no definition of {name:?}; give one with --variant-file")
            }
            error => error.to_string(),
        });
    };
    let name = chosen.name();
    match (tag, own) {
        (Some(tag), _) if !is_same_name(&tag, name) => {
            Err(format!("the game is of {tag:.64}, not of {name}"))
        }
        (Some(_), Ok(own)) if own.definition() != chosen.definition() => Err(format!(
            "the definition of {name} has changed since the game was played; \
             without --variant and --variant-file, the game keeps its own rules"
        )),
        _ => Ok(chosen.clone()),
    }
}

fn located(path: &Path, error: &pgn::Error) -> anyhow::Error {
    anyhow!("{}:{}: {}", path.display(), error.line, error.message())
}
