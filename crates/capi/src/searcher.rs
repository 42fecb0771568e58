//! The search, with its threads and tables.

use std::collections::VecDeque;
use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;
use std::sync::Arc;

use gambol_search::Handle;
use gambol_syzygy::Syzygy;

use crate::evaluator::{Evaluator, Kind};
use crate::game::Game;
use crate::limits::Limits;
use crate::report::{Report, Storage};
use crate::status::{BAD_ARGUMENT, BAD_TABLES, Failure, LastError, NO_RESOURCES, or_default, required};
use crate::text::{self, c_string};

pub type Observer = Option<unsafe extern "C" fn(report: *const Report, context: *mut c_void)>;

#[derive(Debug)]
pub struct Searcher {
    search: gambol_search::Searcher<Kind>,
    storage: Storage,
    faults: VecDeque<String>,
    taken_fault: CString,
    last_error: LastError,
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_new(evaluator: Option<&Evaluator>) -> Option<Box<Searcher>> {
    or_default(|| {
        Some(Box::new(Searcher {
            search: gambol_search::Searcher::new(evaluator?.kind.clone()),
            storage: Storage::default(),
            faults: VecDeque::new(),
            taken_fault: CString::default(),
            last_error: LastError::default(),
        }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_free(searcher: Option<Box<Searcher>>) {
    or_default(|| drop(searcher));
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_last_error(searcher: Option<&Searcher>) -> *const c_char {
    searcher.map_or(c"the searcher is null".as_ptr(), |searcher| searcher.last_error.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_set_threads(searcher: Option<&mut Searcher>, threads: usize) -> c_int {
    let Some(Searcher { search, last_error, .. }) = searcher else { return BAD_ARGUMENT };
    last_error.watch(|| search.set_threads(threads).map_err(refusal))
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_set_hash_size(searcher: Option<&mut Searcher>, megabytes: usize) -> c_int {
    let Some(Searcher { search, last_error, .. }) = searcher else { return BAD_ARGUMENT };
    last_error.watch(|| search.set_hash_size(megabytes).map_err(refusal))
}

fn refusal(cause: gambol_search::ResourceError) -> Failure {
    let is_out_of_range = matches!(cause, gambol_search::ResourceError::ThreadCount(_));
    Failure::new(if is_out_of_range { BAD_ARGUMENT } else { NO_RESOURCES }, cause)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_searcher_set_tables(searcher: Option<&mut Searcher>, folders: *const c_char) -> c_int {
    let Some(Searcher { search, faults, last_error, .. }) = searcher else { return BAD_ARGUMENT };
    last_error.watch(|| {
        // SAFETY: the header asks for a string.
        let folders = unsafe { text::read_path(folders) }.unwrap_or_default();
        if folders.as_os_str().is_empty() {
            search.set_tablebase(None);
            return Ok(());
        }
        let tables = open_tables(&folders).map_err(|cause| Failure::new(BAD_TABLES, cause))?;
        faults.extend(tables.faults().iter().map(|fault| format!("{fault}; the other tables are used")));
        search.set_tablebase(Some(Arc::new(tables)));
        Ok(())
    })
}

/// One folder whose name holds the separator is not a list.
fn open_tables(folders: &Path) -> Result<Syzygy, gambol_syzygy::Error> {
    if folders.is_dir() {
        Syzygy::open([folders])
    } else {
        Syzygy::open(std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_clear(searcher: Option<&mut Searcher>) -> c_int {
    let Some(Searcher { search, last_error, .. }) = searcher else { return BAD_ARGUMENT };
    last_error.watch(|| {
        search.clear();
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_searcher_take_fault(searcher: Option<&mut Searcher>) -> *const c_char {
    or_default(|| {
        let searcher = searcher?;
        searcher.faults.extend(searcher.search.take_faults());
        searcher.taken_fault = c_string(&searcher.faults.pop_front()?);
        Some(searcher.taken_fault.as_ptr())
    })
    .unwrap_or_default()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_search(
    searcher: Option<&mut Searcher>,
    game: *const Game,
    limits: *const Limits,
    handle: Option<&Handle>,
    observer: Observer,
    context: *mut c_void,
    report: *mut Report,
) -> c_int {
    let Some(Searcher { search, storage, last_error, .. }) = searcher else { return BAD_ARGUMENT };
    // The observer may write to the game, the limits or the report, so no reference to them is held while it runs.
    last_error.watch(|| {
        // SAFETY: the header asks for a game.
        let game = required(unsafe { game.as_ref() }, "game")?.moves.clone();
        // SAFETY: likewise for the limits.
        let asked = required(unsafe { limits.as_ref() }, "limits")?;
        if asked.infinite != 0 && handle.is_none() {
            return Err(Failure::new(BAD_ARGUMENT, "an infinite search needs a handle to stop it by"));
        }
        let limits = asked.read()?;
        let report = required(std::ptr::NonNull::new(report), "report")?;

        let mut observe = |so_far: &gambol_search::Report| {
            if let Some(observer) = observer {
                // SAFETY: the header says how it is called.
                unsafe { observer(&storage.lay_out(game.position(), so_far), context) };
            }
        };
        let found = search.search_with(&game, &limits, &handle.cloned().unwrap_or_default(), &mut observe);
        // SAFETY: the header asks for room for a report.
        unsafe { report.write(storage.lay_out(game.position(), &found)) };
        Ok(())
    })
}
