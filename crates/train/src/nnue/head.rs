//! The layers after the accumulators, in real numbers: the score, and its derivatives.
//!
//! Sums go in a fixed order, so every processor gives the same bits.

use std::hint::black_box;
use std::ops::Range;
use std::sync::atomic::{Ordering, compiler_fence};

use tabiya_nnue::{Dense, Measures, Shape};

/// Numbers that are worked on side by side. Every layer's size is a multiple of this.
const LANES: usize = 16;

type Vector = [f32; LANES];

/// One position's way through the head, from [`values`](Head::values) to
/// [`slopes`](Head::slopes).
#[derive(Debug)]
pub struct Head {
    shape: Shape,
    /// Both accumulators, clipped, the mover's first.
    pub values: Vec<f32>,
    /// The measures' inputs.
    pub measures: [f32; Measures::INPUTS],
    /// The loss's derivatives by the accumulators.
    pub slopes: Vec<f32>,
    squares: Vec<f32>,
    first: [f32; Shape::MAX_HIDDEN],
    second: [f32; Shape::SECOND_HIDDEN],
}

/// The loss's derivatives by the parameters that come after the first layer's.
#[derive(Clone, Debug)]
pub struct HeadGradient {
    start: usize,
    pub slopes: Vec<f32>,
}

impl HeadGradient {
    pub fn zero(shape: Shape) -> HeadGradient {
        let start = shape.biases().end;
        HeadGradient { start, slopes: vec![0.0; shape.parameters() - start] }
    }

    #[inline(always)]
    fn at(&mut self, places: Range<usize>) -> &mut [f32] {
        &mut self.slopes[places.start - self.start..places.end - self.start]
    }
}

impl Head {
    pub fn new(shape: Shape) -> Head {
        let [values, slopes, squares] = [(); 3].map(|()| vec![0.0; 2 * shape.width()]);
        Head {
            shape,
            values,
            measures: [0.0; _],
            slopes,
            squares,
            first: [0.0; _],
            second: [0.0; _],
        }
    }

    /// The network's output.
    #[inline(always)]
    pub fn forward(&mut self, weights: &[f32], bucket: usize) -> f32 {
        let shape = self.shape;
        for (square, value) in self.squares.iter_mut().zip(&self.values) {
            *square = value * value;
        }
        let measures = self.measures.iter().zip(&weights[shape.measure_weights()]);
        let output = measures.map(|(input, weight)| input * weight).sum::<f32>()
            + dot(&self.squares, &weights[shape.output_weights(bucket)])
            + weights[shape.output_bias(bucket)];
        if shape.hidden() == 0 {
            return output;
        }
        let [first, second, last] = shape.hidden_layers();
        apply(weights, first, &self.squares, &mut self.first[..shape.hidden()]);
        apply(weights, second, &self.first[..shape.hidden()], &mut self.second);
        output + dot(&self.second, &weights[last.weights]) + weights[last.biases.start]
    }

    /// Adds to `gradient`, given the loss's derivative by the output that `forward` just gave.
    #[inline(always)]
    pub fn backward(
        &mut self,
        weights: &[f32],
        bucket: usize,
        by_output: f32,
        gradient: &mut HeadGradient,
    ) {
        let (outputs, bias) = (self.shape.output_weights(bucket), self.shape.output_bias(bucket));
        gradient.at(bias..bias + 1)[0] += by_output;
        for (slope, input) in
            gradient.at(self.shape.measure_weights()).iter_mut().zip(self.measures)
        {
            *slope += by_output * input;
        }
        add_scaled(gradient.at(outputs.clone()), by_output, &self.squares);
        for (slope, weight) in self.slopes.iter_mut().zip(&weights[outputs]) {
            *slope = by_output * weight;
        }
        if self.shape.hidden() > 0 {
            self.backward_hidden(weights, by_output, gradient);
        }
        for (slope, &value) in self.slopes.iter_mut().zip(&self.values) {
            *slope *= if value < 1.0 { 2.0 * value } else { 0.0 };
        }
    }

    #[inline(always)]
    fn backward_hidden(&mut self, weights: &[f32], by_output: f32, gradient: &mut HeadGradient) {
        let (units, [first, second, last]) = (self.shape.hidden(), self.shape.hidden_layers());
        let (mut by_first, mut by_second) = ([0.0; Shape::MAX_HIDDEN], [0.0; Shape::SECOND_HIDDEN]);
        gradient.at(last.biases)[0] += by_output;
        add_scaled(gradient.at(last.weights.clone()), by_output, &self.second);
        add_scaled(&mut by_second, by_output, &weights[last.weights]);
        let (values, by_first) = (&self.first[..units], &mut by_first[..units]);
        revert(weights, second, (values, by_first), (&self.second, &by_second), gradient);
        revert(weights, first, (&self.squares, &mut self.slopes), (values, by_first), gradient);
    }
}

/// A dense layer, clipped to between 0 and 1.
#[inline(always)]
fn apply(weights: &[f32], layer: Dense, inputs: &[f32], units: &mut [f32]) {
    let rows = weights[layer.weights].chunks(inputs.len());
    for ((unit, row), bias) in units.iter_mut().zip(rows).zip(&weights[layer.biases]) {
        *unit = (dot(inputs, row) + bias).clamp(0.0, 1.0);
    }
}

/// Goes back through [`apply`]. Inputs and units come with the loss's derivatives by them.
#[inline(always)]
fn revert(
    weights: &[f32],
    layer: Dense,
    (inputs, by_inputs): (&[f32], &mut [f32]),
    (units, by_units): (&[f32], &[f32]),
    gradient: &mut HeadGradient,
) {
    for (unit, (&value, &slope)) in units.iter().zip(by_units).enumerate() {
        // A unit that is clipped passes nothing back.
        if 0.0 < value && value < 1.0 {
            let start = layer.weights.start + unit * inputs.len();
            gradient.at(layer.biases.clone())[unit] += slope;
            add_scaled(gradient.at(start..start + inputs.len()), slope, inputs);
            add_scaled(by_inputs, slope, &weights[start..]);
        }
    }
}

#[inline(always)]
fn vectors(numbers: &[f32]) -> &[Vector] {
    numbers.as_chunks().0
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sums, terms) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors(terms)) {
        let (mut new, terms) = (*sums, *terms);
        for lane in 0..LANES {
            new[lane] += factor * terms[lane];
        }
        *sums = new;
        keep_lanes();
    }
}

/// Sums in columns, since the compiler may not reorder a plain sum to use vectors.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut columns = [0.0; LANES];
    for (a, b) in vectors(a).iter().zip(vectors(b)) {
        for lane in 0..LANES {
            columns[lane] += a[lane] * b[lane];
        }
        keep_lanes();
    }
    // Seen through, the last additions would make the compiler choose narrower vectors above.
    let mut columns = black_box(columns);
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            columns[lane] += columns[lane + half];
        }
    }
    columns[0]
}

/// Keeps the compiler from making vectors across a loop's turns, each of which is one already.
#[inline(always)]
fn keep_lanes() {
    compiler_fence(Ordering::SeqCst);
}
