//! The root moves and the lines found for them.

use std::cmp::Reverse;

use gambol_board::Move;

use crate::root_line::RootLine;
use crate::root_moves::{RootMoves, Standing};

struct RootMove {
    mv: Move,
    /// Those spent under it.
    nodes: u64,
    standing: Option<Standing>,
}

/// The root move under way.
#[derive(Clone, Copy)]
pub struct CurrentMove {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub nodes_before: u64,
}

pub struct Root {
    /// In the order of their standing in the tables.
    moves: Vec<RootMove>,
    /// The lines that this iteration has finished, and those of the last, best first.
    pub finished: Vec<RootLine>,
    pub previous: Vec<RootLine>,
    /// The last move to beat alpha in the line under way.
    pub leading: Option<RootLine>,
    pub depth: u32,
    pub selective_depth: usize,
    pub current: CurrentMove,
}

impl Root {
    pub fn new(root_moves: &RootMoves) -> Self {
        let root_move = |(index, &mv)| RootMove { mv, nodes: 0, standing: root_moves.standing(index) };
        let mut moves: Vec<_> = root_moves.moves.iter().enumerate().map(root_move).collect();
        moves.sort_by_key(|own| Reverse(own.standing));
        Self {
            moves,
            finished: Vec::new(),
            previous: Vec::new(),
            leading: None,
            depth: 0,
            selective_depth: 0,
            current: CurrentMove { mv: Move::NULL, number: 0, nodes_before: 0 },
        }
    }

    pub fn searches_best_line(&self) -> bool {
        self.finished.is_empty()
    }

    /// Whether the move is to be searched for the line under way.
    pub fn offers(&self, mv: Move) -> bool {
        let is_open = |own: &&RootMove| self.finished.iter().all(|line| line.moves[0] != own.mv);
        let Some(own) = self.moves.iter().find(|own| own.mv == mv) else { return false };
        let best_open = self.moves.iter().find(is_open);
        is_open(&own) && best_open.is_some_and(|best| best.standing == own.standing)
    }

    /// The best that is known for the line under way.
    pub fn expected(&self) -> Option<&RootLine> {
        self.leading.iter().chain(&self.previous).find(|line| self.offers(line.moves[0]))
    }

    /// The best line so far, be it from an unfinished iteration.
    pub fn best(&self) -> Option<&RootLine> {
        self.finished.first().or(self.leading.as_ref()).or(self.previous.first())
    }

    pub fn expected_move(&self) -> Option<Move> {
        self.expected().map(|line| line.moves[0])
    }

    pub fn begin_move(&mut self, mv: Move, number: i32, nodes: u64) {
        self.current = CurrentMove { mv, number, nodes_before: nodes };
    }

    pub fn end_move(&mut self, nodes: u64) {
        if let Some(own) = self.moves.iter_mut().find(|own| own.mv == self.current.mv) {
            own.nodes += nodes - self.current.nodes_before;
        }
    }

    /// Notes the line of a move that has beaten alpha.
    pub fn take_the_lead(&mut self, moves: &[Move], value: i32, failed_high: bool) {
        self.leading = Some(RootLine {
            moves: moves.to_vec(),
            value,
            failed_high,
            depth: self.depth,
            selective_depth: self.selective_depth,
        });
    }

    /// The share of all nodes that went to this move.
    pub fn effort(&self, mv: Move) -> f64 {
        let spent = self.moves.iter().find(|own| own.mv == mv).map_or(0, |own| own.nodes);
        spent as f64 / self.moves.iter().map(|own| own.nodes).sum::<u64>().max(1) as f64
    }

    /// Makes this iteration's lines the last ones. If it was cut short, a first line under way still counts, because
    /// its move has beaten the old best; with several lines only a whole iteration compares them fairly.
    pub fn close_iteration(&mut self, is_comparable: bool) {
        self.finished.extend(self.leading.take());
        let standing = |mv| self.moves.iter().find(|own| own.mv == mv).and_then(|own| own.standing);
        self.finished.sort_by_key(|line| Reverse((standing(line.moves[0]), line.value)));
        if (is_comparable && !self.finished.is_empty()) || self.previous.is_empty() {
            std::mem::swap(&mut self.previous, &mut self.finished);
        }
        self.finished.clear();
    }
}
