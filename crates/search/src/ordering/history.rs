//! How well each move has done before.

use std::array;
use std::sync::Arc;

use gambol_board::{Move, Piece, PieceKind, Position, SquareSet};

use super::{HistoryScore, SharedScore, Threats, boxed, shared};
use crate::Parameters;

/// Pawn structures share so many rows of the pawn history.
const PAWN_ROWS: usize = 512;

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
pub type PreviousMoves = [PieceTo; 4];

/// What a move's history depends on besides the move.
#[derive(Clone, Copy)]
pub struct HistoryContext {
    pub previous: PreviousMoves,
    pub threats: Threats,
    /// The pieces of both sides that the evaluator sees hanging.
    pub hanging: SquareSet,
}

/// One thread's histories. The sparse ones are shared with its [partners](Self::partner): each thread sees only a part
/// of the tree, and alone would order its moves worse than a single thread does.
pub struct History {
    /// Butterfly history: by side, whether each of the two squares is attacked, and the squares.
    butterfly: Box<[[HistoryScore; 64 * 64]; 8]>,
    /// Continuation history: by an earlier move and this one.
    continuation: Arc<[[SharedScore; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// Pawn history: by the pawn structure and the move.
    pawn: Arc<[[SharedScore; PieceTo::COUNT]; PAWN_ROWS]>,
    /// Capture history: by the move, its victim, and whether that is defended.
    capture: Arc<[[SharedScore; 12]; PieceTo::COUNT]>,
}

/// A quiet move's place in the butterfly history.
#[inline]
fn butterfly_slot(position: &Position, mv: Move, attacked: SquareSet) -> (usize, usize) {
    let leaves_attack = usize::from(attacked.contains(mv.from()));
    let enters_attack = usize::from(attacked.contains(mv.to()));
    let table = position.side_to_move().index() << 2 | leaves_attack << 1 | enters_attack;
    (table, mv.from().index() | mv.to().index() << 6)
}

#[inline]
fn capture_slot(position: &Position, mv: Move, context: &HistoryContext) -> (usize, usize) {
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
            butterfly: boxed([HistoryScore::default(); _]),
            continuation: shared(|| array::from_fn(|_| SharedScore::default())),
            pawn: shared(|| array::from_fn(|_| SharedScore::default())),
            capture: shared(Default::default),
        }
    }

    /// For another thread of the same search.
    pub fn partner(&self) -> Self {
        Self {
            butterfly: boxed([HistoryScore::default(); _]),
            continuation: Arc::clone(&self.continuation),
            pawn: Arc::clone(&self.pawn),
            capture: Arc::clone(&self.capture),
        }
    }

    /// Lets the butterfly history of earlier searches count for less.
    pub fn fade(&mut self, percent: i32) {
        // In 16 bits the loop is several times as fast, which quick games notice.
        let lost = (percent * 128 / 100) as i16;
        for HistoryScore(score) in self.butterfly.as_flattened_mut() {
            *score -= *score / 128 * lost;
        }
    }

    /// The history of each quiet move in a position.
    #[inline(always)]
    pub fn of_quiets(
        &self,
        position: &Position,
        context: &HistoryContext,
        parameters: &Parameters,
    ) -> impl Fn(Move) -> i32 {
        let rows = context.previous.map(|earlier| &self.continuation[earlier.index()]);
        let attacked = context.threats.all;
        move |mv| {
            let (table, squares) = butterfly_slot(position, mv, attacked);
            let this = PieceTo::new(position, mv).index();
            self.butterfly[table][squares].get() * parameters.butterfly_weight / 64
                + continuation_sum(rows.map(|row| row[this].get()))
        }
    }

    /// The pawn history of each quiet move in a position.
    #[inline(always)]
    pub fn by_pawns(&self, position: &Position) -> impl Fn(Move) -> i32 {
        let row = self.pawn_row(position);
        move |mv| row[PieceTo::new(position, mv).index()].get()
    }

    #[inline]
    fn pawn_row(&self, position: &Position) -> &[SharedScore; PieceTo::COUNT] {
        &self.pawn[position.pawn_key() as usize % PAWN_ROWS]
    }

    #[inline]
    pub fn capture(&self, position: &Position, mv: Move, context: &HistoryContext) -> i32 {
        let (mover, victim) = capture_slot(position, mv, context);
        self.capture[mover][victim].get()
    }

    #[inline]
    pub fn update_butterfly(&mut self, position: &Position, mv: Move, attacked: SquareSet, change: i32) {
        let (table, squares) = butterfly_slot(position, mv, attacked);
        self.butterfly[table][squares].add(change);
    }

    #[inline]
    pub fn update_pawn(&mut self, position: &Position, mv: Move, change: i32) {
        self.pawn_row(position)[PieceTo::new(position, mv).index()].add(change);
    }

    /// What the tables already know together, none of them need learn again.
    #[inline]
    pub fn update_continuation(&mut self, mv: PieceTo, earlier: PreviousMoves, change: i32, parameters: &Parameters) {
        let sum = continuation_sum(earlier.map(|earlier| self.continuation[earlier.index()][mv.index()].get()));
        let gravity = parameters.continuation_gravity;
        let weight = if gravity == 0 { None } else { Some(sum * gravity / 100) };
        let far = change * parameters.continuation_far_percent / 100;
        for (earlier, change) in earlier.into_iter().zip([change, change, far, far]) {
            if earlier != PieceTo::NONE {
                self.continuation[earlier.index()][mv.index()].add_with_gravity(change, weight);
            }
        }
    }

    #[inline]
    pub fn update_capture(&mut self, position: &Position, mv: Move, context: &HistoryContext, change: i32) {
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
        let parameters = Parameters::default();
        let piece_to = PieceTo::new(&position, quiet);
        let context = HistoryContext { previous: [piece_to; 4], threats: Threats::NONE, hanging: SquareSet::EMPTY };
        let scores = |history: &History| {
            (history.of_quiets(&position, &context, &parameters)(quiet), history.capture(&position, capture, &context))
        };
        let mut history = History::new();
        let partner = history.partner();
        history.update_continuation(piece_to, context.previous, 500, &parameters);
        history.update_capture(&position, capture, &context, 300);
        let learnt = scores(&history);
        history.update_butterfly(&position, quiet, SquareSet::EMPTY, 700);
        assert!(learnt.0 > 0 && learnt.1 == 300 && scores(&history).0 > learnt.0);
        assert_eq!(scores(&partner), learnt);
    }

    #[test]
    fn the_pawn_history_follows_the_pawns_and_not_the_pieces() {
        let [first, same_pawns, other_pawns] =
            ["4k3/3p4/8/8/8/8/4P3/4K1N1 w", "1r4k1/3p4/8/8/8/8/4P3/K5N1 w", "4k3/8/3p4/8/8/8/4P3/4K1N1 w"]
                .map(|fen| fen.parse::<Position>().unwrap());
        let mv = first.parse_move("Nf3").unwrap();
        let mut history = History::new();
        history.update_pawn(&first, mv, 500);
        assert_eq!([same_pawns, other_pawns].map(|position| history.partner().by_pawns(&position)(mv)), [500, 0]);
    }
}
