//! What each side attacks: Rebel's attack boards, and the square sets that the terms use in their place.

use core::{fmt, ops::Index};

use gambol_board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Square, SquareSet, attacks};

use crate::Placement;

/// One piece's attacks.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub direct: SquareSet,
    /// With the squares that it reaches through pieces of its own.
    pub with_x_rays: SquareSet,
}

impl Lines {
    #[inline(always)]
    pub fn of(placement: &Placement, side: Color, kind: PieceKind, from: Square) -> Self {
        let plain = |direct| Self { direct, with_x_rays: direct };
        match kind {
            Pawn => plain(attacks::pawn(side, from)),
            Knight => plain(attacks::knight(from)),
            King => plain(attacks::king(from)),
            Bishop => Self::diagonal(placement, side, from),
            Rook => Self::straight(placement, side, from),
            Queen => {
                let (a, b) = (Self::diagonal(placement, side, from), Self::straight(placement, side, from));
                Self { direct: a.direct | b.direct, with_x_rays: a.with_x_rays | b.with_x_rays }
            }
        }
    }

    #[inline(always)]
    fn diagonal(placement: &Placement, side: Color, from: Square) -> Self {
        let direct = attacks::bishop(from, placement.occupied());
        let friends = placement.pieces(side, Bishop) | placement.pieces(side, Queen);
        let through = attacks::bishop(from, placement.occupied() - friends);
        let past_pawns = attacks::pawns(side, through & placement.pieces(side, Pawn)) & attacks::bishop_lines(from);
        Self { direct, with_x_rays: through | past_pawns }
    }

    #[inline(always)]
    fn straight(placement: &Placement, side: Color, from: Square) -> Self {
        let direct = attacks::rook(from, placement.occupied());
        let friends = placement.pieces(side, Rook) | placement.pieces(side, Queen);
        let through = attacks::rook(from, placement.occupied() - friends);
        Self { direct, with_x_rays: through }
    }
}

/// One side's attacks, with the attackers counted up to three.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    kinds: [SquareSet; 6],
    pub once: SquareSet,
    pub twice: SquareSet,
    thrice: SquareSet,
}

impl Reach {
    #[inline(always)]
    pub fn of_pawns_and_king(placement: &Placement, side: Color) -> Self {
        let (mut reach, ahead) = (Self::default(), placement.pieces(side, Pawn).forward(side));
        for (kind, direct) in [(Pawn, ahead.east()), (Pawn, ahead.west()), (King, attacks::king(placement.king(side)))]
        {
            reach.add(kind, Lines { direct, with_x_rays: direct });
        }
        reach
    }

    #[inline(always)]
    pub fn add(&mut self, kind: PieceKind, lines: Lines) {
        self.kinds[kind.index()] |= lines.direct;
        self.thrice |= self.twice & lines.with_x_rays;
        self.twice |= self.once & lines.with_x_rays;
        self.once |= lines.with_x_rays;
    }

    #[inline(always)]
    pub fn by(&self, kind: PieceKind) -> SquareSet {
        self.kinds[kind.index()]
    }

    /// The attack board, with one set for each bit of its bytes.
    #[inline(always)]
    pub fn planes(&self) -> Planes {
        let odd = (self.once - self.twice) | self.thrice;
        let minors = self.by(Knight) | self.by(Bishop);
        Planes([odd, self.twice, SquareSet::EMPTY, self.by(Pawn), minors, self.by(Rook), self.by(Queen), self.by(King)])
    }
}

pub(crate) struct Planes([SquareSet; 8]);

impl Planes {
    #[inline(always)]
    pub fn at(&self, square: Square) -> Attackers {
        #[cfg(target_feature = "avx512f")]
        return Attackers(crate::x86::sets_holding(&self.0, square));
        #[cfg(not(target_feature = "avx512f"))]
        Attackers(sets_holding(&self.0, square))
    }
}

/// A bit for each of the sets that holds the square.
#[cfg(any(test, not(target_feature = "avx512f")))]
#[inline(always)]
pub(crate) fn sets_holding(sets: &[SquareSet; 8], square: Square) -> u8 {
    sets.iter().rev().fold(0, |byte, set| 2 * byte + u8::from(set.contains(square)))
}

/// Rebel's byte for one side's attacks on one square: the count in bits 0 to 2, then a bit each for pawn, minor piece,
/// rook, queen and king.
///
/// A slider that stands behind own sliders of the same direction adds to the count but sets no bit, and so does a
/// bishop or queen for the one square beyond an own pawn that it supports from behind. The count stops at 7.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Attackers(pub(crate) u8);

impl Attackers {
    const fn bit(kind: PieceKind) -> u8 {
        [8, 16, 16, 32, 64, 128][kind.index()]
    }

    /// The byte.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// How many pieces attack the square.
    pub const fn count(self) -> u8 {
        self.0 & 7
    }

    /// Whether such a piece attacks it directly. Knights and bishops are not told apart.
    pub const fn includes(self, kind: PieceKind) -> bool {
        self.0 & Self::bit(kind) != 0
    }

    /// 0 for a pawn, then minor piece, rook, queen and king. The square must be attacked.
    #[inline(always)]
    pub(crate) const fn cheapest(self) -> usize {
        (self.0 >> 3 | 16).trailing_zeros() as usize
    }
}

impl fmt::Debug for Attackers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attackers({:#010b})", self.0)
    }
}

/// One side's [`Attackers`] of every square, occupied or not. Index it by square.
///
/// ```
/// use gambol_board::{Color, Position, Square};
/// use gambol_eval::AttackBoard;
///
/// let white = AttackBoard::new(&(&Position::start()).into(), Color::White);
/// assert_eq!(white[Square::F2].bits(), 129); // the king alone
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttackBoard([Attackers; 64]);

impl AttackBoard {
    /// The attacks of `side`.
    pub fn new(placement: &Placement, side: Color) -> Self {
        let mut board = [Attackers::default(); 64];
        for kind in PieceKind::ALL {
            for from in placement.pieces(side, kind) {
                let lines = Lines::of(placement, side, kind, from);
                for square in lines.with_x_rays {
                    let Attackers(byte) = &mut board[square.index()];
                    *byte += u8::from(*byte & 7 < 7);
                    *byte |= if lines.direct.contains(square) { Attackers::bit(kind) } else { 0 };
                }
            }
        }
        Self(board)
    }
}

impl Index<Square> for AttackBoard {
    type Output = Attackers;

    fn index(&self, square: Square) -> &Attackers {
        &self.0[square.index()]
    }
}
