//! A network's weights, used where they lie in its file.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use bytemuck::cast_slice;

use crate::header::{Header, Layout};
use crate::hidden::Hidden;
use crate::shape::{FIRST_UNITS, HEADS, INPUTS, LANES, SECOND_UNITS, Shape, THREAT_INPUTS};
use crate::simd::{Block, Lanes, NarrowBlock};
use crate::{KingBuckets, NetworkError};

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static BUILT_IN: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("GAMBOL_NETWORK")));

/// The quantised weights of a network, in one of several [shapes](Shape). Clones share them.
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
    file: File,
    pub(crate) header: Header,
    pub(crate) layout: Layout,
    king_buckets: KingBuckets,
}

#[derive(Clone)]
enum File {
    BuiltIn(&'static [u8]),
    Loaded(Arc<[Block]>),
}

impl Network {
    /// The network that comes with the crate. It is used where it lies, at no cost in time or memory.
    #[expect(clippy::missing_panics_doc, reason = "the build fails instead")]
    pub fn built_in() -> Self {
        let (header, layout) = Header::read(&BUILT_IN.0).expect("the build script has checked it");
        Self::new(File::BuiltIn(&BUILT_IN.0), header, layout)
    }

    /// Reads a network's file.
    ///
    /// # Errors
    /// If it is cut, damaged, from a later release, or no network.
    pub fn from_bytes(file: &[u8]) -> Result<Self, NetworkError> {
        let (header, layout) = Header::check(file)?;
        let aligned: Vec<Block> = bytemuck::pod_collect_to_vec(file);
        Ok(Self::new(File::Loaded(aligned.into()), header, layout))
    }

    const fn new(file: File, header: Header, layout: Layout) -> Self {
        let king_buckets = KingBuckets { of_square: header.buckets, is_mirrored: header.is_mirrored != 0 };
        Self { file, header, layout, king_buckets }
    }

    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes()[..self.layout.padding.end].to_vec()
    }

    /// The version of its file's format.
    pub const fn version(&self) -> u16 {
        self.header.version()
    }

    /// Its file's CRC-32, which tells networks apart.
    pub const fn checksum(&self) -> u32 {
        self.header.checksum()
    }

    /// What it does with its sums.
    #[inline(always)]
    pub const fn shape(&self) -> Shape {
        self.layout.shape
    }

    /// Its layers in a line, such as `768 x 8 -> 1024 x 2 -> squared -> 16 -> 32 -> 1, in 8 heads`.
    pub fn layers(&self) -> String {
        let rest = match self.shape() {
            Shape::Plain => "squared -> 1".into(),
            Shape::Shallow => format!("squared -> 1, in {HEADS} heads"),
            Shape::Layered => format!("squared -> {FIRST_UNITS} -> {SECOND_UNITS} -> 1, in {HEADS} heads"),
        };
        let threats = match self.threat_width() {
            0 => String::new(),
            width => format!(" ({width} with {THREAT_INPUTS} threats)"),
        };
        format!("{INPUTS} x {} -> {}{threats} x 2 -> {rest}", self.king_buckets.count(), self.width())
    }

    /// How many sums each side has.
    pub fn width(&self) -> usize {
        self.header.width()
    }

    /// How many of them also see which pieces attack and defend which.
    pub fn threat_width(&self) -> usize {
        self.header.threat_width()
    }

    /// Its sets of input weights.
    #[inline(always)]
    pub const fn king_buckets(&self) -> &KingBuckets {
        &self.king_buckets
    }

    /// The centipawns for an output of 1.
    #[inline(always)]
    pub const fn scale(&self) -> u16 {
        u16::from_le_bytes(self.header.scale)
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.file {
            File::BuiltIn(file) => file,
            File::Loaded(file) => cast_slice(file),
        }
    }

    /// The blocks in one row.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.width().div_ceil(LANES)
    }

    /// The blocks in the row of a threat input.
    #[inline(always)]
    pub(crate) fn threat_blocks(&self) -> usize {
        self.threat_width() / LANES
    }

    /// The sums of an empty board. Version 1 has none, which stands for zeros.
    pub(crate) fn biases(&self) -> &[Block] {
        cast_slice(&self.bytes()[self.layout.biases.clone()])
    }

    /// `L` must be of the network's quantisation.
    #[inline(always)]
    pub(crate) fn input_rows<L: Lanes>(&self) -> &[L] {
        cast_slice(&self.bytes()[self.layout.inputs.clone()])
    }

    #[inline(always)]
    pub(crate) fn threat_rows(&self) -> &[NarrowBlock] {
        cast_slice(&self.bytes()[self.layout.threats.clone()])
    }

    /// Without hidden layers: a head's row for the side to move, and its row for the other.
    #[inline(always)]
    pub(crate) fn output_rows(&self, head: usize) -> (&[Block], &[Block]) {
        cast_slice(self.output_weights(head)).split_at(self.blocks())
    }

    /// A head's hidden layers: the first one's weights, and all the rest.
    #[inline(always)]
    pub(crate) fn hidden_layers(&self, head: usize) -> (&[Block], &Hidden) {
        let rest: &[Hidden] = cast_slice(&self.bytes()[self.layout.hidden.clone()]);
        (cast_slice(self.output_weights(head)), &rest[head])
    }

    #[inline(always)]
    fn output_weights(&self, head: usize) -> &[u8] {
        let size = self.layout.outputs.len() / HEADS;
        &self.bytes()[self.layout.outputs.start + head * size..][..size]
    }

    /// Times the scales of both the input and the output weights.
    #[inline(always)]
    pub(crate) const fn output_bias(&self, head: usize) -> i32 {
        i32::from_le_bytes(self.header.output_biases[head])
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
            .field("shape", &self.shape())
            .field("width", &self.width())
            .field("threat_width", &self.threat_width())
            .field("king_buckets", &self.king_buckets.count())
            .finish_non_exhaustive()
    }
}
