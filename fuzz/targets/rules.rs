//! Rules that are accepted treat the colours alike.

#![no_main]

use gambol_board::Position;
use gambol_eval::{Criteria, Oracle, Rules};
use gambol_fuzz::check_message;
use gambol_traits::Evaluator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rules) = text.parse::<Rules>().map_err(check_message) else { return };
    let mut oracle = Oracle::new(Criteria::default(), rules);
    let position: Position = "r2q1rk1/pp2bppp/2n1bn2/3p4/8/1PNBBN2/P4PPP/2KRQ2R w".parse().unwrap();
    let [bonus, flipped] = [position.color_flipped(), position].map(|root| {
        oracle.set_root(&root);
        oracle.evaluate(&root).score().centipawns() - Criteria::default().evaluate(&root).score().centipawns()
    });
    assert!(bonus.abs_diff(flipped) <= 1, "{bonus} {flipped}");
});
