//! Each layer's gradients against finite differences.

use fastrand::Rng;

use super::*;

const HEADS: usize = 2;
const HEAD: usize = 1;
const SAMPLES: usize = 2 * TILE_STEP;
const NUDGE: f32 = 1.0 / 128.0;

/// Never within a nudge of -1, 0 or 1, where clipping has no gradient.
fn number(random: &mut Rng) -> f32 {
    (random.i32(-12..12) as f32 + 0.5) / 8.0
}

fn check(name: &str, size: usize, mut layer: impl Layer) {
    let mut random = Rng::with_seed(1);
    for weights in layer.weights() {
        weights.change(|_, _, _| number(&mut random) / 4.0);
    }
    let inputs: Vec<_> = (0..SAMPLES * size).map(|_| number(&mut random)).collect();
    let output_gradients: Vec<_> = (0..SAMPLES * layer.outputs(size)).map(|_| number(&mut random)).collect();
    // A loss that has just those gradients.
    let loss = |layer: &mut dyn Layer, inputs: &[f32]| {
        let mut outputs = vec![f32::NAN; output_gradients.len()];
        layer.forward(HEAD, inputs, &mut outputs);
        outputs.iter().zip(&output_gradients).map(|(&output, &gradient)| f64::from(output * gradient)).sum::<f64>()
    };
    let compare = |found: f32, [above, below]: [f64; 2]| {
        let expected = (above - below) as f32 / (2.0 * NUDGE);
        assert!((found - expected).abs() <= 0.002 * (1.0 + expected.abs()), "{name}: {found} is not {expected}");
    };

    let mut input_gradients = vec![f32::NAN; inputs.len()];
    layer.backward(HEAD, &inputs, &output_gradients, &mut input_gradients);
    assert!(input_gradients.iter().any(|gradient| gradient.abs() > 0.1), "{name} has no gradient to compare");
    for (index, &found) in input_gradients.iter().enumerate() {
        let loss_after = |nudge| {
            let mut inputs = inputs.clone();
            inputs[index] += nudge;
            loss(&mut layer, &inputs)
        };
        compare(found, [NUDGE, -NUDGE].map(loss_after));
    }

    for set in 0..layer.weights().len() {
        let gradient = layer.weights()[set].with_gradient(HEAD).1.to_vec();
        assert!(layer.weights()[set].with_gradient(0).1.iter().all(|&other| other == 0.0), "{name} mixes its heads");
        for (index, &found) in gradient.iter().enumerate().step_by(1 + gradient.len() / 50) {
            let mut loss_after = |nudge| {
                layer.weights()[set]
                    .change(|head, at, value| if (head, at) == (HEAD, index) { value + nudge } else { value });
                loss(&mut layer, &inputs)
            };
            compare(found, [loss_after(NUDGE), loss_after(-2.0 * NUDGE)]);
            loss_after(NUDGE);
        }
    }
}

#[test]
fn every_layer_s_gradients_are_the_finite_differences() {
    check("clip", 32, Clip);
    check("clip and square", 16, ClipAndSquare::<16>);
    check("bias", 16, Bias::<16>::new(HEADS, 0.0));
    check("dot", 32, Dot::<32>::new(HEADS, || 0.0));
    check("linear", 32, Linear::<32, 16>::new(HEADS, || 0.0));
    let stack = || {
        let linear = Box::new(Linear::<32, 32>::new(HEADS, || 0.0));
        Stack::new(16, vec![Box::new(ClipAndSquare::<16>), linear, Box::new(Dot::<32>::new(HEADS, || 0.0))])
    };
    check("stack", 16, stack());
    check("shortcut", 16, Shortcut(stack()));
}
