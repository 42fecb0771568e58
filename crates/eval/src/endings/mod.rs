//! Late endings, chosen by the material left, whose value the ordinary terms would miss. The draws are those of
//! `gambol_traits::draws`.
//!
//! Won endings form a ladder, so that a capture or a promotion never lowers the score: a piece against a lesser one,
//! then a pawn that cannot be stopped by a bare king, then mating material against a bare king. What one piece
//! wins alone, it wins with help too.

mod bare_king;
mod duels;

use gambol_board::PieceKind::{King, Pawn, Rook};
use gambol_board::{Color, PieceKind, Square, SquareSet};
use gambol_traits::draws;

use crate::Placement;

/// What is known about an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Centipawns for White, in place of the evaluation.
    Score(i32),
    /// Centipawns for White that the side which they favour has in any case.
    AtLeast(i32),
    /// By the side that a score favours: the 64ths of it that are kept, unless the ordinary terms are to say.
    Scale([Option<i32>; 2]),
}

/// A late ending.
pub(crate) struct Ending {
    pub name: &'static str,
    pub verdict: Verdict,
}

/// The late ending that a placement is, if any.
#[inline(always)]
pub(crate) fn recognise(placement: &Placement) -> Option<Ending> {
    let draw = draws::recognise(placement);
    // Apart from the draws, one side has at most one piece beside its king.
    let has_several = |side| (placement.by_color(side) - placement.by_kind(King)).has_several();
    if draw.is_none() && has_several(Color::White) && has_several(Color::Black) {
        return None;
    }
    examine(placement, draw)
}

#[inline(never)]
fn examine(placement: &Placement, draw: Option<draws::Draw>) -> Option<Ending> {
    let Some(draw) = draw else {
        return Color::ALL.into_iter().find_map(|strong| View { placement, strong }.recognise());
    };
    let share = |side| Some(draw.share(side)).filter(|&share| share < draws::WHOLE);
    let verdict = if draw.is_dead() { Verdict::Score(0) } else { Verdict::Scale(Color::ALL.map(share)) };
    Some(Ending { name: draw.name, verdict })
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
            (_, Bare) => self.against_bare_king(),
            (One(own), One(enemy)) => self.duel(own, enemy).map(|(name, centipawns)| self.worth(name, centipawns)),
            (RookAndPawn, One(Rook)) => self.rook_and_pawn_against_rook(),
            (_, One(enemy)) => self.duel_with_help(enemy),
            _ => None,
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
        Ending { name, verdict: Verdict::Score(self.for_white(centipawns)) }
    }

    fn for_white(self, centipawns: i32) -> i32 {
        if self.strong == Color::White { centipawns } else { -centipawns }
    }

    fn scaled(self, name: &'static str, sixty_fourths: i32) -> Ending {
        let share = |side| (side == self.strong).then_some(sixty_fourths);
        Ending { name, verdict: Verdict::Scale(Color::ALL.map(share)) }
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
