//! Gambol's engine as a WebAssembly module that speaks UCI, with no thread and with the time from its host. `run.mjs` is
//! such a host, and is an engine for any GUI:
//!
//! ```sh
//! cargo build --release -p gambol-wasm-example --target wasm32-unknown-unknown
//! node examples/wasm/run.mjs target/wasm32-unknown-unknown/release/gambol_wasm_example.wasm
//! ```

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "imports and exports are unsafe")]

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use gambol::engine::options::SEED;
use gambol::{Protocol, Uci};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Since any fixed moment.
    safe fn milliseconds() -> f64;
    /// From 0 up to 1.
    safe fn random() -> f64;
    /// Asks for a call of [`poll`], after the present call has returned.
    safe fn wake();
    /// Copies the line that [`receive`] was told of.
    fn read(buffer: *mut u8);
    /// Takes a line from the engine.
    fn write(text: *const u8, length: usize);
}

thread_local! {
    static ENGINE: RefCell<Uci> = RefCell::new(engine());
}

fn engine() -> Uci {
    let mut session = gambol::session();
    session.set_time_source(Arc::new(|| Duration::from_secs_f64(milliseconds() / 1000.0)));
    session.set_waker(|| wake());
    // WebAssembly has no randomness of its own, and a weakened engine should not play the same game every time.
    let _ = session.set(SEED, (random() * f64::from(i32::MAX)) as i64);
    Uci::new(session)
}

fn send(line: &str) {
    // SAFETY: the host reads only these bytes.
    unsafe { write(line.as_ptr(), line.len()) };
}

/// The host has a line of so many bytes for the engine. The answer is false after `quit`.
#[unsafe(no_mangle)]
pub extern "C" fn receive(length: usize) -> bool {
    let mut line = vec![0; length];
    // SAFETY: the host writes only so many bytes.
    unsafe { read(line.as_mut_ptr()) };
    ENGINE.with_borrow_mut(|uci| uci.receive(&String::from_utf8_lossy(&line), &mut send).is_continue())
}

/// Lets an endless search go on for a moment.
#[unsafe(no_mangle)]
pub extern "C" fn poll() {
    ENGINE.with_borrow_mut(|uci| uci.poll(&mut send));
}

/// No more lines will come.
#[unsafe(no_mangle)]
pub extern "C" fn close() {
    ENGINE.with_borrow_mut(|uci| uci.close(&mut send));
}
