//! Regions of the board.

use gambol_board::{Color, Square, SquareSet};

pub(crate) const CENTRE: SquareSet = SquareSet::from_bits(0x0000_0018_1800_0000);

/// The ranks `first` to `last`, counted from 0 on the side of `side`.
#[inline(always)]
pub(crate) const fn ranks(side: Color, first: u8, last: u8) -> SquareSet {
    SquareSet::from_bits(!0 << (8 * first) & !0 >> (8 * (7 - last))).relative_to(side)
}

/// The files `first` to `last`, counted from 0.
#[inline(always)]
pub(crate) const fn files(first: u8, last: u8) -> SquareSet {
    SquareSet::from_bits(SquareSet::file(0).bits() * (0xFF << first & 0xFF >> (7 - last)))
}

/// The squares in front of any of these, as `side` moves.
#[inline(always)]
pub(crate) const fn ahead(side: Color, squares: SquareSet) -> SquareSet {
    let mut bits = squares.relative_to(side).bits() << 8;
    bits |= bits << 8;
    bits |= bits << 16;
    SquareSet::from_bits(bits | bits << 32).relative_to(side)
}

/// The squares of the file in front of one.
#[inline(always)]
pub(crate) const fn path(side: Color, from: Square) -> SquareSet {
    SquareSet::from_bits(match side {
        Color::White => (SquareSet::file(0).bits() << 8) << from.index(),
        Color::Black => (SquareSet::file(7).bits() >> 8) >> (63 - from.index()),
    })
}

/// Where a pawn would queen.
#[inline(always)]
pub(crate) const fn queening_square(side: Color, pawn: Square) -> Square {
    Square::ALL[56 + pawn.file() as usize].relative_to(side)
}

/// The squares to the left and right of any of these.
#[inline(always)]
pub(crate) fn beside(squares: SquareSet) -> SquareSet {
    squares.east() | squares.west()
}

/// The whole of every file that holds one of these.
#[inline(always)]
pub(crate) fn whole_files(squares: SquareSet) -> SquareSet {
    SquareSet::from_bits(SquareSet::file(0).bits() * u64::from(file_bits(squares)))
}

/// A bit for each file that holds one of these.
#[inline(always)]
pub(crate) const fn file_bits(squares: SquareSet) -> u8 {
    let bits = squares.bits() | squares.bits() >> 32;
    let bits = bits | bits >> 16;
    (bits | bits >> 8) as u8
}

/// The files from the first of these to the last.
#[inline(always)]
pub(crate) const fn span(squares: SquareSet) -> usize {
    let files = file_bits(squares);
    7_u32.saturating_sub(files.leading_zeros() + files.trailing_zeros()) as usize
}

/// The pawns with no other on a neighbouring file.
#[inline(always)]
pub(crate) fn isolated(pawns: SquareSet) -> SquareSet {
    pawns - beside(whole_files(pawns))
}

/// The pawns of `side` that no enemy pawn can stop or take.
#[inline(always)]
pub(crate) fn passed(side: Color, own: SquareSet, enemy: SquareSet) -> SquareSet {
    let enemy_front = ahead(!side, enemy);
    own - enemy_front - beside(enemy_front)
}

#[inline(always)]
pub(crate) const fn rank(side: Color, square: Square) -> usize {
    square.relative_to(side).rank() as usize
}

/// The highest rank of any of these, or 0.
#[inline(always)]
pub(crate) const fn foremost(side: Color, squares: SquareSet) -> usize {
    (squares.relative_to(side).bits() | 1).ilog2() as usize / 8
}

/// 0 for a rook's file to 3 for a centre file.
#[inline(always)]
pub(crate) const fn from_edge(file: u8) -> usize {
    (if file < 4 { file } else { 7 - file }) as usize
}

/// The squares of this one's colour.
#[inline(always)]
pub(crate) const fn same_color(square: Square) -> SquareSet {
    if SquareSet::DARK.contains(square) { SquareSet::DARK } else { SquareSet::LIGHT }
}

/// Eight times the ranks between two squares, plus the files.
#[inline(always)]
pub(crate) fn separation(a: Square, b: Square) -> usize {
    static SEPARATIONS: [[u8; 64]; 64] = {
        let mut table = [[0; 64]; 64];
        let mut i = 0;
        while i < 64 * 64 {
            let a = Square::ALL[i / 64];
            let b = Square::ALL[i % 64];
            table[i / 64][i % 64] = 8 * a.rank().abs_diff(b.rank()) + a.file().abs_diff(b.file());
            i += 1;
        }
        table
    };
    usize::from(SEPARATIONS[a.index()][b.index()] & 63)
}
