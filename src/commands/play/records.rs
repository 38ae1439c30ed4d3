//! Reading a game from a file, under the rules that it was played by.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use tabiya_chess::pgn::{self, Fault, RawGame, Reader};
use tabiya_fairy::pgn::{Error, is_same_name};
use tabiya_fairy::{AnyTree, AnyVariant, Catalog};

use crate::input;

/// A file's first game, and whether anything follows it. `chosen` is the variant that flags name.
pub fn first_game(path: &Path, chosen: Option<&AnyVariant>) -> anyhow::Result<(AnyTree, bool)> {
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

fn read(path: &Path, raw: &RawGame<'_>, chosen: Option<&AnyVariant>) -> anyhow::Result<AnyTree> {
    let name = path.display();
    let variant = variant(raw, chosen).map_err(|problem| anyhow!("{name}: {problem}"))?;
    variant.read_pgn(raw).map_err(|error| match error {
        Error::Movetext(error) => located(path, &error),
        error => anyhow!("{name}: {error}"),
    })
}

/// The game's own rules, which those chosen may only confirm, or supply if the file lacks them.
fn variant(raw: &RawGame<'_>, chosen: Option<&AnyVariant>) -> Result<AnyVariant, String> {
    let is_saved = raw.tag("TabiyaFormat").is_some();
    let tag = raw.tag("Variant").or(is_saved.then(|| "chess".into()));
    let own = AnyVariant::of_pgn(&Catalog::built_in(), raw);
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
        (_, Ok(own)) if own == *chosen => Ok(own),
        (Some(tag), _) if !is_same_name(&tag, name) => {
            Err(format!("the game is of {tag:.64}, not of {name}"))
        }
        (Some(_), Ok(_)) => Err(format!(
            "the definition of {name} has changed since the game was played; \
             without --variant and --variant-file, the game keeps its own rules"
        )),
        _ => Ok(chosen.clone()),
    }
}

fn located(path: &Path, error: &pgn::Error) -> anyhow::Error {
    anyhow!("{}:{}: {}", path.display(), error.line, error.message())
}
