//! Any network that is accepted gives a score, and is written back as it was read.

#![no_main]

use gambol_board::Position;
use gambol_nnue::{Network, Neural};
use gambol_traits::Evaluator;

/// Bullet's file for the width 32.
const BYTES: usize = 2 * (771 * 32 + 1);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    Network::from_bytes(data).err().into_iter().for_each(gambol_fuzz::check_message);
    let raw: Vec<_> = data.iter().copied().cycle().take(BYTES).collect();
    match Network::from_bullet(&raw, 400) {
        Ok(network) => {
            let file = network.to_bytes();
            assert_eq!(Network::from_bytes(&file).unwrap().to_bytes(), file);
            assert_eq!(network.to_bullet().unwrap(), raw);
            assert!(!Neural::with_network(network).evaluate(&Position::start()).score().is_mate());
        }
        Err(error) => gambol_fuzz::check_message(error),
    }
});
