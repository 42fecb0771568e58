//! From a network's file to the model, which may be wider, have more king buckets, or have hidden layers as well.

use fastrand::Rng;
use gambol_board::{Color, PieceKind, Square};
use gambol_nnue::Shape;
use gambol_nnue::internal::{HEADS, INPUTS, Parts};

use super::layers::Layer;
use super::quantise::{ACTIVATION_STEP, Place, hidden_weight_index, narrow_weights};
use super::{COLUMNS, Model, SCALE};

/// What is left of the weights of a new activation. Their signs keep the new ones apart.
const SILENCE: f32 = 0.05;
/// When a sum becomes a pair, the two differ by up to this in each weight, so that they can learn different things.
const PARTING: f32 = 0.02;

impl Model {
    /// Takes over a network's weights. Whatever it lacks stays random, and has no say until it has learnt something.
    ///
    /// # Errors
    /// With the reason, if the model cannot hold it.
    pub fn adopt(&mut self, parts: &Parts) -> Result<(), String> {
        let shape = self.architecture.shape;
        let known = parts.shape.activations(parts.width);
        let loses_layers = parts.shape.has_hidden_layers() && !shape.has_hidden_layers();
        let loses_pairs = parts.shape == Shape::Paired && shape != Shape::Paired;
        let loses_heads = shape == Shape::Plain && parts.shape != Shape::Plain;
        if loses_layers || loses_pairs || loses_heads {
            return Err(format!("the network to start from is {}, and cannot become {shape}", parts.shape));
        }
        if known > shape.activations(self.architecture.width) {
            let least = known * COLUMNS / shape.activations(COLUMNS);
            return Err(format!("the network to start from needs a width of at least {least} as a {shape} one"));
        }
        self.adopt_inputs(parts, known);
        self.adopt_wide_layers(parts, known);
        self.adopt_narrow_layers(parts);
        Ok(())
    }

    fn adopt_inputs(&mut self, parts: &Parts, known: usize) {
        let shape = self.architecture.shape;
        let step = 1.0 / f32::from(parts.shape.quantisation().input_scale());
        let buckets = self.nearest_buckets(parts);
        let parting = if shape == Shape::Paired && parts.shape != Shape::Paired { PARTING } else { 0.0 };
        let mut random = Rng::with_seed(0);
        let mut by_bucket = Vec::new();
        for input in 0..INPUTS {
            // Every position has one own king, so its rows can carry the biases.
            let is_own_king = input / 64 == PieceKind::King.index();
            for activation in 0..known {
                let place = Place::of(activation, shape);
                let offset = parting * (2.0 * random.f32() - 1.0);
                let sources = Place::of(activation, parts.shape).in_file();
                for ((column, source), offset) in place.columns.into_iter().zip(sources).zip([offset, -offset]) {
                    let bias = if is_own_king { f32::from(parts.biases[source]) } else { 0.0 };
                    let stored =
                        |bucket: &usize| f32::from(parts.inputs[(bucket * INPUTS + input) * parts.row() + source]);
                    by_bucket.clear();
                    by_bucket.extend(buckets.iter().map(|bucket| (stored(bucket) + bias) * step + offset));
                    self.slabs[place.slab].inputs.set(input, column, &by_bucket);
                }
            }
        }
    }

    /// For each of the model's king buckets, the network's bucket for one of its squares.
    fn nearest_buckets(&self, parts: &Parts) -> Vec<usize> {
        let king_buckets = self.architecture.king_buckets;
        let mut nearest = vec![0; king_buckets.count()];
        for king in Square::ALL.into_iter().rev() {
            let bucket = king_buckets.perspective(Color::White, king).bucket();
            nearest[bucket] = parts.king_buckets.perspective(Color::White, king).bucket();
        }
        nearest
    }

    fn adopt_wide_layers(&mut self, parts: &Parts, known: usize) {
        let units = self.architecture.units();
        let each = self.architecture.shape.activations(COLUMNS);
        let output_step = output_step(parts);
        for (slab_index, slab) in self.slabs.iter_mut().enumerate() {
            for (side, layers) in slab.layers.iter_mut().enumerate() {
                layers.weights()[0].change(|head, index, random| {
                    let activation = slab_index * each + index / units;
                    let unit = index % units;
                    let stored = &parts.outputs[head * parts.outputs.len() / HEADS..];
                    if activation >= known {
                        SILENCE * random
                    } else if let Some(hidden) = parts.hidden.get(head) {
                        let step = hidden.first_scales[unit].get() / ACTIVATION_STEP;
                        f32::from(stored[hidden_weight_index(side * known + activation, unit)]) * step
                    } else if unit == 0 {
                        // The first unit goes straight to the output.
                        f32::from(stored[side * parts.row() + activation]) * output_step
                    } else {
                        random
                    }
                });
            }
        }
    }

    fn adopt_narrow_layers(&mut self, parts: &Parts) {
        let mut layers = self.narrow.weights();
        let bias_step = output_step(parts) / f32::from(parts.shape.quantisation().input_scale());
        if let Some(output_biases) = layers.pop() {
            output_biases.change(|head, _, _| parts.output_biases[head] as f32 * bias_step);
        }
        let mut hidden = parts.hidden.clone();
        for (layer, weights) in layers.into_iter().enumerate() {
            weights.change(|head, index, random| match hidden.get_mut(head) {
                Some(hidden) => narrow_weights(hidden)[layer][index].get(),
                // The first unit's bias would go to the output too.
                None if (layer, index) == (0, 0) => 0.0,
                None => random,
            });
        }
    }
}

/// What one step of a network's output weights is in the model's.
fn output_step(parts: &Parts) -> f32 {
    f32::from(parts.scale) / f32::from(SCALE) / f32::from(parts.shape.quantisation().output_scale())
}
