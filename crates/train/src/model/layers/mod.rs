//! The narrow layers, and stacks of them.
//!
//! A layer works on a tile: a few samples of one head, with each sample's values side by side. To add a kind of layer,
//! implement [`Layer`] and list it in `tests.rs`, which checks its gradients against finite differences.

mod activations;
mod linear;
#[cfg(test)]
mod tests;
mod weights;

pub use self::activations::{Clip, ClipAndSquare};
pub use self::linear::{Bias, Dot, Linear};
pub use self::weights::Weights;
use super::floats::Floats;

/// The most samples in a tile. With so many, a stack's values stay in the first-level cache.
pub const TILE: usize = 32;
/// The samples in a tile are a multiple of this. Those that only fill it up must have gradients of zero.
pub const TILE_STEP: usize = 4;

pub trait Layer: Send + Sync {
    /// How many values it gives for so many.
    fn outputs(&self, inputs: usize) -> usize;

    fn forward(&mut self, head: usize, inputs: &[f32], outputs: &mut [f32]);

    /// From the loss's gradient at the outputs, gives that at the inputs, and adds to that of its weights.
    fn backward(&mut self, head: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]);

    /// Its weights, in the order in which a sample meets them.
    fn weights(&mut self) -> Vec<&mut Weights> {
        Vec::new()
    }
}

/// Layers, each of which feeds the next.
pub struct Stack {
    layers: Vec<Box<dyn Layer>>,
    /// How many values a sample has before each layer, and after the last.
    sizes: Vec<usize>,
    /// A tile's values between one layer and the next, and the gradients there.
    values: Vec<Floats>,
    gradients: Vec<Floats>,
}

impl Stack {
    /// There must be at least one layer.
    pub fn new(inputs: usize, layers: Vec<Box<dyn Layer>>) -> Self {
        let mut sizes = vec![inputs];
        for layer in &layers {
            sizes.push(layer.outputs(sizes[sizes.len() - 1]));
        }
        let values: Vec<_> = sizes[1..layers.len()].iter().map(|size| Floats::new(TILE * size)).collect();
        Self { layers, sizes, gradients: values.clone(), values }
    }

    /// Runs all but the last layer, and gives the number of samples.
    fn fill_values(&mut self, head: usize, inputs: &[f32]) -> usize {
        let samples = inputs.len() / self.sizes[0];
        let mut inputs = inputs;
        for ((layer, values), size) in self.layers.iter_mut().zip(&mut self.values).zip(&self.sizes[1..]) {
            let outputs = &mut values[..samples * size];
            layer.forward(head, inputs, outputs);
            inputs = outputs;
        }
        samples
    }
}

impl Layer for Stack {
    fn outputs(&self, _: usize) -> usize {
        self.sizes[self.layers.len()]
    }

    fn forward(&mut self, head: usize, inputs: &[f32], outputs: &mut [f32]) {
        let samples = self.fill_values(head, inputs);
        let last = self.layers.len() - 1;
        let inputs = self.values.last().map_or(inputs, |values| &values[..samples * self.sizes[last]]);
        self.layers[last].forward(head, inputs, outputs);
    }

    /// The values between the layers are worked out again, which costs less than keeping them for a whole batch.
    fn backward(&mut self, head: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        let samples = self.fill_values(head, inputs);
        let mut after = output_gradients;
        for (gap, gradients) in self.gradients.iter_mut().enumerate().rev() {
            let count = samples * self.sizes[gap + 1];
            let before = &mut gradients[..count];
            self.layers[gap + 1].backward(head, &self.values[gap][..count], after, before);
            after = before;
        }
        self.layers[0].backward(head, inputs, after, input_gradients);
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        self.layers.iter_mut().flat_map(|layer| layer.weights()).collect()
    }
}

/// A stack with one output, to which its first input is added.
pub struct Shortcut(pub Stack);

impl Layer for Shortcut {
    fn outputs(&self, _: usize) -> usize {
        1
    }

    fn forward(&mut self, head: usize, inputs: &[f32], outputs: &mut [f32]) {
        self.0.forward(head, inputs, outputs);
        for (output, inputs) in outputs.iter_mut().zip(inputs.chunks(self.0.sizes[0])) {
            *output += inputs[0];
        }
    }

    fn backward(&mut self, head: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        self.0.backward(head, inputs, output_gradients, input_gradients);
        for (gradients, gradient) in input_gradients.chunks_mut(self.0.sizes[0]).zip(output_gradients) {
            gradients[0] += gradient;
        }
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        self.0.weights()
    }
}
