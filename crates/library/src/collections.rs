//! Arranging games in collections, deleting them, and undoing that.

use roaring::RoaringBitmap;

use crate::catalog::{Catalog, Collections, UNLISTED, checked_name, union};
use crate::segment::Segment;
use crate::{ANALYSES, Error, GameId, Library, MY_GAMES, Result, items};

/// Starts the names of the coach's records, each of which goes on with its game's number.
pub const COACH: &str = "coach/";

json_types! {
    /// A named set of games.
    pub struct Collection {
        /// Its name.
        pub name: String,
        /// How many it holds.
        pub games: usize,
    }

    /// What one deletion put in the trash.
    pub struct Deleted {
        /// What restores it.
        pub number: u32,
        /// How many games, analyses and drafts.
        pub games: usize,
        /// The collections that they were in.
        pub collections: Vec<String>,
    }
}

impl Library {
    /// The collections that hold anything, by name.
    pub fn collections(&mut self) -> Result<Vec<Collection>> {
        let all = self.read(Catalog::load)?.collections.into_iter();
        let listed = all.filter(|(name, _)| name != UNLISTED);
        Ok(listed.map(|(name, games)| Collection { name, games: games.len() as usize }).collect())
    }

    /// Adds games to a collection, which is made if it is new. They stay in their others.
    pub fn collect(&mut self, games: &[GameId], name: &str) -> Result<()> {
        let name = checked_name(name)?;
        self.rearrange(|catalog| {
            let listed = catalog.games(|name| name != UNLISTED);
            if let Some(id) = games.iter().find(|id| !listed.contains(id.0)) {
                return Err(id.unknown());
            }
            catalog.collection(name).extend(games.iter().map(|id| id.0));
            Ok(())
        })
    }

    /// Gives a collection a name that no other has.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<()> {
        let new = checked_name(new)?;
        self.rearrange(|catalog| {
            let old = catalog.require(old)?.to_string();
            if [MY_GAMES, ANALYSES].contains(&&*old) {
                return Err(Error::refused(format_args!(
                    "{old:?} keeps its name, since new work goes there"
                )));
            }
            if let Some(other) = catalog.spelling(new).filter(|&other| other != old) {
                return Err(Error::refused(format_args!(
                    "there is a collection {other:?} already"
                )));
            }
            let games = catalog.collections.remove(&old).unwrap_or_default();
            catalog.collections.insert(new.into(), games);
            Ok(())
        })
    }

    /// Moves games from all their collections to the trash, and gives the number that restores them.
    pub fn delete(&mut self, games: &[GameId]) -> Result<u32> {
        let games: RoaringBitmap = games.iter().map(|id| id.0).collect();
        self.rearrange(|catalog| {
            if let Some(id) = games.iter().map(GameId).find(|&id| !catalog.holds(id)) {
                return Err(id.unknown());
            }
            let all = catalog.collections.iter();
            discard(all.map(|(name, held)| (name.clone(), held & &games)).collect(), catalog)
        })
    }

    /// Moves a collection to the trash. Those of its games that others hold stay there.
    pub fn delete_collection(&mut self, name: &str) -> Result<u32> {
        self.rearrange(|catalog| {
            let name = catalog.require(name)?;
            discard([(name.into(), catalog.games(|it| it == name))].into(), catalog)
        })
    }

    /// Undoes a deletion.
    pub fn restore(&mut self, number: u32) -> Result<()> {
        self.rearrange(|catalog| {
            let missing =
                || Error::refused(format_args!("the trash has nothing with number {number}"));
            for (name, games) in catalog.trash.remove(&number).ok_or_else(missing)? {
                *catalog.collection(&name) |= games;
            }
            Ok(())
        })
    }

    /// The deletions that can be undone, the latest first.
    pub fn trash(&mut self) -> Result<Vec<Deleted>> {
        let describe = |(number, taken): (u32, Collections)| Deleted {
            number,
            games: union(taken.values()).len() as usize,
            collections: taken.into_keys().filter(|name| name != UNLISTED).collect(),
        };
        Ok(self.read(Catalog::load)?.trash.into_iter().rev().map(describe).collect())
    }

    /// Empties the trash for good. An imported game's room is freed once its whole segment is deleted.
    pub fn purge(&mut self) -> Result<()> {
        self.write(|store| {
            let mut catalog = Catalog::load(store)?;
            let kept = catalog.games(|_| true);
            catalog.trash.clear();
            let is_unused =
                |&number: &u32, _: &mut usize| kept.range_cardinality(Segment::ids(number)) == 0;
            for (number, _) in catalog.segments.extract_if(.., is_unused) {
                Segment::remove(store, number)?;
            }
            items::erase_all_but(store, &kept)?;
            for name in store.names(COACH)? {
                let game = name.split('/').nth(1).and_then(|number| number.parse().ok());
                if game.is_some_and(|game| !kept.contains(game)) {
                    store.put(&name, None)?;
                }
            }
            catalog.save(store)
        })
    }

    fn rearrange<T>(&mut self, change: impl FnOnce(&mut Catalog) -> Result<T>) -> Result<T> {
        self.write(|store| {
            let mut catalog = Catalog::load(store)?;
            let done = change(&mut catalog)?;
            catalog.save(store).map(|()| done)
        })
    }
}

fn discard(mut taken: Collections, catalog: &mut Catalog) -> Result<u32> {
    taken.retain(|_, games| !games.is_empty());
    if taken.is_empty() {
        return Err(Error::refused("there is nothing to delete; it may have been deleted already"));
    }
    for (name, games) in &taken {
        *catalog.collection(name) -= games;
    }
    catalog.next_deletion += 1;
    catalog.trash.insert(catalog.next_deletion, taken);
    Ok(catalog.next_deletion)
}
