//! Mating a bare king. A network calls all such positions won, and so cannot show the way.

use gambol_board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Placement, SquareSet};
use gambol_traits::mop_up;

/// Above all that the network says, so that taking the last defender never lowers the score.
pub const WON: i32 = 3_000;

/// The mover's score, if one side has a bare king and the other can force mate without promoting.
#[inline(always)]
pub fn score(board: &Placement) -> Option<i32> {
    let weak = Color::ALL.into_iter().find(|&side| !board.by_color(side).has_several())?;
    for_strong_side(board, !weak).map(|score| if weak == board.side_to_move() { -score } else { score })
}

#[cold]
fn for_strong_side(board: &Placement, strong: Color) -> Option<i32> {
    let own = |kind| board.pieces(strong, kind).relative_to(strong);
    let [own_king, enemy_king] = [strong, !strong].map(|side| board.king(side).relative_to(strong));
    let knights = own(Knight);
    let bishops = own(Bishop);
    let has_bishop_pair = bishops.intersects(SquareSet::DARK) && bishops.intersects(SquareSet::LIGHT);
    let drive = if has_bishop_pair || knights.len() > 2 || !(own(Queen) | own(Rook)).is_empty() {
        mop_up::drive_to_edge(own_king, enemy_king)
    } else if !knights.is_empty() && !bishops.is_empty() {
        mop_up::drive_to_bishops_corner(own_king, enemy_king, bishops, knights)
    } else {
        return None;
    };
    let material = [Pawn, Knight, Bishop, Rook, Queen].map(|kind| kind.exchange_value() * own(kind).len() as i32);
    Some(WON + material.iter().sum::<i32>() + drive)
}
