//! Finding games, and giving them back.

use std::cmp::Reverse;
use std::ops::Range;

use tabiya_chess::pgn::{Fault, RawGame};

use crate::catalog::{Catalog, UNLISTED};
use crate::items::ItemIndex;
use crate::players::Players;
use crate::query::{Filter, Hit};
use crate::segment::Segment;
use crate::{ANALYSES, GameId, Library, Original, PlayerName, Query, Result, Row, Store};

json_types! {
    /// A page of the games that match a query.
    pub struct Found {
        /// How many there are on all pages.
        pub total: usize,
        /// The latest first.
        pub games: Vec<Row>,
        /// The names that the query's player matched in them: the ten with the most games.
        pub players: Vec<PlayerName>,
    }
}

/// The library as one transaction sees it.
pub struct Snapshot<'a> {
    store: &'a dyn Store,
    items: &'a ItemIndex,
    catalog: Catalog,
}

impl<'a> Snapshot<'a> {
    pub fn new(store: &'a dyn Store, items: &'a ItemIndex) -> Result<Snapshot<'a>> {
        Ok(Snapshot { store, items, catalog: Catalog::load(store)? })
    }

    /// Goes through the games that match a query, and gives the names that its player matched.
    pub fn pick(&self, query: &Query, mut take: impl FnMut(Hit)) -> Result<Vec<PlayerName>> {
        let left_out = query.without_analyses.then_some(ANALYSES);
        let among =
            match query.collection.as_deref().map(|name| self.catalog.require(name)).transpose()? {
                Some(only) => self.catalog.games(|name| name == only),
                None => self.catalog.games(|name| name != UNLISTED && Some(name) != left_out),
            };
        let segments: Vec<Segment<'_>> = self.segments().collect();
        let filter = Filter::new(query, among, &segments)?;
        let mut players = Players::default();
        segments.iter().try_for_each(|segment| filter.pick(segment, &mut players, &mut take))?;
        self.spell(players)
    }

    /// The indexes have names only folded, so each is read from a game.
    fn spell(&self, players: Players) -> Result<Vec<PlayerName>> {
        let mut names = Vec::new();
        for seen in players.most_frequent() {
            let game = RawGame::only(&self.read(&[seen.example], Segment::texts)?.concat()).ok();
            let name = game.as_ref().and_then(|it| it.tag(seen.color.pick("White", "Black")));
            names.push(PlayerName {
                name: name.unwrap_or_default().trim().into(),
                games: seen.games,
            });
        }
        Ok(names)
    }

    pub fn rows(&self, ids: &[GameId]) -> Result<Vec<Row>> {
        let games =
            self.read(ids, Segment::texts)?.into_iter().zip(self.read(ids, Segment::openings)?);
        let row = |(&id, (text, opening)): (&GameId, (String, _))| {
            Row::new(id, &text, opening, self.items.label(id))
        };
        Ok(ids.iter().zip(games).map(row).collect())
    }

    /// Something of each game, from its segment.
    fn read<T>(
        &self,
        ids: &[GameId],
        read: impl Fn(&Segment<'a>, &[usize]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for same in ids.chunk_by(|a, b| a.segment() == b.segment()) {
            if let Some(id) = same.iter().find(|&&id| !self.catalog.holds(id)) {
                return Err(id.unknown());
            }
            let segment = self.segments().find(|it| it.number == same[0].segment());
            let indexes: Vec<usize> = same.iter().map(|id| id.index()).collect();
            all.extend(read(&segment.ok_or_else(|| same[0].unknown())?, &indexes)?);
        }
        Ok(all)
    }

    fn segments(&self) -> impl Iterator<Item = Segment<'a>> {
        let segment = |(&number, &games)| Segment { store: self.store, number, games };
        self.catalog.segments.iter().map(segment).chain(self.items.segments())
    }

    fn page(&self, query: &Query, page: Range<usize>) -> Result<Found> {
        let mut hits = Vec::new();
        let players = self.pick(query, |hit| {
            hits.push(Reverse(u64::from(hit.numbers.date) << 32 | u64::from(hit.id.0)))
        })?;
        let total = hits.len();
        if page.end < total {
            hits.select_nth_unstable(page.end);
            hits.truncate(page.end);
        }
        hits.sort_unstable();
        let ids: Vec<GameId> =
            hits.iter().skip(page.start).map(|hit| GameId(hit.0 as u32)).collect();
        Ok(Found { total, games: self.rows(&ids)?, players })
    }
}

impl Library {
    /// Some of the games that match a query, counted from the latest.
    pub fn find(&mut self, query: &Query, page: Range<usize>) -> Result<Found> {
        self.search(|store, items| Snapshot::new(store, items)?.page(query, page))
    }

    /// All the games that match a query, in the order in which they came in.
    pub fn ids(&mut self, query: &Query) -> Result<Vec<GameId>> {
        let mut ids = Vec::new();
        self.search(|store, items| {
            Snapshot::new(store, items)?.pick(query, |hit| ids.push(hit.id))
        })?;
        ids.sort_unstable();
        Ok(ids)
    }

    /// Games as they were written, each followed by a blank line.
    pub fn export(&mut self, ids: &[GameId]) -> Result<String> {
        Ok(self.texts(ids)?.iter().flat_map(|text| kept_apart(text)).collect())
    }

    /// One game as it was written, and its legal part.
    pub fn original(&mut self, id: GameId) -> Result<Original> {
        Ok(Original::new(self.texts(&[id])?.concat() + "\n\n"))
    }

    fn texts(&mut self, ids: &[GameId]) -> Result<Vec<String>> {
        self.search(|store, items| Snapshot::new(store, items)?.read(ids, Segment::texts))
    }
}

/// So that games do not run together, one with no tags gets one, and an open comment is closed.
fn kept_apart(text: &str) -> [&str; 3] {
    let fault = || RawGame::only(text).and_then(|game| game.check()).err().map(|it| it.fault);
    let is_open = text.rfind('{') > text.rfind('}') && matches!(fault(), Some(Fault::OpenComment));
    let head = if text.starts_with('[') { "" } else { "[Event \"?\"]\n\n" };
    [head, text, if is_open { "}\n\n" } else { "\n\n" }]
}
