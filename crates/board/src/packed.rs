//! Positions and moves in few bytes, in forms that never change.

use core::{fmt, str::FromStr};

use crate::{Color, Move, Piece, PieceKind, Position, Setup, SetupError, Square, SquareSet};

/// The code of a rook that may castle, and of a pawn that can be taken en passant. Those below are the kinds.
const CASTLING_ROOK: u8 = 6;
const PASSING_PAWN: u8 = 7;
const BLACK: u8 = 8;

/// A whole position in 32 bytes, for files and databases. Every later release reads them alike.
///
/// | Bytes | Hold, with numbers little-endian |
/// |---|---|
/// | 0 to 7 | the occupied squares, a1 in bit 0 |
/// | 8 to 23 | four bits for each, low bits first: 0 to 5 for pawn to king, 6 for a rook that may castle, 7 for a pawn that can be taken en passant, plus 8 for Black |
/// | 24 to 27 | the move number |
/// | 28, 29 | the halfmove clock |
/// | 30, 31 | 1 if Black is to move, or else 0 |
///
/// ```
/// use gambol_board::{PackedPosition, Position};
///
/// let bytes = Position::start().pack().to_bytes();
/// assert_eq!(PackedPosition::from_bytes(bytes).unpack(), Ok(Position::start()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedPosition([u8; 32]);

impl Position {
    /// The position in 32 bytes.
    pub fn pack(&self) -> PackedPosition {
        let passing_pawn = self.en_passant().map(|passed| passed.shifted(-self.side_to_move().forward()));
        let code = |square| {
            let Piece { color, kind } = self.piece_at(square)?;
            let code = if self.castling_rooks().contains(square) {
                CASTLING_ROOK
            } else if passing_pawn == Some(square) {
                PASSING_PAWN
            } else {
                kind as u8
            };
            Some(u128::from(code + BLACK * color as u8))
        };
        let codes = self.occupied().into_iter().rev().filter_map(code).fold(0, |codes, code| codes << 4 | code);
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&self.occupied().bits().to_le_bytes());
        bytes[8..24].copy_from_slice(&codes.to_le_bytes());
        bytes[24..28].copy_from_slice(&self.move_number().to_le_bytes());
        bytes[28..30].copy_from_slice(&(self.halfmove_clock() as u16).to_le_bytes());
        bytes[30] = self.side_to_move() as u8;
        PackedPosition(bytes)
    }
}

impl PackedPosition {
    /// Takes any bytes; [`unpack`](Self::unpack) checks them.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The bytes.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    /// The position.
    ///
    /// # Errors
    /// If the bytes describe none.
    pub fn unpack(self) -> Result<Position, SetupError> {
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte));
        let mut setup = Setup::default();
        let mut codes = number(&self.0[8..24]);
        for square in SquareSet::from_bits(number(&self.0[..8]) as u64) {
            let color = if codes as u8 & BLACK == 0 { Color::White } else { Color::Black };
            let kind = match codes as u8 % BLACK {
                CASTLING_ROOK => {
                    setup.castling_rooks |= square;
                    PieceKind::Rook
                }
                PASSING_PAWN => {
                    setup.en_passant = square.to_set().forward(!color).first();
                    PieceKind::Pawn
                }
                index => PieceKind::from_index(index),
            };
            setup[square] = Some(Piece::new(color, kind));
            codes >>= 4;
        }
        setup.move_number = number(&self.0[24..28]) as u32;
        setup.halfmove_clock = number(&self.0[28..30]) as u32;
        setup.side_to_move = Color::ALL[usize::from(self.0[30] & 1)];
        Position::try_from(&setup)
    }
}

/// A move in 16 bits that stand without a position, and that every later release reads alike.
///
/// Bits 0 to 5 are the square that it leaves, bits 6 to 11 the square that it goes to, and bits 12 to 14 are 1 to 4 for
/// a promotion to knight, bishop, rook or queen. Castling goes to the rook's square, and zero is the null move. It
/// parses from and displays as coordinates.
///
/// ```
/// use gambol_board::{PackedMove, Position};
///
/// let packed: PackedMove = "g1f3".parse()?;
/// assert_eq!(packed.bits(), 6 + 21 * 64);
/// assert_eq!(packed.unpack(&Position::start()), Position::start().parse_move("Nf3").ok());
/// # Ok::<(), gambol_board::ParseMoveError>(())
/// ```
#[doc(alias = "UciMove")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedMove(u16);

impl Move {
    /// The move in a form that can be stored.
    pub fn pack(self) -> PackedMove {
        PackedMove::new(self.from(), self.to(), self.promotion())
    }
}

impl PackedMove {
    /// A move between two squares.
    pub fn new(from: Square, to: Square, promotion: Option<PieceKind>) -> Self {
        Self((promotion.map_or(0, PieceKind::index) << 12 | to.index() << 6 | from.index()) as u16)
    }

    /// Takes any bits; [`unpack`](Self::unpack) checks them.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The bits.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The square that it leaves.
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.0 as u8)
    }

    /// The square that it goes to.
    pub const fn to(self) -> Square {
        Square::from_low_bits((self.0 >> 6) as u8)
    }

    /// What a pawn becomes.
    pub fn promotion(self) -> Option<PieceKind> {
        matches!(self.0 >> 12, 1..=4).then(|| PieceKind::from_index((self.0 >> 12) as u8))
    }

    /// The move, if it is legal in the position or is the null move. Castling may also name the king's landing square.
    pub fn unpack(self, position: &Position) -> Option<Move> {
        match self.0 {
            0 => Some(Move::NULL),
            bits if bits >> 12 > 4 => None,
            _ => position.find_move(self.from(), self.to(), self.promotion()),
        }
    }
}

/// The text is no move in coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move in coordinates is two squares and perhaps a promotion, as in e2e4 or e7e8q")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for PackedMove {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let read = || {
            let promotion = match text.get(4..)? {
                "" => None,
                letter @ ("n" | "b" | "r" | "q") => PieceKind::from_letter(letter.parse().ok()?),
                _ => return None,
            };
            Some(Self::new(text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?, promotion))
        };
        if text == "0000" { Ok(Self(0)) } else { read().ok_or(ParseMoveError) }
    }
}

impl fmt::Display for PackedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 {
            return f.write_str("0000");
        }
        write!(f, "{}{}", PackedMove::from(*self), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "{}", kind.letter().to_ascii_lowercase()))
    }
}
