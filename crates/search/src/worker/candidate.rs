//! A move at a node, with what the pruning and the reductions ask about it.

use gambol_board::Move;

use super::node::Node;
use crate::value::FINE_PLY;

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub is_killer: bool,
    pub history: i32,
    pub base_reduction: i32,
}

impl Candidate {
    /// About how deep it would be searched.
    #[inline]
    pub fn reduced_plies(&self, node: &Node) -> i32 {
        (node.plies() - self.base_reduction.max(0) / FINE_PLY).max(0)
    }
}
