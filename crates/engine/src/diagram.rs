//! A position and a game as plain text.

use gambol_board::{Color, Game, Move, Notation, Piece, Position, Square};

/// The board in ASCII from White's side, a line at a time.
pub fn diagram(position: &Position) -> impl Iterator<Item = String> {
    let rank = move |rank: u8| {
        let letter =
            |file| Square::new(file, rank).and_then(|square| position.piece_at(square)).map_or('.', Piece::letter);
        (0..8).map(letter).fold(format!("{} ", rank + 1), |line, letter| format!("{line} {letter}"))
    };
    (0..8).rev().map(rank).chain(["   a b c d e f g h".to_owned()])
}

/// Moves with their numbers: `3... Nf6 4. O-O`. It stops at an illegal move.
pub fn numbered(start: &Position, moves: impl IntoIterator<Item = Move>, notation: Notation) -> String {
    let (mut game, mut words) = (Game::new(start.clone()), Vec::new());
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
