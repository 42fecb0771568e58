//! What the vector code for move generation shares: a direction for each lane.

use crate::{Square, SquareSet};

/// Steps in files and ranks. The last four are the first four turned round, and each four begin with the straight ones.
pub(super) const DIRECTIONS: [(i8, i8); 8] = [(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)];

/// One side's pieces, by how they move.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    pub knights: SquareSet,
    pub straight: SquareSet,
    pub diagonal: SquareSet,
}

/// The four lines through a square, in the order of the directions.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Axes(pub [u64; 4]);

pub(super) static AXES: [Axes; 64] = {
    let mut axes = [Axes([0; 4]); 64];
    let mut square = 0;
    while square < 64 {
        let mut i = 0;
        while i < 4 * 15 {
            let (files, ranks) = DIRECTIONS[i % 4];
            let times = (i / 4) as i8 - 7;
            if let Some(other) = Square::ALL[square].offset(files * times, ranks * times) {
                axes[square].0[i % 4] |= other.to_set().bits();
            }
            i += 1;
        }
        square += 1;
    }
    axes
};

/// For each step, the squares on which it can end.
pub(super) const fn landings(steps: [(i8, i8); 8]) -> [u64; 8] {
    let mut landings = [0; 8];
    let mut i = 0;
    while i < 8 * 64 {
        let (files, ranks) = steps[i % 8];
        if let Some(landing) = Square::ALL[i / 8].offset(files, ranks) {
            landings[i % 8] |= landing.to_set().bits();
        }
        i += 1;
    }
    landings
}
