//! Where the pieces stand, read off the array whole rows at a time.

use crate::cells::{A1, CELLS, Cell, WIDTH};
use crate::{Color, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occupancy {
    /// White's and Black's.
    pub sides: [SquareSet; 2],
    /// All but the pawns, whose kind is 0.
    pub pieces: SquareSet,
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[inline(always)]
fn rows(cells: &[Cell; CELLS]) -> [u64; 8] {
    let row = |rank: usize| u64::from_le_bytes(core::array::from_fn(|file| cells[A1 + rank * WIDTH + file].bits()));
    core::array::from_fn(row)
}

impl Occupancy {
    #[inline(always)]
    pub fn of(cells: &[Cell; CELLS]) -> Self {
        let rows = rows(cells);
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        #[allow(unsafe_code)]
        // SAFETY: this is compiled only when the whole build has the feature.
        return unsafe { Self::by_sse2(rows) };
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        Self::portably(rows)
    }

    /// Each test leaves its answer in the lowest bit of a cell, and a multiplication gathers those.
    #[inline(always)]
    #[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
    fn portably(rows: [u64; 8]) -> Self {
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let gather = |answers: [u64; 8]| {
            let ranks = answers.map(|answer| ((answer & EACH_BYTE).wrapping_mul(GATHER) >> 56) as u8);
            SquareSet::from_bits(u64::from_le_bytes(ranks))
        };
        Self {
            sides: Color::ALL.map(|side| gather(rows.map(|row| row >> Cell::color_bit(side).trailing_zeros()))),
            pieces: gather(rows.map(|row| ((row & (7 * EACH_BYTE)) + 7 * EACH_BYTE) >> 3)),
        }
    }

    /// Each test leaves its answer in the highest bit of a cell, two ranks at a time.
    #[inline]
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[target_feature(enable = "sse2")]
    fn by_sse2(rows: [u64; 8]) -> Self {
        use core::arch::x86_64::{
            _mm_and_si128, _mm_cmpgt_epi8, _mm_movemask_epi8, _mm_set_epi64x, _mm_set1_epi64x, _mm_setzero_si128,
            _mm_slli_epi16,
        };
        const WHITE: i32 = Cell::color_bit(Color::White).leading_zeros() as i32;
        const BLACK: i32 = Cell::color_bit(Color::Black).leading_zeros() as i32;
        let mut sets = [0; 3];
        for rank in [0, 2, 4, 6] {
            let cells = _mm_set_epi64x(rows[rank + 1] as i64, rows[rank] as i64);
            let kinds = _mm_and_si128(cells, _mm_set1_epi64x(7 * EACH_BYTE as i64));
            let is_piece = _mm_cmpgt_epi8(kinds, _mm_setzero_si128());
            let answers = [_mm_slli_epi16::<WHITE>(cells), _mm_slli_epi16::<BLACK>(cells), is_piece];
            for (set, answer) in sets.iter_mut().zip(answers) {
                *set |= (_mm_movemask_epi8(answer) as u64) << (8 * rank);
            }
        }
        let [white, black, pieces] = sets.map(SquareSet::from_bits);
        Self { sides: [white, black], pieces }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{PieceKind, Position};

    #[test]
    fn both_scans_find_the_position_s_own_sets() {
        let mut position = Position::start();
        for ply in 0..200 {
            let sides = Color::ALL.map(|side| position.by_color(side));
            let occupancy = Occupancy { sides, pieces: position.occupied() - position.by_kind(PieceKind::Pawn) };
            assert_eq!(
                [Occupancy::of(position.cells()), Occupancy::portably(rows(position.cells()))],
                [occupancy; 2],
                "{position}"
            );
            let Some(&mv) = position.legal_moves().iter().cycle().nth(7 * ply) else { break };
            position.play_unchecked(mv);
        }
    }
}
