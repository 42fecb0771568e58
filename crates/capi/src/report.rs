//! What a search has found, laid out for C.

use std::ffi::c_int;

use gambol_board::Position;
use gambol_search::Bound;

use crate::text::{MoveText, coordinates};

const EXACT: c_int = 0;
const AT_LEAST: c_int = 1;
const AT_MOST: c_int = 2;

#[derive(Debug)]
#[repr(C)]
pub struct Line {
    moves: *const MoveText,
    length: usize,
    centipawns: i32,
    mate: i32,
    bound: c_int,
    depth: u32,
    selective_depth: u32,
}

#[derive(Debug)]
#[repr(C)]
pub struct Report {
    lines: *const Line,
    line_count: usize,
    nodes: u64,
    tablebase_hits: u64,
    elapsed_ms: i64,
    centipawns: i32,
    mate: i32,
    depth: u32,
    hash_per_mille: u32,
    best_move: MoveText,
}

/// What the last report points to.
#[derive(Debug, Default)]
pub(crate) struct Storage {
    moves: Vec<Vec<MoveText>>,
    lines: Vec<Line>,
}

impl Storage {
    pub fn lay_out(&mut self, root: &Position, report: &gambol_search::Report) -> Report {
        self.moves = report.lines().iter().map(|line| write_moves(root, line)).collect();
        self.lines = report.lines().iter().zip(&self.moves).map(|(line, moves)| lay_out_line(line, moves)).collect();
        Report {
            lines: self.lines.as_ptr(),
            line_count: self.lines.len(),
            nodes: report.nodes(),
            tablebase_hits: report.tablebase_hits(),
            elapsed_ms: report.elapsed().as_millis() as i64,
            centipawns: report.score().centipawns(),
            mate: report.score().mate_moves().unwrap_or(0),
            depth: report.depth(),
            hash_per_mille: report.table_fill_per_mille(),
            best_move: report.best_move().map(|mv| coordinates(root, mv)).unwrap_or_default(),
        }
    }
}

fn write_moves(root: &Position, line: &gambol_search::Line) -> Vec<MoveText> {
    let mut position = root.clone();
    let mut texts = Vec::new();
    for &mv in line.moves() {
        texts.push(coordinates(&position, mv));
        position.play_unchecked(mv);
    }
    texts
}

fn lay_out_line(line: &gambol_search::Line, moves: &[MoveText]) -> Line {
    Line {
        moves: moves.as_ptr(),
        length: moves.len(),
        centipawns: line.score().centipawns(),
        mate: line.score().mate_moves().unwrap_or(0),
        bound: match line.bound() {
            Bound::Exact => EXACT,
            Bound::Lower => AT_LEAST,
            Bound::Upper => AT_MOST,
        },
        depth: line.depth(),
        selective_depth: line.selective_depth(),
    }
}
