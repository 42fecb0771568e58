use gambol_eval::Rebel;

use crate::centipawns;

#[test]
fn drawn_material_and_fortresses_score_nothing() {
    for fen in [
        "4k3/8/8/8/8/8/8/2B1K3 w",
        "4k3/8/8/8/8/8/8/1NN1K3 w",
        "4kb2/8/8/8/8/8/8/1N2K3 w",
        "k7/8/8/P7/8/8/8/2B1K3 w",
        "k7/8/8/P7/P7/8/8/4K3 w",
        "8/8/4k3/8/4K3/4P3/8/8 w",
        "k7/2Q5/8/8/8/8/8/4K3 b",
    ] {
        assert_eq!(centipawns(fen), 0, "{fen}");
    }
}

#[test]
fn the_opposition_and_the_right_bishop_win() {
    assert!(centipawns("8/8/4k3/8/4K3/4P3/8/8 b") < -1000);
    assert!(centipawns("k7/8/8/P7/8/8/8/3BK3 w") > 300);
}

#[test]
fn a_bare_king_is_driven_to_where_it_can_be_mated() {
    assert!(centipawns("k7/8/2K5/8/8/8/8/7R w") > centipawns("8/8/2K5/4k3/8/8/8/7R w"));
    assert!(centipawns("7k/8/5K2/8/8/8/8/1NB5 w") > centipawns("k7/8/2K5/8/8/8/8/1NB5 w") + 300);
}

#[test]
fn a_queen_beats_a_centre_pawn_but_not_a_supported_rook_pawn() {
    assert!(centipawns("K5Q1/8/8/8/8/8/3pk3/8 w") > 900);
    assert!(centipawns("K2Q4/8/8/8/8/8/6kp/8 w") < 100);
}

#[test]
fn a_king_before_the_pawn_holds_the_rook_ending() {
    let held = Rebel::new().explain(&"4k3/8/r7/4P3/4K3/8/8/7R w".parse().unwrap());
    assert_eq!(held.ending, Some("rook and pawn against rook"));
    assert!(2 * held.assessment.centipawns() < centipawns("k7/8/r7/4P3/4K3/8/8/1R6 w"));
}
