//! The arithmetic of inference, a vector at a time.
//!
//! Every kernel overflows alike, so each gives the scalar one's result to the bit, whatever it is fed.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub mod neon;
pub mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub mod wasm;

use bytemuck::{Pod, Zeroable};

/// The values in a [`Block`].
pub const LANES: usize = 32;
/// The integer that stands for 1 in an accumulator.
pub const ONE: i16 = 255;
/// The low bits that [`Kernel::square`] drops.
pub const SQUARE_SHIFT: u32 = 6;

/// A cache line of values, which is a whole number of any kernel's vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

/// One instruction set's way with vectors of 16-bit values.
pub trait Kernel: Copy {
    type Vector: Pod;

    /// Runs `work`, compiled with these instructions if it is an `#[inline(always)]` closure.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Two values, repeated.
    fn splat(self, pair: i32) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn subtract(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low halves of the products.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds the vectors as signed bytes, whose sums stop at their limits.
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The values' low bytes and their high bytes, each doubled.
    fn unpack(self, bytes: Self::Vector) -> [Self::Vector; 2];
    /// To between 0 and [`ONE`].
    fn clip(self, values: Self::Vector) -> Self::Vector;
    /// The squares as unsigned numbers, without their last [`SQUARE_SHIFT`] bits.
    fn square(self, values: Self::Vector) -> Self::Vector;
    /// Adds the products of each two neighbouring lanes to a 32-bit sum.
    fn dot(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

#[inline(always)]
pub fn vectors<K: Kernel>(blocks: &[Block]) -> &[K::Vector] {
    bytemuck::cast_slice(blocks)
}

#[inline(always)]
pub fn vectors_mut<K: Kernel>(blocks: &mut [Block]) -> &mut [K::Vector] {
    bytemuck::cast_slice_mut(blocks)
}

/// Adds some rows of a table to an accumulator, or takes them from it if `SIGN` is negative.
#[inline(always)]
pub fn add_rows<K: Kernel, const SIGN: i8>(
    kernel: K,
    accumulator: &mut [Block],
    table: &[Block],
    rows: impl Iterator<Item = usize> + Clone,
) {
    let (mut sums, mut table) = (vectors_mut::<K>(accumulator), vectors::<K>(table));
    let length = sums.len();
    // Up to eight vectors stay in registers while the rows are summed.
    (sums, table) = add_to_strips::<K, SIGN, 8>(kernel, sums, table, length, &rows);
    (sums, table) = add_to_strips::<K, SIGN, 4>(kernel, sums, table, length, &rows);
    add_to_strips::<K, SIGN, 1>(kernel, sums, table, length, &rows);
}

/// Deals with as many strips of `N` vectors as there are, and gives what is left of both.
#[inline(always)]
fn add_to_strips<'a, K: Kernel, const SIGN: i8, const N: usize>(
    kernel: K,
    accumulator: &'a mut [K::Vector],
    mut table: &'a [K::Vector],
    length: usize,
    rows: &(impl Iterator<Item = usize> + Clone),
) -> (&'a mut [K::Vector], &'a [K::Vector]) {
    let (strips, rest) = accumulator.as_chunks_mut::<N>();
    for strip in strips {
        let mut sums = *strip;
        for row in rows.clone() {
            let row = &table[row * length..][..N];
            for place in 0..N {
                let (sum, weights) = (sums[place], row[place]);
                sums[place] =
                    if SIGN < 0 { kernel.subtract(sum, weights) } else { kernel.add(sum, weights) };
            }
        }
        (*strip, table) = (sums, &table[N..]);
    }
    (rest, table)
}

/// Makes `new` the sum of `old` and some rows, less others, in one pass.
#[inline(always)]
pub fn update<K: Kernel, const ADDED: usize, const REMOVED: usize>(
    kernel: K,
    new: &mut [Block],
    old: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (place, new) in vectors_mut::<K>(new).iter_mut().enumerate() {
        let mut sum = vectors::<K>(old)[place];
        for row in added {
            sum = kernel.add(sum, vectors::<K>(row)[place]);
        }
        for row in removed {
            sum = kernel.subtract(sum, vectors::<K>(row)[place]);
        }
        *new = sum;
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::scalar::Scalar;
    use super::*;
    use crate::simd::{Simd, with_kernel};

    /// What each operation makes of three blocks.
    fn results<K: Kernel>(kernel: K, blocks: &[Block; 3]) -> [Block; 10] {
        let mut results = [Block::zeroed(); 10];
        let all = vectors::<K>(blocks);
        let length = all.len() / 3;
        for place in 0..length {
            let [a, b, c] = [0, 1, 2].map(|block| all[block * length + place]);
            let [low, high] = kernel.unpack(a);
            let each = [
                kernel.splat(bytemuck::cast_slice(blocks)[0]),
                kernel.add(a, b),
                kernel.subtract(a, b),
                kernel.multiply(a, b),
                kernel.add_bytes(a, b),
                low,
                high,
                kernel.clip(a),
                kernel.square(a),
                kernel.dot(c, a, b),
            ];
            for (operation, vector) in each.into_iter().enumerate() {
                vectors_mut::<K>(&mut results)[operation * length + place] = vector;
            }
        }
        results
    }

    #[test]
    fn each_kernel_of_this_processor_equals_the_scalar_one_to_the_bit() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for reach in [2, 130, 300, i16::MAX].repeat(1_000) {
            let blocks = [(); 3].map(|()| {
                Block(std::array::from_fn(|_| match random.random_range(0..5) {
                    0 => -reach - 1,
                    _ => random.random_range(-reach..=reach),
                }))
            });
            for simd in Simd::available() {
                let found = with_kernel!(simd, |kernel| results(kernel, &blocks));
                assert_eq!(found, results(Scalar, &blocks), "{simd} on {blocks:?}");
            }
        }
        for name in ["avx2", "avx512", "avx512-vnni", "neon", "simd128"] {
            if Simd::available().all(|simd| simd.to_string() != name) {
                eprintln!("The {name} kernel was skipped: this processor cannot run it.");
            }
        }
    }
}
