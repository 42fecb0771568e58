//! A game's review, as dictionaries.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use gambol::analysis::review::{Review, Verdict};
use gambol::engine::Interrupter;
use gambol::{Color, Score};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::engine::{Limits, PATIENCE, Session};
use crate::moves::{self, Fields};

#[pymethods]
impl Session {
    /// Reviews the moves on the board's stack, on another thread, so that this one can hear Ctrl-C.
    fn review<'py>(&self, board: &Bound<'py, Board>, limits: Limits) -> PyResult<Bound<'py, PyDict>> {
        let py = board.py();
        let request = limits.request()?;
        let (game, chess960) = {
            let board = board.try_borrow()?;
            (board.game()?.clone(), board.is_chess960())
        };
        let review = self.with(|session| {
            let interrupter = Interrupter::default();
            session.set_interrupter(interrupter.clone());
            thread::scope(|scope| {
                let (sender, mut receiver) = mpsc::channel();
                thread::Builder::new()
                    .spawn_scoped(scope, move || sender.send(Review::of(&game, session, &request, || {})))?;
                loop {
                    let receiver = &mut receiver;
                    match py.detach(move || receiver.recv_timeout(PATIENCE)) {
                        Ok(review) => return review.map_err(|error| PyRuntimeError::new_err(error.0)),
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(PyRuntimeError::new_err("the review failed"));
                        }
                        Err(RecvTimeoutError::Timeout) if self.is_stopped.load(Relaxed) => interrupter.interrupt(),
                        Err(RecvTimeoutError::Timeout) => {
                            py.check_signals().inspect_err(|_| interrupter.interrupt())?;
                        }
                    }
                }
            })
        })?;
        to_dict(py, &review, chess960)
    }
}

fn to_dict<'py>(py: Python<'py>, review: &Review, chess960: bool) -> PyResult<Bound<'py, PyDict>> {
    let moves = review.moves().iter().enumerate().map(|(index, verdict)| {
        let dict = verdict_to_dict(py, verdict, review.scores()[index + 1], chess960)?;
        dict.set_item("loss", review.loss(index))?;
        Ok(dict)
    });
    let dict = PyDict::new(py);
    dict.set_item("moves", moves.collect::<PyResult<Vec<_>>>()?)?;
    dict.set_item("white_accuracy", review.accuracy(Color::White))?;
    dict.set_item("black_accuracy", review.accuracy(Color::Black))?;
    dict.set_item("eco", review.opening().map(gambol::formats::Opening::eco))?;
    dict.set_item("opening", review.opening().map(gambol::formats::Opening::name))?;
    Ok(dict)
}

fn verdict_to_dict<'py>(
    py: Python<'py>,
    verdict: &Verdict,
    score: Score,
    chess960: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    dict.set_item("move", moves::shared(py, Fields::of(verdict.mv, chess960)))?;
    dict.set_item("san", verdict.position.san(verdict.mv))?;
    dict.set_item("color", verdict.mover() == Color::White)?;
    dict.set_item("fen", verdict.position.to_string())?;
    dict.set_item("score", score.centipawns())?;
    dict.set_item("mate", score.mate_moves())?;
    dict.set_item("mistake", verdict.mistake.map(|mistake| mistake.to_string()))?;
    dict.set_item("theme", verdict.reason.as_ref().map(|reason| reason.theme.to_string()))?;
    dict.set_item("comment", verdict.comment())?;
    dict.set_item("better_line", moves::shared_list(py, verdict.better_line.iter().copied(), chess960)?)?;
    dict.set_item("refutation", moves::shared_list(py, verdict.refutation.iter().copied(), chess960)?)?;
    Ok(dict)
}
