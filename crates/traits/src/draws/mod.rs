//! Endings that are drawn whatever the material says, which Gambol's evaluators share. It is no API, and may change in
//! any release.

mod fortresses;
pub mod king_and_pawn;

use gambol_board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Piece, Placement, Square, SquareSet, attacks};

/// The whole of a score, in the unit of [`Draw::share`].
pub const WHOLE: i32 = 64;
/// What is kept where the defender holds unless it is forced into a rare tactic.
const FAINT: i32 = 2;

/// An ending in which at least one side has little or no hope of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// Such as `wrong bishop`.
    pub name: &'static str,
    shares: [i32; 2],
}

impl Draw {
    const fn dead(name: &'static str) -> Self {
        Self { name, shares: [0; 2] }
    }

    /// Whether the score is 0 whatever an evaluator says, so that it need not be asked.
    pub fn is_dead(self) -> bool {
        self.shares == [0; 2]
    }

    /// How many 64ths are kept of a score that favours `side`.
    pub const fn share(self, side: Color) -> i32 {
        self.shares[side.index()]
    }

    /// What is left of an evaluator's score for `mover`.
    pub fn scale(self, mover: Color, score: i32) -> i32 {
        let favoured = if score > 0 { mover } else { !mover };
        score * self.share(favoured) / WHOLE
    }
}

/// The draw that a placement is, if it is a known one. An ordinary position costs a few instructions.
#[inline(always)]
pub fn recognise(placement: &Placement) -> Option<Draw> {
    let has_pieces = !(placement.by_kind(Knight) | placement.by_kind(Rook) | placement.by_kind(Queen)).is_empty();
    let has_more_than_bishops = |side| (placement.by_color(side) - placement.by_kind(Bishop)).has_several();
    let is_ordinary = has_pieces
        && has_more_than_bishops(Color::White)
        && has_more_than_bishops(Color::Black)
        && placement.occupied().len() > 5;
    if is_ordinary { None } else { examine(*placement) }
}

#[inline(never)]
fn examine(placement: Placement) -> Option<Draw> {
    if is_insufficient_material(&placement) {
        return Some(Draw::dead("dead material"));
    }
    if bare_king_is_stalemated(&placement) {
        return Some(Draw::dead("stalemate"));
    }
    let views = Color::ALL.map(|strong| View::new(&placement, strong));
    let hopes = views.each_ref().map(View::hope);
    // A bare king has no hope, but that alone does not make a draw.
    let shares = [0, 1].map(|side| match hopes[side] {
        Some(hope) => hope.share,
        None if views[side].own_men.is_empty() => 0,
        None => WHOLE,
    });
    // A fortress says more than a lack of material.
    let telling = hopes.into_iter().flatten().min_by_key(|hope| hope.name == NO_MATING_MATERIAL.name)?;
    Some(Draw { name: telling.name, shares })
}

/// A single knight, or only bishops that share a colour.
fn is_insufficient_material(placement: &Placement) -> bool {
    let men = placement.occupied() - placement.by_kind(King);
    (men == placement.by_kind(Knight) && !men.has_several()) || (men == placement.by_kind(Bishop) && on_one_color(men))
}

fn bare_king_is_stalemated(placement: &Placement) -> bool {
    let mover = placement.side_to_move();
    if placement.by_color(mover).has_several() {
        return false;
    }
    let mut attacked = SquareSet::EMPTY;
    for kind in PieceKind::ALL {
        for from in placement.pieces(!mover, kind) {
            attacked |= attacks::piece(Piece::new(!mover, kind), from, placement.occupied());
        }
    }
    let king = placement.king(mover);
    !attacked.contains(king) && (attacks::king(king) - attacked).is_empty()
}

fn on_one_color(squares: SquareSet) -> bool {
    !squares.intersects(SquareSet::DARK) || !squares.intersects(SquareSet::LIGHT)
}

/// Why one side can hardly win, and the 64ths that it keeps of a score in its favour.
#[derive(Clone, Copy)]
struct Hope {
    name: &'static str,
    share: i32,
}

const NO_MATING_MATERIAL: Hope = Hope { name: "no mating material", share: 0 };

/// A placement turned so that the side that is trying to win plays up the board.
struct View {
    kinds: [SquareSet; 6],
    /// Without the king.
    own_men: SquareSet,
    enemy_men: SquareSet,
    own_king: Square,
    enemy_king: Square,
    has_the_move: bool,
}

impl View {
    fn new(placement: &Placement, strong: Color) -> Self {
        let men = |side| (placement.by_color(side) - placement.by_kind(King)).relative_to(strong);
        Self {
            kinds: PieceKind::ALL.map(|kind| placement.by_kind(kind).relative_to(strong)),
            own_men: men(strong),
            enemy_men: men(!strong),
            own_king: placement.king(strong).relative_to(strong),
            enemy_king: placement.king(!strong).relative_to(strong),
            has_the_move: placement.side_to_move() == strong,
        }
    }

    fn own(&self, kind: PieceKind) -> SquareSet {
        self.kinds[kind.index()] & self.own_men
    }

    fn enemy(&self, kind: PieceKind) -> SquareSet {
        self.kinds[kind.index()] & self.enemy_men
    }

    /// Nothing if no rule speaks against a win.
    fn hope(&self) -> Option<Hope> {
        if self.own_men.is_empty() {
            None
        } else if self.cannot_force_mate() {
            Some(NO_MATING_MATERIAL)
        } else if self.own_men == self.own(Queen) {
            self.queen_against_pawn().or_else(|| self.queen_against_rook_and_pawn())
        } else {
            self.king_and_pawn()
                .or_else(|| self.rook_pawns())
                .or_else(|| self.knight_and_rook_pawn())
                .or_else(|| self.bishop_and_knight_pawn())
                .or_else(|| self.blocked_pawn_by_the_corner())
                .or_else(|| self.blockade_against_bishop())
        }
    }

    /// Two knights can win only while a pawn spares the defender from stalemate.
    fn cannot_force_mate(&self) -> bool {
        let most_knights = if self.enemy(Pawn).is_empty() { 2 } else { 1 };
        (self.own_men == self.own(Knight) && self.own_men.len() <= most_knights)
            || (self.own_men == self.own(Bishop) && on_one_color(self.own_men))
    }
}
