//! A network as plain numbers, for the code that makes or converts one.

use alloc::vec::Vec;

use bytemuck::cast_slice;

use crate::header::Header;
use crate::hidden::Hidden;
use crate::shape::{HEADS, LANES, Shape};
use crate::{KingBuckets, Network};

/// A network as plain numbers. A row is the width, filled up with zeros to a multiple of 32.
#[derive(Clone, Debug, PartialEq)]
pub struct Parts {
    /// It says what the weights mean, and how large they may be.
    pub shape: Shape,
    /// The sums for each side.
    pub width: usize,
    /// How many of them see threats.
    pub threat_width: usize,
    /// They say how many input rows there are.
    pub king_buckets: KingBuckets,
    /// The centipawns for an output of 1.
    pub scale: u16,
    /// One row: the sums of an empty board.
    pub biases: Vec<i16>,
    /// 768 rows for each king bucket.
    pub inputs: Vec<i16>,
    /// A row of the threat width for each threat input.
    pub threats: Vec<i16>,
    /// For each head, the weights that the squares meet: a row for the mover's, and one for the other side's. With
    /// hidden layers, two more rows lead to the first one's units.
    pub outputs: Vec<i16>,
    /// The rest of each head's hidden layers, if the shape has any.
    pub hidden: Vec<Hidden>,
    /// For each head, times the scales of both the input and the output weights.
    pub output_biases: [i32; HEADS],
    /// What followed the weights of an imported network, so that it can be exported as it came.
    pub padding: Vec<u8>,
}

impl Parts {
    /// The weights in one row.
    pub const fn row(&self) -> usize {
        self.width.next_multiple_of(LANES)
    }

    /// The file of a network with these parts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let input_bytes = self.shape.quantisation().input_bytes();
        let mut header = Header::blank();
        header.width = (self.width as u16).to_le_bytes();
        header.threat_width = (self.threat_width as u16).to_le_bytes();
        header.scale = self.scale.to_le_bytes();
        header.is_mirrored = self.king_buckets.is_mirrored.into();
        header.is_narrow = (input_bytes == 1).into();
        header.padding = self.padding.len() as u8;
        header.output_biases = self.output_biases.map(i32::to_le_bytes);
        header.buckets = self.king_buckets.of_square;

        let mut file = header.with_name(self.shape).to_vec();
        write(&mut file, &self.biases, 2);
        write(&mut file, &self.inputs, input_bytes);
        write(&mut file, &self.threats, 1);
        write(&mut file, &self.outputs, 2);
        file.extend(cast_slice::<_, u8>(&self.hidden));
        file.extend(&self.padding);
        Header::seal(&mut file);
        file
    }
}

impl Network {
    #[doc(hidden)]
    pub fn to_parts(&self) -> Parts {
        let file = self.bytes();
        let layout = self.layout.clone();
        let mut biases = read(&file[layout.biases], 2);
        biases.resize(self.blocks() * LANES, 0);
        Parts {
            shape: self.shape(),
            width: self.width(),
            threat_width: self.threat_width(),
            king_buckets: *self.king_buckets(),
            scale: self.scale(),
            biases,
            inputs: read(&file[layout.inputs], self.shape().quantisation().input_bytes()),
            threats: read(&file[layout.threats], 1),
            outputs: read(&file[layout.outputs], 2),
            hidden: cast_slice(&file[layout.hidden]).to_vec(),
            output_biases: core::array::from_fn(|head| self.output_bias(head)),
            padding: file[layout.padding].to_vec(),
        }
    }
}

/// Adds numbers of one byte or two to a file.
pub fn write(file: &mut Vec<u8>, numbers: &[i16], size: usize) {
    if size == 1 {
        file.extend(numbers.iter().map(|&number| number as u8));
    } else {
        file.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
}

/// Reads numbers of one byte or two.
pub fn read(bytes: &[u8], size: usize) -> Vec<i16> {
    if size == 1 {
        bytes.iter().map(|&byte| i16::from(byte as i8)).collect()
    } else {
        bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
    }
}
