//! The terms. What depends on kings and pawns alone comes first and can be cached; then Rebel's two steps follow.
//!
//! Every function here is inlined with its side and its weights as constants.

mod chances;
mod formation;
mod king_attack;
mod material;
mod passers;
mod pawns;
mod pieces;
mod shelter;
mod space;
#[cfg(test)]
mod tests;
mod threats;

use gambol_board::Color::{self, Black, White};
use gambol_board::PieceKind::{self, Pawn};
use gambol_board::internal::WorstTwo;
use gambol_board::{Square, SquareSet};

pub(crate) use self::chances::chances;
pub(crate) use self::material::phase;
use crate::Placement;
use crate::reach::Reach;
use crate::sink::Sink;

/// What later terms need to know about both sides' pawns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Structure {
    passed: SquareSet,
    weak: SquareSet,
}

/// The terms that depend on kings and pawns alone.
#[inline(always)]
pub(crate) fn kings_and_pawns(placement: &Placement, sink: &mut impl Sink) -> Structure {
    let white = Side::new(placement, White);
    let black = Side::new(placement, Black);
    let mut structure = Structure::default();
    white.pawns(&mut structure, sink);
    black.pawns(&mut structure, sink);
    white.formation(sink);
    black.formation(sink);
    white.shelter(sink);
    black.shelter(sink);
    structure
}

/// All other terms. Gives the pieces that each side can win.
#[inline(always)]
pub(crate) fn pieces(placement: &Placement, structure: Structure, sink: &mut impl Sink) -> [WorstTwo; 2] {
    let white = Side::new(placement, White);
    let black = Side::new(placement, Black);
    let mut moves = [pieces::Moves::default(), pieces::Moves::default()];
    let reaches = [white.step_one(&mut moves[0], sink), black.step_one(&mut moves[1], sink)];
    [
        SideView { side: white, ours: &reaches[0], theirs: &reaches[1] }.step_two(structure, &moves[0], sink),
        SideView { side: black, ours: &reaches[1], theirs: &reaches[0] }.step_two(structure, &moves[1], sink),
    ]
}

/// The placement from one side's point of view.
#[derive(Clone, Copy)]
struct Side<'a> {
    placement: &'a Placement,
    us: Color,
}

impl<'a> Side<'a> {
    #[inline(always)]
    const fn new(placement: &'a Placement, us: Color) -> Self {
        Self { placement, us }
    }

    /// The terms that need no attack boards, which are built on the way.
    #[inline(always)]
    fn step_one(self, moves: &mut pieces::Moves, sink: &mut impl Sink) -> Reach {
        self.material(sink);
        self.pieces(moves, sink)
    }

    #[inline(always)]
    fn own(self, kind: PieceKind) -> SquareSet {
        self.placement.pieces(self.us, kind)
    }

    #[inline(always)]
    fn enemy(self, kind: PieceKind) -> SquareSet {
        self.placement.pieces(!self.us, kind)
    }

    #[inline(always)]
    fn all_own(self) -> SquareSet {
        self.placement.by_color(self.us)
    }

    #[inline(always)]
    fn all_enemy(self) -> SquareSet {
        self.placement.by_color(!self.us)
    }

    #[inline(always)]
    fn own_pieces(self) -> SquareSet {
        self.all_own() - self.own(Pawn) - self.own(PieceKind::King)
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    fn enemy_pieces(self) -> SquareSet {
        self.all_enemy() - self.enemy(Pawn) - self.enemy(PieceKind::King)
    }

    /// How many more of a kind we have than the enemy.
    #[inline(always)]
    fn lead(self, kind: PieceKind) -> i32 {
        self.own(kind).len() as i32 - self.enemy(kind).len() as i32
    }

    /// 1 if a square's file has a pawn of ours, plus 2 if it has one of the enemy's.
    #[inline(always)]
    fn file_state(self, square: Square) -> usize {
        let has = |pawns: SquareSet| usize::from(pawns.intersects(SquareSet::file(square.file())));
        has(self.own(Pawn)) + 2 * has(self.enemy(Pawn))
    }

    #[inline(always)]
    fn own_king(self) -> Square {
        self.placement.king(self.us)
    }

    #[inline(always)]
    fn enemy_king(self) -> Square {
        self.placement.king(!self.us)
    }

    #[inline(always)]
    fn has_the_move(self) -> bool {
        self.placement.side_to_move() == self.us
    }

    /// A square's entry in a square table, which has our king on the kingside, and a second half for kings on opposite
    /// wings.
    #[inline(always)]
    fn table_entry(self, square: Square) -> usize {
        let is_on_queenside = self.own_king().file() < 4;
        let are_on_opposite_wings = is_on_queenside != (self.enemy_king().file() < 4);
        let mirrored = square.relative_to(self.us).index() ^ (7 * usize::from(is_on_queenside));
        mirrored + 64 * usize::from(are_on_opposite_wings)
    }
}

/// One side's point of view, once both sides' attacks are known.
#[derive(Clone, Copy)]
struct SideView<'a> {
    side: Side<'a>,
    ours: &'a Reach,
    theirs: &'a Reach,
}

impl SideView<'_> {
    #[inline(always)]
    fn step_two(self, structure: Structure, moves: &pieces::Moves, sink: &mut impl Sink) -> WorstTwo {
        self.king_attack(sink);
        self.passers(structure.passed, sink);
        self.space(sink);
        self.safe_mobility(moves, sink);
        self.threats(structure.weak, sink)
    }

    /// The squares that the enemy holds with a pawn, or with more pieces than we have on them.
    #[inline(always)]
    fn firmly_held(self) -> SquareSet {
        self.theirs.by(Pawn) | (self.theirs.twice - self.ours.twice)
    }
}
