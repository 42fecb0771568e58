//! FEN, X-FEN and Shredder-FEN.

use alloc::string::{String, ToString};
use core::{fmt, fmt::Write, str::FromStr};

use crate::excerpt::excerpt;
use crate::{Color, Piece, PieceKind, Position, Setup, SetupError, Square, SquareSet, Wing};

/// Why a text is not the FEN of a valid position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    #[error("the FEN is empty")]
    Empty,
    /// The board has this many ranks.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// This rank, counted from 1, is too short or too long.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// This character, on this rank, is neither a piece nor a number of empty squares.
    #[error("`{}` on rank {rank} is not a piece letter", .0.escape_debug(), rank = .1)]
    PieceLetter(char, u8),
    /// Nothing follows the board.
    #[error("the side to move (`w` or `b`) is missing")]
    NoSideToMove,
    /// The second field is wrong.
    #[error("the side to move is `{0}`, not `w` or `b`")]
    SideToMove(String),
    /// The third field is wrong.
    #[error("the castling rights `{0}` are not `-`, letters of `KQkq` or file letters")]
    Castling(String),
    /// The fourth field is wrong.
    #[error("the en-passant field `{0}` is not `-` or a square")]
    EnPassant(String),
    /// The fifth or sixth field is wrong.
    #[error("the move counter `{0}` is not a whole number from 0 up")]
    Counter(String),
    /// There is a seventh field.
    #[error("`{0}` follows the six fields of the FEN")]
    Trailing(String),
    /// The text is well formed, but the position is not valid.
    #[error(transparent)]
    Invalid(#[from] SetupError),
}

impl FromStr for Position {
    type Err = FenError;

    /// Reads FEN, X-FEN or Shredder-FEN, as [`Setup`] does, and validates it.
    fn from_str(fen: &str) -> Result<Self, FenError> {
        Ok(Self::try_from(&fen.parse::<Setup>()?)?)
    }
}

impl FromStr for Setup {
    type Err = FenError;

    /// Reads FEN, X-FEN or Shredder-FEN. The board and the side to move are enough; later fields take defaults.
    /// `KQkq` stand for the outermost rooks.
    fn from_str(fen: &str) -> Result<Self, FenError> {
        let mut fields = fen.split(|c: char| c.is_whitespace() || c == '\u{feff}').filter(|field| !field.is_empty());
        let mut setup = Self::default();
        setup.read_board(fields.next().ok_or(FenError::Empty)?)?;
        setup.side_to_move = match fields.next().ok_or(FenError::NoSideToMove)? {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenError::SideToMove(excerpt(other))),
        };
        if let Some(field) = fields.next().filter(|field| !is_dash(field)) {
            setup.read_castling(field).ok_or_else(|| FenError::Castling(excerpt(field)))?;
        }
        if let Some(field) = fields.next().filter(|field| !is_dash(field)) {
            setup.en_passant = Some(field.parse().map_err(|_| FenError::EnPassant(excerpt(field)))?);
        }
        setup.halfmove_clock = fields.next().map_or(Ok(0), read_counter)?;
        setup.move_number = fields.next().map_or(Ok(1), read_counter)?;
        match fields.next() {
            Some(field) => Err(FenError::Trailing(excerpt(field))),
            None => Ok(setup),
        }
    }
}

fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "–" | "—" | "−")
}

fn read_counter(field: &str) -> Result<u32, FenError> {
    if field.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok(field.parse().unwrap_or(u32::MAX))
    } else {
        Err(FenError::Counter(excerpt(field)))
    }
}

impl Setup {
    fn read_board(&mut self, field: &str) -> Result<(), FenError> {
        let rows = field.strip_suffix('/').unwrap_or(field).split('/');
        let count = rows.clone().count();
        if count != 8 {
            return Err(FenError::RankCount(count));
        }
        for (rank, row) in (0..8).rev().zip(rows) {
            let mut file = 0_u8;
            for letter in row.chars() {
                if let '1'..='8' = letter {
                    file = file.saturating_add(letter as u8 - b'0');
                    continue;
                }
                let piece = Piece::from_letter(letter).ok_or(FenError::PieceLetter(letter, rank + 1))?;
                self[Square::new(file, rank).ok_or(FenError::RankLength(rank + 1))?] = Some(piece);
                file += 1;
            }
            if file != 8 {
                return Err(FenError::RankLength(rank + 1));
            }
        }
        Ok(())
    }

    fn read_castling(&mut self, field: &str) -> Option<()> {
        for letter in field.bytes().filter(|&letter| letter != b'-') {
            let side = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let rook = match letter.to_ascii_lowercase() {
                b'k' => self.outermost_rook(side, Wing::King),
                b'q' => self.outermost_rook(side, Wing::Queen),
                file => Some(Square::from_ascii(file, b'1')?.relative_to(side)),
            };
            if let Some(rook) = rook {
                self.castling_rooks |= rook;
            }
        }
        Some(())
    }
}

impl Position {
    /// The first four fields of the FEN, as EPD records and opening books hold them.
    pub fn fen_without_counters(&self) -> String {
        Fen { position: self, shredder: false, counters: false }.to_string()
    }

    /// The FEN with every castling right written as its rook's file: `HAha` for `KQkq`.
    pub fn shredder_fen(&self) -> String {
        Fen { position: self, shredder: true, counters: true }.to_string()
    }
}

impl fmt::Display for Position {
    /// Writes X-FEN, which for standard chess is plain FEN.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fen { position: self, shredder: false, counters: true }.fmt(f)
    }
}

struct Fen<'a> {
    position: &'a Position,
    shredder: bool,
    counters: bool,
}

impl Fen<'_> {
    fn write_rank(&self, f: &mut fmt::Formatter<'_>, rank: u8) -> fmt::Result {
        let mut empty = 0;
        for square in SquareSet::rank(rank) {
            match self.position.piece_at(square) {
                None => empty += 1,
                Some(piece) if empty == 0 => f.write_char(piece.letter())?,
                Some(piece) => write!(f, "{}{piece}", core::mem::take(&mut empty))?,
            }
        }
        if empty == 0 { Ok(()) } else { write!(f, "{empty}") }
    }

    fn castling_letter(&self, side: Color, wing: Wing) -> Option<char> {
        let position = self.position;
        let rook = position.castling_rook(side, wing)?;
        let is_outermost = wing.outermost(position.king(side), position.pieces(side, PieceKind::Rook)) == Some(rook);
        let letter = match wing {
            _ if self.shredder || !is_outermost => rook.file_letter(),
            Wing::King => 'k',
            Wing::Queen => 'q',
        };
        Some(if side == Color::White { letter.to_ascii_uppercase() } else { letter })
    }
}

impl fmt::Display for Fen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position;
        for rank in (0..8).rev() {
            self.write_rank(f, rank)?;
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        f.write_str(if position.side_to_move() == Color::White { "w " } else { "b " })?;
        for side in Color::ALL {
            for letter in Wing::ALL.into_iter().filter_map(|wing| self.castling_letter(side, wing)) {
                f.write_char(letter)?;
            }
        }
        if position.castling_rooks().is_empty() {
            f.write_char('-')?;
        }
        match position.en_passant() {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        if self.counters {
            write!(f, " {} {}", position.halfmove_clock(), position.move_number())?;
        }
        Ok(())
    }
}
