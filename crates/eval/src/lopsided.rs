//! Material that no game keeps for long. The weights were not fitted to it, so plain rules take over as a lead grows.

use gambol_board::{Color, PieceKind, Placement};

use crate::sink::PAWN_UNITS;

/// The [`doubt`](Lead::doubt) with about even material.
pub(crate) const FULL_DOUBT: i32 = 8;
/// The greatest lead, in pawns, that the weights judge alone.
const USUAL_LEAD: i32 = 7;

/// White's material less Black's, in pawns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead(i32);

impl Lead {
    #[inline(always)]
    pub fn of(placement: &Placement) -> Self {
        let count = |side, kind| placement.pieces(side, kind).len() as i32;
        let lead =
            |kind: PieceKind| kind.exchange_value() / 100 * (count(Color::White, kind) - count(Color::Black, kind));
        Self(PieceKind::ALL.into_iter().map(lead).sum())
    }

    #[inline(always)]
    fn beyond_the_usual(self) -> i32 {
        (self.0.abs() - USUAL_LEAD).max(0)
    }

    /// How much the winning chances count, from [`FULL_DOUBT`] down to 0. They shrink with each piece of the better
    /// side's, and would in the end make more material worth less.
    #[inline(always)]
    pub fn doubt(self) -> i32 {
        (FULL_DOUBT - self.beyond_the_usual()).max(0)
    }

    /// The score for White that no attack or passed pawn takes away: half of the lead beyond the usual.
    #[inline(always)]
    pub fn assured_units(self) -> i32 {
        self.0.signum() * self.beyond_the_usual() * PAWN_UNITS / 2
    }
}

/// Whether a score for White gives a side less than it is assured of. An assurance of 0 is none.
#[inline(always)]
pub(crate) fn falls_short(score: i32, assured: i32) -> bool {
    (assured > 0 && score < assured) || (assured < 0 && score > assured)
}
