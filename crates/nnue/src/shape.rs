//! The architectures that a network may have. The build script reads this too.

use core::fmt;

/// Two sides, six kinds, 64 squares.
pub const INPUTS: usize = 768;
/// The number of pieces chooses one of so many heads, each with its own layers after the sums.
pub const HEADS: usize = 8;
/// Rows are stored, and added, in blocks of so many weights.
pub const LANES: usize = 32;
/// The widest network.
pub const MOST_WIDTH: usize = 8192;
/// The units of the first hidden layer.
pub const FIRST_UNITS: usize = 16;
/// The units of the second hidden layer.
pub const SECOND_UNITS: usize = 32;

/// What a network does with its sums. In every shape, each side first adds up a row of weights for each piece, and
/// clips the sums to the range from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The sums are squared and weighed by one output, with no king buckets: the bullet trainer's simplest network.
    Plain,
    /// The sums are squared and weighed by one of eight outputs.
    Shallow,
    /// The sums are squared, and go through one of eight stacks of two hidden layers.
    Layered,
    /// As `Layered`, but the sums are multiplied in pairs, which leaves half as many for the hidden layers.
    Paired,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Shallow, Self::Layered, Self::Paired];

    /// Its name in a network's file, and for `--shape`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Shallow => "shallow",
            Self::Layered => "layered",
            Self::Paired => "paired",
        }
    }

    /// The shape of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.name() == name)
    }

    /// Whether there are layers between the sums and the output.
    pub const fn has_hidden_layers(self) -> bool {
        matches!(self, Self::Layered | Self::Paired)
    }

    /// What a width must be a multiple of.
    #[doc(hidden)]
    pub const fn width_step(self) -> usize {
        match self {
            Self::Plain => 1,
            Self::Shallow => LANES,
            Self::Layered => 2 * LANES,
            Self::Paired => 4 * LANES,
        }
    }

    /// How many activations so many sums give.
    #[doc(hidden)]
    pub const fn activations(self, sums: usize) -> usize {
        if matches!(self, Self::Paired) { sums / 2 } else { sums }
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
