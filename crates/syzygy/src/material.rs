//! Which pieces a table is about.

use gambol_board::{Color, PieceKind, Position};

/// As a table's name lists them, after the king.
const KINDS: [PieceKind; 5] =
    [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight, PieceKind::Pawn];

/// White's and Black's queens, rooks, bishops, knights and pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material([[u8; 5]; 2]);

impl Material {
    pub fn of(position: &Position) -> Self {
        Self(Color::ALL.map(|side| KINDS.map(|kind| position.pieces(side, kind).len() as u8)))
    }

    /// Reads a name such as `KRPvKR`, in the one spelling that tables have.
    pub fn named(name: &str) -> Option<Self> {
        let place = |letter| KINDS.iter().position(|kind| kind.letter() == letter);
        let places = |side: &str| side.strip_prefix('K')?.chars().map(place).collect::<Option<Vec<_>>>();
        let (white, black) = name.split_once('v')?;
        let sides = [places(white)?, places(black)?];
        let is_usual = sides.iter().all(|side| side.is_sorted())
            && (sides[1].len(), &sides[0]) <= (sides[0].len(), &sides[1])
            && (1..=5).contains(&(sides[0].len() + sides[1].len()));
        let count = |side: &[usize], place| side.iter().filter(|&&own| own == place).count() as u8;
        is_usual.then(|| Self(sides.map(|side| std::array::from_fn(|place| count(&side, place)))))
    }

    pub const fn color_flipped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.color_flipped()
    }

    /// Kings included.
    pub fn piece_count(self) -> usize {
        2 + self.0.as_flattened().iter().map(|&count| usize::from(count)).sum::<usize>()
    }

    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|[.., pawns]| *pawns > 0).count()
    }

    /// Whether a side has just one of some kind, besides its king.
    pub fn has_a_single_piece(self) -> bool {
        self.0.as_flattened().contains(&1)
    }
}
