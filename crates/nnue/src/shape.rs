//! The architectures that a network may have. The build script reads this too.

use core::fmt;

/// Two sides, six kinds, 64 squares.
pub const INPUTS: usize = 768;
/// The things that may be true of a piece. Each has a threat input for every piece and square.
pub const THREAT_PLANES: usize = 22;
/// All the threat inputs.
pub const THREAT_INPUTS: usize = THREAT_PLANES * INPUTS;
/// The number of pieces chooses one of so many heads, each with its own layers after the sums.
pub const HEADS: usize = 8;
/// Rows are stored, and added, in blocks of so many weights.
pub const LANES: usize = 32;
/// So many sums feed one unit of the first hidden layer.
pub const STRIP: usize = 2 * LANES;
/// The widest network.
pub const MOST_WIDTH: usize = 8192;
/// The units of the first hidden layer.
pub const FIRST_UNITS: usize = 16;
/// The units of the second hidden layer.
pub const SECOND_UNITS: usize = 32;
/// A weight of 1 in the first hidden layer is stored as this.
pub const FIRST_WEIGHT_SCALE: i16 = 2048;

/// The unit of the first hidden layer that a strip feeds. `side` is 0 for the mover's sums, and 1 for the other's.
#[inline(always)]
pub const fn unit_of(strip: usize, side: usize) -> usize {
    (strip + side * FIRST_UNITS / 2) % FIRST_UNITS
}

/// What a network does with its sums. In every shape, each side first adds up a row of weights for each piece, and
/// clips the sums to the range from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The sums are squared and weighed by one output, with no king buckets: the bullet trainer's simplest network.
    Plain,
    /// The sums are squared and weighed by one of eight outputs.
    Shallow,
    /// As `Shallow`, and the squares also go through two hidden layers. Some of the sums may see threats.
    Layered,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 3] = [Self::Plain, Self::Shallow, Self::Layered];

    /// Its name in a network's file, and for `--shape`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Shallow => "shallow",
            Self::Layered => "layered",
        }
    }

    /// The shape of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.name() == name)
    }

    /// Whether there are layers between the sums and the output.
    pub const fn has_hidden_layers(self) -> bool {
        matches!(self, Self::Layered)
    }

    /// What a width must be a multiple of.
    #[doc(hidden)]
    pub const fn width_step(self) -> usize {
        match self {
            Self::Plain => 1,
            Self::Shallow => LANES,
            Self::Layered => STRIP,
        }
    }

    /// How many weights a head has for each square: one for the output, and maybe one for a hidden unit.
    #[doc(hidden)]
    pub const fn weights_per_square(self) -> usize {
        if self.has_hidden_layers() { 2 } else { 1 }
    }

    #[doc(hidden)]
    pub const fn quantisation(self) -> Quantisation {
        if matches!(self, Self::Plain) { Quantisation::Wide } else { Quantisation::Narrow }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How weights are stored. An output weight has 16 bits in both, and so has its product with a clipped sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantisation {
    /// Input weights of 16 bits, as bullet writes them.
    Wide,
    /// Input weights of 8 bits. The search waits for rows more than it adds them, so half the bytes are worth most of
    /// half the time.
    Narrow,
}

impl Quantisation {
    /// An input weight of 1 is stored as this, and sums are clipped to it.
    pub const fn input_scale(self) -> i16 {
        match self {
            Self::Wide => 255,
            Self::Narrow => 127,
        }
    }

    /// An output weight of 1 is stored as this.
    pub const fn output_scale(self) -> i16 {
        match self {
            Self::Wide => 64,
            Self::Narrow => 128,
        }
    }

    /// The largest output weight whose product with a clipped sum fits 16 bits.
    pub const fn most_output(self) -> i16 {
        i16::MAX / self.input_scale()
    }

    /// The size of an input weight.
    pub const fn input_bytes(self) -> usize {
        match self {
            Self::Wide => 2,
            Self::Narrow => 1,
        }
    }
}
