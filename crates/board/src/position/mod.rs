//! The position and what can be read from it.

mod castling;
mod checks;
mod from_setup;
mod pins;
mod play;
pub mod replay;
mod undo;

use core::{fmt, hash};

pub use pins::ChecksAndPins;
pub use undo::Undo;

use crate::cells::{self, CELLS, Cell};
use crate::{Color, Move, Piece, PieceKind, Setup, Square, SquareSet, zobrist};

/// A valid chess position, standard or Chess960. It parses from and displays as FEN.
///
/// Cloning is cheap and allocates nothing. Two positions are equal when their FENs are.
///
/// ```
/// use gambol_board::Position;
///
/// let mut position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// assert_eq!(position.legal_moves().len(), 15);
/// position.play(position.parse_move("O-O")?)?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[repr(C, align(32))]
pub struct Position {
    /// By kind, then by colour. A length of eight spares the bounds check on a cell's kind.
    sets: [SquareSet; 8],
    state: State,
    cells: [Cell; CELLS],
}

/// Where the colours' sets begin.
const COLORS: usize = 6;
/// The largest move number that a set-up keeps, leaving room to count on from it.
const MAX_MOVE_NUMBER: u32 = 1_000_000_000;

/// Everything but the placement; a move cannot be taken back without it.
#[derive(Clone, Copy, Debug)]
struct State {
    key: u64,
    pawn_key: u64,
    checkers: SquareSet,
    pinned: SquareSet,
    castling_rooks: SquareSet,
    halfmove_clock: u16,
    /// The plies since White's first move.
    ply: u32,
    side: Color,
    /// The square that a pawn just passed, if an enemy pawn stands beside it. Polyglot's key needs no more.
    passed_square: Option<Square>,
    /// A bit for the file of each pawn that can legally capture there.
    en_passant_files: u8,
}

impl Position {
    /// The starting position of standard chess.
    pub fn start() -> Self {
        Self::from_valid(&Setup::start())
    }

    /// Builds the position without checking it, dropping the rights that cannot be used.
    pub(crate) fn from_valid(setup: &Setup) -> Self {
        let side = setup.side_to_move;
        let mut position = Self {
            sets: [SquareSet::EMPTY; 8],
            cells: cells::EMPTY_CELLS,
            state: State {
                key: if side == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
                pawn_key: 0,
                checkers: SquareSet::EMPTY,
                pinned: SquareSet::EMPTY,
                castling_rooks: SquareSet::EMPTY,
                halfmove_clock: setup.halfmove_clock.try_into().unwrap_or(u16::MAX),
                ply: 2 * (setup.move_number.clamp(1, MAX_MOVE_NUMBER) - 1) + side.index() as u32,
                side,
                passed_square: None,
                en_passant_files: 0,
            },
        };
        for square in Square::ALL {
            if let Some(piece) = setup[square] {
                position.put(piece.color, Cell::new(piece.color, piece.kind), square);
            }
        }
        position.grant_castling(setup.castling_rooks);
        if let Some(passed) = setup.en_passant
            && position.could_have_been_passed(passed)
        {
            position.offer_en_passant(passed);
        }
        position.find_checks_and_pins(side);
        position
    }

    /// The border is the same in every position, and is left alone.
    #[inline(always)]
    fn copy_pieces(&mut self, source: &Self) {
        const BOARD_ROWS: core::ops::Range<usize> = 3 * cells::WIDTH..11 * cells::WIDTH;
        self.cells[BOARD_ROWS].copy_from_slice(&source.cells[BOARD_ROWS]);
        self.sets = source.sets;
    }

    fn could_have_been_passed(&self, passed: Square) -> bool {
        let side = self.side_to_move();
        let forward = self.side_to_move().forward();
        passed.relative_to(side).rank() == 5
            && self.pieces(!side, PieceKind::Pawn).contains(passed.shifted(-forward))
            && !self.occupied().intersects(passed.to_set() | passed.shifted(forward))
    }

    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Color {
        self.state.side
    }

    /// The 14x16 array: see [`mailbox`](crate::mailbox).
    #[inline]
    pub const fn cells(&self) -> &[Cell; CELLS] {
        &self.cells
    }

    #[inline]
    pub(crate) const fn cell(&self, square: Square) -> Cell {
        self.cells[cells::index(square)]
    }

    /// The piece on a square.
    #[inline]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(square).piece()
    }

    /// Where the pieces of one colour and kind stand.
    #[inline]
    pub fn pieces(&self, side: Color, kind: PieceKind) -> SquareSet {
        self.by_color(side) & self.by_kind(kind)
    }

    /// Where all the pieces of one side stand.
    #[inline]
    pub const fn by_color(&self, side: Color) -> SquareSet {
        self.sets[COLORS + side.index()]
    }

    /// Where both sides' pieces of one kind stand.
    #[inline]
    pub const fn by_kind(&self, kind: PieceKind) -> SquareSet {
        self.sets[kind.index()]
    }

    #[inline]
    pub(crate) fn diagonal_sliders(&self) -> SquareSet {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    #[inline]
    pub(crate) fn straight_sliders(&self) -> SquareSet {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    /// Where any piece stands.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.by_color(Color::White) | self.by_color(Color::Black)
    }

    /// Where a side's king stands.
    #[inline]
    pub fn king(&self, side: Color) -> Square {
        self.pieces(side, PieceKind::King).lowest()
    }

    /// The square on which a pawn can be taken en passant, only if that capture is legal.
    #[inline]
    pub const fn en_passant(&self) -> Option<Square> {
        if self.state.en_passant_files == 0 { None } else { self.state.passed_square }
    }

    #[inline]
    pub(crate) const fn passed_square(&self) -> Option<Square> {
        self.state.passed_square
    }

    /// The pawns that can legally capture en passant.
    #[inline]
    pub(crate) fn en_passant_capturers(&self) -> SquareSet {
        SquareSet::from_bits(u64::from(self.state.en_passant_files) << (32 - 8 * self.state.side.index()))
    }

    /// The plies since the last capture or pawn move. It stops at 65,535.
    #[inline]
    pub const fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock as u32
    }

    /// The number of the move being played, from 1.
    #[inline]
    pub const fn move_number(&self) -> u32 {
        self.state.ply / 2 + 1
    }

    /// The Zobrist key of the pieces, the side to move, the castling rights and a legal en-passant capture:
    /// just what the repetition rule compares.
    #[inline]
    #[doc(alias = "zobrist", alias = "hash")]
    pub const fn key(&self) -> u64 {
        self.state.key
    }

    /// The Zobrist key of the pawns alone.
    #[inline]
    pub const fn pawn_key(&self) -> u64 {
        self.state.pawn_key
    }

    /// The kind of piece that a legal move moves.
    #[inline]
    pub const fn moved_kind(&self, mv: Move) -> PieceKind {
        self.cell(mv.from()).kind()
    }

    /// The kind of piece that a legal move captures.
    #[inline]
    pub fn captured_kind(&self, mv: Move) -> Option<PieceKind> {
        // The empty square behind a pawn taken en passant reads as a pawn.
        self.is_capture(mv).then(|| self.cell(mv.to()).kind())
    }

    /// Whether a legal move captures.
    #[inline]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.by_color(!self.side_to_move()).contains(mv.to()) || mv.is_en_passant()
    }

    /// The same position with the colours exchanged and the board upside down.
    ///
    /// ```
    /// # use gambol_board::Position;
    /// let position: Position = "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.color_flipped().to_string(), "4k2r/4p3/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), gambol_board::FenError>(())
    /// ```
    #[must_use]
    pub fn color_flipped(&self) -> Self {
        let mut setup = Setup::from(self);
        for square in Square::ALL {
            setup[square] = self.piece_at(square.flip_rank()).map(|piece| Piece::new(!piece.color, piece.kind));
        }
        setup.side_to_move = !self.side_to_move();
        setup.castling_rooks = self.castling_rooks().relative_to(Color::Black);
        setup.en_passant = self.passed_square().map(Square::flip_rank);
        Self::from_valid(&setup)
    }
}

impl Clone for Position {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    /// Faster than `clone`, because the border is already in place.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.copy_pieces(source);
        self.state = source.state;
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let rest =
            |p: &Self| (p.side_to_move(), p.castling_rooks(), p.en_passant(), p.halfmove_clock(), p.move_number());
        self.cells == other.cells && rest(self) == rest(other)
    }
}

impl Eq for Position {}

impl hash::Hash for Position {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
