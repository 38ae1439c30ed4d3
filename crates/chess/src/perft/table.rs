//! Subtree counts, shared between threads without locks.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Two words: the count with its depth, and that word's exclusive-or with the key. A slot torn by
/// two writers therefore fails the key test.
type Slot = [AtomicU64; 2];

/// One slot keeps the larger subtree, and the other takes whatever comes.
type Bucket = [Slot; 2];

const DEPTH_BITS: u32 = 7;

pub struct PerftCache(Box<[Bucket]>);

impl PerftCache {
    pub fn new(megabytes: usize) -> Option<PerftCache> {
        let buckets = megabytes.checked_mul(1 << 20)? / size_of::<Bucket>();
        bytemuck::try_zeroed_slice_box(buckets).ok().map(PerftCache)
    }

    fn bucket(&self, key: u64, depth: u32) -> &Bucket {
        let spread = key.rotate_left(depth);
        &self.0[((u128::from(spread) * self.0.len() as u128) >> 64) as usize]
    }

    pub fn get(&self, key: u64, depth: u32) -> Option<u64> {
        self.bucket(key, depth).iter().find_map(|[data, check]| {
            let data = data.load(Relaxed);
            let matches =
                data ^ check.load(Relaxed) == key && data % (1 << DEPTH_BITS) == depth.into();
            matches.then_some(data >> DEPTH_BITS)
        })
    }

    pub fn insert(&self, key: u64, depth: u32, count: u64) {
        if count.leading_zeros() < DEPTH_BITS || depth >= 1 << DEPTH_BITS {
            return;
        }
        let data = count << DEPTH_BITS | u64::from(depth);
        let [largest, latest] = self.bucket(key, depth);
        let slot = if data >= largest[0].load(Relaxed) { largest } else { latest };
        slot[0].store(data, Relaxed);
        slot[1].store(data ^ key, Relaxed);
    }
}
