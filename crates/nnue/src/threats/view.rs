//! The board as each side sees it: where the pieces stand, and what they attack.

use gambol_board::Color;
use gambol_board::PieceKind::{self, Pawn};
use gambol_board::internal::Set;

use crate::board::Board;
use crate::simd::Sets;

pub struct View<'a, S> {
    pub board: &'a Board,
    pub occupied: Sets<S>,
    /// The side's own pieces.
    pub men: Sets<S>,
    by_kind: [Sets<S>; 6],
    pub knights: Movers<S>,
    pub bishops: Movers<S>,
    pub rooks: Movers<S>,
    pub queens: Movers<S>,
    pub royals: Royals<S>,
    pub own: Control<S>,
    pub enemy: Control<S>,
}

/// The pieces of one kind, with one in each half. A third goes with the second, and all queens go together.
pub struct Movers<S> {
    pub squares: Sets<S>,
    pub reach: Sets<S>,
}

/// The queens in the first half and the king in the second, and the squares from which they could be attacked.
pub struct Royals<S> {
    pub squares: Sets<S>,
    pub leaps: Sets<S>,
    pub diagonals: Sets<S>,
    pub straights: Sets<S>,
    /// The pieces of either side that alone stand between them and an enemy slider. For queens, a lesser one.
    pub shields: Sets<S>,
}

/// The squares that a side attacks.
pub struct Control<S> {
    by_kind: [Sets<S>; 6],
    pub once: Sets<S>,
    pub twice: Sets<S>,
}

impl<'a, S: Set> View<'a, S> {
    /// The board must have its kings.
    #[inline(always)]
    pub fn of(board: &'a Board) -> Self {
        let occupied = Sets::on_board(board.occupied());
        let black = board.by_color(Color::Black).relative_to(Color::Black);
        let men = Sets::by_side(board.by_color(Color::White).bits(), black.bits());
        let mut by_kind = [men; 6];
        for kind in PieceKind::ALL {
            by_kind[kind.index()] = men & Sets::on_board(board.by_kind(kind));
        }
        let [pawns, knights, bishops, rooks, queens, king] = by_kind;
        let [knights, bishops, rooks] = [apart(knights), apart(bishops), apart(rooks)];

        let of_bishops = bishops.diagonals(!occupied);
        let of_rooks = rooks.straights(!occupied);
        let royals = Royals::new(Sets::halves(queens, king), occupied, of_bishops, of_rooks);
        let knights = Movers { squares: knights, reach: knights.leaps() };
        let bishops = Movers { squares: bishops, reach: of_bishops[0] | of_bishops[1] };
        let rooks = Movers { squares: rooks, reach: of_rooks[0] | of_rooks[1] };
        let queens = Movers { squares: first_half(queens), reach: first_half(royals.diagonals | royals.straights) };

        let of_pawns = Sets::halves(pawns.forward().east(), pawns.forward().west());
        let of_king = first_half(king.grown() - king);
        let own = Control::of([of_pawns, knights.reach, bishops.reach, rooks.reach, queens.reach, of_king]);
        let enemy = own.opponents();
        Self { board, occupied, men, by_kind, knights, bishops, rooks, queens, royals, own, enemy }
    }

    #[inline(always)]
    pub const fn ours(&self, kind: PieceKind) -> Sets<S> {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn theirs(&self, kind: PieceKind) -> Sets<S> {
        self.ours(kind).opponents()
    }

    /// Where the enemy's pawns may attack, now or after they advance.
    #[inline(always)]
    pub fn enemy_pawn_spans(&self) -> Sets<S> {
        self.enemy.by(Pawn).filled_back()
    }

    /// The pawns that can step forward without just being lost.
    #[inline(always)]
    pub fn mobile_pawns(&self) -> Sets<S> {
        let safe = !self.enemy.once | (self.own.once - self.enemy.by(Pawn));
        self.ours(Pawn) & (safe - self.occupied).back()
    }
}

impl<S: Set> Royals<S> {
    #[inline(always)]
    fn new(squares: Sets<S>, occupied: Sets<S>, of_bishops: [Sets<S>; 2], of_rooks: [Sets<S>; 2]) -> Self {
        let [rising, falling] = squares.diagonals(!occupied);
        let [files, ranks] = squares.straights(!occupied);
        // A shield is seen from both ends of one line. From the other end of the board, a rising diagonal falls.
        let seen = (rising & Self::enemy_sliders(of_bishops[1], falling))
            | (falling & Self::enemy_sliders(of_bishops[0], rising))
            | (files & Self::enemy_sliders(of_rooks[0], files))
            | (ranks & Self::enemy_sliders(of_rooks[1], ranks));
        let shields = seen & occupied;
        Self { squares, leaps: squares.leaps(), diagonals: rising | falling, straights: files | ranks, shields }
    }

    /// What the enemy attacks along one kind of line: with lesser pieces, and in the king's half with queens too.
    #[inline(always)]
    fn enemy_sliders(of_lesser: Sets<S>, of_royals: Sets<S>) -> Sets<S> {
        (of_lesser.merged() | first_half(of_royals).swapped_halves()).opponents()
    }
}

impl<S: Set> Control<S> {
    /// From what each kind attacks. No piece may be in both halves.
    #[inline(always)]
    fn of(mut by_kind: [Sets<S>; 6]) -> Self {
        let mut once = Sets::EMPTY;
        let mut twice = Sets::EMPTY;
        for reach in &mut by_kind {
            twice |= once & *reach;
            once |= *reach;
            *reach = reach.merged();
        }
        Self { by_kind, once: once.merged(), twice: twice.merged() | (once & once.swapped_halves()) }
    }

    #[inline(always)]
    fn opponents(&self) -> Self {
        let mut by_kind = self.by_kind;
        for reach in &mut by_kind {
            *reach = reach.opponents();
        }
        Self { by_kind, once: self.once.opponents(), twice: self.twice.opponents() }
    }

    #[inline(always)]
    pub const fn by(&self, kind: PieceKind) -> Sets<S> {
        self.by_kind[kind.index()]
    }
}

/// The first piece in the first half, and the others in the second.
#[inline(always)]
fn apart<S: Set>(pieces: Sets<S>) -> Sets<S> {
    Sets::halves(pieces - pieces.without_first(), pieces.without_first())
}

#[inline(always)]
fn first_half<S: Set>(sets: Sets<S>) -> Sets<S> {
    Sets::halves(sets, Sets::EMPTY)
}
