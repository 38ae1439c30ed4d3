//! One thread's work: the loss of some positions, and its gradient.

use tabiya_chess::cpu::SmallTables;
use tabiya_chess::with_cpu;
use tabiya_nnue::{Facts, Measures, Network, Shape, Simd};

use super::example::{Example, MOST_ROWS};
use super::head::{Head, HeadGradient};
use super::model::Model;
use super::relabelling::Relabelling;
use super::sparse::{self, LANES, Line, WideLine};
use crate::sigmoid::Sigmoid;

/// The most positions that a worker takes at once. Their derivatives stay in its cache.
pub const TILE: usize = 1_024;

#[derive(Debug)]
pub struct Worker {
    shape: Shape,
    head: Head,
    /// The rows of each accumulator of each position.
    rows: Vec<u16>,
    /// Where each accumulator's rows begin, and where the last one's end.
    starts: Vec<usize>,
    /// Of each position.
    measures: Vec<Measures>,
    /// The loss's derivatives by each accumulator.
    slopes: Vec<Line>,
    /// The same pairs of row and accumulator as in `rows`, sorted by row.
    accumulators: Vec<u16>,
    /// Where each row's accumulators end.
    ends: Vec<u32>,
    /// By the first layer's weights, summed over all tiles since it was last cleared.
    pub gradient: Vec<WideLine>,
}

impl Worker {
    pub fn new(shape: Shape) -> Worker {
        let length = shape.width() / LANES;
        Worker {
            shape,
            head: Head::new(shape),
            rows: Vec::new(),
            starts: Vec::new(),
            measures: Vec::new(),
            slopes: bytemuck::zeroed_vec(2 * TILE * length),
            accumulators: Vec::new(),
            ends: vec![0; shape.inputs() + 1],
            gradient: bytemuck::zeroed_vec((shape.inputs() + 1) * length),
        }
    }

    /// The squared error of the expected result, summed over up to [`TILE`] examples. If there is a
    /// `head_gradient`, the gradient is added to that and to the worker's own.
    pub fn sum_loss(
        &mut self,
        model: &Model,
        sigmoid: Sigmoid,
        examples: &[Example],
        mut relabelling: Option<Relabelling>,
        mut head_gradient: Option<&mut HeadGradient>,
    ) -> f64 {
        self.list_rows(examples);
        let (centipawns, mut sum) = (Network::CENTIPAWNS as f32, 0.0);
        let (weights, width) = (&model.weights.values[..], self.shape.width());
        Simd::best().enter(
            #[inline(always)]
            || {
                for (number, example) in examples.iter().enumerate().rev() {
                    let bucket = self.shape.bucket(example.pieces());
                    let expected = sigmoid.expected_result(self.forward(model, number, example));
                    let miss = match &mut relabelling {
                        Some(relabelling) => expected - relabelling.label(example, expected),
                        None => expected - example.target(),
                    };
                    sum += f64::from(miss * miss);
                    if let Some(gradient) = &mut head_gradient {
                        let by_output = 2.0 * miss * sigmoid.derivative(expected) * centipawns;
                        self.head.backward(weights, bucket, by_output, gradient);
                        sparse::copy_slopes(
                            &self.head.slopes,
                            &mut self.slopes[2 * number * width / LANES..],
                        );
                    }
                }
            },
        );
        if head_gradient.is_some() {
            self.sort_by_row();
            self.distribute();
        }
        sum
    }

    /// What the network expects of each example, for its mover.
    pub fn expected_results(
        &mut self,
        model: &Model,
        sigmoid: Sigmoid,
        examples: &[Example],
    ) -> Vec<f32> {
        let mut results = Vec::with_capacity(examples.len());
        for tile in examples.chunks(TILE) {
            self.list_rows(tile);
            Simd::best().enter(
                #[inline(always)]
                || {
                    for (number, example) in tile.iter().enumerate() {
                        results.push(sigmoid.expected_result(self.forward(model, number, example)));
                    }
                },
            );
        }
        results
    }

    /// The score in centipawns of the tile's `number`th example, whose rows are listed.
    #[inline(always)]
    fn forward(&mut self, model: &Model, number: usize, example: &Example) -> f32 {
        self.accumulate(model, number);
        let inputs = self.measures[number].inputs(example.pieces());
        self.head.measures = inputs.map(|it| f32::from(it) / Measures::DIVISOR as f32);
        let bucket = self.shape.bucket(example.pieces());
        self.head.forward(&model.weights.values, bucket) * Network::CENTIPAWNS as f32
    }

    fn list_rows(&mut self, examples: &[Example]) {
        assert!(examples.len() <= TILE, "a worker takes one tile at a time");
        let (mut facts, mut end) = (Facts::default(), 0);
        self.rows.resize(2 * MOST_ROWS * TILE, 0);
        self.starts.clear();
        self.measures.clear();
        with_cpu!(|cpu| for example in examples {
            let rows = self.rows[end..].first_chunk_mut().expect("a tile has room for its rows");
            let count = example.list_rows(SmallTables(cpu), self.shape, &mut facts, rows);
            self.starts.extend([end, end + count]);
            self.measures.push(facts.measures());
            end += 2 * count;
        });
        self.starts.push(end);
    }

    #[inline(always)]
    fn accumulate(&mut self, model: &Model, number: usize) {
        let both = self.head.values.chunks_mut(self.shape.width());
        for (values, span) in both.zip(self.starts[2 * number..].windows(2)) {
            let rows = &self.rows[span[0]..span[1]];
            let facts = rows.partition_point(|&row| !self.shape.is_fact(row.into()));
            sparse::accumulate(&model.rows, rows.split_at(facts).into(), values);
        }
    }

    /// A counting sort.
    fn sort_by_row(&mut self) {
        let (rows, ends) = (&self.rows[..self.starts[self.starts.len() - 1]], &mut self.ends[..]);
        ends.fill(0);
        rows.iter().for_each(|&row| ends[usize::from(row)] += 1);
        let mut start = 0;
        for end in &mut *ends {
            start += std::mem::replace(end, start);
        }
        self.accumulators.resize(rows.len(), 0);
        let accumulators = &mut self.accumulators[..];
        for (accumulator, span) in self.starts.windows(2).enumerate() {
            for &row in &rows[span[0]..span[1]] {
                let end = &mut ends[usize::from(row)];
                accumulators[*end as usize] = accumulator as u16;
                *end += 1;
            }
        }
    }

    fn distribute(&mut self) {
        let rows = self.gradient.chunks_mut(self.shape.width() / LANES).zip(&self.ends);
        let mut start = 0;
        Simd::best().enter(
            #[inline(always)]
            || {
                for (gradient, &end) in rows {
                    let accumulators = &self.accumulators[start..end as usize];
                    sparse::distribute(&self.slopes, accumulators, gradient);
                    start = end as usize;
                }
            },
        );
    }
}
