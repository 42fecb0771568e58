//! The work that is done for a player beside the game.

use std::thread::JoinHandle;

use gambol_analysis::review::{Review, Verdict};
use gambol_board::Game;
use gambol_engine::{SearchError, Session};

#[derive(Default)]
pub struct Analyst {
    /// The engine that follows the board on the live screen, and its latest word.
    pub follower: Option<(Session, String)>,
    pub reviewing: Option<JoinHandle<Result<Review, SearchError>>>,
    pub review: Option<Review>,
}

impl Analyst {
    /// The score and line for the position on the board, while they are asked for.
    pub fn opinion(&self) -> Option<&str> {
        self.follower.as_ref().map(|(_, opinion)| &**opinion)
    }

    pub const fn is_reviewing(&self) -> bool {
        self.reviewing.is_some()
    }

    /// What the last review said of this game's moves, as far as they are the same.
    pub fn verdicts(&self, game: &Game) -> &[Verdict] {
        let verdicts = self.review.as_ref().map_or(&[][..], Review::moves);
        let has_same_start = verdicts.first().is_some_and(|first| first.position == *game.start());
        &verdicts[..verdicts
            .iter()
            .zip(game.moves())
            .take_while(|(verdict, mv)| has_same_start && verdict.mv == *mv)
            .count()]
    }
}
