//! No stream of UCI commands leaves an engine that cannot find a mate.

#![no_main]

use gambol_uci::Uci;

const LAST: [&str; 3] =
    ["setoption name UCI_AnalyseMode value true", "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "go depth 2"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| gambol_fuzz::protocol::check(
    Uci::new(gambol_fuzz::protocol::session()),
    data,
    &LAST,
    "bestmove a1a8"
));
