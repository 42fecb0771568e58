//! The way to mate a bare king, which Gambol's evaluators share. It is no API, and may change in any release.

use gambol_board::{Square, SquareSet};

/// Up to 300 for an enemy king near a corner, with ours close to it.
pub fn drive_to_edge(own_king: Square, enemy_king: Square) -> i32 {
    let (files, ranks) = off_centre(enemy_king);
    20 * (files + ranks) + 20 * files.max(ranks) + 10 * closeness(own_king, enemy_king)
}

/// Bishop and knight can force mate only in a corner of the bishop's colour, and the way there leads along the edge.
pub fn drive_to_bishops_corner(own_king: Square, enemy_king: Square, bishops: SquareSet, knights: SquareSet) -> i32 {
    let seen_with_dark_bishop = if bishops.intersects(SquareSet::DARK) { enemy_king } else { enemy_king.flip_file() };
    let off_safe_diagonal = i32::from((seen_with_dark_bishop.file() + seen_with_dark_bishop.rank()).abs_diff(7));
    let (files, ranks) = off_centre(enemy_king);
    let knight = knights.first().map_or(0, |knight| closeness(knight, enemy_king));
    70 * off_safe_diagonal + 20 * files.max(ranks) + 12 * closeness(own_king, enemy_king) + 3 * knight
}

/// How many files and ranks lie between a square and the four in the centre.
fn off_centre(square: Square) -> (i32, i32) {
    let off = |line: u8| i32::from(line.max(7 - line) - 4);
    (off(square.file()), off(square.rank()))
}

/// 14 less the files and ranks between two squares, which makes the opposition the closest that kings can be.
fn closeness(a: Square, b: Square) -> i32 {
    14 - i32::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()))
}
