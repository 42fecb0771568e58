//! Each shape as a list of layers.

use fastrand::Rng;
use gambol_nnue::internal::{FIRST_UNITS, FIRST_WEIGHT_SCALE, HEADS, SECOND_UNITS};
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
    /// The scale in a plain network's file. bullet's layout does not record it, so it must be the one that a reader
    /// expects.
    pub plain_scale: u16,
}

impl Architecture {
    /// The one to go on from a network with.
    pub fn starting_from(self, network: &Network) -> Self {
        match network.shape() {
            Shape::Plain => Self { plain_scale: network.scale(), ..self },
            // Hidden layers are not linear, so they cannot be brought to another scale.
            shape if shape.has_hidden_layers() => Self { scale: network.scale(), ..self },
            _ => self,
        }
    }

    /// The layer for one side's sums in one slab. What it gives is added up over both sides and all slabs.
    pub fn squares(self, random: &mut Rng) -> Squares {
        let weight = uniform(random, 2.0 / (self.width as f32).sqrt());
        let weights = Weights::new(self.heads(), self.shape.weights_per_square() * COLUMNS, weight);
        Squares::new(weights, self.shape.quantisation(), self.most_square_weight())
    }

    /// Training keeps to what the file can hold, so that the network plays as it was trained.
    fn most_square_weight(self) -> f32 {
        let most = f32::from(i16::MAX) / f32::from(FIRST_WEIGHT_SCALE);
        if self.shape != Shape::Plain {
            return most;
        }
        let quantisation = self.shape.quantisation();
        let in_file = f32::from(quantisation.most_output()) / f32::from(quantisation.output_scale());
        most.min(in_file * f32::from(self.plain_scale) / f32::from(self.scale))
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
