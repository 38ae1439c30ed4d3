//! Table indices for parts of a position, which need no keys kept up to date.

/// Sixteen well-mixed bits from two words.
#[inline(always)]
pub fn fingerprint(first: u64, second: u64) -> usize {
    let product =
        u128::from(first ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second ^ 0xd6e8_feb8_6659_fd93);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
}
