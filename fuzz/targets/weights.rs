//! Weights that are accepted read back as written, and overflow no sum.

#![no_main]

use gambol_eval::{Rebel, Weights};
use gambol_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(weights) = text.parse::<Weights>().map_err(check_message) else { return };
    assert_eq!(weights.to_string().parse().as_ref(), Ok(&weights));
    let mut rebel = Rebel::with_weights(weights);
    for fen in
        ["r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq", "5rk1/5ppp/QQQQQQQQ/QQQQQQQ1/8/8/8/K7 b"]
    {
        assert!(rebel.assess(&fen.parse().unwrap()).centipawns().abs() <= 20_000);
    }
});
