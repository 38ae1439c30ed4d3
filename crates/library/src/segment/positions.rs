//! The index of every position of every main line, in shards by the top bits of its Zobrist key.
//!
//! A position that several games reach has its whole key, and each game's next move. Most are
//! reached by one game, and get about three bytes: a part of the key, and the game. Such a game is
//! replayed, both to be sure of the position and to find its move.

use serde::{Deserialize, Serialize};
use tabiya_chess::Move;

use super::{GAME_BITS, MAX_GAMES, Parts, Segment};
use crate::digest::Digest;
use crate::store::encode;
use crate::{Error, Result};

/// From so many games on, a position is stored in full.
const COMMON: usize = 4;
const GAMES_A_SHARD: usize = 64;

#[derive(Default, Serialize, Deserialize)]
struct Shard {
    /// Keys, each with its games and their moves; 0 for one that ended there.
    common: Vec<(u64, Vec<(u16, u16)>)>,
    /// The differences between successive [`hint`]s with their games, which stay small.
    rare: Vec<u32>,
}

fn shard_bits(games: usize) -> u32 {
    games.div_ceil(GAMES_A_SHARD).next_power_of_two().ilog2()
}

fn shard_of(key: u64, bits: u32) -> usize {
    key.unbounded_shr(64 - bits) as usize
}

/// The 18 bits of a key after those of its shard, with room for a game below them.
fn hint(key: u64, bits: u32) -> u32 {
    (key << bits >> (32 + GAME_BITS) << GAME_BITS) as u32
}

/// It sorts by key, game and half-move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit(u128);

impl Visit {
    fn new(key: u64, game: usize, ply: usize, mv: Option<Move>) -> Visit {
        let rest =
            (game as u64) << 48 | (ply as u64) << 16 | u64::from(mv.map_or(0, Move::to_bits));
        Visit(u128::from(key) << 64 | u128::from(rest))
    }

    fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn game(self) -> u16 {
        (self.0 >> 48) as u16
    }

    fn move_bits(self) -> u16 {
        self.0 as u16
    }
}

pub fn build(games: &[Digest]) -> Parts {
    let bits = shard_bits(games.len());
    let usual = games.iter().map(|game| game.line.visits.len()).sum::<usize>() >> bits;
    let mut shards: Vec<Vec<Visit>> = (0..1 << bits).map(|_| Vec::with_capacity(usual)).collect();
    for (index, game) in games.iter().enumerate() {
        for (ply, &(key, mv)) in game.line.visits.iter().enumerate() {
            shards[shard_of(key, bits)].push(Visit::new(key, index, ply, mv));
        }
    }
    let part = |(index, visits)| (format!("positions/{index}"), encode(&shard(visits, bits)));
    shards.into_iter().enumerate().map(part).collect()
}

fn shard(mut visits: Vec<Visit>, bits: u32) -> Shard {
    visits.sort_unstable();
    // A game counts once, at its first visit.
    visits.dedup_by_key(|visit| (visit.key(), visit.game()));
    let (mut shard, mut last) =
        (Shard { common: Vec::new(), rare: Vec::with_capacity(visits.len()) }, 0);
    for same in visits.chunk_by(|a, b| a.key() == b.key()) {
        if same.len() >= COMMON {
            shard
                .common
                .push((same[0].key(), same.iter().map(|it| (it.game(), it.move_bits())).collect()));
            continue;
        }
        for visit in same {
            let entry = hint(visit.key(), bits) | u32::from(visit.game());
            shard.rare.push(entry.wrapping_sub(last));
            last = entry;
        }
    }
    shard
}

impl Segment<'_> {
    /// The games that reach a position, each with the move that it first played there.
    pub fn visitors(&self, key: u64) -> Result<Vec<(usize, Option<Move>)>> {
        let bits = shard_bits(self.games);
        let shard: Shard =
            postcard::from_bytes(&self.part(&format!("positions/{}", shard_of(key, bits)))?)?;
        if let Some((_, games)) = shard.common.iter().find(|(it, _)| *it == key) {
            let read = |&(game, mv)| (usize::from(game), Move::from_bits(mv));
            let is_sound = games.iter().all(|&(game, _)| usize::from(game) < self.games);
            return is_sound
                .then(|| games.iter().map(read).collect())
                .ok_or_else(Error::unreadable);
        }
        let (mut entry, mut likely) = (0u32, Vec::new());
        for difference in shard.rare {
            entry = entry.wrapping_add(difference);
            let game = entry as usize % MAX_GAMES;
            if entry - game as u32 == hint(key, bits) && !likely.contains(&game) {
                likely.push(game);
            }
        }
        let first_visit = |(&game, text): (&usize, String)| {
            let visits = Digest::of_text(&text).line.visits;
            visits.into_iter().find(|&(it, _)| it == key).map(|(_, mv)| (game, mv))
        };
        Ok(likely.iter().zip(self.texts(&likely)?).filter_map(first_visit).collect())
    }
}
