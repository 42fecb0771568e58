//! What ends a search: its limits, and a handle for other threads.

use std::ffi::c_int;
use std::time::Duration;

use gambol_search::{Handle, TimeControl};

use crate::status::{BAD_ARGUMENT, Failure, LastError, required};

#[derive(Debug, Default)]
#[repr(C)]
pub struct Limits {
    pub(crate) nodes: u64,
    pub(crate) move_ms: i64,
    pub(crate) clock_ms: i64,
    pub(crate) increment_ms: i64,
    pub(crate) overhead_ms: i64,
    pub(crate) moves_to_go: u32,
    pub(crate) depth: u32,
    pub(crate) mate: u32,
    pub(crate) lines: u32,
    pub(crate) infinite: c_int,
}

impl Limits {
    /// An endless search must be asked for, or a clock that has run down to 0 would start one.
    pub(crate) fn read(&self) -> Result<gambol_search::Limits, Failure> {
        let time = |milliseconds: i64| Duration::from_millis(milliseconds.max(0) as u64);
        let endless = gambol_search::Limits::new().overhead(time(self.overhead_ms)).multi_pv(self.lines as usize);
        if self.infinite != 0 {
            return Ok(endless);
        }
        let mut limits = endless.clone();
        if self.depth != 0 {
            limits = limits.depth(self.depth);
        }
        if self.nodes != 0 {
            limits = limits.nodes(self.nodes);
        }
        if self.mate != 0 {
            limits = limits.mate(self.mate);
        }
        if self.move_ms != 0 {
            limits = limits.move_time(time(self.move_ms));
        }
        if self.clock_ms != 0 || self.increment_ms != 0 || self.moves_to_go != 0 {
            let control = TimeControl::new(time(self.clock_ms));
            limits = limits.time_control(control.increment(time(self.increment_ms)).moves_to_go(self.moves_to_go));
        }
        if limits == endless { Err(Failure::new(BAD_ARGUMENT, "the search has no limit")) } else { Ok(limits) }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_handle_new() -> Box<Handle> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_handle_free(handle: Option<Box<Handle>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_handle_stop(handle: Option<&Handle>) {
    if let Some(handle) = handle {
        handle.stop();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_handle_set_limits(handle: Option<&Handle>, limits: Option<&Limits>) -> c_int {
    // Threads share a handle, so it keeps no cause.
    LastError::default().watch(|| {
        required(handle, "handle")?.set_limits(required(limits, "limits")?.read()?);
        Ok(())
    })
}
