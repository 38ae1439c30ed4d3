//! Storage whose rows begin where cache lines do, and so span no more of them than they must.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::kernels::{Block, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([Block; 2]);

/// Blocks enough for some values, and zeros to fill the last cache line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks(Vec<CacheLine>);

impl Blocks {
    pub fn zeroed(values: usize) -> Blocks {
        Blocks(bytemuck::zeroed_vec(values.div_ceil(2 * LANES)))
    }

    pub fn filled(values: usize, integers: impl Iterator<Item = i16>) -> Blocks {
        let mut blocks = Blocks::zeroed(values);
        let places: &mut [i16] = bytemuck::cast_slice_mut(&mut blocks);
        places[..values].iter_mut().zip(integers).for_each(|(place, value)| *place = value);
        blocks
    }
}

impl Deref for Blocks {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Blocks {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Block] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
