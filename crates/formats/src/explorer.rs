//! What has been played in a position.

use std::cmp::Reverse;

use gambol_board::{Color, Move, Position};

use crate::pgn::{GameResult, GameView};

/// Counts the moves that games have in one position, however they reached it. A game counts once, by its first visit.
///
/// ```
/// use gambol_formats::{Explorer, pgn::Reader};
///
/// let mut explorer = Explorer::new(&Default::default());
/// let mut games = Reader::new(&b"1. d4 0-1  1. e4 1-0  1. e4 1/2-1/2"[..]);
/// while let Some(game) = games.next_view() {
///     explorer.extend(explorer.visit(&game?));
/// }
/// let first = explorer.continuations()[0];
/// assert_eq!((first.mv.to_string().as_str(), first.games, first.white_wins), ("e2e4", 2, 1));
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    position: Position,
    continuations: Vec<Continuation>,
}

/// A move, and how the games with it went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    pub mv: Move,
    /// The games, those without a result included.
    pub games: u64,
    /// How many White won.
    pub white_wins: u64,
    /// How many were drawn.
    pub draws: u64,
    /// How many Black won.
    pub black_wins: u64,
    rated_games: u64,
    rating_sum: u64,
}

impl Continuation {
    /// Of the players who made the move, where they have a rating.
    pub fn mean_rating(&self) -> Option<u32> {
        (self.rating_sum + self.rated_games / 2).checked_div(self.rated_games).map(|mean| mean as u32)
    }
}

impl Explorer {
    /// An explorer that has seen no game.
    pub fn new(position: &Position) -> Self {
        Self { position: position.clone(), continuations: Vec::new() }
    }

    /// What one game has in the position. Any thread may ask; `extend` counts it.
    pub fn visit(&self, game: &GameView) -> Option<Continuation> {
        let mv = game.moves().nth(game.find(&self.position)?)?;
        let (result, rating) = (game.result(), game.header().rating(self.position.side_to_move()));
        let [white_wins, draws, black_wins] =
            [GameResult::Win(Color::White), GameResult::Draw, GameResult::Win(Color::Black)]
                .map(|one| u64::from(result == one));
        let (rated_games, rating_sum) = (rating.is_some().into(), rating.unwrap_or(0).into());
        Some(Continuation { mv, games: 1, white_wins, draws, black_wins, rated_games, rating_sum })
    }

    /// The moves, the most played first.
    pub fn continuations(&self) -> Vec<Continuation> {
        let mut continuations = self.continuations.clone();
        continuations.sort_by_cached_key(|known| (Reverse(known.games), known.mv.to_string()));
        continuations
    }
}

impl Extend<Continuation> for Explorer {
    fn extend<I: IntoIterator<Item = Continuation>>(&mut self, visits: I) {
        for visit in visits {
            let Some(sum) = self.continuations.iter_mut().find(|known| known.mv == visit.mv) else {
                self.continuations.push(visit);
                continue;
            };
            sum.games += visit.games;
            sum.white_wins += visit.white_wins;
            sum.draws += visit.draws;
            sum.black_wins += visit.black_wins;
            sum.rated_games += visit.rated_games;
            sum.rating_sum += visit.rating_sum;
        }
    }
}
