//! `Board`: making, copying and pickling one. Each file beside this adds a group of methods, and `gambol/_board.py`
//! adds those that are seldom in a loop.

mod edit;
mod ending;
mod fen;
mod generator;
mod history;
mod notation;
mod order;
mod pieces;
mod play;
mod shortcuts;

use std::sync::LazyLock;

use gambol::{Game, PackedMove, Position, Setup};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyTuple};

pub use self::generator::LegalMoveGenerator;
use self::history::History;
pub use self::shortcuts::add_shortcuts;
use crate::errors::value_error;

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A position with the moves that led to it.
///
/// It starts from a FEN, or empty for `None`. With `chess960`, the king castles by moving to its rook's square.
#[pyclass(module = "gambol", subclass)]
pub struct Board(Box<History>);

impl Board {
    pub fn of(position: &Position) -> Self {
        Self(Box::new(History::new(Setup::from(position), position.has_chess960_castling())))
    }

    /// The game since the last edit, which the rules apply to only if the position is valid.
    #[inline]
    pub fn game(&self) -> PyResult<&Game> {
        self.0.game().map_err(|fault| value_error(format!("{fault}: {}", self.0.position())))
    }

    #[inline]
    pub fn valid_position(&self) -> PyResult<&Position> {
        Ok(self.game()?.position())
    }

    pub fn is_chess960(&self) -> bool {
        self.0.chess960
    }

    /// A board of the same class. A subclass is called as `cls(None)`, so that it can make its own attributes.
    fn sibling<'py>(slf: &Bound<'py, Self>, history: History) -> PyResult<Bound<'py, Self>> {
        if slf.is_exact_instance_of::<Self>() {
            return Bound::new(slf.py(), Self(Box::new(history)));
        }
        let board = slf.get_type().call1((slf.py().None(),))?.cast_into::<Self>()?;
        *board.try_borrow_mut()?.0 = history;
        Ok(board)
    }
}

/// Each stage's set-up as a FEN that leaves nothing out, whether it needs Chess960's castling, and its moves as `PackedMove`s.
type Stages = Vec<(String, bool, Vec<u16>)>;

#[pymethods]
impl Board {
    /// A subclass may have arguments of its own, so `__init__` reads them.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(fen=..., *, chess960=False)")]
    fn new(_args: &Bound<PyTuple>, _kwargs: Option<&Bound<PyDict>>) -> Self {
        static EMPTY: LazyLock<History> = LazyLock::new(|| History::new(Setup::default(), false));
        Self(Box::new(EMPTY.clone()))
    }

    #[pyo3(signature = (fen=Some(STARTING_FEN), *, chess960=false))]
    fn __init__(&mut self, fen: Option<&str>, chess960: bool) -> PyResult<()> {
        static START: LazyLock<History> = LazyLock::new(|| History::new(Setup::from(&Position::start()), false));
        match fen {
            Some(STARTING_FEN) => self.0.as_mut().clone_from(&START),
            Some(fen) => *self.0 = History::new(fen::read_with_kings(fen)?, chess960),
            None => *self.0 = History::new(Setup::default(), chess960),
        }
        self.0.chess960 = chess960;
        Ok(())
    }

    #[classattr]
    #[pyo3(name = "starting_fen")]
    const STARTING_FEN: &str = STARTING_FEN;

    /// A copy with all the moves, with none if `stack` is false, or with the last `stack` of them.
    #[pyo3(signature = (*, stack=None), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(slf: &Bound<'py, Self>, stack: Option<&Bound<PyAny>>) -> PyResult<Bound<'py, Self>> {
        let plies = match stack {
            Some(stack) if !stack.is(&*PyBool::new(slf.py(), true)) => stack.extract::<isize>()?.max(0) as usize,
            _ => usize::MAX,
        };
        let history = slf.try_borrow()?.0.with_last_moves(plies);
        Self::sibling(slf, history)
    }

    /// A new board with the position before the first move.
    fn root<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let board = slf.try_borrow()?;
        let first = board.0.stages().next().map(|stage| stage.setup.clone()).unwrap_or_default();
        let history = History::new(first, board.0.chess960);
        drop(board);
        Self::sibling(slf, history)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.position() == other.0.position()
    }

    fn _save(&self) -> (bool, Stages) {
        let save = |stage: &history::Stage| {
            let moves = stage.game.moves().map(|mv| mv.pack().bits()).collect();
            (fen::write_all(&stage.setup), stage.game.start().has_chess960_castling(), moves)
        };
        (self.0.chess960, self.0.stages().map(save).collect())
    }

    fn _load(&mut self, chess960: bool, stages: Stages) -> PyResult<()> {
        let mut history = History::new(Setup::default(), chess960);
        for (fen, has_chess960_castling, moves) in stages {
            let setup = fen::read(&fen)?;
            // The flag may have been cleared since these moves.
            history.chess960 = has_chess960_castling;
            history.edit(|old| *old = setup);
            for bits in moves {
                let mv = history.game().ok().and_then(|game| PackedMove::from_bits(bits).unpack(game.position()));
                history.push(mv.ok_or_else(|| value_error("the pickled board has an illegal move"))?);
            }
        }
        history.chess960 = chess960;
        *self.0 = history;
        Ok(())
    }
}

/// The key by which Polyglot books know the position.
#[pyfunction]
pub fn zobrist_hash(board: &Board) -> u64 {
    board.0.position().polyglot_key()
}
