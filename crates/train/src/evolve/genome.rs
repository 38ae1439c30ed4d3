//! The few numbers from which a whole network is grown.
//!
//! A hidden unit has 768 weights, far too many to find by trial and error. Here they are smooth
//! functions of the square, and White's and Black's pieces share their genes.

use rand::Rng;
use tabiya_chess::{Color, Role, Square};
use tabiya_nnue::{Network, Perspective, Shape};

const UNITS: usize = 4;
/// The narrowest network. Its other units stay at zero.
const SHAPE: Shape = match Shape::new(16, 1) {
    Ok(shape) => shape,
    Err(_) => unreachable!(),
};
const PATTERNS: usize = 5;
/// For each role and pattern, one gene counts our pieces against theirs, and one counts both alike.
const INPUT_GENES: usize = Role::ALL.len() * PATTERNS * 2;
/// Then the unit's bias, and two genes for its output weights.
const UNIT_GENES: usize = INPUT_GENES + 3;

/// The weight that a gene of 1 gives, for each pattern: when counting against, and alike.
const SCALES: [[f32; 2]; PATTERNS] =
    [[0.03, 0.004], [0.012, 0.012], [0.008, 0.008], [0.008, 0.008], [0.008, 0.008]];

/// The genes of one individual. They start with mean 0 and deviation 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Genome(pub Vec<f32>);

impl Genome {
    pub const GENES: usize = UNITS * UNIT_GENES;

    pub fn random(random: &mut impl Rng) -> Genome {
        Genome((0..Genome::GENES).map(|_| bell_curve(random)).collect())
    }

    /// Each gene lies somewhere between the parents', and then mutates by about `mutation`.
    pub fn child(parents: [&Genome; 2], mutation: f32, random: &mut impl Rng) -> Genome {
        let pairs = parents[0].0.iter().zip(&parents[1].0);
        let gene = |(a, b): (&f32, &f32)| {
            a + (b - a) * random.random::<f32>() + mutation * bell_curve(random)
        };
        Genome(pairs.map(gene).collect())
    }

    pub fn network(&self) -> Network {
        let mut parameters = vec![0.0; SHAPE.parameters()];
        for (unit, genes) in self.0.chunks(UNIT_GENES).enumerate() {
            let (inputs, rest) = genes.split_at(INPUT_GENES);
            for (role, genes) in Role::ALL.into_iter().zip(inputs.as_chunks().0.chunks(PATTERNS)) {
                for (color, square) in
                    Color::ALL.into_iter().flat_map(|it| Square::ALL.map(|square| (it, square)))
                {
                    let input = Perspective::default().input(role.of(color), square);
                    parameters[SHAPE.input_weights(input)][unit] = weight(genes, color, square);
                }
            }
            // Units start in the middle of their range, where every gene has an effect.
            parameters[SHAPE.biases()][unit] = 0.5 + 0.1 * rest[0];
            let outputs = &mut parameters[SHAPE.output_weights(0)];
            outputs[unit] = 0.5 * rest[1] + 0.1 * rest[2];
            outputs[SHAPE.width() + unit] = -0.5 * rest[1] + 0.1 * rest[2];
        }
        Network::quantise(SHAPE, &parameters)
    }
}

/// In the default view, White's pieces are our own.
fn weight(genes: &[[f32; 2]], color: Color, square: Square) -> f32 {
    let centred = |index: usize| (index as f32 - 3.5) / 3.5;
    let (advance, wing) =
        (centred(square.rank().relative_to(color).index()), centred(square.file().index()));
    let patterns = [1.0, advance, wing, 1.0 - 2.0 * advance.abs(), 1.0 - 2.0 * wing.abs()];
    let term = |(pattern, (&[against, alike], scales)): (f32, (&[f32; 2], [f32; 2]))| {
        pattern * (color.pick(against, -against) * scales[0] + alike * scales[1])
    };
    patterns.into_iter().zip(genes.iter().zip(SCALES)).map(term).sum()
}

/// Mean 0 and deviation 1, from arithmetic that is the same on every platform.
fn bell_curve(random: &mut impl Rng) -> f32 {
    (0..3).map(|_| random.random_range(-1.0..1.0_f32)).sum()
}
