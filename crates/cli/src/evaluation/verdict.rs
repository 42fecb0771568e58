//! A position's assessment in a player's words.

use gambol_board::{Color, Game, Position};
use gambol_engine::Ending;

/// The centipawns from which each phrase holds.
const PHRASES: [(i32, &str); 4] =
    [(400, "is winning"), (170, "is much better"), (80, "is better"), (35, "is slightly better")];

/// The ending, if the rules end the game here.
pub fn ending(position: &Position) -> Option<Ending> {
    Ending::reached(&Game::new(position.clone()))
}

/// `centipawns` are for the side to move, and `groups` are the parts of the score for White.
pub fn in_words(position: &Position, centipawns: i32, groups: &[(&str, f64)]) -> String {
    let mover = position.side_to_move();
    if let Some(ending) = ending(position) {
        return format!("{ending}.");
    }
    let leader = if centipawns >= 0 { mover } else { !mover };
    let check = if position.is_check() { format!(" {mover} is in check.") } else { String::new() };
    let Some((_, phrase)) = PHRASES.iter().find(|(least, _)| centipawns.abs() >= *least) else {
        return format!("The position is about equal.{check}");
    };
    let sign = if leader == Color::White { 1.0 } else { -1.0 };
    let greatest = groups
        .iter()
        .filter(|(group, balance)| sign * balance >= 20.0 && *group != "initiative")
        .max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)));
    let cause = greatest.map(|(group, _)| format!(", above all in {}", group.replace('_', " "))).unwrap_or_default();
    format!("{leader} {phrase}{cause}.{check}")
}
