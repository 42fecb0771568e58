//! A position as plain text.

use core::fmt;

use crate::{Piece, Position, Square};

impl Position {
    /// The board in ASCII from White's side, or with figurines under `{:#}`.
    ///
    /// ```
    /// let diagram = gambol_board::Position::start().diagram().to_string();
    /// assert_eq!(diagram.lines().next(), Some("8  r n b q k b n r"));
    /// ```
    pub fn diagram(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let symbol = if f.alternate() { Piece::figurine } else { Piece::letter };
            for rank in (0..8).rev() {
                write!(f, "{} ", rank + 1)?;
                for file in 0..8 {
                    write!(f, " {}", self.piece_at(Square::at(file, rank)).map_or('.', symbol))?;
                }
                writeln!(f)?;
            }
            f.write_str("   a b c d e f g h")
        })
    }
}
