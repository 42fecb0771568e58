//! What a move changes.

use gambol_board::{Color, Move, Piece, PieceKind, Position, Square};

/// A move with the positions before and after it. An evaluator that updates itself reads the pieces that left and
/// arrived, and so needs no rule for castling, en passant or promotion.
///
/// ```
/// use gambol_board::Position;
/// use gambol_traits::PlayedMove;
///
/// let before: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
/// let mv = before.parse_move("exd6")?;
/// let after = before.after(mv);
/// let played = PlayedMove::new(&before, mv, &after);
/// assert_eq!((played.removed().count(), played.added().count()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "DirtyPiece")]
#[derive(Clone, Copy, Debug)]
pub struct PlayedMove<'a> {
    before: &'a Position,
    mv: Move,
    after: &'a Position,
}

impl<'a> PlayedMove<'a> {
    /// `after` is what `mv` makes of `before`.
    #[inline]
    pub const fn new(before: &'a Position, mv: Move, after: &'a Position) -> Self {
        Self { before, mv, after }
    }

    /// The position in which the move is played.
    #[inline]
    pub const fn before(self) -> &'a Position {
        self.before
    }

    /// The move, or [`Move::NULL`].
    #[inline]
    pub const fn mv(self) -> Move {
        self.mv
    }

    /// The position that it leads to.
    #[inline]
    pub const fn after(self) -> &'a Position {
        self.after
    }

    /// The pieces that left their squares or were captured: at most two.
    #[inline]
    pub fn removed(self) -> impl Iterator<Item = (Piece, Square)> {
        self.changed_in(self.before)
    }

    /// The pieces on their new squares: at most two.
    #[inline]
    pub fn added(self) -> impl Iterator<Item = (Piece, Square)> {
        self.changed_in(self.after)
    }

    #[inline]
    fn changed_in(self, position: &'a Position) -> impl Iterator<Item = (Piece, Square)> {
        let before = self.before;
        let after = self.after;
        let mut changed = before.by_color(Color::White) ^ after.by_color(Color::White);
        for kind in PieceKind::ALL {
            changed |= before.by_kind(kind) ^ after.by_kind(kind);
        }
        changed.into_iter().filter_map(|square| Some((position.piece_at(square)?, square)))
    }
}
