//! No stream of CECP commands leaves an engine that cannot find a mate.

#![no_main]

use gambol_cecp::Cecp;

const LAST: [&str; 7] =
    ["force", "new", "option Level=10", "force", "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "sd 2", "go"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| gambol_fuzz::protocol::check(
    Cecp::new(gambol_fuzz::protocol::session()),
    data,
    &LAST,
    "move a1a8"
));
