//! How pawns stand.

use gambol_board::Color;
use gambol_board::PieceKind::{Bishop, King, Pawn};
use gambol_board::internal::Set;

use super::view::View;
use crate::simd::Sets;

const DARK: u64 = 0xaa55_aa55_aa55_aa55;

/// The rule of the square, by the square of Black's king: White's pawns that it cannot catch if White is to move, and
/// those that it cannot catch at all.
static RUNAWAYS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut pair = 0_usize;
    while pair < 64 * 64 {
        let (king, pawn) = (pair / 64, pair % 64);
        let files = (king % 8).abs_diff(pawn % 8);
        let ranks = 7 - king / 8;
        let king_moves = if files > ranks { files } else { ranks };
        let pawn_moves = 7 - pawn / 8;
        table[king][0] |= ((king_moves > pawn_moves) as u64) << pawn;
        table[king][1] |= ((king_moves > pawn_moves + 1) as u64) << pawn;
        pair += 1;
    }
    table
};

#[inline(always)]
pub fn planes<S: Set>(view: &View<S>) -> [Sets<S>; 12] {
    let pawns = view.ours(Pawn);
    let unopposed = pawns - view.theirs(Pawn).filled_back();
    let passed = unopposed - view.enemy_pawn_spans();
    let unsupported = pawns - pawns.beside().filled_forward();
    let abreast = pawns & pawns.beside();
    let doubled = pawns & pawns.forward().filled_forward();
    let blocked = pawns & view.occupied.back();

    let bishops = view.ours(Bishop);
    let dark = Sets::all(DARK);
    let of_bishops_color = (pawns & dark).if_any(bishops & dark) | (pawns - dark).if_any(bishops - dark);

    let white = RUNAWAYS[view.board.king(Color::Black).index()];
    let black = RUNAWAYS[view.board.king(Color::White).relative_to(Color::Black).index()];
    let enemy_king = view.theirs(King);
    let behind_enemy_king = (enemy_king | enemy_king.beside()).back().filled_back();
    let escorted = view.own.by(King).grown().back();
    [
        passed,
        unopposed - passed,
        unsupported,
        abreast,
        doubled,
        blocked,
        of_bishops_color.if_none(bishops.without_first()),
        passed & Sets::by_side(white[0], black[0]),
        passed & Sets::by_side(white[1], black[1]),
        passed & view.mobile_pawns(),
        passed & behind_enemy_king,
        passed & escorted,
    ]
}
