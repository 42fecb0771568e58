//! The module `gambol._native`. The package in `python/gambol` gives its parts their public names.
//!
//! The doc comments of classes and methods become their docstrings.

#![allow(
    clippy::needless_pass_by_value,
    clippy::trivially_copy_pass_by_ref,
    clippy::wrong_self_convention,
    reason = "PyO3 and python-chess choose the signatures"
)]
#![allow(missing_debug_implementations, reason = "no Rust code uses this crate")]

mod arguments;
mod arrays;
mod board;
mod engine;
mod errors;
mod evaluate;
mod moves;
mod pgn;
mod piece;
mod reference;
mod review;
mod square_set;

use pyo3::prelude::*;

// Python's allocator aligns objects less than a `Position` needs, so a class that holds one must box it.
const _: () = assert!(align_of::<(board::Board, engine::Session, pgn::GameFile, pgn::Movetext)>() <= 8);

#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{legal_masks, move_indices, move_names, pack, planes, scores, unpack};
    #[pymodule_export]
    use crate::board::{Board, LegalMoveGenerator, zobrist_hash};
    #[pymodule_export]
    use crate::engine::Session;
    #[pymodule_export]
    use crate::evaluate::{evaluate, explain};
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::pgn::{GameFile, Movetext, is_chess960_variant, read_game};
    #[pymodule_export]
    use crate::piece::{Piece, svg_piece};
    #[pymodule_export]
    use crate::square_set::{SquareSet, between, ray};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SVG_PIECES: &str = gambol::analysis::svg::PIECES;
    #[pymodule_export]
    const OPEN: i32 = crate::pgn::OPEN;
    #[pymodule_export]
    const CLOSE: i32 = crate::pgn::CLOSE;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::moves::share_all(module.py())?;
        crate::board::add_shortcuts(module.py())
    }
}
