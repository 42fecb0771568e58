//! Each shape as a list of layers.

use fastrand::Rng;
use gambol_nnue::internal::{FIRST_UNITS, HEADS, SECOND_UNITS};
use gambol_nnue::{KingBuckets, Network, Shape};

use super::COLUMNS;
use super::layers::{Bias, Clip, ClipAndSquare, Dot, Layer, Linear, Shortcut, Stack, Weights};
use super::squares::Squares;

/// Hidden units begin well inside the range that is not clipped.
const FIRST_BIAS: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    pub shape: Shape,
    pub width: usize,
    pub threat_width: usize,
    pub king_buckets: KingBuckets,
    /// The centipawns for an output of 1, at which the odds of the game are e to 1.
    pub scale: u16,
}

impl Architecture {
    /// The one to go on from a network with. Hidden layers are not linear, so theirs must keep its scale.
    pub fn starting_from(self, network: &Network) -> Self {
        if network.shape().has_hidden_layers() { Self { scale: network.scale(), ..self } } else { self }
    }

    /// The layer for one side's sums in one slab. What it gives is added up over both sides and all slabs.
    pub fn squares(self, random: &mut Rng) -> Squares {
        let weight = uniform(random, 2.0 / (self.width as f32).sqrt());
        let weights = Weights::new(self.heads(), self.shape.weights_per_square() * COLUMNS, weight);
        Squares::new(weights, self.shape.quantisation())
    }

    /// The layers from that total to the output.
    pub fn narrow_layers(self, random: &mut Rng) -> Stack {
        let heads = self.heads();
        let output_bias = Box::new(Bias::<1>::new(heads, 0.0));
        if !self.shape.has_hidden_layers() {
            return Stack::new(1, vec![output_bias]);
        }
        let hidden: Vec<Box<dyn Layer>> = vec![
            Box::new(ClipAndSquare::<FIRST_UNITS>),
            Box::new(Linear::<{ 2 * FIRST_UNITS }, SECOND_UNITS>::new(heads, uniform(random, 0.3))),
            Box::new(Bias::<SECOND_UNITS>::new(heads, FIRST_BIAS)),
            Box::new(Clip),
            // Small, so that a network without hidden layers keeps its values when it is given some.
            Box::new(Dot::<SECOND_UNITS>::new(heads, uniform(random, 0.01))),
        ];
        let first_bias = Box::new(Bias::<FIRST_UNITS>::new(heads, FIRST_BIAS));
        Stack::new(FIRST_UNITS, vec![first_bias, Box::new(Shortcut(Stack::new(FIRST_UNITS, hidden))), output_bias])
    }

    /// How many values the wide layers give.
    pub const fn units(self) -> usize {
        if self.shape.has_hidden_layers() { FIRST_UNITS } else { 1 }
    }

    pub const fn heads(self) -> usize {
        if matches!(self.shape, Shape::Plain) { 1 } else { HEADS }
    }

    /// The head for a position of so many pieces.
    pub const fn head(self, pieces: u32) -> usize {
        gambol_nnue::internal::head(pieces) % self.heads()
    }

    /// The last slabs do, so that a network without threat inputs can be widened by some.
    pub const fn sees_threats(self, slab: usize) -> bool {
        (slab + 1) * COLUMNS + self.threat_width > self.width
    }

    pub const fn slabs(self) -> usize {
        self.width / COLUMNS
    }
}

/// Numbers between `-most` and `most`.
pub fn uniform(random: &mut Rng, most: f32) -> impl FnMut() -> f32 {
    move || most * (2.0 * random.f32() - 1.0)
}
