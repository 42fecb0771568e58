//! All that an evaluator needs to know of a position, and the ways to say it.

pub mod attack_board;
pub mod hanging;
mod letters;

use core::str::FromStr;

pub use attack_board::{AttackBoard, Attackers};
pub use hanging::Hanging;

use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Color, Fault, FenError, Piece, PieceKind, Position, Square, SquareSet, attacks};

/// Where the pieces stand and whose turn it is. It is the way in to the evaluators for another program's board: any
/// board can make one, without allocating.
///
/// ```
/// use gambol_board::{Color, Piece, Placement, Square};
///
/// let letter_on = |square| match square {
///     Square::E1 => 'K',
///     Square::E8 => 'k',
///     _ => '.',
/// };
/// let kings = Placement::from_fn(Color::White, |square| Piece::from_letter(letter_on(square)))?;
/// assert_eq!(kings, "4k3/8/8/8/8/8/8/4K3 w".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    kinds: [SquareSet; 6],
    colors: [SquareSet; 2],
    castling_rooks: SquareSet,
    side_to_move: Color,
}

/// Why a board cannot be evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlacementError {
    /// No game could have this position.
    #[error(transparent)]
    Impossible(#[from] Fault),
    /// The code for this square stands for no piece.
    #[error("the code on {0} is neither a piece nor an empty square")]
    UnknownCode(Square),
    /// The bitboards do not give this square exactly one colour and one kind.
    #[error("the bitboards disagree about {0}")]
    Conflict(Square),
}

impl Placement {
    /// Asks for the piece on each square.
    ///
    /// # Errors
    /// If the board is impossible.
    pub fn from_fn(
        side_to_move: Color,
        mut piece_at: impl FnMut(Square) -> Option<Piece>,
    ) -> Result<Self, PlacementError> {
        Self::decode(side_to_move, |square| Some(piece_at(square)))
    }

    /// Reads an array that runs from a1 along the ranks to h8.
    ///
    /// # Errors
    /// If the board is impossible.
    pub fn from_array(side_to_move: Color, board: &[Option<Piece>; 64]) -> Result<Self, PlacementError> {
        Self::from_fn(side_to_move, |square| board[square.index()])
    }

    /// Reads Rebel's board: a1 is cell 1, a2 is 2, b1 is 11 and h8 is 78. An empty square is 1, White's pawn, knight,
    /// bishop, rook, queen and king are 2 to 7, and Black's 8 to 13. The cells between the files are ignored.
    ///
    /// # Errors
    /// If a square is missing or has another code, or the board is impossible.
    pub fn from_rebel(side_to_move: Color, cells: &[u8]) -> Result<Self, PlacementError> {
        Self::decode(side_to_move, |square| match *cells.get(usize::from(10 * square.file() + square.rank() + 1))? {
            1 => Some(None),
            code @ 2..=13 => Some(piece(i32::from(code - 2) / 6, i32::from(code - 2) % 6)),
            _ => None,
        })
    }

    /// Reads the two arrays of TSCP, which run from a8 along the ranks to h1. The colours are 0 for White and 1 for
    /// Black, the pieces 0 for a pawn to 5 for a king, and an empty square has the colour 6.
    ///
    /// # Errors
    /// If a square has another code, or the board is impossible.
    pub fn from_tscp(side_to_move: Color, colors: &[i32; 64], pieces: &[i32; 64]) -> Result<Self, PlacementError> {
        Self::decode(side_to_move, |square| match colors[square.flip_rank().index()] {
            6 => Some(None),
            color => piece(color, pieces[square.flip_rank().index()]).map(Some),
        })
    }

    /// Reads bitboards with a1 in bit 0 and h1 in bit 7: White's and Black's pieces, and both sides' pawns, knights,
    /// bishops, rooks, queens and kings.
    ///
    /// # Errors
    /// If they disagree, or the board is impossible.
    #[inline]
    pub fn from_bitboards(side_to_move: Color, colors: [u64; 2], kinds: [u64; 6]) -> Result<Self, PlacementError> {
        Self::unchecked(side_to_move, colors, kinds).checked()
    }

    /// No evaluator may see the result before [`check_pieces`](Self::check_pieces) has passed it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn unchecked(side_to_move: Color, colors: [u64; 2], kinds: [u64; 6]) -> Self {
        Self {
            kinds: kinds.map(SquareSet::from_bits),
            colors: colors.map(SquareSet::from_bits),
            castling_rooks: SquareSet::EMPTY,
            side_to_move,
        }
    }

    /// Says which rooks may still castle. Without this none may, which misjudges the opening slightly. Squares that
    /// hold no rook at home beside its king are ignored.
    #[must_use]
    pub fn with_castling(self, rooks: SquareSet) -> Self {
        let usable = |side| {
            let home = SquareSet::rank(0).relative_to(side);
            if home.contains(self.king(side)) { home & self.pieces(side, Rook) } else { SquareSet::EMPTY }
        };
        Self { castling_rooks: rooks & (usable(Color::White) | usable(Color::Black)), ..self }
    }

    /// `read` gives nothing for an unknown code.
    #[inline]
    fn decode(side: Color, mut read: impl FnMut(Square) -> Option<Option<Piece>>) -> Result<Self, PlacementError> {
        let mut colors = [0; 2];
        let mut kinds = [0; 6];
        for square in Square::ALL {
            if let Some(piece) = read(square).ok_or(PlacementError::UnknownCode(square))? {
                colors[piece.color.index()] |= square.to_set().bits();
                kinds[piece.kind.index()] |= square.to_set().bits();
            }
        }
        Self::from_bitboards(side, colors, kinds)
    }

    /// All that the evaluators rely on. It leaves out the one costly test, whether the waiting side is in check.
    #[doc(hidden)]
    #[inline(always)]
    pub fn check_pieces(&self) -> Result<(), PlacementError> {
        let mut any_kind = SquareSet::EMPTY;
        let mut conflicts = self.colors[0] & self.colors[1];
        for kind in self.kinds {
            conflicts |= any_kind & kind;
            any_kind |= kind;
        }
        conflicts |= any_kind ^ self.occupied();
        if let Some(square) = conflicts.first() {
            return Err(PlacementError::Conflict(square));
        }
        Ok(self.check_counts()?)
    }

    #[inline(always)]
    fn check_counts(&self) -> Result<(), Fault> {
        for side in Color::ALL {
            let kings = self.pieces(side, King);
            if kings.is_empty() {
                return Err(Fault::NoKing(side));
            } else if kings.has_several() {
                return Err(Fault::SeveralKings(side));
            } else if self.by_color(side).len() > 16 {
                return Err(Fault::TooManyMen(side));
            } else if self.pieces(side, Pawn).len() > 8 {
                return Err(Fault::TooManyPawns(side));
            }
        }
        if let Some(square) = (self.by_kind(Pawn) & SquareSet::END_RANKS).first() {
            return Err(Fault::PawnOnEndRank(square));
        }
        Ok(())
    }

    #[inline]
    fn checked(self) -> Result<Self, PlacementError> {
        self.check_pieces()?;
        let waiting = !self.side_to_move;
        let gives_check = |kind| {
            attacks::piece(Piece::new(waiting, kind), self.king(waiting), self.occupied())
                .intersects(self.pieces(!waiting, kind))
        };
        if PieceKind::ALL.into_iter().any(gives_check) {
            return Err(Fault::WaitingSideInCheck(waiting).into());
        }
        Ok(self)
    }

    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL.into_iter().find(|&side| self.by_color(side).contains(square))?;
        Some(Piece::new(color, PieceKind::ALL[self.kind_index(square)]))
    }

    /// Rebel's piece list of one side: king, queens, rooks, bishops, knights and pawns, each kind from h8 down the
    /// files to a1.
    pub fn piece_list(&self, side: Color) -> impl Iterator<Item = (PieceKind, Square)> + use<> {
        let placement = *self;
        PieceKind::ALL.into_iter().rev().flat_map(move |kind| {
            let on_file = move |file| (placement.pieces(side, kind) & SquareSet::file(file)).into_iter().rev();
            (0..8).rev().flat_map(on_file).map(move |square| (kind, square))
        })
    }

    /// Where all the pieces of one side stand.
    #[inline(always)]
    pub fn by_color(&self, side: Color) -> SquareSet {
        self.colors[side.index()]
    }

    /// Where both sides' pieces of one kind stand.
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> SquareSet {
        self.kinds[kind.index()]
    }

    /// Where the pieces of one colour and kind stand.
    #[inline(always)]
    pub fn pieces(&self, side: Color, kind: PieceKind) -> SquareSet {
        self.by_color(side) & self.by_kind(kind)
    }

    /// Where any piece stands.
    #[inline(always)]
    pub fn occupied(&self) -> SquareSet {
        self.colors[0] | self.colors[1]
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, side: Color) -> Square {
        self.pieces(side, King).lowest()
    }

    /// The rooks, of both sides, that may still castle.
    #[inline(always)]
    pub const fn castling_rooks(&self) -> SquareSet {
        self.castling_rooks
    }

    /// The [index](PieceKind::index) of the kind of piece on an occupied square, found without a branch.
    #[doc(hidden)]
    #[inline(always)]
    pub fn kind_index(&self, square: Square) -> usize {
        let among = |kinds: SquareSet| usize::from(kinds.contains(square));
        let [knights, bishops, rooks, queens, kings] = [Knight, Bishop, Rook, Queen, King].map(|k| self.by_kind(k));
        among(knights | rooks | kings) | among(bishops | rooks) << 1 | among(queens | kings) << 2
    }
}

fn piece(color: i32, kind: i32) -> Option<Piece> {
    Some(Piece::new(*Color::ALL.get(color as usize)?, *PieceKind::ALL.get(kind as usize)?))
}

impl From<&Position> for Placement {
    #[inline(always)]
    fn from(position: &Position) -> Self {
        Self {
            kinds: PieceKind::ALL.map(|kind| position.by_kind(kind)),
            colors: Color::ALL.map(|side| position.by_color(side)),
            castling_rooks: position.castling_rooks(),
            side_to_move: position.side_to_move(),
        }
    }
}

impl FromStr for Placement {
    type Err = FenError;

    /// Reads a FEN or an EPD record, of which only the board, the side to move and the castling rights matter.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = text.trim_start();
        let field_end = |field: &str| field.as_ptr().addr() + field.len() - text.as_ptr().addr();
        let end = text.split(';').next().unwrap_or(text).split_whitespace().take(3).last().map_or(0, field_end);
        Ok(Self::from(&text[..end].parse::<Position>()?))
    }
}
