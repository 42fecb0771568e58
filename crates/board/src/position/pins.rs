//! The checks and pins on either king.

use crate::{Color, Position, SquareSet, attacks};

/// What bears on one side's king.
///
/// ```
/// use gambol_board::{Color, Position, Square};
///
/// let position: Position = "4k3/3n4/8/1B2N3/8/8/8/4RK2 w".parse()?;
/// let black = position.checks_and_pins(Color::Black);
/// assert_eq!((black.pinned, black.pinners), (Square::D7.into(), Square::B5.into()));
/// assert_eq!(black.discoverers, Square::E5.into());
/// # Ok::<(), gambol_board::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "blockers_for_king")]
pub struct ChecksAndPins {
    /// The enemy pieces that attack it. Only the side to move can have any.
    pub checkers: SquareSet,
    /// Its own pieces that stand alone between it and an enemy slider.
    pub pinned: SquareSet,
    /// The sliders that pin them.
    pub pinners: SquareSet,
    /// The enemy pieces that stand alone between it and an enemy slider, and so give discovered check by leaving the
    /// line.
    pub discoverers: SquareSet,
}

impl Position {
    /// Finds the checks and pins on the king of either side. For the side to move, [`checkers`](Self::checkers) and
    /// [`pinned`](Self::pinned) are already known and cost nothing.
    #[inline]
    pub fn checks_and_pins(&self, side: Color) -> ChecksAndPins {
        let king = self.king(side);
        let mut found = ChecksAndPins::default();
        if side == self.side_to_move() {
            found.checkers = self.checkers();
        }
        for slider in self.sliders_aimed_at(king, !side) {
            let blockers = attacks::between(king, slider) & self.occupied();
            if blockers.has_several() {
                continue;
            }
            if blockers.intersects(self.by_color(side)) {
                found.pinned |= blockers;
                found.pinners |= slider;
            } else {
                found.discoverers |= blockers;
            }
        }
        found
    }
}
