//! Plain networks from the bullet trainer.

use alloc::vec::Vec;

use gambol_board::PieceKind;

use crate::header::{HEADS, INPUTS, LANES, MOST_WIDTH, Quantisation};
use crate::network::Parts;
use crate::{KingBuckets, Network, NetworkError};

/// The input rows, the biases and two output rows.
const ROWS: usize = INPUTS + 3;
/// A larger one times a clipped sum would not fit 16 bits.
const MOST_OUTPUT_WEIGHT: u16 = 128;

impl Network {
    /// Converts a plain network from the bullet trainer: 768 inputs, `SCReLU`, one output, quantised by 255 and 64.
    /// The width follows from the size. `scale` is the centipawns for an output of 1, which bullet sets at 400.
    ///
    /// # Errors
    /// If no width gives this size, or an output weight is too large.
    pub fn from_bullet(file: &[u8], scale: u16) -> Result<Self, NetworkError> {
        let width = file.len() / (2 * ROWS);
        let unpadded = 2 * (ROWS * width + 1);
        if !(1..=MOST_WIDTH).contains(&width) || ![unpadded, unpadded.next_multiple_of(64)].contains(&file.len()) {
            return Err(NetworkError::BulletSize(file.len()));
        }
        let mut numbers: Vec<_> = file.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let (inputs, rest) = numbers.split_at_mut(INPUTS * width);
        let (biases, outputs, bias) = (&rest[..width], &rest[width..3 * width], rest[3 * width]);
        if let Some(&weight) = outputs.iter().find(|weight| weight.unsigned_abs() > MOST_OUTPUT_WEIGHT) {
            return Err(NetworkError::BulletWeight(weight));
        }

        // Every position has one own king, so its rows can carry the biases.
        let own_king = &mut inputs[64 * PieceKind::King.index() * width..][..64 * width];
        for (weight, &bias) in own_king.iter_mut().zip(biases.iter().cycle()) {
            *weight = weight.wrapping_add(bias);
        }
        let padded = width.next_multiple_of(LANES);
        let rows = inputs.chunks(width).chain(outputs.chunks(width).cycle().take(2 * HEADS));
        let weights = rows.flat_map(|row| row.iter().copied().chain(core::iter::repeat(0)).take(padded)).collect();
        let (king_buckets, quantisation, biases) = (KingBuckets::PLAIN, Quantisation::Wide, [bias.into(); HEADS]);
        Self::from_bytes(&Parts { width: padded, king_buckets, quantisation, weights, biases, scale }.to_bytes())
    }
}
