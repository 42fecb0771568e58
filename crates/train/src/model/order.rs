//! The order of the activations in a network's file.
//!
//! The engine passes over each group of four activations that are all zero. So those that are active together, or
//! seldom, should share a group. The order does not change the network's values.

use gambol_nnue::internal::{ACTIVATION_DIVISOR, GROUP};

use super::Model;
use super::quantise::Place;

/// So many words of bits, one for each view, show when an activation is not zero.
const WORDS: usize = 64;

type Activity = [u64; WORDS];

impl Model {
    /// The activations in the order that suits the last batch.
    pub(super) fn sparse_order(&self) -> Vec<usize> {
        let count = self.architecture.shape.activations(self.architecture.width);
        let mut left: Vec<_> = (0..count).map(|activation| (activation, self.activity(activation))).collect();
        left.sort_by_key(|(_, activity)| either(activity, activity));
        let mut order = Vec::new();
        // The most active one begins a group, and takes in those that add least to it.
        while let Some((first, mut together)) = left.pop() {
            order.push(first);
            for _ in 1..GROUP {
                let cost = |activity| 4 * either(&together, activity) - either(activity, activity);
                let Some(best) = (0..left.len()).min_by_key(|&index| cost(&left[index].1)) else { break };
                let (next, activity) = left.remove(best);
                order.push(next);
                together.iter_mut().zip(activity).for_each(|(word, other)| *word |= other);
            }
        }
        order
    }

    fn activity(&self, activation: usize) -> Activity {
        let Place { slab, columns: [first, second], .. } = Place::of(activation, self.architecture.shape);
        let sums = &self.slabs[slab].sums;
        let mut activity = [0; WORDS];
        for bit in 0..64 * WORDS {
            let view = sums[bit * sums.len() / (64 * WORDS)].0;
            let is_active = i16::from(view[first]) * i16::from(view[second]) >= ACTIVATION_DIVISOR / 2;
            activity[bit / 64] |= u64::from(is_active) << (bit % 64);
        }
        activity
    }
}

/// In how many views one of the two is active.
fn either(first: &Activity, second: &Activity) -> u32 {
    first.iter().zip(second).map(|(a, b)| (a | b).count_ones()).sum()
}
