//! How knights, bishops, rooks and queens stand.

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Rook};
use gambol_board::internal::Set;

use super::view::View;
use crate::simd::Sets;

/// For a knight, a bishop, a rook and a queen: the most safe moves with which it is cramped, is hemmed in, and is not
/// yet free.
const MOST_MOVES: [[u64; 3]; 4] = [[1, 3, 5], [2, 4, 7], [2, 4, 8], [4, 8, 14]];

#[inline(always)]
pub fn planes<S: Set>(view: &View<S>) -> [Sets<S>; 8] {
    let [cramped, hemmed, free, at_king] = by_reach(view);
    let minors = view.ours(Knight) | view.ours(Bishop);
    let queens = view.queens.squares;

    let pushed_pawns_attack = view.mobile_pawns().forward().forward().beside().opponents();
    let kickable = (minors | view.ours(Rook) | queens) & pushed_pawns_attack;
    let on_outposts = (minors & view.own.by(Pawn)) - view.enemy_pawn_spans();

    let pawn_files = view.ours(Pawn).filled_forward().filled_back();
    let unobstructed = view.ours(Rook) - pawn_files;
    let on_half_open_files = unobstructed & pawn_files.opponents();
    let on_open_files = unobstructed - on_half_open_files;
    [
        cramped,
        hemmed,
        free,
        at_king,
        kickable,
        on_outposts | on_open_files,
        on_half_open_files | queens.if_any(view.royals.shields),
        queens.if_any(squares_to_chase_from(view)),
    ]
}

/// The pieces that are cramped, hemmed in and free, and those that attack a square next to the enemy king.
#[inline(always)]
fn by_reach<S: Set>(view: &View<S>) -> [Sets<S>; 4] {
    let safe = !(view.men | view.enemy.by(Pawn));
    let [mut cramped, mut hemmed, mut free, mut at_king] = [Sets::EMPTY; 4];
    for (movers, most) in [&view.knights, &view.bishops, &view.rooks, &view.queens].into_iter().zip(MOST_MOVES) {
        let moves = movers.reach & safe;
        cramped |= movers.squares.if_at_most(most[0], moves);
        hemmed |= movers.squares.if_at_most(most[1], moves);
        free |= movers.squares - movers.squares.if_at_most(most[2], moves);
        at_king |= movers.squares.if_any(movers.reach & view.enemy.by(King));
    }
    [cramped, hemmed, free, at_king]
}

/// Where a lesser piece can safely go to attack the queen.
#[inline(always)]
fn squares_to_chase_from<S: Set>(view: &View<S>) -> Sets<S> {
    let View { royals, own, enemy, .. } = view;
    let by_sliders = (royals.diagonals & enemy.by(Bishop)) | (royals.straights & enemy.by(Rook));
    // The queen could take a slider, so that needs a defender.
    let squares = (royals.leaps & enemy.by(Knight)) | (by_sliders & enemy.twice);
    squares - (view.occupied - view.men) - own.by(Pawn) - own.twice
}
