//! The transposition table (TT): positions already searched, shared between threads without locks.

use std::fmt;
use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use crate::memory::{self, OutOfMemory};
use crate::{Bound, Depth, Score, Window, hardware};

const SLOTS: usize = 3;
const AGES: u8 = 32;
/// An entry one search older is worth as much as one this much shallower.
const DEPTH_PER_AGE: i32 = 6;
/// An evaluation is kept only if it lies nearer to zero than this.
const EVALUATION_LIMIT: i32 = 4_096;
const NO_SCORE: i32 = -EVALUATION_LIMIT;
const DANGER_BITS: u32 = 3;

/// What is remembered about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move in the caller's encoding, or 0. It may belong to another position whose key
    /// looks the same, so check it before playing it.
    pub best_move: u16,
    /// What the search found, if there was one.
    pub result: Option<(Score, Bound)>,
    /// The static evaluation, if there was one. One of forty pawns or more may be forgotten.
    pub evaluation: Option<Score>,
    /// How little the evaluation is to be trusted, from 0 to 7.
    pub danger: u8,
    /// How deep the search was.
    pub depth: Depth,
    /// Whether the position has ever been on a principal variation.
    pub tt_pv: bool,
}

/// An entry in one word: move and score in 16 bits each, 3 of danger, 13 of evaluation, 8 of depth,
/// 2 of bound, the PV flag and 5 of age.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, ply: usize, age: u8) -> Packed {
        let (score, bound) =
            entry.result.map_or((0, 0), |(score, bound)| (score.to_stored(ply), bound as u64));
        let evaluation =
            entry.evaluation.map(Score::value).filter(|it| it.abs() < EVALUATION_LIMIT);
        let evaluation = evaluation.unwrap_or(NO_SCORE) << DANGER_BITS | i32::from(entry.danger);
        // One is added so that only an empty slot has depth zero.
        let depth = entry.depth.0.clamp(0, 254) as u64 + 1;
        Packed(
            u64::from(entry.best_move)
                | u64::from(score as u16) << 16
                | u64::from(evaluation as u16) << 32
                | depth << 48
                | bound << 56
                | u64::from(entry.tt_pv) << 58
                | u64::from(age) << 59,
        )
    }

    #[inline(always)]
    fn unpack(self, ply: usize) -> Entry {
        let bound = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
            [(self.0 >> 56 & 3) as usize];
        let evaluation = i32::from((self.0 >> 32) as i16 >> DANGER_BITS);
        Entry {
            best_move: self.best_move(),
            result: bound.map(|bound| (Score::from_stored((self.0 >> 16) as i16, ply), bound)),
            evaluation: (evaluation != NO_SCORE).then(|| Score::DRAW + evaluation),
            danger: (self.0 >> 32) as u8 % (1 << DANGER_BITS),
            depth: self.depth(),
            tt_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn best_move(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn depth(self) -> Depth {
        Depth(i32::from((self.0 >> 48) as u8) - 1)
    }

    #[inline(always)]
    fn age(self) -> u8 {
        (self.0 >> 59) as u8
    }

    /// Sixteen bits of the key, mixed with the entry. If two threads write a slot at once, one's
    /// seal does not fit the other's entry, and the slot reads as a miss.
    #[inline(always)]
    fn seal(self, key: u64) -> u16 {
        let folded = self.0 ^ self.0 >> 32;
        (key ^ folded ^ folded >> 16) as u16
    }
}

/// Half a cache line. A key's high bits choose the cluster, and its low bits go into the seal.
#[derive(Zeroable)]
#[repr(C, align(32))]
struct Cluster {
    entries: [AtomicU64; SLOTS],
    seals: [AtomicU16; SLOTS],
}

impl Cluster {
    /// Which slot fits cannot be predicted, so the only branch is on whether any does.
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, Packed)> {
        let (mut place, mut found) = (0, 0);
        for slot in (0..SLOTS).rev() {
            let packed = Packed(self.entries[slot].load(Relaxed));
            let fits = self.seals[slot].load(Relaxed) == packed.seal(key);
            place = select_unpredictable(fits, slot, place);
            found = select_unpredictable(fits, packed.0, found);
        }
        (found != 0).then_some((place, Packed(found)))
    }
}

/// A fixed-size table of [`Entry`]s by position key, which any number of threads use at once.
///
/// ```
/// use tabiya_search::{Bound, Depth, Entry, Score, TranspositionTable};
///
/// let table = TranspositionTable::new(1)?;
/// let result = Some((Score::centipawns(30), Bound::Lower));
/// let (evaluation, depth) = (None, Depth(5));
/// let entry = Entry { best_move: 7, result, evaluation, danger: 0, depth, tt_pv: false };
/// table.store(0xfeed_beef, 0, entry, 4);
/// assert_eq!(table.probe(0xfeed_beef, 0), Some(entry));
/// # Ok::<(), tabiya_search::memory::OutOfMemory>(())
/// ```
pub struct TranspositionTable {
    clusters: Vec<Cluster>,
    age: u8,
}

impl TranspositionTable {
    /// An empty table of at least one megabyte.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(megabytes: usize) -> Result<TranspositionTable, OutOfMemory> {
        let mut table = TranspositionTable { clusters: Vec::new(), age: 0 };
        table.resize(megabytes)?;
        Ok(table)
    }

    /// The table's size.
    pub fn megabytes(&self) -> usize {
        size_of_val(&self.clusters[..]) >> 20
    }

    /// Replaces the table with an empty one of at least one megabyte.
    ///
    /// # Errors
    /// If there is not enough memory; the table is then kept as it is.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        memory::check(megabytes, self.megabytes())?;
        let length = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Cluster>());
        let mut reserved = Vec::new();
        let room = length.max(hardware::LEAST_RESERVATION / size_of::<Cluster>());
        // A smaller table makes room by itself.
        let leaves_room = || megabytes <= self.megabytes() || memory::has_address_space(0, 0);
        if reserved.try_reserve_exact(room).is_err() || !leaves_room() {
            return Err(OutOfMemory { megabytes });
        }
        // Reserved memory costs nothing until it is written, so the two tables never add up.
        *self = TranspositionTable { clusters: reserved, age: 0 };
        hardware::prefer_huge_pages(&self.clusters.spare_capacity_mut()[..length]);
        self.clusters.resize_with(length, Cluster::zeroed);
        Ok(())
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.clusters);
        self.age = 0;
    }

    /// Makes what is stored one search older, and so easier to replace.
    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    /// Starts loading a key's memory, so that a later probe need not wait.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        hardware::prefetch(self.cluster(key));
    }

    /// The entry of a position that is `ply` half-moves from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        self.cluster(key).find(key).map(|(_, packed)| packed.unpack(ply))
    }

    /// Remembers a position that is `ply` half-moves from the root, in the place of its cluster's
    /// shallowest or oldest entry. A mere bound gives way to an entry of the same position that is
    /// `lead` half-moves deeper.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry, lead: i32) {
        debug_assert!(entry.result.is_none_or(|(score, _)| Window::FULL.contains(score)));
        debug_assert!(entry.evaluation.is_none_or(|evaluation| !evaluation.is_decisive()));
        debug_assert!(entry.danger < 1 << DANGER_BITS);
        let cluster = self.cluster(key);
        let slot = match cluster.find(key) {
            Some((slot, known)) => {
                let is_exact = matches!(entry.result, Some((_, Bound::Exact)));
                if !is_exact && known.age() == self.age && known.depth() >= entry.depth + lead {
                    return;
                }
                if entry.best_move == 0 {
                    entry.best_move = known.best_move();
                }
                slot
            }
            None => self.least_useful_slot(cluster),
        };
        let packed = Packed::new(entry, ply, self.age);
        cluster.entries[slot].store(packed.0, Relaxed);
        cluster.seals[slot].store(packed.seal(key), Relaxed);
    }

    #[inline(always)]
    fn least_useful_slot(&self, cluster: &Cluster) -> usize {
        let mut least = i32::MAX;
        for slot in 0..SLOTS {
            let packed = Packed(cluster.entries[slot].load(Relaxed));
            let age = self.age.wrapping_sub(packed.age()) % AGES;
            let age = select_unpredictable(packed.0 == 0, AGES, age);
            let worth = packed.depth().0 - DEPTH_PER_AGE * i32::from(age);
            least = least.min(worth << 2 | slot as i32);
        }
        least as usize & 3
    }

    /// How much of the table the current search has written, in thousandths, from a sample.
    pub fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.entries).take(1000);
        let entries = sample.map(|entry| Packed(entry.load(Relaxed)));
        entries.filter(|packed| packed.0 != 0 && packed.age() == self.age).count() as u32
    }
}

impl fmt::Debug for TranspositionTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TranspositionTable")
            .field("megabytes", &self.megabytes())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, score: Score) -> Entry {
        let result = Some((score, Bound::Lower));
        Entry {
            best_move: 1,
            result,
            evaluation: Some(-Score::centipawns(5)),
            danger: 5,
            depth: Depth(depth),
            tt_pv: true,
        }
    }

    /// Small keys share the first cluster.
    fn depths(table: &TranspositionTable) -> Vec<Option<i32>> {
        (1..=4).map(|key| table.probe(key, 0).map(|entry| entry.depth.0)).collect()
    }

    #[test]
    fn mate_distance_follows_the_path_to_the_position() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(1, 4, entry(3, Score::mate_in(7)), 4);
        table.store(2, 4, entry(3, Score::mated_in(6)), 4);
        assert_eq!(table.probe(1, 10), Some(entry(3, Score::mate_in(13))));
        assert_eq!(table.probe(2, 0), Some(entry(3, Score::mated_in(2))));
    }

    #[test]
    fn evaluation_that_does_not_fit_is_forgotten_and_never_changed() {
        let table = TranspositionTable::new(1).unwrap();
        for value in [-9_000, -4_096, -4_095, -1, 0, 4_095, 4_096, 9_000] {
            let evaluation = Some(Score::centipawns(value));
            let stored = Entry { evaluation, ..entry(3, Score::DRAW) };
            table.store(1, 0, stored, 4);
            let evaluation = evaluation.filter(|_| value.abs() < 4_096);
            assert_eq!(table.probe(1, 0), Some(Entry { evaluation, ..stored }));
        }
    }

    #[test]
    fn shallowest_entry_is_replaced() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 2), (3, 5), (4, 1)] {
            table.store(key, 0, entry(depth, Score::DRAW), 4);
        }
        assert_eq!(depths(&table), [Some(9), None, Some(5), Some(1)]);
    }

    #[test]
    fn old_entry_is_replaced_before_a_shallower_new_one() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(1, 0, entry(6, Score::DRAW), 4);
        table.start_search();
        for key in 2..=4 {
            table.store(key, 0, entry(2, Score::DRAW), 4);
        }
        assert_eq!(depths(&table), [None, Some(2), Some(2), Some(2)]);
    }

    #[test]
    fn deep_result_and_best_move_survive_a_poorer_store() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(1, 0, entry(9, Score::DRAW), 4);
        table.store(1, 0, entry(1, Score::DRAW), 4);
        assert_eq!(table.probe(1, 0), Some(entry(9, Score::DRAW)));
        table.store(1, 0, Entry { best_move: 0, ..entry(10, Score::DRAW) }, 4);
        assert_eq!(table.probe(1, 0), Some(entry(10, Score::DRAW)));
    }

    #[test]
    fn torn_slot_is_a_miss() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(1, 0, entry(9, Score::DRAW), 4);
        let other = Packed::new(entry(3, Score::mate_in(1)), 0, 0);
        table.clusters[0].entries[0].store(other.0, Relaxed);
        assert_eq!(table.probe(1, 0), None);
    }

    #[test]
    fn refused_size_keeps_the_old_table() {
        let mut table = TranspositionTable::new(2).unwrap();
        table.store(1, 0, entry(9, Score::DRAW), 4);
        assert_eq!(table.resize(1 << 30), Err(OutOfMemory { megabytes: 1 << 30 }));
        assert_eq!((table.megabytes(), table.probe(1, 0)), (2, Some(entry(9, Score::DRAW))));
    }
}
