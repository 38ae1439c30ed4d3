//! The games of one transaction, from their text to a segment. One thread does all of that, since
//! handing each game on would cost much in memory traffic.

use std::io::Read;
use std::sync::{PoisonError, RwLock};

use foldhash::{HashMap, HashSet};
use tabiya_chess::pgn::{self, RawGame, Reader};

use super::ImportFault;
use crate::GameId;
use crate::account::{self, Fetch};
use crate::parsed::{Fault, ParsedGame};
use crate::segment::{Builder, MAX_GAMES, Parts};

/// The text of one segment, which bounds the memory that an import takes.
const MAX_BYTES: usize = 24 << 20;
/// Lichess sends some twenty games a second, so a fetch is stored more often.
const MAX_FETCHED: usize = 1_000;

/// The stored games by their fingerprints.
#[derive(Debug, Default)]
pub struct Known(RwLock<HashMap<u64, GameId>>);

impl Known {
    /// Takes a segment's games, and gives the id of each one's first copy.
    pub fn learn(&self, segment: u32, fingerprints: &[u64]) -> Vec<GameId> {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let first = |(index, &it)| *known.entry(it).or_insert(GameId::new(segment, index));
        fingerprints.iter().enumerate().map(first).collect()
    }

    pub fn add(&self, games: Vec<(u64, GameId)>) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).extend(games);
    }

    fn get(&self, fingerprint: u64) -> Option<GameId> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&fingerprint).copied()
    }
}

pub struct Batch {
    games: Vec<Result<RawGame<'static>, pgn::Error>>,
    fetch: Option<Fetch>,
}

#[derive(Default)]
pub struct Indexed {
    /// How many were read, duplicates included.
    pub games: usize,
    pub parts: Parts,
    /// Of the segment's games.
    pub fingerprints: Vec<u64>,
    /// The games that the library had.
    pub known: Vec<GameId>,
    pub faults: Vec<ImportFault>,
    /// The variant of each game whose rules Tabiya does not have.
    pub unsupported: Vec<String>,
    /// The account's games, by time and fingerprint.
    pub fetched: Vec<(i64, u64)>,
    /// Where the account's next fetch starts.
    pub since: Option<i64>,
    /// Whether `since` is the start of an unfinished game, which later batches must not move past.
    pub is_held: bool,
}

impl Batch {
    /// The next games, unless the input has ended.
    pub fn read(reader: &mut Reader<impl Read>, fetch: Option<&Fetch>) -> Option<Batch> {
        let most = if fetch.is_some() { MAX_FETCHED } else { MAX_GAMES };
        let (mut games, mut bytes) = (Vec::new(), 0);
        while games.len() < most
            && bytes < MAX_BYTES
            && let Some(game) = reader.next_game()
        {
            bytes += game.as_ref().map_or(0, |game| game.as_bytes().len());
            games.push(game.map(RawGame::into_owned));
        }
        (!games.is_empty()).then(|| Batch { games, fetch: fetch.cloned() })
    }

    pub fn index(self, known: &Known, builder: &mut Builder) -> Indexed {
        let (mut indexed, mut seen) = (Indexed::default(), HashSet::default());
        for game in self.games {
            let game = match game {
                Ok(game) => game,
                Err(pgn::Error { fault: pgn::Fault::StrayText(_), .. }) if self.fetch.is_none() => {
                    continue;
                }
                Err(error) => {
                    indexed.note(&error.into(), false);
                    continue;
                }
            };
            let mut parsed = ParsedGame::new(&game);
            if self.fetch.as_ref().is_some_and(|it| !indexed.takes_fetched(it, &game, &parsed)) {
                continue;
            }
            indexed.games += 1;
            parsed.fault.iter().for_each(|fault| indexed.note(fault, true));
            indexed.unsupported.extend(parsed.unsupported.take());
            match known.get(parsed.fingerprint) {
                Some(id) => indexed.known.push(id),
                None if seen.insert(parsed.fingerprint) => builder.push(parsed),
                None => {}
            }
        }
        (indexed.parts, indexed.fingerprints) = builder.finish();
        indexed
    }
}

impl Indexed {
    /// Notes a site's game, and says whether it is finished and has not come before.
    fn takes_fetched(&mut self, fetch: &Fetch, game: &RawGame<'_>, parsed: &ParsedGame) -> bool {
        let time = fetch.account.time_of(game);
        self.since = time.filter(|_| !self.is_held).or(self.since);
        if !account::is_finished(&parsed.text) {
            self.is_held = true;
            return false;
        }
        let mark = (time.unwrap_or(i64::MAX), parsed.fingerprint);
        if fetch.has_had(mark) {
            self.games += 1;
            return false;
        }
        self.fetched.push(mark);
        true
    }

    fn note(&mut self, fault: &Fault, is_kept: bool) {
        self.faults.push(ImportFault {
            game: fault.game,
            line: fault.line,
            reason: fault.reason(),
            is_kept,
        });
    }
}
