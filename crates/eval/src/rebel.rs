//! The evaluator.

use core::fmt;

use gambol_board::internal::{Instructions, WorstTwo};
use gambol_board::{Color, Position, SquareSet};
use gambol_traits::{Evaluation, Evaluator, Score};

use crate::endings::{self, Verdict};
use crate::lopsided::{FULL_DOUBT, Lead, falls_short};
use crate::pair::FULL_PHASE;
use crate::pawn_cache::PawnCache;
use crate::sink::{Adder, EVEN_CHANCES, PAWN_UNITS};
use crate::terms::{self, Structure};
use crate::{Hanging, Placement, PlacementError, Weights};

/// No score is beyond 200 pawns, whatever the weights.
const MOST_UNITS: i64 = 200 * PAWN_UNITS as i64;
/// In centipawns. Only the known endings and hopeless positions score so high.
const WON_ENDING: i32 = 2_000;

/// The hand-crafted evaluator. It allocates a megabyte for its pawn cache when it is made, and nothing after that.
///
/// Scores are for the side to move (the original scored for the side that had just moved). They assume that this
/// side is not in check, and may change between releases.
///
/// ```
/// use gambol_board::{Color, Square};
/// use gambol_eval::Rebel;
///
/// let assessment = Rebel::new().assess(&"4k3/pp6/8/3q4/4P3/8/PP6/4K3 w - -".parse()?);
/// assert_eq!(assessment.hanging(Color::Black)[0].map(|piece| piece.square), Some(Square::D5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rebel {
    pub(crate) weights: Weights,
    cache: PawnCache,
    instructions: Instructions,
}

/// What [`Rebel`] makes of a placement.
#[derive(Clone, Copy)]
pub struct Assessment {
    /// For the side to move.
    units: i32,
    side_to_move: Color,
    /// By the side that can take them.
    hanging: [WorstTwo; 2],
}

impl Assessment {
    /// The score for the side to move, in hundredths of a pawn.
    #[inline]
    pub const fn centipawns(&self) -> i32 {
        (self.units * 100 + self.units.signum() * PAWN_UNITS / 2) / PAWN_UNITS
    }

    /// The same in Rebel's unit, 1/256 of a pawn.
    #[inline]
    pub const fn in_256ths(&self) -> i32 {
        self.units
    }

    /// The two pieces whose capture would cost `owner` most, the worse first. Those of the waiting side are the captures
    /// to try first.
    #[inline]
    pub fn hanging(&self, owner: Color) -> [Option<Hanging>; 2] {
        self.hanging[(!owner).index()].get(owner)
    }
}

impl fmt::Debug for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assessment").field("centipawns", &self.centipawns()).finish_non_exhaustive()
    }
}

impl From<Assessment> for Evaluation {
    #[inline(always)]
    fn from(assessment: Assessment) -> Self {
        let squares = |owner| assessment.hanging(owner).map(|slot| slot.map(|piece| piece.square));
        let set = |square: Option<_>| square.map_or(SquareSet::EMPTY, SquareSet::from);
        let [first, second] = squares(assessment.side_to_move);
        Self::from(Score::from_centipawns(assessment.centipawns()))
            .with_hanging(squares(!assessment.side_to_move))
            .with_threatened(set(first) | set(second))
    }
}

impl Rebel {
    /// An evaluator with the tuned weights.
    pub fn new() -> Self {
        Self::with_weights(Weights::default())
    }

    /// An evaluator with other weights.
    pub fn with_weights(weights: Weights) -> Self {
        Self { weights, cache: PawnCache::new(), instructions: Instructions::fastest() }
    }

    /// Scores a placement and finds its hanging pieces.
    pub fn assess(&mut self, placement: &Placement) -> Assessment {
        // The terms count squares some two hundred times, which is one instruction only in the newer sets.
        self.instructions.run(
            #[inline(always)]
            || self.assess_inline(placement),
        )
    }

    /// The score alone, for the bitboards of [`Placement::from_bitboards`] with no castling rights. It does not ask
    /// whether the waiting side is in check.
    ///
    /// # Errors
    /// If the bitboards disagree, or the board is impossible in another way.
    pub fn score_bitboards(
        &mut self,
        side_to_move: Color,
        colors: &[u64; 2],
        kinds: &[u64; 6],
    ) -> Result<Score, PlacementError> {
        self.check_and_score(&Placement::unchecked(side_to_move, *colors, *kinds))
    }

    /// The same for the array of [`Placement::from_letters`].
    ///
    /// # Errors
    /// If a byte stands for no piece, or the board is impossible in another way.
    pub fn score_letters(&mut self, side_to_move: Color, letters: &[u8; 64]) -> Result<Score, PlacementError> {
        self.check_and_score(&Placement::unchecked_letters(side_to_move, letters)).map_err(PlacementError::in_letters)
    }

    /// Hanging pieces are terms of the score, so there is no work to leave out.
    fn check_and_score(&mut self, placement: &Placement) -> Result<Score, PlacementError> {
        placement.check_pieces()?;
        Ok(Score::from_centipawns(self.assess(placement).centipawns()))
    }

    #[inline(always)]
    fn assess_inline(&mut self, placement: &Placement) -> Assessment {
        let (sums, structure) = self.cache.get(placement, &self.weights);
        let mut adder = Adder::new(&self.weights, sums);
        let hanging = terms::pieces(placement, structure, &mut adder);
        let for_white = FinalScaling::new(placement, structure, &mut adder).units;
        let side_to_move = placement.side_to_move();
        Assessment { units: if side_to_move == Color::White { for_white } else { -for_white }, side_to_move, hanging }
    }
}

/// The last steps from the terms' sums to a score.
pub(crate) struct FinalScaling {
    pub phase: i32,
    /// The share of the blended sum that is kept, in 256ths; 0 if a rule dictates the score.
    pub share: i32,
    /// The result, for White.
    pub units: i32,
}

impl FinalScaling {
    #[inline(always)]
    pub fn new(placement: &Placement, structure: Structure, adder: &mut Adder) -> Self {
        let phase = terms::phase(placement);
        let blended = adder.sums.total().blend(phase);
        let better = if blended > 0 { Color::White } else { Color::Black };
        terms::chances(placement, structure, better, adder);
        let lead = Lead::of(placement);
        let mut share = EVEN_CHANCES + (adder.chances(phase) - EVEN_CHANCES) * lead.doubt() / FULL_DOUBT;
        let mut assured = lead.assured_units();
        match endings::recognise(placement).map(|ending| ending.verdict) {
            Some(Verdict::Score(centipawns)) => return Self { phase, share: 0, units: centipawns * PAWN_UNITS / 100 },
            Some(Verdict::AtLeast(centipawns)) => assured = centipawns * PAWN_UNITS / 100,
            Some(Verdict::Scale(sixty_fourths)) => {
                if let Some(sixty_fourths) = sixty_fourths[better.index()] {
                    share = sixty_fourths * EVEN_CHANCES / 64;
                    assured = 0;
                }
            }
            None => {}
        }
        let units = blended * i64::from(share) / i64::from(FULL_PHASE * EVEN_CHANCES);
        let units = units.clamp(-MOST_UNITS, MOST_UNITS) as i32;
        if falls_short(units, assured) {
            Self { phase, share: 0, units: assured }
        } else {
            Self { phase, share, units }
        }
    }
}

impl Default for Rebel {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Rebel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rebel").finish_non_exhaustive()
    }
}

impl Evaluator for Rebel {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        self.assess(&position.into()).into()
    }

    #[inline]
    fn allows_lazy_evaluation(&self) -> bool {
        true
    }

    #[inline]
    fn won_ending(&self) -> Option<Score> {
        Some(Score::from_centipawns(WON_ENDING))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_portable_score() {
        let position: Position = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq".parse().unwrap();
        let mut portable = Rebel { instructions: Instructions::PORTABLE, ..Rebel::new() };
        for instructions in Instructions::available() {
            let mut rebel = Rebel { instructions, ..Rebel::new() };
            for mv in position.legal_moves() {
                assert_eq!(rebel.evaluate(&position.after(mv)), portable.evaluate(&position.after(mv)));
            }
        }
    }
}
