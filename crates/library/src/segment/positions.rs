//! The index of every position of every main line, in shards by the top bits of its Zobrist key.
//!
//! A position that several games reach has its whole key, and each game's next move. Most are
//! reached by one game, and get about three bytes: a part of the key, and the game. Such a game is
//! replayed, both to be sure of the position and to find its move.
//!
//! A shard is two lists. The first has the common keys, each with four bytes a game: its number, and
//! its move or 0 if it ended there. The second has the rare ones, as the differences between
//! successive [`partial_key`]s with their games, which stay small.

use tabiya_chess::Move;
use tabiya_chess::pgn::RawGame;

use super::{GAME_BITS, MAX_GAMES, Parts, Segment};
use crate::parsed::ParsedGame;
use crate::{Error, Result};

/// From so many games on, a position is stored in full. Readers do not depend on it.
const COMMON: usize = 2;
const GAMES_A_SHARD: usize = 64;
/// The top bits of a key that pick its bin, which is one shard of a full segment.
const BIN_BITS: u32 = (MAX_GAMES / GAMES_A_SHARD).ilog2();

pub fn shard_bits(games: usize) -> u32 {
    games.div_ceil(GAMES_A_SHARD).next_power_of_two().ilog2()
}

fn shard_of(key: u64, bits: u32) -> usize {
    key.unbounded_shr(64 - bits) as usize
}

/// The 18 bits of a key after those of its shard, with room for a game below them.
fn partial_key(key: u64, bits: u32) -> u32 {
    (key << bits >> (32 + GAME_BITS) << GAME_BITS) as u32
}

/// Twelve bytes, since indexing is mostly moving these about.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
struct Visit {
    key: u64,
    game: u16,
    mv: u16,
}

/// Visits by the top bits of their keys, each bin in the order played.
#[derive(Debug)]
pub struct Builder {
    bins: Vec<Vec<Visit>>,
}

impl Default for Builder {
    fn default() -> Builder {
        Builder { bins: vec![Vec::new(); 1 << BIN_BITS] }
    }
}

impl Builder {
    pub fn push(&mut self, game: usize, visits: &[(u64, Option<Move>)]) {
        for &(key, mv) in visits {
            let visit = Visit { key, game: game as u16, mv: mv.map_or(0, Move::to_bits) };
            self.bins[shard_of(key, BIN_BITS)].push(visit);
        }
    }

    pub fn finish(&mut self, games: usize) -> Parts {
        let (bits, mut sorted) = (shard_bits(games), Vec::new());
        let part = |(index, bins): (usize, &mut [Vec<Visit>])| {
            sorted.clear();
            for bin in bins {
                append_sorted(bin, &mut sorted);
                bin.clear();
            }
            // A game counts once, at its first visit.
            sorted.dedup_by_key(|visit| (visit.key, visit.game));
            (format!("positions/{index}"), shard(&sorted, bits))
        };
        self.bins.chunks_mut(1 << (BIN_BITS - bits)).enumerate().map(part).collect()
    }
}

/// A stable sort by key. Keys are random, so counting by their next bits leaves little to do.
fn append_sorted(bin: &[Visit], sorted: &mut Vec<Visit>) {
    let (bits, first) = ((4 * bin.len()).next_power_of_two().ilog2().min(14), sorted.len());
    let bucket = |visit: &Visit| shard_of(visit.key << BIN_BITS, bits);
    let mut places = vec![0u32; 1 << bits];
    bin.iter().for_each(|visit| places[bucket(visit)] += 1);
    places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
    sorted.resize(first + bin.len(), Visit::default());
    let sorted = &mut sorted[first..];
    for visit in bin {
        let place = &mut places[bucket(visit)];
        sorted[*place as usize] = *visit;
        *place += 1;
    }
    let mut at = 1;
    while at < sorted.len() {
        if sorted[at - 1].key > sorted[at].key {
            let bucket = bucket(&sorted[at]);
            let start = bucket.checked_sub(1).map_or(0, |before| places[before] as usize);
            at = places[bucket] as usize;
            sorted[start..at].sort_by_key(|visit| visit.key);
        }
        at += 1;
    }
    debug_assert!(sorted.is_sorted_by_key(|visit| (visit.key, visit.game)));
}

/// Written by hand, since postcard spends a call to `memcpy` on each of the many small numbers.
fn shard(visits: &[Visit], bits: u32) -> Vec<u8> {
    let (mut common, mut rare) = (Vec::new(), Vec::with_capacity(4 * visits.len()));
    let (mut commons, mut rares, mut last) = (0, 0, 0);
    for same in visits.chunk_by(|a, b| a.key == b.key) {
        if same.len() >= COMMON {
            commons += 1;
            push_varint(same[0].key, &mut common);
            push_varint(4 * same.len() as u64, &mut common);
            for visit in same {
                common.extend((u32::from(visit.game) | u32::from(visit.mv) << 16).to_le_bytes());
            }
            continue;
        }
        for visit in same {
            let entry = partial_key(visit.key, bits) | u32::from(visit.game);
            push_varint(entry.wrapping_sub(last).into(), &mut rare);
            (rares, last) = (rares + 1, entry);
        }
    }
    let mut shard = Vec::with_capacity(common.len() + rare.len() + 8);
    for (count, list) in [(commons, common), (rares, rare)] {
        push_varint(count, &mut shard);
        shard.extend(list);
    }
    shard
}

/// A number as postcard writes it: seven bits a byte, the lowest first.
#[inline]
fn push_varint(mut number: u64, bytes: &mut Vec<u8>) {
    // Most take three bytes, and many four or two, so a loop's end would be mispredicted.
    if number < 1 << 28 {
        let more = (number | 1).ilog2() / 7;
        let spread = (0..4).fold(0, |all, byte| all | (number as u32 & 0x7f << (7 * byte)) << byte);
        bytes.extend((spread | 0x80_8080 >> (8 * (3 - more))).to_le_bytes());
        return bytes.truncate(bytes.len() - (3 - more) as usize);
    }
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Segment<'_> {
    /// The games that reach a position, each with the move that it first played there.
    pub fn games_reaching(&self, key: u64) -> Result<Vec<(u16, Option<Move>)>> {
        let bits = shard_bits(self.games);
        let bytes = self.part(&format!("positions/{}", shard_of(key, bits)))?;
        let (common, rare) = postcard::take_from_bytes::<Vec<(u64, &[u8])>>(&bytes)?;
        if let Some((_, games)) = common.iter().find(|(it, _)| *it == key) {
            let read = |&[a, b, c, d]: &[u8; 4]| {
                (u16::from_le_bytes([a, b]), Move::from_bits(u16::from_le_bytes([c, d])))
            };
            let games: Vec<_> = games.as_chunks().0.iter().map(read).collect();
            let is_sound = games.iter().all(|&(game, _)| usize::from(game) < self.games);
            return is_sound.then_some(games).ok_or_else(Error::unreadable);
        }
        let (mut entry, mut likely) = (0u32, Vec::new());
        for difference in postcard::from_bytes::<Vec<u32>>(rare)? {
            entry = entry.wrapping_add(difference);
            let game = entry as usize % MAX_GAMES;
            if entry - game as u32 == partial_key(key, bits) && !likely.contains(&game) {
                likely.push(game);
            }
        }
        let first_visit = |(&game, text): (&usize, String)| {
            let visits = ParsedGame::unnamed(&RawGame::only(&text).ok()?).line.visits;
            visits.into_iter().find(|&(it, _)| it == key).map(|(_, mv)| (game as u16, mv))
        };
        Ok(likely.iter().zip(self.texts(&likely)?).filter_map(first_visit).collect())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_postcard_writes_them() {
        for number in (0..64).flat_map(|bit| [(1u64 << bit) - 1, 1 << bit]) {
            let mut bytes = Vec::new();
            super::push_varint(number, &mut bytes);
            assert_eq!(bytes, crate::store::encode(&number), "{number}");
        }
    }
}
