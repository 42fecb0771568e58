//! Frozen weights stay, and only they.

use gambol_eval::{Rebel, Weights};
use gambol_tune::{Dataset, OwnSearch, SelfPlay, Tuner};

#[test]
fn a_frozen_group_and_a_frozen_weight_stay_while_the_others_move() {
    let folder = tempfile::tempdir().unwrap();
    SelfPlay::new(8).nodes(100).write_shards(folder.path(), &Rebel::new(), || Ok(OwnSearch), |_| {}).unwrap();
    let dataset = Dataset::open([folder.path()]).unwrap();
    let start = Weights::untuned();
    let moved = |frozen: &[&str]| {
        let mut tuner = Tuner::new(&dataset, 0.5, &start, 5).unwrap();
        assert!(frozen.iter().all(|name| tuner.freeze(name)) && !tuner.freeze("no_such_weight"));
        tuner.by_ref().for_each(drop);
        let before = start.to_values();
        let after = tuner.weights().to_values();
        (0..before.len())
            .filter(|&index| before[index].map(f32::to_bits) != after[index].map(f32::to_bits))
            .collect::<Vec<_>>()
    };
    let count_in =
        |moved: &[usize], name| Weights::places(name).flatten().filter(|index| moved.contains(index)).count();

    let freely = moved(&[]);
    assert!(count_in(&freely, "pawn") > 0 && count_in(&freely, "material") > count_in(&freely, "pawn"));
    let but_the_pawn = moved(&["pawn"]);
    assert!(count_in(&but_the_pawn, "pawn") == 0 && count_in(&but_the_pawn, "material") > 0);
    let but_material = moved(&["material"]);
    assert!(count_in(&but_material, "material") == 0 && but_material.len() > 100);
}
