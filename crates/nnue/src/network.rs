//! A network's weights, as the integers that inference uses.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use tabiya_chess::{Position, with_cpu};

use crate::accumulators::{AccumulatorStack, find_facts};
use crate::kernels::ONE;
use crate::layers::Layers;
use crate::quantisation::{FACT_ONE, Integers};
use crate::{Facts, Shape, Simd, file};

/// A quantised network.
#[derive(Clone)]
pub struct Network {
    file: Cow<'static, [u8]>,
    layers: Layers,
}

impl Network {
    /// Centipawns for an output of 1.
    pub const CENTIPAWNS: i32 = 400;
    /// No parameter lies farther from 0, so that neither the sum of the pieces' weights nor the
    /// product of a clipped value with an output weight outgrows 16 bits.
    pub const LIMIT: f32 = 1.98;
    /// The first layer's weights are rounded to multiples of this, but for the facts'.
    pub const RESOLUTION: f32 = 1.0 / ONE as f32;
    /// The same for the facts' weights.
    pub const FACT_RESOLUTION: f32 = 1.0 / FACT_ONE;

    /// The network that is built in.
    pub fn shipped() -> Arc<Network> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = file::decode(Cow::Borrowed(include_bytes!(env!("TABIYA_NETWORK"))));
            Arc::new(network.expect("the shipped network is valid"))
        });
        Arc::clone(&SHIPPED)
    }

    /// Rounds real parameters, after clipping them to ±[`LIMIT`](Network::LIMIT), and those of facts
    /// to ±1. The weights of a position's facts are also summed only as far as ±1.
    ///
    /// # Panics
    /// If they are not as many as the shape has.
    pub fn quantise(shape: Shape, parameters: &[f32]) -> Network {
        assert_eq!(parameters.len(), shape.parameters(), "the parameters must fit the shape");
        let integers = Integers::new(shape, parameters);
        Network::new(Layers::new(&integers), file::encode(integers).into())
    }

    /// The parameters as real numbers, from which training can go on.
    pub fn parameters(&self) -> Vec<f32> {
        file::integers(self.shape(), &self.file).real()
    }

    /// Its size.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.layers.shape
    }

    /// The score in centipawns, for the side to move. A search gets the same number sooner from
    /// [`Accumulators`](crate::Accumulators).
    pub fn evaluate(&self, position: &Position) -> i32 {
        let mut stack = AccumulatorStack::new(&self.layers, 0, Simd::best());
        stack.set_root(&self.layers, position);
        let mut facts = Facts::default();
        with_cpu!(|cpu| {
            stack.evaluate(&self.layers, 0, position, find_facts(cpu, self, position, &mut facts))
        })
    }

    pub(crate) fn new(layers: Layers, file: Cow<'static, [u8]>) -> Network {
        Network { file, layers }
    }

    pub(crate) fn file(&self) -> &[u8] {
        &self.file
    }

    #[inline(always)]
    pub(crate) fn layers(&self) -> &Layers {
        &self.layers
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.file == other.file
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
