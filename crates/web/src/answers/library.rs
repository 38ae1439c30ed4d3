//! Between the page's messages and the library.

use std::ops::Range;

use tabiya_library::{self as library, GameId, Library, Query};
use tabiya_play::Fault;

use crate::Rulebook;
use crate::protocol::{
    Account, Addition, Edit, Explored, Fetch, Found, Item, Original, Removal, Saved, Search,
    Sources,
};

const USUAL_ROWS: usize = 50;
const MAX_ROWS: usize = 500;
const MAX_EXPORTED: usize = 20_000;

pub fn find(
    library: &mut Library,
    rulebook: &mut Rulebook,
    search: &Search,
) -> Result<Found, Fault> {
    Ok(library.find(&query(rulebook, search)?, page(search, MAX_ROWS)?)?)
}

pub fn explore(
    library: &mut Library,
    rulebook: &mut Rulebook,
    search: &Search,
) -> Result<Explored, Fault> {
    let query = query(rulebook, search)?;
    Ok(library.explore(&query.position.unwrap_or_default(), &query)?)
}

/// A page of the games, in the order in which they came in.
pub fn export(
    library: &mut Library,
    rulebook: &mut Rulebook,
    search: &Search,
) -> Result<String, Fault> {
    let (ids, page) = (library.ids(&query(rulebook, search)?)?, page(search, MAX_EXPORTED)?);
    Ok(library.export(ids.get(page.start..page.end.min(ids.len())).unwrap_or_default())?)
}

pub fn original(library: &mut Library, id: &str) -> Result<Original, Fault> {
    let id = game_id(library, id)?;
    Ok(library.original(id)?)
}

pub fn save(library: &mut Library, edit: Edit) -> Result<Saved, Fault> {
    let Edit { id, kind, base, updated, content, pgn, status } = edit;
    Ok(library.save(&Item { id, kind, revision: base, updated, content, pgn, status })?)
}

pub fn collect(
    library: &mut Library,
    Addition { ids, collection }: &Addition,
) -> Result<(), Fault> {
    let ids = game_ids(library, ids)?;
    Ok(library.collect(&ids, collection)?)
}

pub fn delete(library: &mut Library, removal: &Removal) -> Result<u32, Fault> {
    Ok(match removal {
        Removal::Collection { collection } => library.delete_collection(collection)?,
        Removal::Games { ids } => {
            let ids = game_ids(library, ids)?;
            library.delete(&ids)?
        }
    })
}

pub fn sources(library: &mut Library, Fetch { account, index }: &Fetch) -> Result<Sources, Fault> {
    let account = checked(account)?;
    let (collection, url) =
        (account.collection(), |path| format!("{}{path}", account.site().server()));
    if let (Some(path), None) = (account.index_path(), index) {
        return Ok(Sources { collection, index: Some(url(path)), urls: Vec::new() });
    }
    let paths = library.paths_to_fetch(&account, index.as_deref().unwrap_or_default())?;
    Ok(Sources { collection, index: None, urls: paths.into_iter().map(url).collect() })
}

pub fn checked(account: &Account) -> library::Result<library::Account> {
    library::Account::new(account.site, &account.user)
}

fn game_ids(library: &mut Library, ids: &[String]) -> Result<Vec<GameId>, Fault> {
    ids.iter().map(|id| game_id(library, id)).collect()
}

pub fn game_id(library: &mut Library, id: &str) -> Result<GameId, Fault> {
    if id.starts_with('#') {
        return Ok(id.parse()?);
    }
    Ok(library.id_of_item(id)?.ok_or("that is not in the library")?)
}

fn page(search: &Search, most: usize) -> Result<Range<usize>, Fault> {
    let (offset, limit) = (search.offset.unwrap_or(0), search.limit.unwrap_or(USUAL_ROWS));
    if limit > most {
        return Err(format!("at most {most} games are given at once").into());
    }
    Ok(offset..offset.saturating_add(limit))
}

fn query(rulebook: &mut Rulebook, search: &Search) -> Result<Query, Fault> {
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let mut position = None;
    if let Some(place) = &search.place {
        let game = rulebook.game_at(place)?.0;
        position = Some(
            *game.chess().ok_or("positions are looked up only in chess and Chess960")?.position(),
        );
    }
    Ok(Query {
        words: search.words.clone().unwrap_or_default(),
        player: given(&search.player),
        color: search.side.map(Into::into).filter(|_| given(&search.player).is_some()),
        collection: given(&search.collection),
        without_analyses: search.without_analyses.unwrap_or(false),
        min_rating: search.min_rating,
        max_rating: search.max_rating,
        from: given(&search.from).map(|it| it.parse()).transpose()?,
        to: given(&search.to).map(|it| it.parse()).transpose()?,
        result: given(&search.result).map(|it| it.parse()).transpose()?,
        position,
    })
}
