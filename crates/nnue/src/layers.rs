//! A network's weights as inference reads them, and the way from accumulators to a score.

use bytemuck::Zeroable;

use crate::hidden::HiddenLayers;
use crate::kernels::{self, Block, Kernel, LANES, ONE, vectors, vectors_mut};
use crate::quantisation::{self, HIDDEN_BITS, Integers, OUTPUT_SCALE};
use crate::{Facts, Measures, Network, PawnPairs, Perspective, Shape};

/// Rows are padded with zeros to whole blocks.
#[derive(Clone)]
pub struct Layers {
    pub shape: Shape,
    /// The blocks in a row, and in an accumulator.
    pub length: usize,
    /// The pieces' rows, and the pawn pairs'.
    pieces: Vec<Block>,
    pub biases: Vec<Block>,
    /// A value's low byte is half of what the mover's accumulator gets, and its high byte half of
    /// what the other does. Bytes halve the memory to read, and the additions.
    facts: Vec<Block>,
    output_weights: Vec<Block>,
    /// For each bucket, by how many bits its weights are finer than 64ths.
    extra_bits: Vec<u32>,
    output_biases: Vec<i16>,
    hidden: Option<HiddenLayers>,
    /// Zeros, if it has none.
    measure_weights: [i16; Measures::INPUTS],
}

/// What a position brings to the layers.
#[derive(Clone, Copy)]
pub struct HeadInput<'a> {
    /// The mover's accumulator, and the other side's.
    pub accumulators: [&'a [Block]; 2],
    pub facts: &'a Facts,
    pub pieces: u32,
}

impl Layers {
    pub fn new(integers: &Integers) -> Layers {
        let shape = integers.shape;
        let length = shape.width().div_ceil(LANES);
        let words = |places| padded(shape, integers.get(places), |word| word);
        let mut measure_weights = [0; Measures::INPUTS];
        let measures = integers.get(shape.measure_weights());
        measure_weights[..measures.len()].copy_from_slice(measures);
        let mut output_weights = words(shape.all_output_weights());
        let extra_bits = (output_weights.chunks_mut(2 * length))
            .map(|bucket| quantisation::extra_bits(shape) - fit_to_bytes(bucket))
            .collect();
        let mut facts = padded(shape, integers.facts.as_chunks().0, i16::from_le_bytes);
        if shape.has_facts() {
            // The facts that it does not know are found all the same, and weigh nothing.
            facts.resize(Facts::COUNT * length, Block::zeroed());
        }
        Layers {
            shape,
            length,
            pieces: words(0..shape.fact_weights().start),
            biases: words(shape.biases()),
            facts,
            output_weights,
            extra_bits,
            output_biases: integers
                .get(shape.output_bias(0)..shape.output_bias(shape.buckets()))
                .into(),
            hidden: (shape.hidden() > 0).then(|| HiddenLayers::new(integers, length * LANES)),
            measure_weights,
        }
    }

    /// The weights of a piece's input.
    #[inline(always)]
    pub fn row(&self, input: usize) -> &[Block] {
        &self.pieces[input * self.length..][..self.length]
    }

    /// Adds the weights of some pieces' inputs to an accumulator, or takes them from it if `SIGN`
    /// is negative.
    #[inline(always)]
    pub fn add_pieces<const SIGN: i8>(
        &self,
        kernel: impl Kernel,
        accumulator: &mut [Block],
        inputs: impl Iterator<Item = usize> + Clone,
    ) {
        kernels::add_rows::<_, SIGN>(kernel, accumulator, &self.pieces, inputs);
    }

    /// Brings an accumulator from one set of pawns to another.
    #[inline(always)]
    pub fn move_pawns(
        &self,
        kernel: impl Kernel,
        accumulator: &mut [Block],
        perspective: Perspective,
        [before, after]: [PawnPairs; 2],
    ) {
        if before == after || self.shape.pawn_pairs() == 0 {
            return;
        }
        let table = &self.pieces[self.shape.pawn_pair_input(0) * self.length..];
        // A pair of two pawns that both change must count once, so each is left out after its turn.
        let mut pawns = before;
        for square in before.lacking_in(after) {
            kernels::add_rows::<_, -1>(kernel, accumulator, table, pawns.with(square, perspective));
            pawns = pawns.without(square.bitboard());
        }
        pawns = after;
        for square in after.lacking_in(before) {
            kernels::add_rows::<_, 1>(kernel, accumulator, table, pawns.with(square, perspective));
            pawns = pawns.without(square.bitboard());
        }
    }

    /// The score in centipawns. `spare` is room for two accumulators.
    #[inline(always)]
    pub fn output<K: Kernel>(&self, kernel: K, input: HeadInput<'_>, spare: &mut [Block]) -> i32 {
        let bucket = self.shape.bucket(input.pieces);
        let weights = &self.output_weights[2 * bucket * self.length..][..2 * self.length];
        let mut pass = Pass {
            kernel,
            table: vectors::<K>(&self.facts),
            facts: input.facts.list(),
            values: input.accumulators.map(vectors::<K>),
            weights: vectors::<K>(weights),
            squares: self.hidden.is_some().then_some(vectors_mut::<K>(spare)),
            sums: Zeroable::zeroed(),
            done: 0,
        };
        // Up to eight vectors stay in registers while the facts are summed.
        while pass.strip::<8>() {}
        pass.strip::<4>();
        pass.strip::<2>();
        pass.strip::<1>();
        let sums: &[i32] = bytemuck::cast_slice(&pass.sums);
        let sum = sums.iter().copied().fold(0, i32::wrapping_add) / i32::from(ONE);

        let mut output =
            i64::from(sum >> self.extra_bits[bucket]) + i64::from(self.output_biases[bucket]);
        output += i64::from(self.weigh_measures(input));
        if let Some(hidden) = &self.hidden {
            output += (i64::from(hidden.output(kernel, spare)) * OUTPUT_SCALE) >> (2 * HIDDEN_BITS);
        }
        (output * i64::from(Network::CENTIPAWNS) / OUTPUT_SCALE) as i32
    }

    #[inline(always)]
    fn weigh_measures(&self, input: HeadInput<'_>) -> i32 {
        let mut sum = 0_i32;
        for (value, weight) in
            input.facts.measures().inputs(input.pieces).into_iter().zip(self.measure_weights)
        {
            sum = sum.wrapping_add(i32::from(value) * i32::from(weight));
        }
        sum / Measures::DIVISOR
    }
}

/// Rows of a network's width, each in whole blocks.
fn padded<T: Copy>(shape: Shape, values: &[T], word: impl Fn(T) -> i16) -> Vec<Block> {
    let (width, length) = (shape.width(), shape.width().div_ceil(LANES));
    let mut blocks = bytemuck::zeroed_vec(values.len() / width * length);
    let rows = bytemuck::cast_slice_mut(&mut blocks).chunks_mut(length * LANES);
    for (row, values) in rows.zip(values.chunks(width)) {
        row.iter_mut().zip(values).for_each(|(to, &from)| *to = word(from));
    }
    blocks
}

/// Rounds the weights until each is a signed byte, whose product with a clipped value fits 16 bits.
/// Gives the number of bits that they lose.
fn fit_to_bytes(weights: &mut [Block]) -> u32 {
    let weights: &mut [i16] = bytemuck::cast_slice_mut(weights);
    // Ties are common, and rounding them all up would shift the score.
    let rounded =
        |weight: i16, bits: u32| (f32::from(weight) / (1 << bits) as f32).round_ties_even() as i16;
    let mut bits = 0;
    while weights.iter().any(|&weight| i8::try_from(rounded(weight, bits)).is_err()) {
        bits += 1;
    }
    weights.iter_mut().for_each(|weight| *weight = rounded(*weight, bits));
    bits
}

/// One sweep along both accumulators: adding the facts, clipping, squaring and weighing.
struct Pass<'a, K: Kernel> {
    kernel: K,
    table: &'a [K::Vector],
    facts: &'a [u16],
    values: [&'a [K::Vector]; 2],
    weights: &'a [K::Vector],
    /// Where the hidden layers want their inputs.
    squares: Option<&'a mut [K::Vector]>,
    /// For each side. In them, 1 is [`ONE`] times [`OUTPUT_SCALE`], and twice that for each
    /// extra bit of the weights.
    sums: [K::Vector; 2],
    done: usize,
}

impl<K: Kernel> Pass<'_, K> {
    /// Deals with the next `N` vectors, if so many are left.
    #[inline(always)]
    fn strip<const N: usize>(&mut self) -> bool {
        let (kernel, start, length) = (self.kernel, self.done, self.values[0].len());
        if length - start < N {
            return false;
        }
        let mut bytes = [K::Vector::zeroed(); N];
        for &fact in self.facts {
            let row = &self.table[usize::from(fact) * length + start..][..N];
            for place in 0..N {
                bytes[place] = kernel.add_bytes(bytes[place], row[place]);
            }
        }
        for side in 0..2 {
            let values = &self.values[side][start..][..N];
            let weights = &self.weights[side * length + start..][..N];
            let mut clipped = bytes;
            for place in 0..N {
                let value =
                    kernel.clip(kernel.add(values[place], kernel.unpack(bytes[place])[side]));
                // Multiplied in this order, the first product fits 16 bits.
                let weighted = kernel.multiply(value, weights[place]);
                self.sums[side] = kernel.dot(self.sums[side], weighted, value);
                clipped[place] = value;
            }
            if let Some(squares) = &mut self.squares {
                let squares = &mut squares[side * length + start..][..N];
                for place in 0..N {
                    squares[place] = kernel.square(clipped[place]);
                }
            }
        }
        self.done += N;
        true
    }
}
