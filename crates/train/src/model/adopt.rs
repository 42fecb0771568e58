//! From a network's file to the model, which may be wider, or have more king buckets, hidden layers or threats.

use gambol_board::{Color, PieceKind, Square};
use gambol_nnue::Shape;
use gambol_nnue::internal::{FIRST_WEIGHT_SCALE, HEADS, INPUTS, Parts, Quantisation};

use super::layers::Layer;
use super::quantise::narrow_weights;
use super::{COLUMNS, Model};

/// What is left of the weights of a new sum's square. Their signs keep the new ones apart.
const SILENCE: f32 = 0.05;

impl Model {
    /// Takes over a network's weights. Whatever it lacks stays random, and has no say until it has learnt something.
    ///
    /// # Errors
    /// With the reason, if the model cannot hold it.
    pub fn adopt(&mut self, parts: &Parts) -> Result<(), String> {
        let shape = self.architecture.shape;
        let loses_layers = parts.shape.has_hidden_layers() && !shape.has_hidden_layers();
        let loses_heads = shape == Shape::Plain && parts.shape != Shape::Plain;
        if loses_layers || loses_heads {
            return Err(format!("the network to start from is {}, and cannot become {shape}", parts.shape));
        }
        if parts.scale == 0 {
            return Err("the network to start from has a scale of 0, and so scores nothing".to_owned());
        }
        if parts.width > self.architecture.width {
            return Err(format!("the network to start from needs a width of at least {}", parts.width));
        }
        let least = self.architecture.width - parts.width + parts.threat_width;
        if parts.threat_width > 0 && self.architecture.threat_width < least {
            return Err(format!("at this width, the network to start from needs a threat width of at least {least}"));
        }
        self.adopt_inputs(parts);
        self.adopt_threats(parts);
        self.adopt_squares(parts);
        self.adopt_narrow_layers(parts);
        Ok(())
    }

    fn adopt_inputs(&mut self, parts: &Parts) {
        let step = 1.0 / f32::from(parts.shape.quantisation().input_scale());
        let buckets = self.nearest_buckets(parts);
        let mut by_bucket = Vec::new();
        for input in 0..INPUTS {
            // Every position has one own king, so its rows can carry the biases.
            let is_own_king = input / 64 == PieceKind::King.index();
            for column in 0..parts.width {
                let bias = if is_own_king { f32::from(parts.biases[column]) } else { 0.0 };
                let stored = |bucket: &usize| f32::from(parts.inputs[(bucket * INPUTS + input) * parts.row() + column]);
                by_bucket.clear();
                by_bucket.extend(buckets.iter().map(|bucket| (stored(bucket) + bias) * step));
                self.slabs[column / COLUMNS].inputs.set(input, column % COLUMNS, &by_bucket);
            }
        }
    }

    fn adopt_threats(&mut self, parts: &Parts) {
        let step = 1.0 / f32::from(Quantisation::Narrow.input_scale());
        let slabs = &mut self.slabs[(parts.width - parts.threat_width) / COLUMNS..parts.width / COLUMNS];
        for (index, rows) in slabs.iter_mut().filter_map(|slab| slab.threats.as_mut()).enumerate() {
            for column in 0..COLUMNS {
                let stored = &parts.threats[index * COLUMNS + column..];
                rows.set(column, |input| f32::from(stored[input * parts.threat_width]) * step);
            }
            rows.round_all();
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

    fn adopt_squares(&mut self, parts: &Parts) {
        let step =
            if parts.shape.has_hidden_layers() { 1.0 / f32::from(FIRST_WEIGHT_SCALE) } else { self.output_step(parts) };
        for (slab_index, slab) in self.slabs.iter_mut().enumerate() {
            for (side, squares) in slab.squares.iter_mut().enumerate() {
                squares.weights.change(|head, index, random| {
                    let row = index / COLUMNS;
                    let column = slab_index * COLUMNS + index % COLUMNS;
                    let stored = &parts.outputs[head * parts.outputs.len() / HEADS..];
                    if column < parts.width && row < parts.shape.weights_per_square() {
                        f32::from(stored[(2 * row + side) * parts.row() + column]) * step
                    } else {
                        SILENCE * random
                    }
                });
            }
        }
    }

    fn adopt_narrow_layers(&mut self, parts: &Parts) {
        let bias_step = self.output_step(parts) / f32::from(parts.shape.quantisation().input_scale());
        let mut layers = self.narrow.weights();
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

    /// What one step of a network's output weights is in the model's.
    fn output_step(&self, parts: &Parts) -> f32 {
        f32::from(parts.scale)
            / f32::from(self.architecture.scale)
            / f32::from(parts.shape.quantisation().output_scale())
    }
}
