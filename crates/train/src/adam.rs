//! AdamW: gradient descent with momentum, in which each weight's steps are scaled to its usual
//! gradient.

use std::f32::consts::PI;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps the moments of a weight that is seldom used out of the slow, subnormal range.
const FLOOR: f32 = 1e-24;

#[derive(Clone, Debug)]
pub struct Adam {
    /// For each weight, the running mean of its gradient.
    pub means: Vec<f32>,
    /// The same of the gradient squared.
    pub squares: Vec<f32>,
    pub steps: u64,
}

/// How far to move.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Each weight moves by about this much.
    pub size: f32,
    /// And it shrinks by the share `size` × `decay`.
    pub decay: f32,
    /// A weight whose gradients are smaller than this moves less, in proportion.
    pub caution: f32,
}

/// A [`Step`], corrected for the moments' start at zero.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    mean_scale: f32,
    square_scale: f32,
    shrinkage: f32,
    caution: f32,
}

impl Adam {
    pub fn new(weights: usize) -> Adam {
        Adam { means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0 }
    }

    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], step: Step) {
        self.steps += 1;
        step.rule(self.steps).apply(weights, gradient, &mut self.means, &mut self.squares);
    }

    /// For each weight, whether its moments hold more than the floor.
    pub fn have_had_gradients(&self) -> impl Iterator<Item = bool> {
        self.squares.iter().map(|&square| square > 2.0 * FLOOR / (1.0 - SQUARE_DECAY))
    }
}

impl Step {
    /// How to take this as the step with a number, from 1.
    pub fn rule(self, number: u64) -> Rule {
        let unbias = |decay: f32| 1.0 / (1.0 - libm::powf(decay, number as f32));
        Rule {
            mean_scale: self.size * unbias(MEAN_DECAY),
            square_scale: unbias(SQUARE_DECAY),
            shrinkage: self.size * self.decay,
            caution: self.caution,
        }
    }
}

impl Rule {
    #[inline(always)]
    pub fn apply(
        self,
        weights: &mut [f32],
        slopes: &[f32],
        means: &mut [f32],
        squares: &mut [f32],
    ) {
        let Rule { mean_scale, square_scale, shrinkage, caution } = self;
        let moments = means.iter_mut().zip(squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope + FLOOR;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope + FLOOR;
            *weight -= shrinkage * *weight
                + mean_scale * *mean / (square_scale * *square + caution * caution).sqrt();
        }
    }
}

/// Falls smoothly from 1 to 0 as `progress` goes from 0 to 1.
pub fn cosine_decay(progress: f32) -> f32 {
    (1.0 + libm::cosf(PI * progress)) / 2.0
}
