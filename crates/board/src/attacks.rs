//! The squares that a piece attacks, as sets. A slider's set includes the first piece on each line.
//!
//! ```
//! use gambol_board::{Square, attacks};
//!
//! let blocker = Square::C3.to_set();
//! assert_eq!(attacks::bishop(Square::A1, blocker), blocker | Square::B2);
//! ```

use crate::cells::{self, BISHOP_STEPS, KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURE_STEPS, ROOK_STEPS};
use crate::{Color, Piece, PieceKind, Square, SquareSet};

/// The squares that a pawn of `side` attacks.
#[inline]
pub fn pawn(side: Color, from: Square) -> SquareSet {
    PAWN[side.index()][from.index()]
}

/// The squares that any of these pawns of `side` attacks.
#[inline]
pub fn pawns(side: Color, pawns: SquareSet) -> SquareSet {
    let ahead = pawns.forward(side);
    ahead.east() | ahead.west()
}

/// The squares that a knight attacks.
#[inline]
pub fn knight(from: Square) -> SquareSet {
    KNIGHT[from.index()]
}

/// The squares that a king attacks.
#[inline]
pub fn king(from: Square) -> SquareSet {
    KING[from.index()]
}

/// The squares that a bishop attacks.
#[inline]
pub fn bishop(from: Square, occupied: SquareSet) -> SquareSet {
    along_diagonal(from, DIAGONAL[from.index()], occupied) | along_diagonal(from, ANTIDIAGONAL[from.index()], occupied)
}

/// The squares that a rook attacks.
#[inline]
pub fn rook(from: Square, occupied: SquareSet) -> SquareSet {
    along_rank(from, occupied) | along_file(from, occupied)
}

/// The squares that a queen attacks.
#[inline]
pub fn queen(from: Square, occupied: SquareSet) -> SquareSet {
    bishop(from, occupied) | rook(from, occupied)
}

/// The squares that any piece attacks.
#[inline(always)]
pub fn piece(piece: Piece, from: Square, occupied: SquareSet) -> SquareSet {
    match piece.kind {
        PieceKind::Pawn => pawn(piece.color, from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => queen(from, occupied),
        PieceKind::King => king(from),
    }
}

/// The squares that a bishop attacks on an empty board.
#[inline]
pub fn bishop_lines(from: Square) -> SquareSet {
    BISHOP_LINES[from.index()]
}

/// The squares that a rook attacks on an empty board.
#[inline]
pub fn rook_lines(from: Square) -> SquareSet {
    ROOK_LINES[from.index()]
}

/// The squares strictly between two that share a line; otherwise none.
#[inline]
pub fn between(a: Square, b: Square) -> SquareSet {
    BETWEEN[a.index()][b.index()]
}

/// The squares from `from` (excluded) through `through` to the edge; none if they share no line.
#[inline]
pub fn ray(from: Square, through: Square) -> SquareSet {
    RAY[from.index()][through.index()]
}

// A line's six inner squares decide a slider's reach. One multiplication gathers them into a number, and two
// tables of 4 KB give the reach for every line ("kindergarten" lookup).

const FILE_A: u64 = SquareSet::file(0).bits();
const FILE_B: u64 = SquareSet::file(1).bits();
/// Multiplying the a-file by this brings a2..a7 into the top six bits.
const GATHER_FILE: u64 = 0x0004_0810_2040_8000;

#[inline]
fn along_diagonal(from: Square, line: SquareSet, occupied: SquareSet) -> SquareSet {
    let inner = (occupied & line).bits().wrapping_mul(FILE_B) >> 58;
    FILES_REACHED[usize::from(from.file())][inner as usize] & line
}

#[inline]
fn along_rank(from: Square, occupied: SquareSet) -> SquareSet {
    let inner = occupied.bits() >> (8 * from.rank() + 1) & 63;
    FILES_REACHED[usize::from(from.file())][inner as usize] & SquareSet::rank(from.rank())
}

#[inline]
fn along_file(from: Square, occupied: SquareSet) -> SquareSet {
    let inner = (occupied.bits() >> from.file() & FILE_A).wrapping_mul(GATHER_FILE) >> 58;
    SquareSet::from_bits(A_FILE_REACHED[usize::from(from.rank())][inner as usize] << from.file())
}

/// Builds an array from its indices in a constant.
macro_rules! tabulate {
    ($len:expr, $zero:expr, |$i:ident| $value:expr) => {{
        let mut table = [$zero; $len];
        let mut $i = 0;
        while $i < $len {
            table[$i] = $value;
            $i += 1;
        }
        table
    }};
}

const fn reach(steps: &[isize], slides: bool) -> [SquareSet; 64] {
    let blockers = if slides { 0 } else { !0 };
    tabulate!(64, SquareSet::EMPTY, |from| SquareSet::from_bits(walk(Square::ALL[from], steps, blockers)))
}

/// The squares met along each step, up to and including the first blocker.
const fn walk(from: Square, steps: &[isize], blockers: u64) -> u64 {
    let [step, other_steps @ ..] = steps else { return 0 };
    let mut reached = 0;
    let mut cell = cells::index(from);
    while reached & blockers == 0 {
        cell = cell.wrapping_add_signed(*step);
        let Some(square) = cells::square(cell) else { break };
        reached |= square.to_set().bits();
    }
    reached | walk(from, other_steps, blockers)
}

const fn towards(from: usize, to: usize, stop_short: bool) -> SquareSet {
    let Some(step) = cells::difference(Square::ALL[from], Square::ALL[to]).step() else { return SquareSet::EMPTY };
    let stop = (stop_short as u64) << to;
    SquareSet::from_bits(walk(Square::ALL[from], &[step], stop) & !stop)
}

static PAWN: [[SquareSet; 64]; 2] = [reach(&PAWN_CAPTURE_STEPS[0], false), reach(&PAWN_CAPTURE_STEPS[1], false)];
static KNIGHT: [SquareSet; 64] = reach(&KNIGHT_STEPS, false);
static KING: [SquareSet; 64] = reach(&KING_STEPS, false);
static BISHOP_LINES: [SquareSet; 64] = reach(&BISHOP_STEPS, true);
static ROOK_LINES: [SquareSet; 64] = reach(&ROOK_STEPS, true);
static DIAGONAL: [SquareSet; 64] = reach(&[-17, 17], true);
static ANTIDIAGONAL: [SquareSet; 64] = reach(&[-15, 15], true);

static BETWEEN: [[SquareSet; 64]; 64] =
    tabulate!(64, [SquareSet::EMPTY; 64], |a| tabulate!(64, SquareSet::EMPTY, |b| towards(a, b, true)));
static RAY: [[SquareSet; 64]; 64] =
    tabulate!(64, [SquareSet::EMPTY; 64], |a| tabulate!(64, SquareSet::EMPTY, |b| towards(a, b, false)));

/// By the slider's file and the inner files occupied: the files reached, whole.
static FILES_REACHED: [[SquareSet; 64]; 8] = tabulate!(8, [SquareSet::EMPTY; 64], |file| {
    tabulate!(64, SquareSet::EMPTY, |inner| {
        SquareSet::from_bits(walk(Square::ALL[file], &[-1, 1], (inner as u64) << 1) * FILE_A)
    })
});

/// By the slider's rank and the inner ranks occupied: the squares reached on the a-file.
static A_FILE_REACHED: [[u64; 64]; 8] = tabulate!(8, [0; 64], |rank| {
    tabulate!(64, 0, |inner| {
        let blockers = ((inner as u64) << 1).wrapping_mul(0x0002_0408_1020_4081) & FILE_A;
        walk(Square::ALL[8 * rank], &[-16, 16], blockers)
    })
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zobrist::random;

    #[test]
    fn slider_lookups_equal_a_walk_on_the_mailbox() {
        for seed in 0..600 {
            let occupied = SquareSet::from_bits(random(2 * seed) & random(2 * seed + 1));
            for from in Square::ALL {
                assert_eq!(bishop(from, occupied).bits(), walk(from, &BISHOP_STEPS, occupied.bits()));
                assert_eq!(rook(from, occupied).bits(), walk(from, &ROOK_STEPS, occupied.bits()));
            }
        }
    }
}
