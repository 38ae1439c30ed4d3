//! Plain arithmetic, which defines what the other kernels must give.

use std::array::from_fn;

use bytemuck::cast;

use super::{Kernel, ONE, SQUARE_SHIFT};

/// As many as the narrowest vector registers hold, so that a compiler may still use them.
const LANES: usize = 8;

type Vector = [i16; LANES];

#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Kernel for Scalar {
    type Vector = Vector;

    #[inline(always)]
    fn splat(self, pair: i32) -> Vector {
        cast([pair; LANES / 2])
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn subtract(self, a: Vector, b: Vector) -> Vector {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    #[inline(always)]
    fn multiply(self, a: Vector, b: Vector) -> Vector {
        from_fn(|lane| a[lane].wrapping_mul(b[lane]))
    }

    #[inline(always)]
    fn add_bytes(self, a: Vector, b: Vector) -> Vector {
        let [a, b]: [[i8; 2 * LANES]; 2] = cast([a, b]);
        cast::<[i8; 2 * LANES], _>(from_fn(|lane| a[lane].saturating_add(b[lane])))
    }

    #[inline(always)]
    fn unpack(self, bytes: Vector) -> [Vector; 2] {
        [bytes.map(|both| both << 8 >> 7), bytes.map(|both| both >> 8 << 1)]
    }

    #[inline(always)]
    fn clip(self, values: Vector) -> Vector {
        values.map(|value| value.clamp(0, ONE))
    }

    #[inline(always)]
    fn square(self, values: Vector) -> Vector {
        values.map(|value| (value.wrapping_mul(value) as u16 >> SQUARE_SHIFT) as i16)
    }

    #[inline(always)]
    fn dot(self, sums: Vector, a: Vector, b: Vector) -> Vector {
        let sums: [i32; LANES / 2] = cast(sums);
        let product = |lane: usize| i32::from(a[lane]) * i32::from(b[lane]);
        cast::<[i32; LANES / 2], _>(from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair).wrapping_add(product(2 * pair + 1)))
        }))
    }
}
