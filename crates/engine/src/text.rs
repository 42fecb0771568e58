//! Text for protocols and screens.

use gambol_board::{Color, FenError, Game, Move, Notation, Position, Setup, Square};
use gambol_traits::Score;

/// Text that is safe on a terminal and on a protocol line: control characters and line breaks become spaces.
///
/// ```
/// assert_eq!(gambol_engine::text::printable("Anna\nquit"), "Anna quit");
/// ```
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// The [`printable`] beginning of a text, to quote in an error.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// The centipawns that an interface is told. A win by the tables is 200 pawns less its plies, which is what interfaces
/// and people take for one.
pub fn shown_centipawns(score: Score) -> i32 {
    match score.tablebase_plies() {
        Some(plies) => (20_000 - plies as i32) * score.centipawns().signum(),
        None => score.centipawns(),
    }
}

/// Moves with their numbers. It stops at an illegal move.
///
/// ```
/// use gambol_board::{Notation, Position};
///
/// let start: Position = "4k3/8/8/8/8/8/8/R3K3 b - - 0 9".parse()?;
/// assert_eq!(gambol_engine::text::numbered(&start, start.parse_move("Kd7"), Notation::SAN), "9... Kd7");
/// # Ok::<(), gambol_board::FenError>(())
/// ```
pub fn numbered(start: &Position, moves: impl IntoIterator<Item = Move>, notation: Notation) -> String {
    let mut game = Game::new(start.clone());
    let mut words = Vec::new();
    for mv in moves {
        let before = game.position().clone();
        if game.play(mv).is_err() {
            break;
        }
        match before.side_to_move() {
            Color::White => words.push(format!("{}.", before.move_number())),
            Color::Black if words.is_empty() => words.push(format!("{}...", before.move_number())),
            Color::Black => {}
        }
        words.push(before.write_move(mv, notation));
    }
    words.join(" ")
}

/// Reads a FEN from an interface. Outside Chess960, `KQkq` gives no right to a king or rook that has left its square:
/// editors leave such rights behind. A right given by its file's letter always holds.
///
/// # Errors
/// If it is no valid position.
pub fn read_fen(fen: &str, is_chess960: bool) -> Result<Position, FenError> {
    let position: Position = fen.parse()?;
    let names_files = fen.split_whitespace().nth(2).is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
    if is_chess960 || names_files || !position.has_chess960_castling() {
        return Ok(position);
    }
    let mut setup = Setup::from(&position);
    setup.infer_castling();
    let is_kept = |rook: &Square| position.castling_rooks().contains(*rook);
    setup.castling_rooks = setup.castling_rooks.into_iter().filter(is_kept).collect();
    Ok(Position::try_from(&setup).unwrap_or(position))
}
