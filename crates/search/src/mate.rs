//! Proof-number search (PNS) for a mate within so many moves.
//!
//! It asks no evaluator and prunes nothing: it grows the line that leaves the defender the fewest moves. So it finds
//! the sacrifices that alpha-beta puts last, and misses the slow wins that alpha-beta finds.

use std::ops::Range;

use gambol_board::{Game, Move, Position};

use crate::root_line::RootLine;
use crate::value::{MATE, MAX_PLY};

/// Of 20 bytes each.
const MOST_VERTICES: usize = 1 << 22;
const IMPOSSIBLE: u32 = u32::MAX;

/// The proof and disproof numbers: how many leaves must be settled, at the least, to show that the side to move gets
/// its way, and that it does not.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cost {
    proof: u32,
    disproof: u32,
}

impl Cost {
    const PROVED: Self = Self { proof: 0, disproof: IMPOSSIBLE };
    const DISPROVED: Self = Self { proof: IMPOSSIBLE, disproof: 0 };

    const fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }
}

struct Vertex {
    /// The move that leads here.
    mv: Move,
    cost: Cost,
    /// Empty in a leaf.
    children: Range<u32>,
}

pub struct MateSearch {
    root: Position,
    root_moves: Vec<Move>,
    /// The root comes first.
    tree: Vec<Vertex>,
    /// Those of the game, and then of the line being grown.
    keys: Vec<u64>,
    plies: usize,
    nodes: u64,
}

impl MateSearch {
    pub fn new(game: &Game, root_moves: &[Move], mate_moves: u32) -> Self {
        let mut keys: Vec<_> = std::iter::once(game.position().key()).chain(game.repeatable_keys()).collect();
        keys.reverse();
        Self {
            root: game.position().clone(),
            root_moves: root_moves.to_vec(),
            tree: vec![Vertex { mv: Move::NULL, cost: Cost { proof: 1, disproof: 1 }, children: 0..0 }],
            keys,
            plies: 2 * (mate_moves as usize).clamp(1, MAX_PLY / 2) - 1,
            nodes: 0,
        }
    }

    /// Grows the tree a little, and gives the nodes that this took; none if there is nothing more to do.
    pub fn step(&mut self) -> Option<u64> {
        if self.tree[0].cost.is_settled() || self.tree.len() > MOST_VERTICES || self.tree.try_reserve(1 << 12).is_err()
        {
            return None;
        }
        self.nodes = 0;
        self.grow(0, &self.root.clone(), 0);
        Some(self.nodes)
    }

    /// The mate against the longest defence, once it is proved, as the result of the iteration of `depth`.
    pub fn line(&self, depth: u32) -> Option<RootLine> {
        if self.tree[0].cost.proof != 0 {
            return None;
        }
        let mut moves = self.reversed_line(&self.tree[0]);
        moves.reverse();
        let plies = moves.len();
        Some(RootLine { moves, value: MATE - plies as i32, failed_high: false, depth, selective_depth: plies })
    }

    fn reversed_line(&self, vertex: &Vertex) -> Vec<Move> {
        let attacks = vertex.cost.proof == 0;
        let sound = self.children(vertex).iter().filter(|child| !attacks || child.cost.disproof == 0);
        let lines = sound.map(|child| [self.reversed_line(child), vec![child.mv]].concat());
        let best = if attacks { lines.min_by_key(Vec::len) } else { lines.max_by_key(Vec::len) };
        best.unwrap_or_default()
    }

    fn children(&self, vertex: &Vertex) -> &[Vertex] {
        &self.tree[vertex.children.start as usize..vertex.children.end as usize]
    }

    /// Expands the most proving leaf under a vertex, and backs its cost up.
    fn grow(&mut self, index: usize, position: &Position, ply: usize) {
        let children = self.tree[index].children.clone().map(|child| child as usize);
        if let Some(easiest) = children.min_by_key(|&child| self.tree[child].cost.disproof) {
            let next = position.after(self.tree[easiest].mv);
            self.nodes += 1;
            self.keys.push(next.key());
            self.grow(easiest, &next, ply + 1);
            self.keys.pop();
        } else {
            self.expand(index, position, ply);
        }
        self.tree[index].cost = self.children(&self.tree[index]).iter().fold(Cost::DISPROVED, |cost, child| Cost {
            proof: cost.proof.min(child.cost.disproof),
            disproof: cost.disproof.saturating_add(child.cost.proof),
        });
    }

    fn expand(&mut self, index: usize, position: &Position, ply: usize) {
        let first = self.tree.len() as u32;
        for mv in position.legal_moves() {
            let is_excluded = ply == 0 && !self.root_moves.contains(&mv);
            let is_too_slow = ply + 1 == self.plies && !position.gives_check(mv);
            if is_excluded || is_too_slow {
                continue;
            }
            self.nodes += 1;
            let cost = self.cost_of_leaf(&position.after(mv), ply + 1);
            // The attacker's vain moves need no memory; the defender's may be the longest.
            if cost != Cost::PROVED || ply % 2 == 1 {
                self.tree.push(Vertex { mv, cost, children: 0..0 });
            }
            if cost == Cost::DISPROVED {
                break;
            }
        }
        self.tree[index].children = first..self.tree.len() as u32;
    }

    fn cost_of_leaf(&self, position: &Position, ply: usize) -> Cost {
        let moves = position.count_moves() as u32;
        let idle_plies = position.halfmove_clock() as usize;
        let repeats = || self.keys.iter().rev().take(idle_plies).any(|&key| key == position.key());
        if moves == 0 && position.is_check() {
            Cost::DISPROVED
        } else if moves == 0 || ply == self.plies || idle_plies >= 100 || repeats() {
            if ply % 2 == 1 { Cost::PROVED } else { Cost::DISPROVED }
        } else {
            Cost { proof: 1, disproof: moves }
        }
    }
}
