//! A network's weights.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::header::{HEADS, Header, INPUTS, LANES, Quantisation};
use crate::simd::{Block, Lanes};
use crate::{KingBuckets, NetworkError};

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static BUILT_IN: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("GAMBOL_NETWORK")));

/// The quantised weights of a network. Clones share them.
///
/// Each side sums a row of weights for every piece. The sums are clipped and squared (`SCReLU`), and one of eight
/// outputs, chosen by the number of pieces, weighs them.
///
/// ```
/// use gambol_nnue::{Network, NetworkError};
///
/// let file = Network::built_in().to_bytes();
/// assert!(Network::from_bytes(&file).is_ok());
/// assert_eq!(Network::from_bytes(&file[..1000]).unwrap_err(), NetworkError::Cut(1000));
/// ```
#[derive(Clone)]
pub struct Network {
    weights: Weights,
    quantisation: Quantisation,
    /// In one row.
    blocks: usize,
    king_buckets: KingBuckets,
    biases: [i32; HEADS],
    scale: u16,
}

#[derive(Clone)]
enum Weights {
    BuiltIn(&'static [Block]),
    Loaded(Arc<[Block]>),
}

/// A network as plain numbers.
#[derive(Clone, Debug)]
pub struct Parts {
    /// A multiple of 32.
    pub width: usize,
    /// They say how many input rows there are.
    pub king_buckets: KingBuckets,
    /// It says what the weights mean, and how large they may be.
    pub quantisation: Quantisation,
    /// The rows in the order of the file.
    pub weights: Vec<i16>,
    /// Of the outputs, times both scales.
    pub biases: [i32; HEADS],
    /// The centipawns for an output of 1.
    pub scale: u16,
}

impl Network {
    /// The network that comes with the crate. It is used where it lies, at no cost in time or memory.
    pub fn built_in() -> Self {
        let (header, weights) = BUILT_IN.0.split_at(Header::BYTES);
        let header: Header = bytemuck::pod_read_unaligned(header);
        let weights =
            if cfg!(target_endian = "little") { Weights::BuiltIn(cast_slice(weights)) } else { load(&header, weights) };
        Self::new(&header, weights)
    }

    /// Reads a network's file.
    ///
    /// # Errors
    /// If it is cut, damaged, from a later release, or no network.
    pub fn from_bytes(file: &[u8]) -> Result<Self, NetworkError> {
        let header = Header::of_whole_file(file)?;
        Ok(Self::new(&header, load(&header, &file[Header::BYTES..])))
    }

    fn new(header: &Header, weights: Weights) -> Self {
        Self {
            weights,
            quantisation: header.quantisation(),
            blocks: header.width() / LANES,
            king_buckets: KingBuckets { of_square: header.buckets, is_mirrored: header.is_mirrored != 0 },
            biases: header.biases.map(i32::from_le_bytes),
            scale: u16::from_le_bytes(header.scale),
        }
    }

    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_parts().to_bytes()
    }

    #[doc(hidden)]
    pub fn to_parts(&self) -> Parts {
        let Self { quantisation, king_buckets, biases, scale, .. } = *self;
        let (narrow, wide) = self.all().split_at(narrow_blocks(quantisation, self.width(), self.all()));
        let narrow = cast_slice::<_, i8>(narrow).iter().map(|&weight| i16::from(weight));
        let weights = narrow.chain(cast_slice(wide).iter().copied()).collect();
        Parts { width: self.width(), king_buckets, quantisation, weights, biases, scale }
    }

    /// How many sums each side has.
    pub const fn width(&self) -> usize {
        self.blocks * LANES
    }

    /// Its sets of input weights.
    #[inline(always)]
    pub const fn king_buckets(&self) -> &KingBuckets {
        &self.king_buckets
    }

    #[inline(always)]
    fn all(&self) -> &[Block] {
        match &self.weights {
            Weights::BuiltIn(weights) => weights,
            Weights::Loaded(weights) => weights,
        }
    }

    #[inline(always)]
    pub(crate) const fn quantisation(&self) -> Quantisation {
        self.quantisation
    }

    /// `L` must be of the network's quantisation.
    #[inline(always)]
    pub(crate) fn input_row<L: Lanes>(&self, bucket: usize, input: usize) -> &[L] {
        &cast_slice(self.all())[(bucket * INPUTS + input) * self.blocks..][..self.blocks]
    }

    /// For the side to move, and for the other.
    #[inline(always)]
    pub(crate) fn output_rows(&self, head: usize) -> [&[Block]; 2] {
        let rows = &self.all()[self.all().len() - 2 * (HEADS - head) * self.blocks..];
        [&rows[..self.blocks], &rows[self.blocks..2 * self.blocks]]
    }

    /// From the weighted sum of the squares.
    #[inline(always)]
    pub(crate) fn centipawns<L: Lanes>(&self, head: usize, sum: i32) -> i64 {
        let (input_scale, output_scale) = (L::QUANTISATION.input_scale(), L::QUANTISATION.output_scale());
        let output = i64::from(sum / i32::from(input_scale)) + i64::from(self.biases[head]);
        output * i64::from(self.scale) / i64::from(input_scale * output_scale)
    }
}

/// How many of the first blocks hold weights of 8 bits.
const fn narrow_blocks(quantisation: Quantisation, width: usize, all: &[Block]) -> usize {
    match quantisation {
        Quantisation::Wide => 0,
        Quantisation::Narrow => all.len() - 2 * HEADS * width / LANES,
    }
}

fn load(header: &Header, bytes: &[u8]) -> Weights {
    let mut all: Vec<Block> = bytemuck::pod_collect_to_vec(bytes);
    let narrow = narrow_blocks(header.quantisation(), header.width(), &all);
    for weight in cast_slice_mut::<_, i16>(&mut all[narrow..]) {
        *weight = i16::from_le(*weight);
    }
    Weights::Loaded(all.into())
}

impl Parts {
    /// The file of a network with these parts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut header = Header::blank();
        header.width = (self.width as u16).to_le_bytes();
        header.scale = self.scale.to_le_bytes();
        header.is_mirrored = self.king_buckets.is_mirrored.into();
        header.is_narrow = (self.quantisation == Quantisation::Narrow).into();
        header.biases = self.biases.map(i32::to_le_bytes);
        header.buckets = self.king_buckets.of_square;
        let mut file = bytemuck::bytes_of(&header).to_vec();
        let (inputs, outputs) = self.weights.split_at(self.king_buckets.count() * INPUTS * self.width);
        let input_bytes = self.quantisation.input_bytes();
        file.extend(inputs.iter().flat_map(|weight| weight.to_le_bytes().into_iter().take(input_bytes)));
        file.extend(outputs.iter().flat_map(|weight| weight.to_le_bytes()));
        Header::seal(&mut file);
        file
    }
}

impl Default for Network {
    fn default() -> Self {
        Self::built_in()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("width", &self.width())
            .field("king_buckets", &self.king_buckets.count())
            .finish_non_exhaustive()
    }
}
