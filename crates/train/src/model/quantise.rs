//! From the model to a network's file, whose columns are the slabs' in turn.

use bytemuck::Zeroable;
use gambol_nnue::Shape;
use gambol_nnue::internal::{Float, HEADS, Hidden, INPUTS, Parts, THREAT_INPUTS};

use super::inputs::Rounded;
use super::layers::Layer;
use super::slab::Slab;
use super::squares::ROWS;
use super::{Architecture, Model};

impl Model {
    /// The network as it would play.
    pub fn quantise(&mut self) -> Parts {
        let Architecture { shape, width, threat_width, king_buckets, scale, .. } = self.architecture;
        let mut parts = Parts {
            shape,
            width,
            threat_width,
            king_buckets,
            scale,
            // A king is always there, and its rows have taken in the biases.
            biases: vec![0; width],
            inputs: self.input_rows(),
            threats: self.threat_rows(),
            outputs: Vec::new(),
            hidden: Vec::new(),
            output_biases: [0; HEADS],
            padding: Vec::new(),
        };
        if shape.has_hidden_layers() {
            self.slabs.iter_mut().for_each(Slab::round_squares);
            (0..HEADS).for_each(|head| self.add_hidden_layers(head, &mut parts));
        } else {
            self.add_output_rows(&mut parts);
        }

        let quantisation = shape.quantisation();
        let one = f32::from(quantisation.input_scale() * quantisation.output_scale());
        let steps = one * f32::from(scale) / f32::from(parts.scale);
        if let Some(biases) = self.narrow.weights().last() {
            parts.output_biases =
                std::array::from_fn(|head| (biases.of(head % biases.heads())[0] * steps).round() as i32);
        }
        if shape == Shape::Plain {
            // bullet's files end on a whole 64 bytes, of which the output's bias takes two.
            parts.padding = vec![0; 62];
        }
        parts
    }

    fn input_rows(&self) -> Vec<i16> {
        let mut rows = Vec::new();
        let mut rounded = vec![vec![Rounded::zeroed(); INPUTS]; self.slabs.len()];
        for bucket in 0..self.architecture.king_buckets.count() {
            for (slab, rounded) in self.slabs.iter().zip(&mut rounded) {
                slab.inputs.round(bucket, rounded);
            }
            for input in 0..INPUTS {
                rows.extend(rounded.iter().flat_map(|of_slab| of_slab[input].0));
            }
        }
        rows
    }

    fn threat_rows(&self) -> Vec<i16> {
        let of_slabs = || self.slabs.iter().filter_map(|slab| slab.threats.as_ref());
        (0..THREAT_INPUTS).flat_map(|input| of_slabs().flat_map(move |rows| rows.rounded[input].0)).collect()
    }

    fn add_hidden_layers(&mut self, head: usize, parts: &mut Parts) {
        for row in 0..ROWS {
            for side in 0..2 {
                parts.outputs.extend(self.slabs.iter().flat_map(|slab| slab.squares[side].rounded(head)[row].0));
            }
        }
        let mut hidden = Hidden::zeroed();
        for (floats, weights) in narrow_weights(&mut hidden).into_iter().zip(self.narrow.weights()) {
            floats.iter_mut().zip(weights.of(head)).for_each(|(float, &weight)| *float = Float::new(weight));
        }
        parts.hidden.push(hidden);
    }

    /// Also chooses the file's scale.
    fn add_output_rows(&self, parts: &mut Parts) {
        let mut weights: Vec<f32> = Vec::new();
        for head in 0..HEADS {
            for side in 0..2 {
                let of_slabs = self.slabs.iter().map(|slab| &slab.squares[side].weights);
                weights.extend(of_slabs.flat_map(|weights| weights.of(head % weights.heads())));
            }
        }
        let quantisation = parts.shape.quantisation();
        let most = f32::from(quantisation.most_output());
        let at_scale_one = f32::from(quantisation.output_scale()) * f32::from(self.architecture.scale);
        parts.scale = if parts.shape == Shape::Plain {
            self.architecture.plain_scale
        } else {
            // Rounding loses least where the largest weight just fits.
            let largest = weights.iter().fold(1e-9, |most, weight| weight.abs().max(most));
            ((largest * at_scale_one / most).ceil() as u16).max(self.architecture.scale / 4)
        };
        let steps = at_scale_one / f32::from(parts.scale);
        parts.outputs = weights.iter().map(|weight| (weight * steps).round().clamp(-most, most) as i16).collect();
    }
}

/// A head's floats in the order of the narrow layers' weights.
pub fn narrow_weights(hidden: &mut Hidden) -> [&mut [Float]; 4] {
    [
        &mut hidden.first_biases,
        hidden.second_weights.as_flattened_mut(),
        &mut hidden.second_biases,
        &mut hidden.output_weights,
    ]
}
