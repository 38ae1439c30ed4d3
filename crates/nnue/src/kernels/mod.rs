//! The arithmetic of inference, sixteen values at a time.
//!
//! Every kernel overflows alike, so each gives the scalar one's result to the bit, whatever it is fed.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

use bytemuck::{Pod, Zeroable};
use tabiya_chess::cpu::Cpu;

/// The values in a [`Block`].
pub const LANES: usize = 16;
/// The integer that stands for 1 in an accumulator.
pub const ONE: i16 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Block([i16; LANES]);

impl Block {
    pub const ZERO: Block = Block([0; LANES]);
}

/// One instruction set's way with blocks.
trait Kernel: Copy {
    /// Partial sums of 32 bits.
    type Sums: Copy + Zeroable;

    fn add(self, a: Block, b: Block) -> Block;
    fn subtract(self, a: Block, b: Block) -> Block;
    /// Adds the blocks as signed bytes, whose sums stop at their limits.
    fn add_bytes(self, a: Block, b: Block) -> Block;
    /// The values' low bytes and their high bytes, each doubled.
    fn unpack(self, bytes: Block) -> [Block; 2];
    /// Adds each value, clipped to between 0 and [`ONE`] and squared, times its weight. The first
    /// product, of value and weight, has 16 bits.
    fn weigh(self, sums: Self::Sums, values: Block, weights: Block) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;
}

/// Evaluates an expression with the best kernel that a [`Cpu`] allows.
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $work:expr) => {
        match vector_kernel($cpu) {
            Some($kernel) => $work,
            None => {
                let $kernel = scalar::Scalar;
                $work
            }
        }
    };
}

#[inline(always)]
#[allow(unreachable_code, unused_variables, reason = "the first line that is compiled decides")]
fn vector_kernel(cpu: impl Cpu) -> Option<impl Kernel> {
    #[cfg(target_arch = "x86_64")]
    return avx2::Avx2::new(cpu);
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    return Some(neon::Neon);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return Some(wasm::Simd128);
    #[cfg(not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    None::<scalar::Scalar>
}

/// Adds a row to an accumulator.
#[inline(always)]
pub fn add(cpu: impl Cpu, accumulator: &mut [Block], row: &[Block]) {
    with_kernel!(cpu, |kernel| for (sum, &block) in accumulator.iter_mut().zip(row) {
        *sum = kernel.add(*sum, block);
    })
}

/// Makes `new` the sum of `old` and some rows, less others, in one pass.
#[inline(always)]
pub fn update<const ADDED: usize, const REMOVED: usize>(
    cpu: impl Cpu,
    new: &mut [Block],
    old: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    with_kernel!(cpu, |kernel| for place in 0..new.len() {
        let mut sum = old[place];
        for row in added {
            sum = kernel.add(sum, row[place]);
        }
        for row in removed {
            sum = kernel.subtract(sum, row[place]);
        }
        new[place] = sum;
    })
}

/// Rows to add to both accumulators at once. A value's low byte is half of what the first gets, and
/// its high byte half of what the second does. Bytes halve the memory to read, and the additions.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    pub table: &'a [Block],
    /// The numbers of the rows.
    pub chosen: &'a [u16],
}

/// The weighted sum of two accumulators' activations, in which 1 is [`ONE`] squared. `weights` is
/// a pair of rows.
#[inline(always)]
pub fn weigh(cpu: impl Cpu, values: [&[Block]; 2], extras: Extras<'_>, weights: &[Block]) -> i32 {
    /// This many blocks stay in registers while the extras are summed.
    const STRIP: usize = 8;
    with_kernel!(cpu, |kernel| {
        let (mut sums, length) = (Zeroable::zeroed(), values[0].len());
        for strip in 0..length / STRIP {
            sums = weigh_strip::<STRIP, _>(kernel, sums, strip * STRIP, values, extras, weights);
        }
        for place in length - length % STRIP..length {
            sums = weigh_strip::<1, _>(kernel, sums, place, values, extras, weights);
        }
        kernel.total(sums)
    })
}

#[inline(always)]
fn weigh_strip<const BLOCKS: usize, K: Kernel>(
    kernel: K,
    mut sums: K::Sums,
    start: usize,
    values: [&[Block]; 2],
    extras: Extras<'_>,
    weights: &[Block],
) -> K::Sums {
    let length = values[0].len();
    let mut bytes = [Block::ZERO; BLOCKS];
    for &row in extras.chosen {
        let row = strip::<BLOCKS>(extras.table, usize::from(row) * length + start);
        for place in 0..BLOCKS {
            bytes[place] = kernel.add_bytes(bytes[place], row[place]);
        }
    }
    let values = [strip::<BLOCKS>(values[0], start), strip(values[1], start)];
    let weights = [strip::<BLOCKS>(weights, start), strip(weights, start + length)];
    for (place, both) in bytes.into_iter().enumerate() {
        let [ours, theirs] = kernel.unpack(both);
        sums = kernel.weigh(sums, kernel.add(values[0][place], ours), weights[0][place]);
        sums = kernel.weigh(sums, kernel.add(values[1][place], theirs), weights[1][place]);
    }
    sums
}

#[inline(always)]
fn strip<const BLOCKS: usize>(blocks: &[Block], start: usize) -> &[Block; BLOCKS] {
    blocks[start..start + BLOCKS].try_into().expect("the range has that length")
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use tabiya_chess::with_cpu;

    use super::scalar::Scalar;
    use super::*;

    fn compare_with_scalar(kernel: impl Kernel) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let (mut sums, mut scalar_sums) = (Zeroable::zeroed(), Zeroable::zeroed());
        for reach in [2, 130, 300, i16::MAX].repeat(2_000) {
            let [a, b] = [(); 2].map(|()| {
                Block(std::array::from_fn(|_| match random.random_range(0..20) {
                    0 => -reach - 1,
                    _ => random.random_range(-reach..=reach),
                }))
            });
            assert_eq!(kernel.add(a, b), Scalar.add(a, b));
            assert_eq!(kernel.subtract(a, b), Scalar.subtract(a, b));
            assert_eq!(kernel.add_bytes(a, b), Scalar.add_bytes(a, b));
            assert_eq!(kernel.unpack(a), Scalar.unpack(a));
            (sums, scalar_sums) = (kernel.weigh(sums, a, b), Scalar.weigh(scalar_sums, a, b));
            assert_eq!(kernel.total(sums), Scalar.total(scalar_sums), "{a:?} {b:?}");
        }
    }

    #[test]
    fn this_processors_kernel_equals_the_scalar_one_to_the_bit() {
        with_cpu!(|cpu| with_kernel!(cpu, |kernel| compare_with_scalar(kernel)));
    }
}
