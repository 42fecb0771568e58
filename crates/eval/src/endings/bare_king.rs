//! Endings against a bare king.

use gambol_board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::{PieceKind, Square};
use gambol_traits::draws::king_and_pawn;
use gambol_traits::mop_up;

use super::{Ending, View, has_both_colors, on_rank, steps};

const PAWN_WIN: i32 = 1_000;
const MATING_WIN: i32 = 2_500;
/// Above what the ordinary terms make of each piece, so that taking the last defender never lowers the score.
const VALUES: [(PieceKind, i32); 5] = [(Pawn, 150), (Knight, 450), (Bishop, 450), (Rook, 800), (Queen, 1_500)];
/// Keeps a board full of queens under 20,000.
const MOST_MATERIAL: i32 = 16_500;

impl View<'_> {
    pub(super) fn against_bare_king(self) -> Option<Ending> {
        let knights = self.own(Knight);
        let bishops = self.own(Bishop);
        if !(self.own(Queen) | self.own(Rook)).is_empty() || has_both_colors(bishops) || knights.len() > 2 {
            Some(self.worth("bare king", MATING_WIN + self.material() + self.drive_to_edge()))
        } else if !knights.is_empty() && !bishops.is_empty() {
            let drive = mop_up::drive_to_bishops_corner(self.own_king(), self.enemy_king(), bishops, knights);
            Some(self.worth("bishop and knight", MATING_WIN + self.material() + drive))
        } else {
            self.pawns_against_bare_king()
        }
    }

    /// Exact for a lone pawn. More pieces can only help one that wins by itself.
    fn pawns_against_bare_king(self) -> Option<Ending> {
        let wins = |&pawn: &Square| king_and_pawn::wins(pawn, self.own_king(), self.enemy_king(), self.has_the_move());
        let is_alone = self.placement.occupied().len() == 3;
        let name = if is_alone { "king and pawn" } else { "winning pawn" };
        let escort = |pawn: Square| steps(self.own_king(), on_rank(pawn, pawn.rank() + 1));
        let escort = self.own(Pawn).into_iter().filter(wins).map(escort).min()?;
        Some(self.worth(name, PAWN_WIN + self.material() - 5 * escort))
    }

    fn material(self) -> i32 {
        let pieces: i32 = VALUES.iter().map(|&(kind, value)| value * self.own(kind).len() as i32).sum();
        (pieces + self.pawn_advance()).min(MOST_MATERIAL)
    }

    pub(super) fn pawn_advance(self) -> i32 {
        self.own(Pawn).into_iter().map(|pawn| 30 * i32::from(pawn.rank())).sum()
    }

    pub(super) fn drive_to_edge(self) -> i32 {
        mop_up::drive_to_edge(self.own_king(), self.enemy_king())
    }
}
