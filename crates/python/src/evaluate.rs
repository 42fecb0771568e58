//! Static scores.

use std::cell::RefCell;

use gambol::analysis::evaluation::Findings;
use gambol::eval::Rules;
use gambol::{Evaluator, Neural, Position, Rebel};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::value_error;

thread_local! {
    static NEURAL: RefCell<Neural> = RefCell::default();
    static REBEL: RefCell<Rebel> = RefCell::default();
}

/// The function that gives centipawns for the side to move by the evaluator of this name.
pub fn scorer(evaluator: &str) -> PyResult<fn(&Position) -> i32> {
    match evaluator {
        "neural" => Ok(|position| NEURAL.with_borrow_mut(|neural| neural.evaluate(position).score().centipawns())),
        "rebel" => Ok(|position| REBEL.with_borrow_mut(|rebel| rebel.evaluate(position).score().centipawns())),
        _ => Err(value_error(format!("the evaluator is 'neural' or 'rebel', not {evaluator:?}"))),
    }
}

/// Centipawns for the side to move, by the `"neural"` network or the hand-crafted `"rebel"`.
///
/// It does not search, so it sees no mate and no tactics.
#[pyfunction]
#[pyo3(signature = (board, evaluator="neural"))]
pub fn evaluate(board: &Board, evaluator: &str) -> PyResult<i32> {
    Ok(scorer(evaluator)?(board.valid_position()?))
}

/// What both evaluators make of a position, as JSON.
#[pyfunction]
pub fn explain(board: &Board) -> PyResult<String> {
    let position = board.valid_position()?.clone();
    let findings = NEURAL.with_borrow_mut(|neural| {
        REBEL.with_borrow_mut(|rebel| Findings::of(position, neural, rebel, &Rules::default()))
    });
    Ok(findings.to_json().to_string())
}
