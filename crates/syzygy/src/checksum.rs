//! The checksum in a table's last 16 bytes: CityHashCrc128 over the CityHashCrc256 of each 16 MiB
//! before them, by version 1.0.3 of Geoff Pike's and Jyrki Alakuijala's algorithm.

use std::num::Wrapping;

/// How much of a file goes into one [`Checksum::update`].
pub const CHUNK_BYTES: usize = 16 << 20;
pub const CHECKSUM_BYTES: usize = 16;

type Word = Wrapping<u64>;

const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);
/// The input is mixed in steps of five words, six steps to a round.
const STEP: usize = 40;
const ROUND: usize = 6 * STEP;

#[derive(Default)]
pub struct Checksum {
    digests: Vec<u8>,
}

impl Checksum {
    /// Takes the next [`CHUNK_BYTES`], or what is left of them.
    pub fn update(&mut self, chunk: &[u8]) {
        self.digests.extend(city_hash_crc_256(chunk).iter().flat_map(|word| word.0.to_le_bytes()));
    }

    pub fn finish(self) -> [u8; CHECKSUM_BYTES] {
        let halves = if self.digests.len() <= 900 {
            // This library has the algorithm's first half in the upper bits.
            cityhash_rs::cityhash_103_128(&self.digests).rotate_left(64)
        } else {
            let [_, _, low, high] = city_hash_crc_256(&self.digests);
            u128::from(high.0) << 64 | u128::from(low.0)
        };
        halves.to_le_bytes()
    }
}

fn city_hash_crc_256(bytes: &[u8]) -> [Word; 4] {
    if bytes.len() >= ROUND {
        return hash_long(bytes, 0);
    }
    let mut padded = [0; ROUND];
    padded[..bytes.len()].copy_from_slice(bytes);
    hash_long(&padded, !(bytes.len() as u32))
}

fn hash_long(bytes: &[u8], seed: u32) -> [Word; 4] {
    let (length, seed) = (Wrapping(bytes.len() as u64), Wrapping(u64::from(seed)));
    let b = word(bytes, 96) + K0;
    let (c, d) = (combine(b, length), word(bytes, 120) * K0 + length);
    let mut state = State {
        lanes: [word(bytes, 56) + K0, b, c, d, word(bytes, 184) + seed],
        carry: c + d,
        crcs: [seed.0 as u32, 0, 0, 0, 0],
    };
    let (rounds, rest) = bytes.as_chunks::<ROUND>();
    for pair in rounds.as_flattened().as_chunks::<{ 2 * STEP }>().0 {
        state.step(&pair[..STEP], Wrapping(1), 1);
        state.step(&pair[STEP..], K0, 0);
    }
    // A last step that would be short overlaps the one before it.
    for start in (bytes.len() - rest.len()..bytes.len()).step_by(STEP) {
        state.step(&bytes[start.min(bytes.len() - STEP)..], K0, 0);
    }
    state.finish(c, d)
}

struct State {
    lanes: [Word; 5],
    carry: Word,
    crcs: [u32; 5],
}

impl State {
    #[inline(always)]
    fn step(&mut self, bytes: &[u8], multiplier: Word, twist: u32) {
        let [a, b, c, d, e] = self.lanes;
        let mut mix = |lane: usize, from: Word, rotation: u32| {
            let rotated = Wrapping(from.0.rotate_right(rotation ^ twist));
            let mixed = rotated * multiplier + word(bytes, 8 * lane);
            self.crcs[lane] = crc32c(self.crcs[lane], mixed.0);
            mixed
        };
        self.lanes =
            [mix(0, b, 41), mix(1, c, 27), mix(2, d, 41), mix(3, e, 33), mix(4, self.carry, 25)];
        self.carry = a;
    }

    /// The words have the letters that the algorithm gives them.
    fn finish(self, first_c: Word, first_d: Word) -> [Word; 4] {
        let scramble = |word: Word| shift_mix(word * K0) * K0;
        let [a, b, c, d, e] = self.lanes;
        let [f, g, h, i, j] = self.crcs.map(|crc| Wrapping(u64::from(crc)));
        let (h, j) = (h + (g << 32), j + (i << 32));
        let (a, b, c, d) = (combine(a, j), b + h, combine(c, f) + i, combine(d, e + first_c));
        let (i, j) = (i + combine(h, self.carry), j + e);
        let (e, f, g) = (combine(a, d) + j, combine(b, c) + a, combine(j, i) + c);
        let first = e + f + g + h;
        let a = scramble(a + g) + b;
        let second = first_d + a + first;
        let a = scramble(a) + c;
        [first, second, a + second, scramble(a + e) + a + second]
    }
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> Word {
    Wrapping(u64::from_le_bytes(*bytes[at..].first_chunk().expect("a step has five words")))
}

fn shift_mix(word: Word) -> Word {
    word ^ word >> 47
}

/// `HashLen16`.
fn combine(low: Word, high: Word) -> Word {
    const MULTIPLIER: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    shift_mix((high ^ shift_mix((low ^ high) * MULTIPLIER)) * MULTIPLIER) * MULTIPLIER
}

/// What SSE 4.2's `crc32` instruction gives, by slicing-by-8. Libraries take whole buffers, and
/// would cost a call for each word.
#[inline(always)]
fn crc32c(crc: u32, word: u64) -> u32 {
    let bytes = (word ^ u64::from(crc)).to_le_bytes();
    let slice = |place: usize| CRC_SLICES[7 - place][usize::from(bytes[place])];
    slice(0) ^ slice(1) ^ slice(2) ^ slice(3) ^ slice(4) ^ slice(5) ^ slice(6) ^ slice(7)
}

/// The CRC of each byte, followed by none to seven zero bytes.
static CRC_SLICES: [[u32; 256]; 8] = {
    let mut slices = [[0; 256]; 8];
    let mut byte = 0;
    while byte < 256 {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 64 {
            crc = crc >> 1 ^ ((crc & 1) * 0x82f6_3b78);
            slices[bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    slices
};
