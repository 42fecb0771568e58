//! Checks, pins and attacked cells, found from the array alone.

use super::{
    A1, CELLS, Cell, WIDTH,
    difference::{between_cells, could_harass},
    index, square_on_board,
};
use crate::{Color, SquareSet};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The array, read by byte indices that wrap.
#[derive(Clone, Copy)]
pub(super) struct Board<'a>(pub &'a [Cell; CELLS]);

/// What bears on a king.
pub(super) struct KingThreats {
    pub checks: u32,
    /// The cell of one checking piece.
    pub checker: u8,
    pub pinned: SquareSet,
}

impl Board<'_> {
    #[inline]
    pub fn at(self, index: u8) -> Cell {
        self.0.get(usize::from(index)).copied().unwrap_or(Cell::BORDER)
    }

    /// Where the men of `side` stand, read off the array a row at a time.
    #[inline(always)]
    pub fn men(self, side: Color) -> SquareSet {
        self.scan(|row| row >> Cell::color_bit(side).trailing_zeros())
    }

    /// The squares of all men but the pawns, whose kind is 0.
    #[inline(always)]
    pub fn pieces(self) -> SquareSet {
        self.scan(|row| (row & (7 * EACH_BYTE)).wrapping_add(7 * EACH_BYTE) >> 3)
    }

    /// Reads a rank's eight cells at a time. `test` leaves its answer in the lowest bit of each.
    #[inline(always)]
    fn scan(self, test: impl Fn(u64) -> u64) -> SquareSet {
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut squares = 0;
        for rank in 0..8 {
            let row = u64::from_le_bytes(core::array::from_fn(|file| self.0[A1 + rank * WIDTH + file].bits()));
            squares |= ((test(row) & EACH_BYTE).wrapping_mul(GATHER) >> 56) << (8 * rank);
        }
        SquareSet::from_bits(squares)
    }

    /// The first cell past `from` that is not empty, or `limit` if that comes first.
    #[inline]
    fn walk(self, from: u8, step: i8, limit: u8) -> u8 {
        let mut here = from.wrapping_add_signed(step);
        while here != limit && self.at(here) == Cell::EMPTY {
            here = here.wrapping_add_signed(step);
        }
        here
    }

    /// Whether one of `enemies` attacks `target` once the cell `vacated` is empty.
    #[inline]
    pub fn is_attacked(self, target: u8, enemies: SquareSet, vacated: u8) -> bool {
        enemies.into_iter().any(|enemy| {
            let enemy = index(enemy) as u8;
            let difference = between_cells(enemy, target);
            if !difference.suits(self.at(enemy)) {
                return false;
            }
            let step = difference.raw_step();
            if step == 0 {
                return true;
            }
            let stop = self.walk(enemy, step, target);
            stop == target || stop == vacated && self.walk(stop, step, target) == target
        })
    }

    #[inline]
    pub fn king_threats(self, king: u8, side: Color, enemies: SquareSet) -> KingThreats {
        let mut threats = KingThreats { checks: 0, checker: 0, pinned: SquareSet::EMPTY };
        for enemy in enemies {
            let enemy = index(enemy) as u8;
            let difference = between_cells(enemy, king);
            if !difference.suits(self.at(enemy)) {
                continue;
            }
            let step = difference.raw_step();
            let stop = if step == 0 { king } else { self.walk(enemy, step, king) };
            if stop == king {
                threats.checks += 1;
                threats.checker = enemy;
            } else if self.at(stop).belongs_to(side) && self.walk(stop, step, king) == king {
                threats.pinned |= square_on_board(stop);
            }
        }
        threats
    }

    /// Those of `enemies` that might bear on the king or on a square next to it.
    #[inline]
    pub fn harassers(self, king: u8, enemies: SquareSet) -> SquareSet {
        let harasses = |enemy| could_harass(self.0[index(enemy)], index(enemy) as u8, king);
        SquareSet::from_bits(
            enemies.into_iter().fold(0, |bits, enemy| bits | u64::from(harasses(enemy)) << enemy.index()),
        )
    }
}
