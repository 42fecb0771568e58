//! Material that no game has had. A network has learnt nothing of it, and its sums run off their scale, so plain rules
//! take over.

use gambol_board::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Placement};
use gambol_traits::mop_up;

use crate::bare_king::WON;
use crate::board::Board;

/// The most pieces of each kind that the network is shown for a side.
pub const MOST_SHOWN: [(PieceKind, u32); 4] = [(Knight, 3), (Bishop, 3), (Rook, 3), (Queen, 2)];
/// From this lead in material on, the network's say dwindles.
const LOPSIDED: i32 = 1_200;
/// From this lead on, it has none.
pub const OVERWHELMING: i32 = 2_400;
/// The lead that alone gives half of the greatest score.
const HALF_WON: i32 = 2_200;

/// The mover's lead in material, a pawn being 100.
#[inline(always)]
pub fn lead(placement: &Placement) -> i32 {
    let mover = placement.side_to_move();
    let mut lead = 0;
    for kind in [Pawn, Knight, Bishop, Rook, Queen] {
        let more = placement.pieces(mover, kind).len() as i32 - placement.pieces(!mover, kind).len() as i32;
        lead += more * kind.exchange_value();
    }
    lead
}

/// The board to show the network, and what the pieces that it lacks are worth to the mover.
#[inline(always)]
pub fn without_surplus(placement: &Placement) -> (Board, i32) {
    let mut board = Board::from(placement);
    let mut worth = 0;
    for side in Color::ALL {
        for (kind, most) in MOST_SHOWN {
            let pieces = placement.pieces(side, kind);
            if pieces.len() > most {
                core::hint::cold_path();
                // Those that are furthest forward stay.
                for square in pieces.relative_to(side).into_iter().take((pieces.len() - most) as usize) {
                    board = board.without(square.relative_to(side));
                    worth +=
                        if side == placement.side_to_move() { kind.exchange_value() } else { -kind.exchange_value() };
                }
            }
        }
    }
    (board, worth)
}

/// The network's score, drawn towards a plain count as the mover's lead, or the opponent's, grows beyond any game's.
#[inline(always)]
pub fn temper(placement: &Placement, score: i32) -> i32 {
    let lead = lead(placement);
    if lead.abs() <= LOPSIDED {
        return score;
    }
    let strong = if lead > 0 { placement.side_to_move() } else { !placement.side_to_move() };
    lead.signum() * for_strong_side(placement, strong, lead.abs(), lead.signum() * score)
}

#[cold]
fn for_strong_side(placement: &Placement, strong: Color, lead: i32, score: i32) -> i32 {
    let drive = mop_up::drive_to_edge(placement.king(strong), placement.king(!strong)) / 8;
    let count = WON * lead / (lead + HALF_WON) + drive;
    // Above the count, the score would fall as the lead grew.
    let score = score.min(count);
    score + (count - score) * (lead.min(OVERWHELMING) - LOPSIDED) / (OVERWHELMING - LOPSIDED)
}
