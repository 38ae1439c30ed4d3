//! Two values in one.

use std::ops;

/// Centipawns in the middle game, and in the endgame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pair(pub i32, pub i32);

impl Pair {
    /// The phase with all the material on the board. With none it is 0.
    pub const MIDDLE_GAME: i32 = 256;

    pub fn both(value: i32) -> Pair {
        Pair(value, value)
    }

    pub fn scaled(self, factor: f64) -> Pair {
        let scale = |value: i32| (f64::from(value) * factor).round() as i32;
        Pair(scale(self.0), scale(self.1))
    }

    #[inline(always)]
    pub fn blend(self, phase: i32) -> i32 {
        let [early, late, phase, whole] = [self.0, self.1, phase, Pair::MIDDLE_GAME].map(i64::from);
        ((early * phase + late * (whole - phase)) / whole) as i32
    }
}

impl ops::Add for Pair {
    type Output = Pair;

    #[inline(always)]
    fn add(self, other: Pair) -> Pair {
        Pair(self.0 + other.0, self.1 + other.1)
    }
}

impl ops::AddAssign for Pair {
    #[inline(always)]
    fn add_assign(&mut self, other: Pair) {
        *self = *self + other;
    }
}

impl ops::Mul<i32> for Pair {
    type Output = Pair;

    #[inline(always)]
    fn mul(self, count: i32) -> Pair {
        Pair(self.0 * count, self.1 * count)
    }
}
