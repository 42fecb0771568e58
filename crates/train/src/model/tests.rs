//! The model against its definition in plain floats.

use gambol_board::Position;
use gambol_nnue::internal::Quantisation;
use gambol_nnue::{Network, Neural};
use gambol_traits::{Evaluator, Wdl};

use super::adam::BETA_1;
use super::*;
use crate::Record;

const SHARED: usize = 2 * HEADS;

/// Positions of random games, labelled by their material.
fn records(random: &mut Rng) -> Vec<Record> {
    let (mut position, mut records) = (Position::start(), Vec::new());
    while records.len() < 300 {
        let mv = random.choice(position.legal_moves().to_vec()).filter(|_| position.occupied().len() > 12);
        position = mv.map_or_else(Position::start, |mv| position.after(mv));
        let lead = |side| position.by_color(side).len() as i32;
        records.push(Record::new(
            &position,
            150 * (lead(position.side_to_move()) - lead(!position.side_to_move())),
            Wdl::Draw,
        ));
    }
    // The order in which a batch keeps them.
    records.sort_by_key(Record::piece_count);
    records
}

fn trained(steps: u64) -> (Model, Vec<Record>, Batch) {
    let (mut random, buckets) = (Rng::with_seed(1), KingBuckets::new(3).unwrap());
    let (records, mut batch) = (records(&mut random), Batch::new(buckets, 0.0));
    let mut model = Model::random(2 * COLUMNS, buckets, &mut random);
    batch.fill(&records);
    for number in 1..=steps {
        model.learn(&batch, Step::new(0.002, number));
    }
    (model, records, batch)
}

/// Without any rounding.
fn float_outputs(model: &Model, batch: &Batch) -> Vec<f64> {
    let mut outputs: Vec<_> =
        batch.heads.iter().map(|&head| f64::from(model.biases.values[usize::from(head)])).collect();
    for (bucket, group) in
        batch.groups.iter().enumerate().flat_map(|(bucket, groups)| groups.iter().map(move |group| (bucket, group)))
    {
        for (view, inputs) in group.by_view() {
            let shared = inputs.iter().map(|&input| SHARED + usize::from(input));
            let rows: Vec<_> = shared.flat_map(|row| [row, row + (bucket + 1) * INPUTS]).collect();
            for (slab, column) in model.slabs.iter().flat_map(|slab| (0..COLUMNS).map(move |column| (slab, column))) {
                let weight = |row: usize| f64::from(slab.rows[row].values[column]);
                let sum: f64 = rows.iter().copied().map(weight).sum();
                outputs[view.sample as usize] += sum.clamp(0.0, 1.0).powi(2) * weight(view.output_row.into());
            }
        }
    }
    outputs
}

fn float_loss(model: &Model, batch: &Batch) -> f64 {
    let error = |(output, &target): (f64, &f32)| (1.0 / (1.0 + (-output).exp()) - f64::from(target)).powi(2);
    float_outputs(model, batch).into_iter().zip(&batch.targets).map(error).sum::<f64>() / batch.targets.len() as f64
}

#[test]
fn the_gradients_are_the_finite_differences() {
    const NUDGE: f32 = 1e-3;
    let (mut model, _, batch) = trained(0);
    // On the grid of the quantised weights, both definitions are at the same point.
    for (row, weights) in model.slabs.iter_mut().flat_map(|slab| slab.rows.iter_mut().enumerate()) {
        let scale = f32::from(if row < SHARED { OUTPUT_SCALE } else { INPUT_SCALE });
        weights.values = weights.values.map(|value| (value * scale).round() / scale);
    }
    // A step of no length leaves the gradients in the moments.
    model.learn(&batch, Step::new(0.0, 1));
    let mut check = |place: &dyn Fn(&mut Model) -> &mut Weights, column: usize| {
        let mut loss_after = |change| {
            place(&mut model).values[column] += change;
            float_loss(&model, &batch)
        };
        let (above, below, _) = (loss_after(NUDGE), loss_after(-2.0 * NUDGE), loss_after(NUDGE));
        let (expected, found) =
            ((above - below) as f32 / (2.0 * NUDGE), place(&mut model).momentum[column] / (1.0 - BETA_1));
        assert!((found - expected).abs() <= 0.03 * expected.abs() + 2e-6, "{found} is not {expected}");
        expected.abs() > 1e-4
    };
    // The output rows of a full board, and the shared and the first bucket's rows of pawns at home.
    let rows = [SHARED - 2, SHARED - 1, SHARED + 8, SHARED + 14, SHARED + INPUTS + 9, SHARED + INPUTS + 15];
    for (index, row) in rows.into_iter().enumerate() {
        let telling =
            (0..COLUMNS).step_by(7).filter(|&column| check(&|model| &mut model.slabs[index % 2].rows[row], column));
        assert!(telling.count() > 0, "row {row} has no slope to compare");
    }
    assert!(check(&|model| &mut model.biases, HEADS - 1));
}

#[test]
fn the_quantised_network_is_near_the_float_one_and_is_what_was_trained() {
    let (mut model, records, batch) = trained(60);
    assert!(model.loss(&batch) < 0.2 * trained(0).0.loss(&batch));
    let mut neural = Neural::with_network(Network::from_bytes(&model.to_parts().to_bytes()).unwrap());
    let mut errors = 0.0;
    for ((record, float), rounded) in records.iter().zip(float_outputs(&model, &batch)).zip(model.outputs(&batch)) {
        let played = f64::from(neural.evaluate(&record.position().unwrap()).score().centipawns());
        assert!((played - f64::from(rounded * f32::from(SCALE))).abs() <= 1.5);
        errors += (played - float * f64::from(SCALE)).abs();
    }
    assert!(errors / (records.len() as f64) < 5.0, "{errors}");
}

#[test]
fn a_network_of_either_quantisation_keeps_its_values_when_it_is_widened() {
    let (mut model, _, batch) = trained(60);
    let narrow = model.to_parts();
    // Doubled, the input weights mean the same, and the output weights four times as much.
    let weights = narrow.weights.iter().map(|weight| 2 * weight).collect();
    let (quantisation, biases) = (Quantisation::Wide, narrow.biases.map(|bias| 4 * bias));
    let wide = Parts { quantisation, weights, biases, scale: SCALE / 4, ..narrow };
    for parts in [narrow, wide] {
        let mut wider = Model::random(3 * COLUMNS, parts.king_buckets, &mut Rng::with_seed(2));
        wider.adopt(&parts);
        for (before, after) in model.outputs(&batch).into_iter().zip(wider.outputs(&batch)) {
            assert!((before - after).abs() < 0.02, "{before} became {after}");
        }
    }
}
