//! Which row of weights stands for a piece, as one side sees the board.

use gambol_board::{Color, Square};

use crate::shape::HEADS;

/// The regions that get a bucket of their own, the most useful first, with the king on files a to d. A later region
/// takes its squares from the earlier ones.
const REGIONS: [u64; 12] = [
    0x0f0f_0f0f_0f0f_0f0f, // everywhere
    0x0f0f_0f0f_0f0f_0000, // rank 3 and beyond
    0x0000_0000_0000_0303, // castled
    0x0000_0000_0000_0c00, // c2 and d2
    0x0f0f_0f0f_0000_0000, // the other half
    0x0000_0000_0000_0300, // a2 and b2
    0x0000_0000_0000_0004, // c1
    0x0000_0000_0303_0000, // the wing of ranks 3 and 4
    0x0000_0000_0000_0001, // a1
    0x0000_0000_0f00_0000, // rank 4
    0x0000_0000_0000_0400, // c2
    0x0f0f_0f00_0000_0000, // rank 6 and beyond
];

/// Which set of input weights a side uses, by where its king stands.
///
/// ```
/// assert_eq!(gambol_nnue::KingBuckets::new(4).map(|buckets| buckets.count()), Some(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KingBuckets {
    pub(crate) of_square: [u8; 64],
    /// Whether the board is mirrored to bring the king to files a to d.
    pub(crate) is_mirrored: bool,
}

impl KingBuckets {
    /// The most that [`new`](Self::new) takes.
    pub const MOST: usize = REGIONS.len();
    /// One bucket, on a board that is never mirrored.
    #[doc(hidden)]
    pub const PLAIN: Self = Self { of_square: [0; 64], is_mirrored: false };

    /// Gambol's layout of so many buckets, from 1 to [`MOST`](Self::MOST), on a mirrored board.
    pub fn new(count: usize) -> Option<Self> {
        let regions = REGIONS.get(..count).filter(|regions| !regions.is_empty())?;
        let bucket = |square: Square| {
            let square = if square.file() < 4 { square } else { square.flip_file() };
            regions.iter().rposition(|region| region >> square.index() & 1 == 1).unwrap_or(0) as u8
        };
        Some(Self { of_square: Square::ALL.map(bucket), is_mirrored: true })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        usize::from(self.of_square.into_iter().max().unwrap_or(0)) + 1
    }

    /// Whether the board is mirrored to bring the king to files a to d.
    pub const fn is_mirrored(&self) -> bool {
        self.is_mirrored
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn perspective(&self, side: Color, king: Square) -> Perspective {
        let mirror = if self.is_mirrored & (king.file() >= 4) { 7 } else { 0 };
        let bucket = self.of_square[king.relative_to(side).index()];
        let side = side.index() as u8;
        Perspective { bucket, side, flip: (56 * side) | mirror }
    }
}

/// How one side sees the board: its own pieces first, from its own end, in its king's bucket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Perspective {
    bucket: u8,
    side: u8,
    flip: u8,
}

impl Perspective {
    /// The king's bucket.
    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.bucket.into()
    }

    /// A piece's row in the bucket, from the indices of its colour, kind and square.
    #[inline(always)]
    pub fn input(self, color: usize, kind: usize, square: usize) -> usize {
        384 * (color ^ usize::from(self.side)) + 64 * kind + (square ^ usize::from(self.flip))
    }

    /// Exclusive-or this turns a threat input as White sees it into the same as this side sees it.
    #[inline(always)]
    pub fn threat_flip(self) -> u16 {
        u16::from((64 * self.side) | self.flip)
    }

    /// A different number for each perspective, below four times the number of buckets.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        4 * self.bucket() + usize::from(2 * self.side + (self.flip & 1))
    }
}

/// The output for a position of so many pieces, kings included.
#[inline(always)]
pub const fn head(pieces: u32) -> usize {
    (pieces as usize - 1) / 4 % HEADS
}
