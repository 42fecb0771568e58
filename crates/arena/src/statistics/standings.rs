//! The results among any number of players.

use std::collections::{BTreeMap, HashMap, VecDeque};

use gambol_engine::Color;

use super::{GameRecord, Ratings, Tally};

/// One player's totals.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Its name.
    pub name: String,
    /// The games that it lost, drew and won.
    pub results: [u64; 3],
    /// The games that ended by its fault.
    pub forfeits: u64,
}

impl Player {
    /// Its games.
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// Its points.
    pub fn points(&self) -> f64 {
        self.results[2] as f64 + self.results[1] as f64 / 2.0
    }
}

/// The results of a match or a tournament.
///
/// ```
/// use gambol_arena::{GameRecord, Standings};
///
/// let games = ["[White \"New\"] [Black \"Old\"] 1-0", "[White \"Old\"] [Black \"New\"] 1/2-1/2"];
/// let mut standings = Standings::default();
/// standings.add_games(games.iter().filter_map(|text| GameRecord::of(&text.parse().ok()?)));
/// assert_eq!(standings.tally(0, 1).pairs, [0, 0, 0, 1, 0]);
/// assert!(standings.ratings().players[0].elo > 0.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Standings {
    players: Vec<Player>,
    numbers: HashMap<String, usize>,
    /// By the two players' numbers, for the lower.
    tallies: BTreeMap<[usize; 2], Tally>,
}

impl Standings {
    /// The number of the player of this name, who is entered if need be.
    pub fn enter(&mut self, name: &str) -> usize {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.players.push(Player { name: name.to_owned(), ..Player::default() });
            self.players.len() - 1
        })
    }

    /// Counts games, and finds the pairs among them: two games from one opening with the colours changed, of the same
    /// round if possible.
    pub fn add_games(&mut self, games: impl IntoIterator<Item = GameRecord>) {
        let games: Vec<_> = games.into_iter().collect();
        for game in &games {
            self.count_for_players(game);
        }
        let rest = self.add_pairs(games.iter().collect(), |game| game.round.split('.').next().unwrap_or_default());
        for game in self.add_pairs(rest, |_| "") {
            let (tally, side) = self.tally_of(game);
            tally.add_single(game.half_points(side));
        }
    }

    /// The players, in the order of their first games.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// All the games.
    pub fn games(&self) -> u64 {
        self.tallies.values().map(Tally::games).sum()
    }

    /// The results of one player against another.
    pub fn tally(&self, player: usize, opponent: usize) -> Tally {
        let tally = self.tallies.get(&[player.min(opponent), player.max(opponent)]).copied().unwrap_or_default();
        if player < opponent { tally } else { tally.reversed() }
    }

    /// The ratings that best explain the results. The work grows with the square of the number of players.
    pub fn ratings(&self) -> Ratings {
        Ratings::fit(self.players.len(), &self.tallies)
    }

    fn count_for_players(&mut self, game: &GameRecord) {
        for side in Color::ALL {
            let number = self.enter(&game.players[side.index()]);
            let player = &mut self.players[number];
            player.results[game.half_points(side)] += 1;
            player.forfeits += u64::from(game.forfeit == Some(side));
        }
    }

    /// Counts the pairs within each group, and gives the games that are left, in their order.
    fn add_pairs<'a>(&mut self, games: Vec<&'a GameRecord>, group: fn(&GameRecord) -> &str) -> Vec<&'a GameRecord> {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for (place, game) in games.into_iter().enumerate() {
            let [white, black] = &game.players;
            let partner = waiting.get_mut(&(black, white, game.opening, group(game))).and_then(VecDeque::pop_front);
            if let Some((_, partner)) = partner {
                let (tally, side) = self.tally_of(partner);
                tally.add_pair([partner.half_points(side), game.half_points(!side)]);
            } else {
                waiting.entry((white, black, game.opening, group(game))).or_default().push_back((place, game));
            }
        }
        let mut rest: Vec<_> = waiting.into_values().flatten().collect();
        rest.sort_by_key(|&(place, _)| place);
        rest.into_iter().map(|(_, game)| game).collect()
    }

    /// The tally in which a game counts, and the side for which it is kept.
    fn tally_of(&mut self, game: &GameRecord) -> (&mut Tally, Color) {
        let [white, black] = game.players.each_ref().map(|name| self.enter(name));
        let tally = self.tallies.entry([white.min(black), white.max(black)]).or_default();
        (tally, if white < black { Color::White } else { Color::Black })
    }
}

#[test]
fn pairs_are_found_by_their_openings_in_any_order() {
    let game = |white, black, round, moves| {
        let text = format!("[White \"{white}\"] [Black \"{black}\"] [Round \"{round}\"] {moves}");
        GameRecord::of(&text.parse().unwrap()).unwrap()
    };
    let mut standings = Standings::default();
    standings.add_games([
        game("A", "B", 1, "1. e4 {book} e5 1-0"),
        game("B", "A", 4, "1. d4 {book} d5 1-0"),
        game("A", "B", 5, "1. c4 {book} c5 1/2-1/2"),
        game("B", "A", 2, "1. e4 {book} c5 0-1"),
        game("A", "B", 3, "1. d4 {book} f5 0-1"),
    ]);
    let tally = standings.tally(0, 1);
    assert_eq!((tally.pairs, tally.singles, tally.results), ([1, 0, 0, 0, 1], [0, 1, 0], [2, 1, 2]));
}
