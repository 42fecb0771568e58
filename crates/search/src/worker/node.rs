//! The steps of a node, in order.

use std::ops::ControlFlow::{self, Break, Continue};

use gambol_board::{Move, Position, SquareSet};
use gambol_traits::Evaluator;

use super::Worker;
use super::tt_data::TtData;
use crate::correction::Features;
use crate::fifty_moves;
use crate::value::{DRAW, INFINITE, MAX_PLY, PLY, UNKNOWN, mated_at};

/// A step either settles the node's value or lets the search go on.
pub type Step = ControlFlow<i32>;

/// The values between which a node's value matters.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether the value reaches `beta`.
    pub const fn reaching(beta: i32) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window for the opponent.
    pub const fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// One position under search. The steps' constant `PV` tells a principal variation node, whose window is open, from one
/// with a null window.
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts about the position")]
#[expect(clippy::struct_field_names, reason = "a cut node is called so everywhere")]
pub struct Node<'p> {
    pub position: &'p Position,
    /// The position before the last move. The root is its own parent.
    pub parent: &'p Position,
    pub window: Window,
    /// In quarter plies.
    pub depth: i32,
    pub ply: usize,
    /// Whether a move is expected to reach beta.
    pub cut_node: bool,
    /// The move left out while testing whether it is singular.
    pub excluded: Move,
    /// What the transposition table (TT) knows.
    pub tt: TtData,
    /// Whether the position is, or has been, on a principal variation.
    pub tt_pv: bool,
    /// The evaluator's own value; unknown in check.
    pub raw_eval: i32,
    /// That value, corrected.
    pub static_eval: i32,
    /// The evaluation, or the stored value where that says more.
    pub estimate: i32,
    /// What correction history has added, and by which features.
    pub correction: i32,
    pub features: Features,
    /// The pieces of both sides that the evaluator sees hanging, if it was asked.
    pub hanging: SquareSet,
    /// Whether the evaluation is higher than at the mover's last turn.
    pub improving: bool,
    /// Whether passing would get the mover mated.
    pub faces_mate_threat: bool,
    /// Whether it is searched for the next move of a mate that the table knows.
    pub follows_mate: bool,
}

impl<'p> Node<'p> {
    #[inline(always)]
    pub fn new(position: &'p Position, parent: &'p Position, window: Window, depth: i32, ply: usize) -> Self {
        Self {
            position,
            parent,
            window,
            depth,
            ply,
            cut_node: false,
            excluded: Move::NULL,
            tt: TtData::NOTHING,
            tt_pv: false,
            raw_eval: UNKNOWN,
            static_eval: UNKNOWN,
            estimate: UNKNOWN,
            correction: 0,
            features: Features::default(),
            hanging: SquareSet::EMPTY,
            improving: false,
            faces_mate_threat: false,
            follows_mate: false,
        }
    }

    /// The node for a position one move on. `window` is from this node's side.
    #[inline(always)]
    pub fn child(&self, position: &'p Position, window: Window, depth: i32) -> Self {
        Self::new(position, self.position, window.flipped(), depth, self.ply + 1)
    }

    /// The same position, to be searched afresh.
    #[inline(always)]
    pub fn again(&self, window: Window, depth: i32) -> Self {
        let fresh = Self::new(self.position, self.parent, window, depth, self.ply);
        Self { raw_eval: self.raw_eval, hanging: self.hanging, ..fresh }
    }

    #[inline(always)]
    pub fn with_cut_node(self, cut_node: bool) -> Self {
        Self { cut_node, ..self }
    }

    /// The depth in whole plies.
    #[inline]
    pub fn plies(&self) -> i32 {
        self.depth / PLY
    }

    /// Whether it is searched without its TT move, to see if that is the only good one.
    #[inline]
    pub fn is_singular_search(&self) -> bool {
        self.excluded != Move::NULL
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// The node's value, or a bound on it if that lies outside the window.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, mut node: Node) -> i32 {
        let (Break(value) | Continue(value)) =
            if node.depth < PLY { self.quiescence_steps::<PV>(&mut node) } else { self.steps::<PV>(&mut node) };
        value
    }

    #[inline(never)]
    fn steps<const PV: bool>(&mut self, node: &mut Node) -> ControlFlow<i32, i32> {
        self.apply_rules::<PV>(node)?;
        self.lazy_reverse_futility::<PV>(node)?;
        self.probe_tt::<PV>(node)?;
        self.probe_tablebase(node)?;

        self.evaluate(node);
        self.compare_with_earlier_plies(node);
        if !PV && !node.position.is_check() && !node.is_singular_search() {
            self.hindsight(node);
            self.reverse_futility(node)?;
            self.razoring(node)?;
            self.null_move(node)?;
            self.probcut(node)?;
        }
        if !PV {
            self.tt_probcut(node)?;
        }
        self.internal_iterative_reduction::<PV>(node);
        self.search_moves::<PV>(node)
    }

    /// Draws by rule, the limit on a line's length, upcoming repetitions, and mate distance pruning.
    #[inline(always)]
    pub(super) fn apply_rules<const PV: bool>(&mut self, node: &mut Node) -> Step {
        let position = node.position;
        let ply = node.ply;
        if PV {
            self.pv_table.clear(ply);
            self.root.selective_depth = self.root.selective_depth.max(ply);
            if ply == 0 {
                return Continue(());
            }
        }
        if self.aborted
            || self.path.is_repetition(position, ply)
            || fifty_moves::is_drawn(position)
            || position.is_insufficient_material()
        {
            return Break(DRAW);
        }
        if ply >= MAX_PLY - 1 {
            return Break(self.ask_evaluator(node));
        }
        let window = &mut node.window;
        if window.alpha < DRAW && self.parameters.upcoming_repetition && self.path.can_repeat(position, ply) {
            // An open window stays one short, so that the drawing line is still found and reported.
            window.alpha = DRAW - i32::from(PV);
        }
        // Likewise the fastest mate stays inside an open window.
        window.alpha = window.alpha.max(mated_at(ply) - i32::from(PV));
        window.beta = window.beta.min(-mated_at(ply + 1) + i32::from(PV));
        if window.alpha >= window.beta { Break(window.alpha) } else { Continue(()) }
    }
}
