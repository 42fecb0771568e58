//! Whatever a table's file holds, a probe gives an answer in range or none, and the root gets only legal moves.

#![no_main]

use std::fs;

use gambol_board::{Game, Position};
use gambol_syzygy::Syzygy;
use gambol_traits::Tablebase;

const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];

/// One ending for each way of numbering positions: its name, its pieces as a header lists them, and a board.
const ENDINGS: [(&str, &[u8], &str); 5] = [
    ("KQvK", &[6, 5, 14], "8/8/8/3k4/8/8/8/Q3K3"),
    ("KRvKN", &[6, 4, 14, 10], "8/8/1n6/8/4K3/8/k7/4R3"),
    ("KNNvK", &[6, 14, 2, 2], "8/8/8/5k2/8/8/8/NN2K3"),
    ("KPvK", &[1, 6, 14], "8/6k1/8/8/8/1P6/4K3/8"),
    ("KPvKP", &[1, 9, 6, 14], "8/2k5/6p1/8/8/1P6/4K3/8"),
];

/// A table in which the mover always wins, so that the distances beside it are asked for.
fn always_won(pieces: &[u8]) -> Vec<u8> {
    let pawns = pieces.iter().filter(|&&code| code % 8 == 1).count();
    let files = if pawns > 0 { 4 } else { 1 };
    let mut bytes = [&WDL_MAGIC[..], &[0]].concat();
    for _ in 0..files {
        bytes.extend(0..pawns.max(1) as u8);
        bytes.extend(pieces);
    }
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes.extend([0x80, 4].repeat(files));
    bytes.resize(64, 0);
    bytes.resize(80, 1);
    bytes
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    for (name, pieces, _) in ENDINGS {
        let path = folder.path().join(name);
        if data.starts_with(&WDL_MAGIC) {
            fs::write(path.with_extension("rtbw"), data).unwrap();
        } else {
            fs::write(path.with_extension("rtbw"), always_won(pieces)).unwrap();
            fs::write(path.with_extension("rtbz"), data).unwrap();
        }
    }
    let tables = match Syzygy::open([folder.path()]) {
        Ok(tables) => tables,
        Err(error) => return gambol_fuzz::check_message(error),
    };
    tables.faults().iter().for_each(gambol_fuzz::check_message);
    for (_, _, board) in ENDINGS {
        for side in ["w", "b"] {
            let position: Position = format!("{board} {side}").parse().unwrap();
            assert!(tables.value(&position).is_none_or(|value| (-2..=2).contains(&value)));
            tables.distance_to_zero(&position);
            if let Some(verdict) = tables.probe_root(&Game::new(position.clone())) {
                assert!(!verdict.moves.is_empty() && verdict.moves.iter().all(|&mv| position.is_legal(mv)));
            }
        }
    }
    tables.take_faults().into_iter().for_each(gambol_fuzz::check_message);
});
