//! How well each move has done before.

use std::array;
use std::sync::Arc;

use gambol_board::{Move, Piece, PieceKind, Position, SquareSet};

use super::{Counter, SharedCounter, Threats, boxed, shared};
use crate::Parameters;

/// A move known only by its piece and its target square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move, and for the moves before the root. Nothing is learnt under it.
    pub const NONE: Self = Self(12 * 64);
    const COUNT: usize = 12 * 64 + 1;

    #[inline]
    pub fn new(position: &Position, mv: Move) -> Self {
        Self((Piece::new(position.side_to_move(), position.moved_kind(mv)).index() * 64 + mv.to().index()) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The moves one, two, four and six plies back.
pub type Earlier = [PieceTo; 4];

/// What a move's history depends on besides the move.
#[derive(Clone, Copy)]
pub struct Context {
    pub earlier: Earlier,
    pub threats: Threats,
    /// The pieces of both sides that the evaluator sees hanging.
    pub hanging: SquareSet,
}

/// One thread's histories. The sparse ones are shared with its [partners](Self::partner): each thread sees only a part
/// of the tree, and alone would order its moves worse than a single thread does.
pub struct History {
    /// Butterfly history: by side, whether each of the two squares is attacked, and the squares.
    quiet: Box<[[Counter; 64 * 64]; 8]>,
    /// Continuation history: by an earlier move and this one.
    continuation: Arc<[[SharedCounter; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// Capture history: by the move, its victim, and whether that is defended.
    capture: Arc<[[SharedCounter; 12]; PieceTo::COUNT]>,
    counter_moves: Box<[Move; PieceTo::COUNT]>,
}

/// A quiet move's place in the table of that name.
#[inline]
fn quiet_slot(position: &Position, mv: Move, attacked: SquareSet) -> (usize, usize) {
    let (from, to) = (usize::from(attacked.contains(mv.from())), usize::from(attacked.contains(mv.to())));
    (position.side_to_move().index() << 2 | from << 1 | to, mv.from().index() | mv.to().index() << 6)
}

#[inline]
fn capture_slot(position: &Position, mv: Move, context: &Context) -> (usize, usize) {
    // No king is ever taken, so its place serves the promotions that take nothing.
    let victim = position.captured_kind(mv).unwrap_or(PieceKind::King);
    (PieceTo::new(position, mv).index(), 2 * victim.index() + usize::from(context.threats.all.contains(mv.to())))
}

#[inline]
fn continuation_sum([one, two, four, six]: [i32; 4]) -> i32 {
    one + two + four.midpoint(six)
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: boxed([Counter::default(); _]),
            continuation: shared(|| array::from_fn(|_| SharedCounter::default())),
            capture: shared(Default::default),
            counter_moves: boxed(Move::NULL),
        }
    }

    /// For another thread of the same search.
    pub fn partner(&self) -> Self {
        Self {
            quiet: boxed([Counter::default(); _]),
            continuation: Arc::clone(&self.continuation),
            capture: Arc::clone(&self.capture),
            counter_moves: boxed(Move::NULL),
        }
    }

    /// Lets what the squares taught in earlier positions count for less.
    pub fn fade(&mut self, percent: i32) {
        // In 16 bits the loop is several times as fast, which quick games notice.
        let lost = (percent * 128 / 100) as i16;
        for Counter(score) in self.quiet.as_flattened_mut() {
            *score -= *score / 128 * lost;
        }
    }

    /// The history of each quiet move in a position.
    #[inline(always)]
    pub fn of_quiets(&self, position: &Position, context: &Context, parameters: &Parameters) -> impl Fn(Move) -> i32 {
        let (rows, attacked) =
            (context.earlier.map(|earlier| &self.continuation[earlier.index()]), context.threats.all);
        move |mv| {
            let ((table, squares), this) = (quiet_slot(position, mv, attacked), PieceTo::new(position, mv).index());
            self.quiet[table][squares].get() * parameters.history_squares_weight / 64
                + continuation_sum(rows.map(|row| row[this].get()))
        }
    }

    #[inline]
    pub fn capture(&self, position: &Position, mv: Move, context: &Context) -> i32 {
        let (mover, victim) = capture_slot(position, mv, context);
        self.capture[mover][victim].get()
    }

    #[inline]
    pub fn counter_move(&self, last: PieceTo) -> Move {
        self.counter_moves[last.index()]
    }

    #[inline]
    pub fn set_counter_move(&mut self, last: PieceTo, mv: Move) {
        self.counter_moves[last.index()] = mv;
    }

    #[inline]
    pub fn reward_squares(&mut self, position: &Position, mv: Move, attacked: SquareSet, change: i32) {
        let (table, squares) = quiet_slot(position, mv, attacked);
        self.quiet[table][squares].add(change);
    }

    /// What the tables already know together, none of them need learn again.
    #[inline]
    pub fn reward_continuation(&mut self, mv: PieceTo, earlier: Earlier, change: i32, parameters: &Parameters) {
        let sum = continuation_sum(earlier.map(|earlier| self.continuation[earlier.index()][mv.index()].get()));
        let (gravity, far) = (parameters.continuation_gravity, change * parameters.continuation_far_percent / 100);
        for (earlier, change) in earlier.into_iter().zip([change, change, far, far]) {
            if earlier != PieceTo::NONE {
                let weight = (gravity != 0).then(|| sum * gravity / 100);
                self.continuation[earlier.index()][mv.index()].add_against(change, weight);
            }
        }
    }

    #[inline]
    pub fn reward_capture(&mut self, position: &Position, mv: Move, context: &Context, change: i32) {
        let (mover, victim) = capture_slot(position, mv, context);
        self.capture[mover][victim].add(change);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partners_share_what_they_learn_of_continuations_and_captures_but_not_of_squares() {
        let position: Position = "4k3/8/8/3p4/4P3/8/8/4K3 w".parse().unwrap();
        let [quiet, capture] = ["e5", "exd5"].map(|text| position.parse_move(text).unwrap());
        let (parameters, piece_to) = (Parameters::default(), PieceTo::new(&position, quiet));
        let context = Context { earlier: [piece_to; 4], threats: Threats::NONE, hanging: SquareSet::EMPTY };
        let scores = |history: &History| {
            (history.of_quiets(&position, &context, &parameters)(quiet), history.capture(&position, capture, &context))
        };
        let mut history = History::new();
        let partner = history.partner();
        history.reward_continuation(piece_to, context.earlier, 500, &parameters);
        history.reward_capture(&position, capture, &context, 300);
        let learnt = scores(&history);
        history.reward_squares(&position, quiet, SquareSet::EMPTY, 700);
        assert!(learnt.0 > 0 && learnt.1 == 300 && scores(&history).0 > learnt.0);
        assert_eq!(scores(&partner), learnt);
    }
}
