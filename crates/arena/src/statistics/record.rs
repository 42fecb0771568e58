//! What a rating needs to know of a game, whichever program ran it.

use gambol_engine::formats::pgn::{self, GameResult};
use gambol_engine::{Color, Position};

/// The values of the `Termination` tag that mean a forfeit.
const FORFEITS: [&str; 6] =
    ["time forfeit", "abandoned", "stalled connection", "disconnection", "illegal move", "rules infraction"];

/// A finished game's players, result and opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// The names of White and Black.
    pub players: [String; 2],
    /// Who won; nobody in a draw.
    pub winner: Option<Color>,
    /// The side whose fault ended the game.
    pub forfeit: Option<Color>,
    /// The `Round` tag.
    pub round: String,
    /// The key of the position from which the players thought for themselves.
    pub(super) opening: u64,
}

impl GameRecord {
    /// None if the game has no result, or not two different players.
    pub fn of(game: &pgn::Game) -> Option<Self> {
        let winner = match game.result() {
            GameResult::Win(side) => Some(side),
            GameResult::Draw => None,
            GameResult::Unknown => return None,
        };
        let tag = |name| game.tag(name).unwrap_or_default().trim();
        let players = [tag("White"), tag("Black")];
        if players[0] == players[1] || players.iter().any(|name| ["", "?"].contains(name)) {
            return None;
        }
        let is_forfeit = FORFEITS.iter().any(|words| tag("Termination").eq_ignore_ascii_case(words));
        let first_mover = game.start().side_to_move();
        let last_mover = if game.main_line.nodes.len().is_multiple_of(2) { first_mover } else { !first_mover };
        Some(Self {
            players: players.map(str::to_owned),
            winner,
            // A forfeit that is drawn is a fallen flag.
            forfeit: is_forfeit.then(|| winner.map_or(last_mover, |side| !side)),
            round: tag("Round").to_owned(),
            opening: end_of_book(game).key(),
        })
    }

    pub(super) fn half_points(&self, side: Color) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == side))
    }
}

/// Cute Chess and fastchess mark the opening's moves `{book}`.
fn end_of_book(game: &pgn::Game) -> Position {
    let mut position = game.start().clone();
    for node in &game.main_line.nodes {
        let is_book = node.comments.first().is_some_and(|comment| comment.starts_with("book"));
        if !is_book || position.play(node.mv).is_err() {
            break;
        }
    }
    position
}
