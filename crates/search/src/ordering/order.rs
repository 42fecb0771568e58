//! How this search scores moves for its picker.

use gambol_board::{Move, PieceKind, Position, SquareSet, attacks};

use super::{History, HistoryContext, MoveOrder};
use crate::parameters::{CaptureOrder, Parameters};
use crate::value::victim_value;

/// Orders a node's moves by the histories, the threats and the checks.
pub struct HistoryOrder<'a> {
    pub history: &'a History,
    pub context: &'a HistoryContext,
    pub parameters: &'a Parameters,
}

impl MoveOrder for HistoryOrder<'_> {
    #[inline(always)]
    fn capture_score(&self, position: &Position, mv: Move) -> i32 {
        let promotion = match mv.promotion() {
            None => 0,
            Some(PieceKind::Queen) => 800,
            Some(_) => -800,
        };
        let gain = victim_value(position, mv) + promotion;
        match self.parameters.capture_order {
            CaptureOrder::History => {
                let history = self.history.capture(position, mv, self.context);
                let hangs = i32::from(self.context.hanging.contains(mv.to()));
                4 * gain + (history + hangs * self.parameters.hanging_bonus) / 8
            }
            CaptureOrder::See => 8 * position.exchange_value(mv) + gain / 100,
            CaptureOrder::MvvLva => 8 * gain - position.moved_kind(mv).index() as i32,
        }
    }

    /// A capture that has done well may lose a little.
    #[inline(always)]
    fn is_good_capture(&self, position: &Position, mv: Move) -> bool {
        !self.parameters.losing_captures_last
            || position.exchange_at_least(mv, -self.history.capture(position, mv, self.context) / 64)
    }

    #[inline(always)]
    fn quiet_scores(&self, position: &Position) -> impl Fn(Move) -> i32 {
        let Self { history, context, parameters } = *self;
        let threats = &context.threats;
        let safe_checks = checking_squares(position).map(|squares| squares - threats.all);
        let by_pawns = history.by_pawns(position);
        let history = history.of_quiets(position, context, parameters);
        move |mv| {
            let kind = position.moved_kind(mv);
            let flees = i32::from(threats.endanger(kind, mv.from())) - i32::from(threats.endanger(kind, mv.to()));
            let bonus = flees * parameters.threat_bonus
                + i32::from(context.hanging.contains(mv.from())) * parameters.hanging_bonus
                + i32::from(safe_checks[kind.index()].contains(mv.to())) * parameters.check_bonus;
            // A quarter of the sum fits in the picker's 16 bits.
            (history(mv) + by_pawns(mv) * parameters.pawn_history_weight / 64 + bonus) >> 2
        }
    }

    #[inline(always)]
    fn sorted_quiets(&self) -> usize {
        self.parameters.sorted_quiets as usize
    }
}

/// By kind: where a piece of the mover's would give check.
#[inline]
fn checking_squares(position: &Position) -> [SquareSet; 6] {
    let enemy = !position.side_to_move();
    let king = position.king(enemy);
    let diagonal = attacks::bishop(king, position.occupied());
    let straight = attacks::rook(king, position.occupied());
    [attacks::pawn(enemy, king), attacks::knight(king), diagonal, straight, diagonal | straight, SquareSet::EMPTY]
}
