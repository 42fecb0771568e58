//! The start of a network's file, and the check of the whole. The build script reads it too.
//!
//! After the header come 16-bit weights: for each king bucket 768 rows of `width`, then for each head one row for the
//! side to move and one for the other. Numbers are little-endian.

use bytemuck::{Pod, Zeroable};

/// Two sides, six kinds, 64 squares.
pub const INPUTS: usize = 768;
/// The outputs, of which the number of pieces chooses one.
pub const HEADS: usize = 8;
/// An input weight of 1 is stored as this, and sums are clipped to it.
pub const INPUT_SCALE: i16 = 255;
/// A width is a multiple of this.
pub const LANES: usize = 32;
/// The widest network.
pub const MOST_WIDTH: usize = 8192;

const NAME: [u8; 14] = *b"gambol-network";
const VERSION: u16 = 1;
/// The checksum covers all from here on.
const CHECKED_FROM: usize = 20;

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
    /// They put the weights at a multiple of 64 bytes.
    zeros: [u8; 7],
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

    /// The header of a file that is whole and sound.
    pub fn of_whole_file(file: &[u8]) -> Result<Self, NetworkError> {
        if file.is_empty() || !file.iter().zip(NAME).all(|(&found, wanted)| found == wanted) {
            return Err(NetworkError::Foreign);
        }
        let cut = NetworkError::Cut(file.len());
        let header: Self = bytemuck::pod_read_unaligned(file.get(..Self::BYTES).ok_or(cut)?);
        let (version, width) = (u16::from_le_bytes(header.version), header.width());
        let buckets = usize::from(header.buckets.into_iter().max().unwrap_or(0)) + 1;
        let length = Self::BYTES as u64 + 2 * width as u64 * (buckets * INPUTS + 2 * HEADS) as u64;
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
