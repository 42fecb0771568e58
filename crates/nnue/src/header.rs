//! The start of a network's file, where its parts lie, and the check of the whole. The build script reads this too.
//!
//! docs/training.md describes the format. Numbers are little-endian, and every part begins at a multiple of 64 bytes.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::shape::{FIRST_UNITS, HEADS, INPUTS, LANES, MOST_WIDTH, SECOND_UNITS, STRIP, Shape, THREAT_INPUTS};

const MARK: [u8; 14] = *b"gambol-network";
const VERSION: u16 = 2;
/// The checksum covers all from here on.
const CHECKED_FROM: usize = 20;
/// From version 2 on, the shape's name follows the header, filled up with zeros.
const NAME_BYTES: usize = 64;
/// The floats of one head's hidden layers.
pub const HIDDEN_FLOATS: usize = FIRST_UNITS + (2 * FIRST_UNITS + 2) * SECOND_UNITS;

/// Why bytes are not a usable network, or a network cannot be converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It does not begin as a network does.
    #[error("not a Gambol network; `gambol network import` converts a plain one from the bullet trainer")]
    Foreign,
    /// A later release wrote it, in the format of this number.
    #[error("the network has format {0}, and this release reads formats 1 to {VERSION}")]
    Version(u16),
    /// A later release wrote it, in a shape that this one lacks.
    #[error("the network has a shape that this release does not know")]
    UnknownShape,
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
    /// A bullet network has a long run of zeros from this byte on.
    #[error("the network is blank from byte {0}, as a download is that was broken off")]
    Blank(usize),
    /// A network of this shape, or with king buckets or several outputs, has no form as a plain bullet network.
    #[error(
        "bullet's plain format has one output and no king buckets or hidden layers, so it cannot hold this {0} network"
    )]
    NotPlain(Shape),
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    mark: [u8; 14],
    version: [u8; 2],
    checksum: [u8; 4],
    pub width: [u8; 2],
    /// The centipawns for an output of 1.
    pub scale: [u8; 2],
    pub is_mirrored: u8,
    /// Whether input weights have 8 bits. In version 1 it also tells the shape.
    pub is_narrow: u8,
    /// How many bytes of padding an imported network came with.
    pub padding: u8,
    /// How many of the sums see threats. They are the last.
    pub threat_width: [u8; 2],
    zeros: [u8; 3],
    pub output_biases: [[u8; 4]; HEADS],
    /// By the square of the own king.
    pub buckets: [u8; 64],
}

/// The places of a file's parts, in bytes.
#[derive(Clone, Debug)]
pub struct Layout {
    pub shape: Shape,
    /// Empty in version 1.
    pub biases: Range<usize>,
    pub inputs: Range<usize>,
    pub threats: Range<usize>,
    /// The weights that the squares meet, for one head after the other.
    pub outputs: Range<usize>,
    /// The rest of the hidden layers, likewise.
    pub hidden: Range<usize>,
    pub padding: Range<usize>,
}

impl Header {
    const BYTES: usize = size_of::<Self>();

    pub fn blank() -> Self {
        Self { mark: MARK, version: VERSION.to_le_bytes(), ..Self::zeroed() }
    }

    pub const fn version(&self) -> u16 {
        u16::from_le_bytes(self.version)
    }

    pub const fn checksum(&self) -> u32 {
        u32::from_le_bytes(self.checksum)
    }

    pub fn width(&self) -> usize {
        u16::from_le_bytes(self.width).into()
    }

    pub fn threat_width(&self) -> usize {
        u16::from_le_bytes(self.threat_width).into()
    }

    /// The start of a file with this header.
    pub fn with_name(&self, shape: Shape) -> [u8; Self::BYTES + NAME_BYTES] {
        let mut start = [0; Self::BYTES + NAME_BYTES];
        start[..Self::BYTES].copy_from_slice(bytemuck::bytes_of(self));
        start[Self::BYTES..][..shape.name().len()].copy_from_slice(shape.name().as_bytes());
        start
    }

    /// Reads the start of a file, without checking the rest.
    pub fn read(file: &[u8]) -> Result<(Self, Layout), NetworkError> {
        if file.is_empty() || !file.iter().zip(MARK).all(|(&found, wanted)| found == wanted) {
            return Err(NetworkError::Foreign);
        }
        let cut = NetworkError::Cut(file.len());
        let header: Self = bytemuck::pod_read_unaligned(file.get(..Self::BYTES).ok_or(cut)?);
        let shape = match header.version() {
            1 if header.is_narrow == 0 => Shape::Plain,
            1 => Shape::Shallow,
            VERSION => {
                let name = file.get(Self::BYTES..Self::BYTES + NAME_BYTES).ok_or(cut)?;
                let shape = str::from_utf8(name).ok().and_then(|name| Shape::from_name(name.trim_end_matches('\0')));
                shape.ok_or_else(
                    || if header.seals(file) { NetworkError::UnknownShape } else { NetworkError::Damaged },
                )?
            }
            later => return Err(NetworkError::Version(later)),
        };
        Ok((header, header.layout(shape).ok_or(NetworkError::Damaged)?))
    }

    /// As [`read`](Self::read), for a file that must be whole and sound.
    pub fn check(file: &[u8]) -> Result<(Self, Layout), NetworkError> {
        let (header, layout) = Self::read(file)?;
        if file.len() < layout.padding.end {
            Err(NetworkError::Cut(file.len()))
        } else if file.len() > layout.padding.end || !header.seals(file) {
            Err(NetworkError::Damaged)
        } else {
            Ok((header, layout))
        }
    }

    /// Nothing if the sizes are out of range.
    fn layout(&self, shape: Shape) -> Option<Layout> {
        let buckets = usize::from(self.buckets.into_iter().max().unwrap_or(0)) + 1;
        let has_width = (1..=MOST_WIDTH).contains(&self.width()) && self.width().is_multiple_of(shape.width_step());
        let most_threats = if shape.has_hidden_layers() { self.width() } else { 0 };
        let has_threat_width = self.threat_width() <= most_threats && self.threat_width().is_multiple_of(STRIP);
        if !has_width || !has_threat_width || buckets > 64 {
            return None;
        }
        let row = self.width().next_multiple_of(LANES);
        let output_bytes = 2 * shape.weights_per_square() * row * size_of::<i16>();
        let hidden_bytes = if shape.has_hidden_layers() { HIDDEN_FLOATS * size_of::<f32>() } else { 0 };
        let is_first_version = self.version() == 1;
        let mut end = if is_first_version { Self::BYTES } else { Self::BYTES + NAME_BYTES };
        let mut next = |bytes: usize| {
            end += bytes;
            end - bytes..end
        };
        Some(Layout {
            shape,
            biases: next(if is_first_version { 0 } else { row * size_of::<i16>() }),
            inputs: next(buckets * INPUTS * row * shape.quantisation().input_bytes()),
            threats: next(THREAT_INPUTS * self.threat_width()),
            outputs: next(HEADS * output_bytes),
            hidden: next(HEADS * hidden_bytes),
            padding: next(self.padding.into()),
        })
    }

    fn seals(&self, file: &[u8]) -> bool {
        self.checksum == checksum(file)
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
