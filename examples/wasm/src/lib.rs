//! The search as a WebAssembly module, with the time from its host. `run.mjs` is such a host:
//!
//! ```sh
//! cargo build --release -p gambol-wasm-example --target wasm32-unknown-unknown
//! node examples/wasm/run.mjs target/wasm32-unknown-unknown/release/gambol_wasm_example.wasm
//! ```

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "imports and exports are unsafe")]

use std::sync::Arc;
use std::time::Duration;

use gambol_board::Game;
use gambol_nnue::Neural;
use gambol_search::{Limits, Searcher};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    fn print(text: *const u8, length: usize);
}

/// Plays so many plies against itself, with so many milliseconds for each, and has the host print them.
#[unsafe(no_mangle)]
pub extern "C" fn play(plies: u32, move_time: u32) {
    let (mut game, mut searcher) = (Game::default(), Searcher::new(Neural::new()));
    searcher.set_time_source(Arc::new(|| Duration::from_secs_f64(milliseconds() / 1000.0)));
    for _ in 0..plies {
        let report = searcher.search(&game, &Limits::new().move_time(Duration::from_millis(move_time.into())));
        let Some(mv) = report.best_move() else { return };
        let line = format!("{} {} at depth {}", game.position().san(mv), report.score(), report.depth());
        // SAFETY: the host reads only these bytes.
        unsafe { print(line.as_ptr(), line.len()) };
        if game.play(mv).is_err() {
            return;
        }
    }
}
