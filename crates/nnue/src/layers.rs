//! A network's weights as inference reads them, and the way from accumulators to a score.

use bytemuck::Zeroable;

use crate::hidden::HiddenLayers;
use crate::kernels::{Block, Kernel, LANES, ONE, vectors, vectors_mut};
use crate::quantisation::{HIDDEN_BITS, Integers, OUTPUT_SCALE};
use crate::{Facts, Measures, Network, Shape};

/// Rows are padded with zeros to whole blocks.
#[derive(Clone)]
pub struct Layers {
    pub shape: Shape,
    /// The blocks in a row, and in an accumulator.
    pub length: usize,
    pieces: Vec<Block>,
    pub biases: Vec<Block>,
    /// A value's low byte is half of what the mover's accumulator gets, and its high byte half of
    /// what the other does. Bytes halve the memory to read, and the additions.
    facts: Vec<Block>,
    output_weights: Vec<Block>,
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
    pub fn new(integers: Integers<'_>) -> Layers {
        let shape = integers.shape;
        let length = shape.width().div_ceil(LANES);
        let padded = |values: &[[u8; 2]]| {
            let mut blocks: Vec<Block> =
                bytemuck::zeroed_vec(values.len() / shape.width() * length);
            let rows = bytemuck::cast_slice_mut::<_, i16>(&mut blocks).chunks_mut(length * LANES);
            for (row, values) in rows.zip(values.chunks(shape.width())) {
                row.iter_mut().zip(values).for_each(|(to, &from)| *to = i16::from_le_bytes(from));
            }
            blocks
        };
        let output_biases = integers.get(shape.output_bias(0)..shape.output_bias(shape.buckets()));
        let mut measure_weights = [0; Measures::INPUTS];
        for (weight, &bytes) in
            measure_weights.iter_mut().zip(integers.get(shape.measure_weights()))
        {
            *weight = i16::from_le_bytes(bytes);
        }
        Layers {
            shape,
            length,
            pieces: padded(integers.get(0..shape.fact_weights().start)),
            biases: padded(integers.get(shape.biases())),
            facts: padded(integers.facts()),
            output_weights: padded(integers.get(shape.all_output_weights())),
            output_biases: output_biases.iter().copied().map(i16::from_le_bytes).collect(),
            hidden: (shape.hidden() > 0).then(|| HiddenLayers::new(integers, length * LANES)),
            measure_weights,
        }
    }

    /// The weights of a piece's input.
    #[inline(always)]
    pub fn row(&self, input: usize) -> &[Block] {
        &self.pieces[input * self.length..][..self.length]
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

        let mut output = i64::from(sum) + i64::from(self.output_biases[bucket]);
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
        sum / Measures::ONE
    }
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
    /// For each side. In them, 1 is [`ONE`] times [`OUTPUT_SCALE`].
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
