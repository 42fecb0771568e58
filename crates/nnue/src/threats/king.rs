//! The dangers to a king.

use gambol_board::PieceKind::{Bishop, King, Knight, Queen, Rook};
use gambol_board::internal::Set;

use super::view::View;
use crate::simd::Sets;

#[inline(always)]
pub fn planes<S: Set>(view: &View<S>) -> [Sets<S>; 8] {
    let View { royals, own, enemy, .. } = view;
    let king = royals.squares & view.ours(King);
    let ring = own.by(King);
    // Attacked, and held by the king or the queen at best.
    let weak = (enemy.once - own.twice) & (!own.once | ring | own.by(Queen));
    let safe_for_checks = (!own.once | (weak & enemy.twice)) - (view.occupied - view.men);
    let diagonals = royals.diagonals & safe_for_checks;
    let straights = royals.straights & safe_for_checks;
    let flights = ring - view.men - enemy.once;
    [
        king.if_any(royals.leaps & safe_for_checks & enemy.by(Knight)),
        king.if_any(diagonals & enemy.by(Bishop)),
        king.if_any(straights & enemy.by(Rook)),
        king.if_any((diagonals | straights) & (enemy.by(Queen) - own.by(Queen))),
        king.if_none(flights),
        king.if_none(flights.without_first()),
        king.if_any(ring & weak),
        king.if_any(ring & (enemy.twice - own.twice)),
    ]
}
