//! A player's games, and which of them have been reviewed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tabiya_chess::Color;
use tabiya_chess::pgn::GameResult;

use super::assessment::{Assessment, hash_of_line};
use super::record;
use crate::catalog::FIRST_ITEM;
use crate::find::Snapshot;
use crate::{Error, GameId, Library, Query, Result};

/// The most games that insights are drawn from.
pub const MOST_GAMES: usize = 5_000;
/// So many of the latest games are looked at to tell whose library it is.
const SAMPLE: usize = 200;

/// One game of the player.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub id: GameId,
    pub side: Color,
    pub result: GameResult,
    pub date: u32,
}

impl Library {
    /// The player who is in most of a query's latest games, if that is over half of them.
    pub fn usual_player(&mut self, query: &Query) -> Result<Option<String>> {
        let anyone = Query { player: None, color: None, result: None, ..query.clone() };
        let ids: Vec<GameId> =
            self.picked(&anyone, Color::White)?.iter().take(SAMPLE).map(|it| it.id).collect();
        let rows = self.search(|store, items| Snapshot::new(store, items)?.rows(&ids))?;
        let mut counts = BTreeMap::<&str, usize>::new();
        let names = rows.iter().flat_map(|row| [&row.white, &row.black]);
        for name in names.filter(|name| !name.is_empty() && !name.starts_with("Tabiya")) {
            *counts.entry(name).or_default() += 1;
        }
        let most = counts.values().copied().max().unwrap_or(0);
        counts.retain(|_, count| *count == most && 2 * most > rows.len());
        Ok(counts.keys().next().filter(|_| counts.len() == 1).map(|&name| name.into()))
    }

    /// The games of the query's player, the latest first. Analyses and games in progress are left out.
    pub(super) fn games_of(&mut self, query: &Query) -> Result<Vec<Played>> {
        if query.player.is_none() {
            return Err(Error::refused("the coach needs a player's name"));
        }
        let mut games = Vec::new();
        for side in Color::ALL.into_iter().filter(|&side| query.color.is_none_or(|it| it == side)) {
            games.extend(self.picked(&Query { color: Some(side), ..query.clone() }, side)?);
        }
        games.retain(|it| it.id.0 < FIRST_ITEM || it.result != GameResult::Unknown);
        games.sort_by_key(|it| Reverse((it.date, it.id)));
        Ok(games)
    }

    fn picked(&mut self, query: &Query, side: Color) -> Result<Vec<Played>> {
        let (mut games, query) = (Vec::new(), Query { without_analyses: true, ..query.clone() });
        self.search(|store, items| {
            Snapshot::new(store, items)?.pick(&query, |hit| {
                games.push(Played {
                    id: hit.id,
                    side,
                    result: hit.numbers.result,
                    date: hit.numbers.date,
                });
            })
        })?;
        games.sort_by_key(|it| Reverse((it.date, it.id)));
        Ok(games)
    }

    /// What is kept of a game's review, unless it has none, or has changed since.
    pub(super) fn assessment(&mut self, game: GameId) -> Result<Option<Assessment>> {
        let kept: Option<Assessment> = self.read(|store| store.load(&record(game, "review")))?;
        if game.0 < FIRST_ITEM || kept.is_none() {
            return Ok(kept);
        }
        let line = self.tree(game)?.map(|tree| hash_of_line(&tree));
        Ok(kept.filter(|it| Some(it.line) == line))
    }
}
