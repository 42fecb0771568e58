//! The start of a network's file, and the check of the whole. The build script reads it too.
//!
//! After the header come rows of `width` weights: 768 for each king bucket, then for each head one for the side to
//! move and one for the other. Numbers are little-endian.

use bytemuck::{Pod, Zeroable};

/// Two sides, six kinds, 64 squares.
pub const INPUTS: usize = 768;
/// The outputs, of which the number of pieces chooses one.
pub const HEADS: usize = 8;
/// A width is a multiple of this.
pub const LANES: usize = 32;
/// The widest network.
pub const MOST_WIDTH: usize = 8192;

const NAME: [u8; 14] = *b"gambol-network";
const VERSION: u16 = 1;
/// The checksum covers all from here on.
const CHECKED_FROM: usize = 20;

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

    /// The size of an input weight.
    pub const fn input_bytes(self) -> usize {
        match self {
            Self::Wide => 2,
            Self::Narrow => 1,
        }
    }
}

/// Why bytes are not a usable network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It does not begin as a network does.
    #[error("not a Gambol network; `gambol network import` converts a plain one from the bullet trainer")]
    Foreign,
    /// A later release wrote it, in the format of this number.
    #[error("the network has format {0}, and this release reads only format {VERSION}")]
    Version(u16),
    /// It ends too soon.
    #[error("the network is cut off at byte {0}")]
    Cut(usize),
    /// Its contents are not those that were written.
    #[error("the network is damaged: its checksum is wrong")]
    Damaged,
    /// No plain bullet network has so many bytes.
    #[error("not a plain bullet network: no width gives {0} bytes")]
    BulletSize(usize),
    /// A bullet network has this output weight, too large for 16-bit products.
    #[error("not a usable bullet network: the output weight {0} lies beyond 128")]
    BulletWeight(i16),
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    name: [u8; 14],
    version: [u8; 2],
    checksum: [u8; 4],
    pub width: [u8; 2],
    /// The centipawns for an output of 1.
    pub scale: [u8; 2],
    pub is_mirrored: u8,
    pub is_narrow: u8,
    /// They put the weights at a multiple of 64 bytes.
    zeros: [u8; 6],
    pub biases: [[u8; 4]; HEADS],
    /// By the square of the own king.
    pub buckets: [u8; 64],
}

impl Header {
    pub const BYTES: usize = size_of::<Self>();

    pub fn blank() -> Self {
        Self { name: NAME, version: VERSION.to_le_bytes(), ..Self::zeroed() }
    }

    pub fn width(&self) -> usize {
        u16::from_le_bytes(self.width).into()
    }

    pub const fn quantisation(&self) -> Quantisation {
        if self.is_narrow == 0 { Quantisation::Wide } else { Quantisation::Narrow }
    }

    /// The header of a file that is whole and sound.
    pub fn of_whole_file(file: &[u8]) -> Result<Self, NetworkError> {
        if file.is_empty() || !file.iter().zip(NAME).all(|(&found, wanted)| found == wanted) {
            return Err(NetworkError::Foreign);
        }
        let cut = NetworkError::Cut(file.len());
        let header: Self = bytemuck::pod_read_unaligned(file.get(..Self::BYTES).ok_or(cut)?);
        let (version, width) = (u16::from_le_bytes(header.version), header.width());
        let buckets = usize::from(header.buckets.into_iter().max().unwrap_or(0)) + 1;
        let column = buckets * INPUTS * header.quantisation().input_bytes() + 2 * HEADS * size_of::<i16>();
        let length = Self::BYTES as u64 + width as u64 * column as u64;
        let has_shape = (1..=MOST_WIDTH).contains(&width) && width.is_multiple_of(LANES) && buckets <= 64;
        if version != VERSION {
            Err(NetworkError::Version(version))
        } else if has_shape && (file.len() as u64) < length {
            Err(cut)
        } else if !has_shape || file.len() as u64 > length || header.checksum != checksum(file) {
            Err(NetworkError::Damaged)
        } else {
            Ok(header)
        }
    }

    /// Puts the checksum into a file that is otherwise complete.
    pub fn seal(file: &mut [u8]) {
        let checksum = checksum(file);
        file[CHECKED_FROM - checksum.len()..CHECKED_FROM].copy_from_slice(&checksum);
    }
}

fn checksum(file: &[u8]) -> [u8; 4] {
    crc32fast::hash(&file[CHECKED_FROM..]).to_le_bytes()
}
