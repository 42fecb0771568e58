//! Late endings, chosen by the material left, whose value the ordinary terms would miss.
//!
//! Won endings form a ladder, so that a capture or a promotion never lowers the score: a piece against a lesser one,
//! then a pawn that cannot be stopped by a bare king, then mating material against a bare king.

mod bare_king;
mod duels;
mod fortresses;

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, PieceKind, Square, SquareSet};

use crate::Placement;

/// What is known about an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Centipawns for White, in place of the evaluation.
    Score(i32),
    /// A score that favours `strong` is worth only this share of itself.
    Scale { strong: Color, sixty_fourths: i32 },
}

/// What is known about the placement, if it is one of the late endings.
#[inline]
pub(crate) fn verdict(placement: &Placement) -> Option<Verdict> {
    if is_ordinary(placement) { None } else { recognise(placement).map(|ending| ending.verdict) }
}

/// The name of the ending that [`verdict`] judges.
pub(crate) fn name(placement: &Placement) -> Option<&'static str> {
    recognise(placement).map(|ending| ending.name)
}

/// Only the fortresses of bishop and pawn endings leave both sides more than one piece beside the king.
#[inline]
fn is_ordinary(placement: &Placement) -> bool {
    let has_several = |side| (placement.by_color(side) - placement.by_kind(King)).has_several();
    let others = placement.by_kind(Knight) | placement.by_kind(Rook) | placement.by_kind(Queen);
    !others.is_empty() && has_several(Color::White) && has_several(Color::Black)
}

struct Ending {
    name: &'static str,
    verdict: Verdict,
}

const DRAW: Verdict = Verdict::Score(0);

#[inline(never)]
fn recognise(placement: &Placement) -> Option<Ending> {
    if is_dead(placement) {
        return Some(Ending { name: "dead material", verdict: DRAW });
    }
    Color::ALL.into_iter().find_map(|strong| View { placement, strong }.recognise())
}

/// Whether no series of moves can lead to mate: a single knight, or only bishops that share a colour.
fn is_dead(placement: &Placement) -> bool {
    let pieces = placement.occupied() - placement.by_kind(King);
    (pieces == placement.by_kind(Knight) && !pieces.has_several())
        || (pieces == placement.by_kind(Bishop) && !has_both_colors(pieces))
}

fn has_both_colors(squares: SquareSet) -> bool {
    squares.intersects(SquareSet::DARK) && squares.intersects(SquareSet::LIGHT)
}

/// One side's material, as far as it selects an ending.
#[derive(Clone, Copy)]
enum Signature {
    Bare,
    One(PieceKind),
    RookAndPawn,
    More,
}

/// A placement turned so that the side that is trying to win plays up the board.
#[derive(Clone, Copy)]
struct View<'a> {
    placement: &'a Placement,
    strong: Color,
}

impl View<'_> {
    fn recognise(self) -> Option<Ending> {
        use Signature::{Bare, One, RookAndPawn};

        match (self.signature(self.strong), self.signature(!self.strong)) {
            (Bare, _) => None,
            (_, Bare) => self.against_bare_king(),
            (One(Queen), One(Pawn)) => self.queen_against_pawn(),
            (One(Queen), One(Rook)) => Some(self.queen_against_rook()),
            (One(Rook), One(Pawn)) => self.rook_against_pawn(),
            (One(Knight | Bishop), One(Knight | Bishop)) => Some(Ending { name: "minor against minor", verdict: DRAW }),
            (RookAndPawn, One(Rook)) => self.rook_and_pawn_against_rook(),
            _ => self.rook_pawn_fortress(),
        }
    }

    fn signature(self, side: Color) -> Signature {
        let pieces = self.placement.by_color(side) - self.placement.by_kind(King);
        let has = |kind| pieces.intersects(self.placement.by_kind(kind));
        match pieces.len() {
            0 | 1 => PieceKind::ALL.into_iter().find(|&kind| has(kind)).map_or(Signature::Bare, Signature::One),
            2 if has(Rook) && has(Pawn) => Signature::RookAndPawn,
            _ => Signature::More,
        }
    }

    fn own(self, kind: PieceKind) -> SquareSet {
        self.placement.pieces(self.strong, kind).relative_to(self.strong)
    }

    fn enemy(self, kind: PieceKind) -> SquareSet {
        self.placement.pieces(!self.strong, kind).relative_to(self.strong)
    }

    fn own_king(self) -> Square {
        self.placement.king(self.strong).relative_to(self.strong)
    }

    fn enemy_king(self) -> Square {
        self.placement.king(!self.strong).relative_to(self.strong)
    }

    fn has_the_move(self) -> bool {
        self.placement.side_to_move() == self.strong
    }

    /// An ending worth so many centipawns to the strong side.
    fn worth(self, name: &'static str, centipawns: i32) -> Ending {
        Ending { name, verdict: Verdict::Score(if self.strong == Color::White { centipawns } else { -centipawns }) }
    }

    fn scaled(self, name: &'static str, sixty_fourths: i32) -> Ending {
        Ending { name, verdict: Verdict::Scale { strong: self.strong, sixty_fourths } }
    }
}

/// The king moves from one square to another.
fn steps(from: Square, to: Square) -> i32 {
    i32::from(from.distance(to))
}

/// The square on this one's file and on the given rank.
fn on_rank(square: Square, rank: u8) -> Square {
    Square::new(square.file(), rank).unwrap_or(square)
}
