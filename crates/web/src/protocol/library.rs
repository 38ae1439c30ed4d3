//! The library. A game is named by its row's `id`, or by its item's.

use std::collections::BTreeMap;

pub use tabiya_library::{
    Collection, Deleted, Explored, Found, Item, ItemKind, Original, Saved, Site,
};

use super::{Place, Side};

wire! {
    /// Conditions, all of which a game must meet. Blank text is no condition.
    #[cfg_attr(test, ts(optional_fields = nullable))]
    pub struct Search {
        pub words: Option<String>,
        pub player: Option<String>,
        /// The player's.
        pub side: Option<Side>,
        pub collection: Option<String>,
        /// Unless their collection is named, as in the explorer.
        pub without_analyses: Option<bool>,
        pub min_rating: Option<u16>,
        pub max_rating: Option<u16>,
        /// As in `2008`, `2008.10` or `2008-10-14`.
        pub from: Option<String>,
        pub to: Option<String>,
        /// `1-0`, `0-1`, `1/2-1/2` or `*`; for a player also `win` or `loss`.
        pub result: Option<String>,
        /// Of chess or Chess960.
        pub place: Option<Place>,
        pub offset: Option<usize>,
        /// 50 by default. At most 500 games are found, and 20,000 exported, at once.
        pub limit: Option<usize>,
    }

    pub struct LatestItems {
        pub kind: ItemKind,
        #[cfg_attr(test, ts(optional = nullable))]
        pub limit: Option<usize>,
    }

    /// A write to an item.
    pub struct Edit {
        pub id: String,
        pub kind: ItemKind,
        /// The revision that it is based on, or 0 for a new item.
        pub base: u32,
        /// In milliseconds since 1970.
        pub updated: f64,
        pub content: String,
        pub pgn: Option<String>,
        pub status: Option<String>,
    }

    pub struct Addition {
        pub ids: Vec<String>,
        pub collection: String,
    }

    pub struct Renaming {
        pub from: String,
        pub to: String,
    }

    #[serde(untagged)]
    pub enum Removal {
        Games { ids: Vec<String> },
        Collection { collection: String },
    }

    pub struct Account {
        pub site: Site,
        /// A name, or the address of a profile.
        pub user: String,
    }

    pub struct Fetch {
        pub account: Account,
        /// The text at the `index` of an earlier answer.
        #[cfg_attr(test, ts(optional = nullable))]
        pub index: Option<String>,
    }

    /// Where an account's new games are.
    pub struct Sources {
        pub collection: String,
        /// To be fetched first, and sent back.
        pub index: Option<String>,
        /// PGN, to be fetched and imported in this order. After one fails, the rest must wait.
        pub urls: Vec<String>,
    }

    /// Where imported games go.
    pub struct Upload {
        pub collection: String,
        #[cfg_attr(test, ts(optional = nullable))]
        pub account: Option<Account>,
    }

    #[derive(Default)]
    pub struct ImportReport {
        pub added: usize,
        pub duplicates: usize,
        pub errors: usize,
        /// The first few of the errors.
        pub faults: Vec<String>,
        /// How many games are of each variant whose rules Tabiya does not have.
        pub unsupported: BTreeMap<String, usize>,
    }
}
