//! Plain networks, to and from the bullet trainer.

use alloc::vec::Vec;

use crate::parts::{self, Parts};
use crate::shape::{HEADS, INPUTS, LANES, MOST_WIDTH, Quantisation, Shape};
use crate::{KingBuckets, Network, NetworkError};

/// The input rows, the biases and two output rows.
const ROWS: usize = INPUTS + 3;
/// A sound network may have no weights for a king, or for pawns on the end ranks. It has no longer run of empty rows.
const MOST_EMPTY_ROWS: usize = 96;
/// Nor does it end in more empty output weights than these, or a whole row of them.
const MOST_EMPTY_OUTPUTS: usize = 128;

impl Network {
    /// The usual [`scale`](Self::scale) of the bullet trainer's networks.
    pub const BULLET_SCALE: u16 = 400;

    /// Converts a plain network from the bullet trainer: 768 inputs, `SCReLU`, one output, quantised by 255 and 64.
    /// The width follows from the size. `scale` is the centipawns for an output of 1, usually
    /// [`BULLET_SCALE`](Self::BULLET_SCALE).
    ///
    /// # Errors
    /// If no width gives this size, an output weight is too large, or a large part is blank.
    pub fn from_bullet(file: &[u8], scale: u16) -> Result<Self, NetworkError> {
        let width = file.len() / (2 * ROWS);
        let unpadded = 2 * (ROWS * width + 1);
        if !(1..=MOST_WIDTH).contains(&width) || ![unpadded, unpadded.next_multiple_of(64)].contains(&file.len()) {
            return Err(NetworkError::BulletSize(file.len()));
        }
        let numbers = parts::read(&file[..unpadded], 2);
        if let Some(first) = blank_from(&numbers, width) {
            return Err(NetworkError::Blank(2 * first));
        }
        let (inputs, rest) = numbers.split_at(INPUTS * width);
        let (biases, rest) = rest.split_at(width);
        let (outputs, output_bias) = rest.split_at(2 * width);
        let allowed = -Quantisation::Wide.most_output()..=Quantisation::Wide.most_output();
        if let Some(&weight) = outputs.iter().find(|weight| !allowed.contains(weight)) {
            return Err(NetworkError::BulletWeight(weight));
        }

        let row = width.next_multiple_of(LANES);
        let parts = Parts {
            threat_width: 0,
            threats: Vec::new(),
            shape: Shape::Plain,
            width,
            king_buckets: KingBuckets::PLAIN,
            scale,
            biases: resize_rows(biases, width, row),
            inputs: resize_rows(inputs, width, row),
            outputs: resize_rows(outputs, width, row).repeat(HEADS),
            hidden: Vec::new(),
            output_biases: [output_bias[0].into(); HEADS],
            padding: file[unpadded..].to_vec(),
        };
        Self::from_bytes(&parts.to_bytes())
    }

    /// The reverse of [`from_bullet`](Self::from_bullet). The file does not hold the [`scale`](Self::scale).
    ///
    /// # Errors
    /// If the network is not plain.
    pub fn to_bullet(&self) -> Result<Vec<u8>, NetworkError> {
        let not_plain = NetworkError::NotPlain(self.shape());
        if self.shape() != Shape::Plain || *self.king_buckets() != KingBuckets::PLAIN {
            return Err(not_plain);
        }
        let parts = self.to_parts();
        let outputs = &parts.outputs[..2 * parts.row()];
        if parts.outputs != outputs.repeat(HEADS) || parts.output_biases != [parts.output_biases[0]; HEADS] {
            return Err(not_plain);
        }
        let output_bias = i16::try_from(parts.output_biases[0]).map_err(|_| not_plain)?;

        let mut file = Vec::new();
        for rows in [&parts.inputs, &parts.biases, outputs] {
            parts::write(&mut file, &resize_rows(rows, parts.row(), parts.width), 2);
        }
        file.extend(output_bias.to_le_bytes());
        file.extend(&parts.padding);
        Ok(file)
    }
}

/// The first of more zeros in a run than any trained network has.
fn blank_from(numbers: &[i16], width: usize) -> Option<usize> {
    let mut start = 0;
    for run in numbers.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
        let is_last = start + run.len() == numbers.len();
        let most = if is_last { width.min(MOST_EMPTY_OUTPUTS) } else { MOST_EMPTY_ROWS * width };
        if run[0] == 0 && run.len() > most {
            return Some(start);
        }
        start += run.len();
    }
    None
}

/// Cuts each row short, or fills it up with zeros.
fn resize_rows(numbers: &[i16], old: usize, new: usize) -> Vec<i16> {
    numbers.chunks(old).flat_map(|row| row.iter().copied().chain(core::iter::repeat(0)).take(new)).collect()
}
