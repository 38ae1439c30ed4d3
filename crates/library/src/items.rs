//! What a person edits: games in progress, analyses and drafts. A write names the revision that it is
//! based on, so it cannot replace newer work.
//!
//! `item/ID` holds an [`Entry`], and `content/ID` its content. The entry of a deleted item stays, so
//! that a late write cannot bring it back.

use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::Timestamp;
use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, FIRST_ITEM, UNLISTED};
use crate::parsed::ParsedGame;
use crate::row::Label;
use crate::segment::{self, MAX_GAMES, Segment};
use crate::{
    ANALYSES, Error, GameId, ItemName, Library, MY_GAMES, MemoryStore, Result, Store, date,
};

const MAX_ID_BYTES: usize = 300;

json_types! {
    /// What an item is.
    #[derive(Copy, Eq)]
    pub enum ItemKind {
        /// A game played on the page.
        Game,
        /// An analysis, with any review.
        Study,
        /// A variant's definition.
        Draft,
        /// A game played in the terminal, which follows its file.
        Terminal,
    }

    /// Something that a person edits.
    pub struct Item {
        /// The name that its maker chose.
        pub id: String,
        /// What it is.
        pub kind: ItemKind,
        /// 1 when it is new, and one more after each write.
        pub revision: u32,
        /// When it was written, in milliseconds since 1970.
        pub updated: f64,
        /// Whatever its maker needs to go on with it.
        pub content: String,
        /// The game that lists, searches and exports see. Without one it is not listed.
        pub pgn: Option<String>,
        /// A few words for its row.
        pub status: Option<String>,
    }

    /// Whether a write went through.
    pub struct Saved {
        /// The item's new revision, or none if it was changed or deleted meanwhile.
        pub revision: Option<u32>,
        /// Whether it was deleted.
        pub is_deleted: bool,
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    number: u32,
    kind: ItemKind,
    revision: u32,
    updated: f64,
    pgn: Option<String>,
    status: Option<String>,
}

impl Entry {
    fn load(store: &dyn Store, id: &str) -> Result<Option<Entry>> {
        store.load(&format!("item/{id}"))
    }

    fn all(store: &dyn Store) -> Result<Vec<(String, Entry)>> {
        let load = |name: String| {
            Ok((name["item/".len()..].into(), postcard::from_bytes(&store.require(&name)?)?))
        };
        store.names("item/")?.into_iter().map(load).collect()
    }

    fn into_item(self, store: &dyn Store, id: String) -> Result<Item> {
        let Entry { kind, revision, updated, pgn, status, .. } = self;
        let content = postcard::from_bytes(&store.require(&format!("content/{id}"))?)?;
        Ok(Item { id, kind, revision, updated, content, pgn, status })
    }

    fn collection(&self) -> &'static str {
        match self.kind {
            _ if self.pgn.is_none() => UNLISTED,
            ItemKind::Game | ItemKind::Terminal => MY_GAMES,
            ItemKind::Study => ANALYSES,
            ItemKind::Draft => UNLISTED,
        }
    }
}

impl Library {
    /// The latest items of a kind.
    pub fn items(&mut self, kind: ItemKind, limit: usize) -> Result<Vec<Item>> {
        self.read(|store| {
            let (catalog, mut entries) = (Catalog::load(store)?, Entry::all(store)?);
            entries.retain(|(_, entry)| entry.kind == kind && catalog.holds(GameId(entry.number)));
            entries.sort_by_key(|(_, entry)| Reverse((entry.updated as u64, entry.number)));
            entries.into_iter().take(limit).map(|(id, entry)| entry.into_item(store, id)).collect()
        })
    }

    /// An item, unless it is deleted.
    pub fn item(&mut self, id: &str) -> Result<Option<Item>> {
        self.read(|store| {
            let catalog = Catalog::load(store)?;
            let entry = Entry::load(store, id)?.filter(|entry| catalog.holds(GameId(entry.number)));
            entry.map(|entry| entry.into_item(store, id.into())).transpose()
        })
    }

    /// The number by which an item is collected and deleted, also after it has been deleted.
    pub fn id_of_item(&mut self, id: &str) -> Result<Option<GameId>> {
        self.read(|store| Ok(Entry::load(store, id)?.map(|entry| GameId(entry.number))))
    }

    /// Writes an item, if its `revision` is the latest, or 0 for a new one. Writing what is there
    /// already succeeds too, so a write whose answer was lost can be repeated.
    pub fn save(&mut self, item: &Item) -> Result<Saved> {
        if !(1..=MAX_ID_BYTES).contains(&item.id.len()) || item.id.starts_with('#') {
            return Err(Error::refused(format_args!(
                "an item's id has 1 to {MAX_ID_BYTES} bytes, and no # first"
            )));
        }
        self.write(|store| {
            let (catalog, old) = (Catalog::load(store)?, Entry::load(store, &item.id)?);
            match old {
                Some(old) if !catalog.holds(GameId(old.number)) => {
                    Ok(Saved { revision: None, is_deleted: true })
                }
                Some(old) if old.revision != item.revision => {
                    let old = old.into_item(store, item.id.clone())?;
                    let is_same = (&old.content, &old.pgn, &old.status)
                        == (&item.content, &item.pgn, &item.status);
                    Ok(Saved { revision: is_same.then_some(old.revision), is_deleted: false })
                }
                old => write(store, catalog, old, item),
            }
        })
    }
}

fn write(
    store: &mut dyn Store,
    mut catalog: Catalog,
    old: Option<Entry>,
    item: &Item,
) -> Result<Saved> {
    let entry = Entry {
        number: old.as_ref().map_or(FIRST_ITEM + catalog.next_item, |old| old.number),
        kind: item.kind,
        revision: item.revision.wrapping_add(1).max(1),
        updated: item.updated,
        pgn: item.pgn.clone(),
        status: item.status.clone(),
    };
    store.save(&format!("item/{}", item.id), &entry)?;
    store.save(&format!("content/{}", item.id), &item.content)?;
    if old.as_ref().map(Entry::collection) != Some(entry.collection()) {
        catalog.next_item += u32::from(old.is_none());
        old.inspect(|old| _ = catalog.collection(old.collection()).remove(entry.number));
        catalog.collection(entry.collection()).insert(entry.number);
        catalog.save(store)?;
    }
    Ok(Saved { revision: Some(entry.revision), is_deleted: false })
}

/// The fingerprints of the items' games, so that an import does not bring them a second time.
pub fn fingerprints(store: &dyn Store, catalog: &Catalog) -> Result<Vec<(u64, GameId)>> {
    let games = Entry::all(store)?.into_iter().filter(|(_, it)| it.collection() == MY_GAMES);
    let read =
        |(_, it): (_, Entry)| Some((ParsedGame::of_text(&it.pgn?).fingerprint, GameId(it.number)));
    Ok(games.filter_map(read).filter(|&(_, id)| catalog.holds(id)).collect())
}

/// The names of the records that the items need.
pub fn record_names(store: &dyn Store, catalog: &Catalog) -> Result<Vec<String>> {
    let entries = Entry::all(store)?;
    if entries.len() != catalog.next_item as usize {
        return Err(Error::Damaged("an item is missing".into()));
    }
    let live = entries.into_iter().filter(|(_, it)| catalog.holds(GameId(it.number)));
    Ok(live.map(|(id, _)| format!("content/{id}")).collect())
}

/// Erases what the other items hold.
pub fn erase_all_but(store: &mut dyn Store, kept: &RoaringBitmap) -> Result<()> {
    for (id, entry) in Entry::all(store)?.into_iter().filter(|(_, it)| !kept.contains(it.number)) {
        store.save(&format!("item/{id}"), &Entry { pgn: None, status: None, ..entry })?;
        store.put(&format!("content/{id}"), None)?;
    }
    Ok(())
}

/// The items' games as segments in memory, so that they are searched like any others.
#[derive(Debug, Default)]
pub struct ItemIndex {
    /// The library's count of changes when this was made.
    changes: u64,
    store: MemoryStore,
    games: usize,
    labels: HashMap<GameId, Label>,
}

impl ItemIndex {
    pub fn refresh(&mut self, store: &dyn Store, changes: u64) -> Result<()> {
        if changes == self.changes {
            return Ok(());
        }
        let games = Catalog::load(store)?.next_item as usize;
        let mut index = ItemIndex { changes, games, ..ItemIndex::default() };
        let mut parsed_games: Vec<ParsedGame> = (0..games).map(|_| ParsedGame::default()).collect();
        for (id, Entry { number, kind, updated, pgn, status, .. }) in Entry::all(store)? {
            let place = parsed_games.get_mut(number.wrapping_sub(FIRST_ITEM) as usize);
            let parsed = place.ok_or_else(Error::unreadable)?;
            *parsed = pgn.map(|pgn| ParsedGame::of_text(&pgn)).unwrap_or_default();
            // An analysis has no date of its own, and would be listed last.
            if let (0, Ok(time)) = (parsed.date, Timestamp::from_millisecond(updated as i64)) {
                parsed.date = date::number(&time.strftime("%F").to_string());
            }
            let item = (kind != ItemKind::Terminal).then_some(ItemName { id, kind });
            index.labels.insert(GameId(number), Label { item, status });
        }
        let (mut parsed_games, mut builder) =
            (parsed_games.into_iter(), segment::Builder::default());
        for number in (GameId(FIRST_ITEM).segment()..).take(games.div_ceil(MAX_GAMES)) {
            parsed_games.by_ref().take(MAX_GAMES).for_each(|parsed| builder.push(parsed));
            Segment::write(&mut index.store, number, &builder.finish().0)?;
        }
        *self = index;
        Ok(())
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        let sizes =
            (0..self.games).step_by(MAX_GAMES).map(|first| MAX_GAMES.min(self.games - first));
        (GameId(FIRST_ITEM).segment()..).zip(sizes).map(|(number, games)| Segment {
            store: &self.store,
            number,
            games,
        })
    }

    pub fn label(&self, id: GameId) -> Label {
        self.labels.get(&id).cloned().unwrap_or_default()
    }
}
