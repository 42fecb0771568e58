//! Checks, pins and attacked cells, found from the array alone.

use crate::cells::{
    CELLS, Cell, KING_STEPS,
    difference::{between_cells, could_attack_near, steps_in_range},
    index, square_on_board,
};
use crate::{Color, PieceKind, SquareSet};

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
            let step = difference.raw_step();
            difference.suits(self.at(enemy)) && (step == 0 || self.is_clear(enemy, step, target, vacated))
        })
    }

    #[inline(always)]
    fn is_clear(self, from: u8, step: i8, target: u8, vacated: u8) -> bool {
        let stop = self.walk(from, step, target);
        stop == target || stop == vacated && self.walk(stop, step, target) == target
    }

    /// Those of the king's `ways`, a bit for each of its steps, that none of `enemies` attacks.
    #[inline(always)]
    pub fn safe_steps(self, king: u8, mut ways: u8, enemies: SquareSet) -> u8 {
        for enemy in enemies {
            let cell = self.0[index(enemy)];
            let enemy = index(enemy) as u8;
            let mut in_range = ways & steps_in_range(cell, enemy, king);
            if !matches!(cell.kind(), PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen) {
                ways ^= in_range;
                continue;
            }
            while in_range != 0 {
                let way = in_range.trailing_zeros();
                let to = king.wrapping_add_signed(KING_STEPS[way as usize % 8] as i8);
                ways ^= u8::from(self.is_clear(enemy, between_cells(enemy, to).raw_step(), to, king)) << way;
                in_range &= in_range - 1;
            }
        }
        ways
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
    pub fn nearby_attackers(self, king: u8, enemies: SquareSet) -> SquareSet {
        let is_in_range = |enemy| could_attack_near(self.0[index(enemy)], index(enemy) as u8, king);
        SquareSet::from_bits(
            enemies.into_iter().fold(0, |bits, enemy| bits | u64::from(is_in_range(enemy)) << enemy.index()),
        )
    }
}
