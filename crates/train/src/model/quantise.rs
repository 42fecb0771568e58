//! From the model to a network's file.

use bytemuck::Zeroable;
use gambol_nnue::Shape;
use gambol_nnue::internal::{
    ACTIVATION_DIVISOR, FIRST_UNITS, Float, GROUP, HEADS, Hidden, INPUTS, Parts, Quantisation,
};

use super::inputs::Rounded;
use super::layers::Layer;
use super::{COLUMNS, Model, SCALE};

/// What one step of the engine's activations is in the model's.
pub const ACTIVATION_STEP: f32 = ACTIVATION_DIVISOR as f32 / Quantisation::Narrow.input_scale().pow(2) as f32;

/// Where an activation comes from. A file's columns are the slabs' in turn.
pub struct Place {
    pub slab: usize,
    /// Among the slab's activations.
    pub index: usize,
    /// The two sums that are multiplied, which are the same one unless the shape pairs them.
    pub columns: [usize; 2],
}

impl Place {
    pub const fn of(activation: usize, shape: Shape) -> Self {
        let each = shape.activations(COLUMNS);
        let index = activation % each;
        Self { slab: activation / each, index, columns: [index, index + COLUMNS - each] }
    }

    /// Those two sums' columns in a file.
    pub fn in_file(&self) -> [usize; 2] {
        self.columns.map(|column| self.slab * COLUMNS + column)
    }
}

/// Where the first hidden layer's weight for one of both sides' activations lies, among those of a head.
pub const fn hidden_weight_index(activation: usize, unit: usize) -> usize {
    (activation / GROUP * FIRST_UNITS + unit) * GROUP + activation % GROUP
}

impl Model {
    /// The network as it would play. The last batch should have been a full one.
    pub fn quantise(&mut self) -> Parts {
        let super::Architecture { shape, width, king_buckets } = self.architecture;
        let order = if shape.has_hidden_layers() { self.sparse_order() } else { (0..width).collect() };
        let mut parts = Parts {
            shape,
            width,
            king_buckets,
            scale: SCALE,
            // A king is always there, and its rows have taken in the biases.
            biases: vec![0; width],
            inputs: self.input_rows(&order),
            outputs: Vec::new(),
            hidden: Vec::new(),
            output_biases: [0; HEADS],
            padding: Vec::new(),
        };
        let heads: Vec<_> = (0..HEADS).map(|head| self.wide_weights(head, &order)).collect();
        if shape.has_hidden_layers() {
            for (head, weights) in heads.iter().enumerate() {
                self.add_hidden_layers(head, weights, &mut parts);
            }
        } else {
            add_output_rows(&heads.concat(), &mut parts);
        }

        let quantisation = shape.quantisation();
        let one = f32::from(quantisation.input_scale() * quantisation.output_scale());
        let steps = one * f32::from(SCALE) / f32::from(parts.scale);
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

    fn input_rows(&self, order: &[usize]) -> Vec<i16> {
        let super::Architecture { shape, width, king_buckets } = self.architecture;
        let mut sources = vec![(0, 0); width];
        for (new, &old) in order.iter().enumerate() {
            let old = Place::of(old, shape);
            for (in_file, column) in Place::of(new, shape).in_file().into_iter().zip(old.columns) {
                sources[in_file] = (old.slab, column);
            }
        }
        let mut rows = Vec::with_capacity(king_buckets.count() * INPUTS * width);
        let mut rounded = vec![vec![Rounded::zeroed(); INPUTS]; self.slabs.len()];
        for bucket in 0..king_buckets.count() {
            for (slab, rounded) in self.slabs.iter().zip(&mut rounded) {
                slab.inputs.round(bucket, rounded);
            }
            rows.extend(
                (0..INPUTS)
                    .flat_map(|input| sources.iter().map(move |&source| (input, source)))
                    .map(|(input, (slab, column))| rounded[slab][input].0[column]),
            );
        }
        rows
    }

    /// For each of the mover's activations and then the other side's, its weight for each unit.
    fn wide_weights(&mut self, head: usize, order: &[usize]) -> Vec<f32> {
        let units = self.architecture.units();
        let mut all = Vec::new();
        for side in 0..2 {
            for &activation in order {
                let place = Place::of(activation, self.architecture.shape);
                let weights = &self.slabs[place.slab].layers[side].weights()[0];
                all.extend(&weights.of(head % weights.heads())[place.index * units..][..units]);
            }
        }
        all
    }

    fn add_hidden_layers(&mut self, head: usize, first_weights: &[f32], parts: &mut Parts) {
        let mut hidden = Hidden::zeroed();
        let mut rounded = vec![0; first_weights.len()];
        for unit in 0..FIRST_UNITS {
            let weights = first_weights[unit..].iter().step_by(FIRST_UNITS);
            let step = largest(weights.clone()) / f32::from(i8::MAX);
            for (activation, weight) in weights.enumerate() {
                rounded[hidden_weight_index(activation, unit)] = (weight / step).round() as i16;
            }
            hidden.first_scales[unit] = Float::new(step * ACTIVATION_STEP);
        }
        for (floats, weights) in narrow_weights(&mut hidden).into_iter().zip(self.narrow.weights()) {
            floats.iter_mut().zip(weights.of(head)).for_each(|(float, &weight)| *float = Float::new(weight));
        }
        parts.outputs.extend(rounded);
        parts.hidden.push(hidden);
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

/// Chooses the scale at which the largest weight just fits.
fn add_output_rows(weights: &[f32], parts: &mut Parts) {
    let quantisation = parts.shape.quantisation();
    let most = f32::from(quantisation.most_output());
    let at_scale_one = f32::from(quantisation.output_scale()) * f32::from(SCALE);
    parts.scale = ((largest(weights) * at_scale_one / most).ceil() as u16).max(SCALE / 4);
    let steps = at_scale_one / f32::from(parts.scale);
    parts.outputs = weights.iter().map(|weight| (weight * steps).round().clamp(-most, most) as i16).collect();
}

fn largest<'a>(weights: impl IntoIterator<Item = &'a f32>) -> f32 {
    weights.into_iter().fold(1e-9, |most, weight| weight.abs().max(most))
}
