//! What has been played in a position.

use std::cmp::Reverse;

use gambol_board::{Color, Move, Position};

use crate::pgn::{GameResult, GameView, Reach};

/// Counts the moves that games have in one position, however they reached it. A game counts once, by its first visit.
/// A move that it only has in a variation is counted apart, and is no game played.
///
/// ```
/// use gambol_formats::{Explorer, pgn::Reader};
///
/// let mut explorer = Explorer::new(&Default::default());
/// let mut games = Reader::new(&b"1. d4 (1. e4) 0-1  1. e4 1-0  1. e4 1/2-1/2"[..]);
/// while let Some(game) = games.next_view() {
///     explorer.add(explorer.visit(&game?));
/// }
/// let first = explorer.continuations()[0];
/// assert_eq!((first.mv.to_string().as_str(), first.games, first.variations), ("e2e4", 2, 1));
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    position: Position,
    continuations: Vec<Continuation>,
    with_other_rights: u64,
}

/// What one game has in an [`Explorer`]'s position.
#[derive(Clone, Debug)]
pub struct Visit {
    continuations: Vec<Continuation>,
    has_other_rights: bool,
}

/// A move, and how the games with it went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    pub mv: Move,
    /// The games in which it was played, those without a result included.
    pub games: u64,
    /// How many White won.
    pub white_wins: u64,
    /// How many were drawn.
    pub draws: u64,
    /// How many Black won.
    pub black_wins: u64,
    /// The other games that have it in a variation.
    pub variations: u64,
    rated_games: u64,
    rating_sum: u64,
}

impl Continuation {
    /// Of the players who made the move, where they have a rating.
    pub fn mean_rating(&self) -> Option<u32> {
        (self.rating_sum + self.rated_games / 2).checked_div(self.rated_games).map(|mean| mean as u32)
    }

    fn played(mv: Move, result: GameResult, rating: Option<u32>) -> Self {
        Self {
            mv,
            games: 1,
            white_wins: (result == GameResult::Win(Color::White)).into(),
            draws: (result == GameResult::Draw).into(),
            black_wins: (result == GameResult::Win(Color::Black)).into(),
            variations: 0,
            rated_games: rating.is_some().into(),
            rating_sum: rating.unwrap_or(0).into(),
        }
    }

    fn in_variation(mv: Move) -> Self {
        Self { games: 0, variations: 1, ..Self::played(mv, GameResult::Unknown, None) }
    }
}

impl Explorer {
    /// An explorer that has seen no game.
    pub fn new(position: &Position) -> Self {
        Self { position: position.clone(), continuations: Vec::new(), with_other_rights: 0 }
    }

    /// Looks through one game. Any thread may do so; [`add`](Self::add) counts what was found.
    pub fn visit(&self, game: &GameView) -> Visit {
        let reach = game.reach(&self.position);
        let mut continuations = Vec::new();
        if let Reach::After(plies) = reach
            && let Some(mv) = game.moves().nth(plies)
        {
            let rating = game.header().rating(self.position.side_to_move());
            continuations.push(Continuation::played(mv, game.result(), rating));
        }
        if game.has_variations() {
            game.for_each_move(|found| {
                let is_here = found.is_variation && found.position.key() == self.position.key();
                if is_here && continuations.iter().all(|known| known.mv != found.mv) {
                    continuations.push(Continuation::in_variation(found.mv));
                }
            });
        }
        Visit { continuations, has_other_rights: reach == Reach::WithOtherRights }
    }

    /// Counts a game.
    pub fn add(&mut self, visit: Visit) {
        self.with_other_rights += u64::from(visit.has_other_rights);
        for found in visit.continuations {
            let Some(sum) = self.continuations.iter_mut().find(|known| known.mv == found.mv) else {
                self.continuations.push(found);
                continue;
            };
            sum.games += found.games;
            sum.white_wins += found.white_wins;
            sum.draws += found.draws;
            sum.black_wins += found.black_wins;
            sum.variations += found.variations;
            sum.rated_games += found.rated_games;
            sum.rating_sum += found.rating_sum;
        }
    }

    /// The moves, the most played first.
    pub fn continuations(&self) -> Vec<Continuation> {
        let mut continuations = self.continuations.clone();
        continuations.sort_by_cached_key(|known| (Reverse((known.games, known.variations)), known.mv.to_string()));
        continuations
    }

    /// The games that are not counted because they have the position with other rights to castle or to take en passant.
    pub const fn with_other_rights(&self) -> u64 {
        self.with_other_rights
    }
}
