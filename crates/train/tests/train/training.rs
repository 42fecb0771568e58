use std::fs;
use std::path::{Path, PathBuf};

use gambol_nnue::{Network, Neural, Shape};
use gambol_train::{Dataset, Error, Plan, Training};
use gambol_traits::Evaluator;
use tempfile::TempDir;

use crate::play;

fn plan(shape: Shape) -> Plan {
    let mut plan = Plan::default();
    plan.shape = shape;
    plan.width = 64;
    plan.samples = 20_000;
    plan.batch = 256;
    plan.rate = 0.003;
    plan
}

/// A folder, its data, and a name for a network.
fn workplace() -> (TempDir, PathBuf, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let [data, network] = ["data", "own.net"].map(|name| folder.path().join(name));
    play(&data, 1);
    (folder, data, network)
}

fn open(plan: Plan, data: &Path, network: &Path) -> Result<Training, Error> {
    Training::open(plan, Dataset::open([data]).unwrap(), network)
}

fn finish(mut training: Training) {
    while training.next_round().unwrap().is_some() {}
    let [first, .., last] = training.rounds() else { panic!("too few rounds") };
    assert!(last.samples >= 20_000 && last.training_loss < first.training_loss / 2.0, "{:?}", training.rounds());
}

#[test]
fn a_training_that_is_broken_off_resumes_to_the_same_network() {
    let (folder, data, network) = workplace();
    let unbroken = folder.path().join("unbroken.net");
    finish(open(plan(Shape::Layered), &data, &unbroken).unwrap());

    let first = open(plan(Shape::Layered), &data, &network).unwrap().next_round().unwrap().unwrap();
    assert_eq!(Network::from_bytes(&fs::read(&network).unwrap()).unwrap().shape(), Shape::Layered);
    let training = open(plan(Shape::Layered), &data, &network).unwrap();
    assert_eq!(training.rounds(), [first]);
    finish(training);
    assert!(fs::read(&network).unwrap() == fs::read(&unbroken).unwrap());

    fs::remove_file(&network).unwrap();
    open(plan(Shape::Layered), &data, &network).unwrap();
    assert!(fs::read(&network).unwrap() == fs::read(&unbroken).unwrap());
}

#[test]
fn a_training_is_not_continued_with_anything_else_nor_twice_at_once() {
    let (folder, data, network) = workplace();
    let mut training = open(plan(Shape::Shallow), &data, &network).unwrap();
    training.next_round().unwrap();
    assert!(matches!(open(plan(Shape::Shallow), &data, &network), Err(Error::Output(_))));
    drop(training);

    let other = folder.path().join("other");
    play(&other, 2);
    let start = Network::from_bytes(&fs::read(&network).unwrap()).unwrap();
    let refusals = [
        (open(plan(Shape::Plain), &data, &network), "shape was shallow and is now plain"),
        (open(plan(Shape::Shallow), &other, &network), "2-000000.shard is new"),
        (
            Training::open_from(plan(Shape::Shallow), Dataset::open([&data]).unwrap(), &network, Some(&start)),
            "the start",
        ),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{refusal:?}");
    }
}

#[test]
fn an_earlier_network_stays_until_the_new_one_is_finished() {
    let (_folder, data, network) = workplace();
    let earlier = Network::built_in().to_bytes();
    fs::write(&network, &earlier).unwrap();
    open(plan(Shape::Shallow), &data, &network).unwrap().next_round().unwrap();
    assert!(fs::read(&network).unwrap() == earlier);
    finish(open(plan(Shape::Shallow), &data, &network).unwrap());
    assert_eq!(Network::from_bytes(&fs::read(&network).unwrap()).unwrap().width(), 64);
}

#[test]
fn an_imported_network_trains_on_and_can_be_exported_again() {
    train_on_and_export(Network::BULLET_SCALE);
    train_on_and_export(200);
}

fn train_on_and_export(scale: u16) {
    let (_folder, data, path) = workplace();
    let mut random = fastrand::Rng::with_seed(1);
    // Of a width that is no multiple of 64, and with biases.
    let raw: Vec<_> = (0..=771 * 40).flat_map(|_| random.i16(-60..=60).to_le_bytes()).collect();
    let imported = Network::from_bullet(&raw, scale).unwrap();
    let mut plan = Plan::like(&imported);
    plan.samples = 256;
    plan.batch = 256;
    plan.rate = 1e-7;
    Training::open_from(plan, Dataset::open([&data]).unwrap(), &path, Some(&imported)).unwrap().next_round().unwrap();

    let trained = Network::from_bytes(&fs::read(&path).unwrap()).unwrap();
    let exported = Network::from_bullet(&trained.to_bullet().unwrap(), scale).unwrap();
    let mut evaluators = [imported, trained, exported].map(Neural::with_network);
    let start = gambol_board::Position::start();
    for mv in start.legal_moves() {
        let [imported, trained, exported] =
            evaluators.each_mut().map(|neural| neural.evaluate(&start.after(mv)).score().centipawns());
        assert!((imported - trained).abs() <= 12 && trained == exported, "{scale}: {imported} {trained} {exported}");
    }
}

#[test]
fn results_alone_teach_only_when_they_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] = ["games.pgn", "own.net"].map(|name| folder.path().join(name));
    fs::write(&games, "1. e4 e5 2. Nf3 Nc6 1-0\n\n1. d4 d5 2. c4 e6 0-1\n").unwrap();
    assert!(matches!(open(plan(Shape::Shallow), &games, &network), Err(Error::NoScores)));
    let mut by_results = plan(Shape::Shallow);
    by_results.result_weight = 1.0;
    finish(open(by_results, &games, &network).unwrap());
}
