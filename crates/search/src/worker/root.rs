//! The root moves and the lines found for them.

use gambol_board::Move;

use super::node::Node;

/// The best play found after a root move.
#[derive(Clone)]
pub struct RootLine {
    /// At least the root move.
    pub moves: Vec<Move>,
    pub value: i32,
    pub depth: u32,
    pub selective_depth: usize,
}

pub struct Root {
    /// Each move with the nodes spent under it.
    moves: Vec<(Move, u64)>,
    /// The lines that this iteration has finished, and those of the last, best first.
    pub finished: Vec<RootLine>,
    pub previous: Vec<RootLine>,
    /// The last move to beat alpha in the line under way.
    pub leading: Option<RootLine>,
    pub depth: u32,
    pub selective_depth: usize,
    /// The move under way, its place in the order, and the node count when it began.
    pub current: (Move, i32, u64),
}

impl Root {
    pub fn new(moves: &[Move]) -> Self {
        Self {
            moves: moves.iter().map(|&mv| (mv, 0)).collect(),
            finished: Vec::new(),
            previous: Vec::new(),
            leading: None,
            depth: 0,
            selective_depth: 0,
            current: (Move::NULL, 0, 0),
        }
    }

    pub fn searches_best_line(&self) -> bool {
        self.finished.is_empty()
    }

    /// Whether the move is to be searched for the line under way.
    pub fn offers(&self, mv: Move) -> bool {
        self.moves.iter().any(|&(own, _)| own == mv) && self.finished.iter().all(|line| line.moves[0] != mv)
    }

    /// The best that is known for the line under way.
    pub fn expected(&self) -> Option<&RootLine> {
        self.leading.iter().chain(&self.previous).find(|line| self.offers(line.moves[0]))
    }

    /// The best line so far, be it from an unfinished iteration.
    pub fn best(&self) -> Option<&RootLine> {
        self.finished.first().or(self.leading.as_ref()).or(self.previous.first())
    }

    pub fn first_move(&self, node: &Node) -> Move {
        self.expected().map_or_else(|| node.table_move(), |line| line.moves[0])
    }

    pub fn begin_move(&mut self, mv: Move, number: i32, nodes: u64) {
        self.current = (mv, number, nodes);
    }

    /// Ends the move under way, with its value and line if it beat alpha.
    pub fn end_move(&mut self, nodes: u64, improvement: Option<(i32, &[Move])>) {
        let (current, _, nodes_before) = self.current;
        if let Some((_, spent)) = self.moves.iter_mut().find(|(mv, _)| *mv == current) {
            *spent += nodes - nodes_before;
        }
        if let Some((value, moves)) = improvement {
            self.leading = Some(RootLine {
                moves: moves.to_vec(),
                value,
                depth: self.depth,
                selective_depth: self.selective_depth,
            });
        }
    }

    /// The share of all nodes that went to this move.
    pub fn effort(&self, mv: Move) -> f64 {
        let spent = self.moves.iter().find(|&&(own, _)| own == mv).map_or(0, |&(_, spent)| spent);
        spent as f64 / self.moves.iter().map(|&(_, spent)| spent).sum::<u64>().max(1) as f64
    }

    /// Makes this iteration's lines the last ones. If it was cut short, a first line under way still counts, because
    /// its move has beaten the old best; with several lines only a whole iteration compares them fairly.
    pub fn close_iteration(&mut self, is_comparable: bool) {
        self.finished.extend(self.leading.take());
        self.finished.sort_by_key(|line| -line.value);
        if is_comparable && !self.finished.is_empty() || self.previous.is_empty() {
            std::mem::swap(&mut self.previous, &mut self.finished);
        }
        self.finished.clear();
    }
}
