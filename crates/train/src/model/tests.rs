//! The whole model: its gradients, and its way to a network's file and back.

use gambol_board::Position;
use gambol_nnue::{KingBuckets, Network, Neural, Shape};
use gambol_traits::{Evaluator, Wdl};

use super::adam::BETA_1;
use super::*;
use crate::Record;

const SAMPLES: usize = 301;

/// Positions of random games, labelled by their number of pieces.
fn records() -> Vec<Record> {
    let mut random = Rng::with_seed(1);
    let mut position = Position::start();
    let mut records = Vec::new();
    while records.len() < SAMPLES {
        // Rules would take over from the network in a lopsided position.
        let goes_on = position.occupied().len() > 12 && gambol_nnue::internal::lead(&(&position).into()).abs() < 300;
        let mv = if goes_on { random.choice(position.legal_moves().to_vec()) } else { None };
        position = mv.map_or_else(Position::start, |mv| position.after(mv));
        let pieces = |side| position.by_color(side).len() as i32;
        let lead = pieces(position.side_to_move()) - pieces(!position.side_to_move());
        records.push(Record::new(&position, 150 * lead, Wdl::Draw));
    }
    // The order in which a batch keeps them.
    records.sort_by_key(Record::piece_count);
    records
}

fn untrained(shape: Shape, width: usize) -> (Model, Batch) {
    let king_buckets = if shape == Shape::Plain { KingBuckets::PLAIN } else { KingBuckets::new(3).unwrap() };
    // The first slab of a layered network sees only pieces.
    let threat_width = if shape == Shape::Layered { width - COLUMNS } else { 0 };
    // Finer than bullet's scale, whose rounding would hide small faults.
    let plain_scale = SCALE / 4;
    let architecture = Architecture { shape, width, threat_width, king_buckets, scale: SCALE, plain_scale };
    let mut batch = Batch::new(architecture, 0.0);
    batch.fill(&records());
    (Model::random(architecture, SAMPLES, &mut Rng::with_seed(width as u64)).unwrap(), batch)
}

fn trained(shape: Shape) -> (Model, Batch) {
    let (mut model, batch) = untrained(shape, 2 * COLUMNS);
    for number in 1..=60 {
        model.forward(&batch).learn(Step::new(0.002, number));
    }
    (model, batch)
}

/// The gradients of a row that `row` picks, as found and by finite differences.
fn gradients(model: &mut Model, batch: &Batch, nudge: f32, row: impl Fn(&mut Model) -> &mut AdamRow) -> [Row<f32>; 2] {
    let expected = std::array::from_fn(|column| {
        let mut loss_after = |change| {
            row(model).values[column] += change;
            model.dense_weights().for_each(Weights::add_up);
            model.slabs.iter_mut().flat_map(|slab| &mut slab.threats).for_each(threats::ThreatRows::round_all);
            model.forward(batch).loss() / SAMPLES as f64
        };
        let difference = loss_after(nudge) - loss_after(-2.0 * nudge);
        loss_after(nudge);
        difference as f32 / (2.0 * nudge)
    });
    [row(model).momentum.map(|momentum| momentum / (1.0 - BETA_1)), expected]
}

#[test]
fn the_gradients_of_every_shape_are_the_finite_differences() {
    let length = |row: Row<f32>| row.iter().map(|value| value * value).sum::<f32>().sqrt();
    for shape in Shape::ALL {
        let (mut model, batch) = untrained(shape, 2 * COLUMNS);
        // A step of no length leaves the gradients in the moments.
        model.forward(&batch).learn(Step::new(0.0, 1));
        // The input weights are rounded, and move by whole steps.
        let step = 1.0 / f32::from(shape.quantisation().input_scale());
        let pawn_at_home = 14;
        let mut rows = vec![
            (
                "shared inputs",
                gradients(&mut model, &batch, step, |model| &mut model.slabs[1].inputs.rows[pawn_at_home]),
            ),
            ("own inputs", gradients(&mut model, &batch, step, |model| &mut model.slabs[0].inputs.rows[INPUTS + 9])),
            (
                "squares",
                gradients(&mut model, &batch, 1.0 / 64.0, |model| &mut model.slabs[1].squares[1].weights.rows[0]),
            ),
            ("narrow", gradients(&mut model, &batch, 0.01, |model| &mut model.narrow.weights().remove(0).rows[0])),
        ];
        if shape == Shape::Layered {
            let to_unit: fn(&mut Model) -> &mut AdamRow = |model| &mut model.slabs[1].squares[0].weights.rows[1];
            rows.push(("squares to their unit", gradients(&mut model, &batch, 1.0 / 64.0, to_unit)));
            // The shared row of the own pawns that a pawn defends.
            let threats: fn(&mut Model) -> &mut AdamRow =
                |model| &mut model.slabs[1].threats.as_mut().unwrap().rows[6 * 12];
            rows.push(("threats", gradients(&mut model, &batch, step, threats)));
        }
        for (name, [found, expected]) in rows {
            let error = length(std::array::from_fn(|column| found[column] - expected[column]));
            assert!(error < 0.03 * length(expected), "{shape}, {name}: {found:?} is not {expected:?}");
        }
    }
}

/// In centipawns, between the model and its network.
fn mean_error_in_play(model: &mut Model, batch: &Batch) -> f32 {
    let mut neural = Neural::with_network(Network::from_bytes(&model.quantise().to_bytes()).unwrap());
    let mut errors = 0.0;
    for (record, output) in records().iter().zip(model.forward(batch).outputs()) {
        let played = neural.evaluate(&record.position().unwrap()).score().centipawns();
        errors += (played as f32 - output * f32::from(SCALE)).abs();
    }
    errors / SAMPLES as f32
}

#[test]
fn every_shape_learns_and_plays_as_it_was_trained() {
    for shape in Shape::ALL {
        let (mut model, batch) = trained(shape);
        assert!(model.forward(&batch).loss() < 0.2 * untrained(shape, 2 * COLUMNS).0.forward(&batch).loss(), "{shape}");
        let error = mean_error_in_play(&mut model, &batch);
        assert!(error < 2.0, "{shape}: {error}");
    }
}

#[test]
fn a_plain_network_plays_as_it_was_trained_when_its_weights_outgrow_the_file() {
    let (model, batch) = untrained(Shape::Plain, 2 * COLUMNS);
    let architecture = Architecture { plain_scale: 8, ..model.architecture };
    let mut model = Model::random(architecture, SAMPLES, &mut Rng::with_seed(1)).unwrap();
    for number in 1..=60 {
        model.forward(&batch).learn(Step::new(0.002, number));
    }
    let parts = model.quantise();
    assert!(parts.scale == 8 && parts.outputs.contains(&Shape::Plain.quantisation().most_output()));
    let error = mean_error_in_play(&mut model, &batch);
    assert!(error < 2.0, "{error}");
}

#[test]
fn a_network_keeps_its_values_when_it_is_widened_or_given_hidden_layers() {
    use Shape::{Layered, Plain, Shallow};
    for (old, new) in [(Plain, Plain), (Shallow, Shallow), (Shallow, Layered), (Layered, Layered)] {
        let (mut model, batch) = trained(old);
        let (mut larger, its_batch) = untrained(new, 6 * COLUMNS);
        larger.adopt(&model.quantise()).unwrap();
        let changes = model
            .forward(&batch)
            .outputs()
            .into_iter()
            .zip(larger.forward(&its_batch).outputs())
            .map(|(a, b)| (a - b).abs());
        let mean = changes.sum::<f32>() / SAMPLES as f32;
        assert!(mean < 0.04, "from {old} to {new}, values change by {mean}");
    }
}

#[test]
fn a_network_of_another_scale_keeps_its_centipawns() {
    for shape in Shape::ALL {
        let (mut model, _) = trained(shape);
        let mut parts = model.quantise();
        parts.scale = parts.scale * 3 / 2;
        let start = Network::from_bytes(&parts.to_bytes()).unwrap();
        let mut heir = Model::random(model.architecture.starting_from(&start), 1, &mut Rng::with_seed(1)).unwrap();
        heir.adopt(&parts).unwrap();
        let end = Network::from_bytes(&heir.quantise().to_bytes()).unwrap();
        let mut evaluators = [start, end].map(Neural::with_network);
        for record in records() {
            let position = record.position().unwrap();
            let [before, after] = evaluators.each_mut().map(|neural| neural.evaluate(&position).score().centipawns());
            assert!((before - after).abs() <= 5, "{shape}: {before} has become {after} in {position}");
        }
    }
}

#[test]
fn a_model_that_cannot_hold_a_network_says_why() {
    let parts = untrained(Shape::Layered, 2 * COLUMNS).0.quantise();
    assert!(untrained(Shape::Shallow, 256).0.adopt(&parts).unwrap_err().contains("cannot become shallow"));
    assert!(untrained(Shape::Layered, 64).0.adopt(&parts).unwrap_err().contains("a width of at least 128"));
    let blind = Architecture {
        shape: Shape::Layered,
        width: 192,
        threat_width: 64,
        king_buckets: parts.king_buckets,
        scale: SCALE,
        plain_scale: SCALE,
    };
    let mut model = Model::random(blind, 1, &mut Rng::with_seed(1)).unwrap();
    assert!(model.adopt(&parts).unwrap_err().contains("a threat width of at least 128"));
    let silent = gambol_nnue::internal::Parts { scale: 0, ..parts };
    assert!(untrained(Shape::Layered, 2 * COLUMNS).0.adopt(&silent).unwrap_err().contains("a scale of 0"));
}
