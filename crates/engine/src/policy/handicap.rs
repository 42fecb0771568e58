//! Playing below full strength, with the mistakes that people make.
//!
//! A weaker player calculates less far, judges less exactly, and trusts first impressions: that is how a quiet idea is
//! missed, a defended pawn gets taken or a threat goes unanswered.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use gambol_board::{Move, PieceKind, Position};
use gambol_search::Line;
use gambol_traits::{Evaluator, PlayedMove};

use super::dice::Dice;

pub(crate) const FULL_STRENGTH: i64 = LEVELS.len() as i64 + 1;
pub(crate) const RATINGS: RangeInclusive<i64> = PLAYERS[0].0..=PLAYERS[PLAYERS.len() - 1].0;

/// Ratings, each with the doublings of its nodes, and its lines, most loss, error and impression. Other ratings lie on
/// the line between two. `benches/ratings` measures both tables.
const PLAYERS: [(i64, [f64; 5]); 9] = [
    (600, [6.0, 40.0, 800.0, 560.0, 100.0]),
    (770, [6.0, 27.0, 600.0, 415.0, 80.0]),
    (1400, [9.2, 13.0, 275.0, 185.0, 34.0]),
    (1620, [10.5, 9.0, 185.0, 118.0, 21.0]),
    (1810, [11.5, 6.0, 130.0, 78.0, 13.0]),
    (2020, [12.5, 4.0, 85.0, 46.0, 6.0]),
    (2350, [14.0, 3.0, 50.0, 22.0, 1.0]),
    (2640, [15.6, 3.0, 35.0, 12.0, 0.0]),
    (2850, [16.8, 2.0, 24.0, 8.0, 0.0]),
];

/// Each level's rating, depth, lines, error and glances.
const LEVELS: [(u32, u32, usize, u32, i32); 9] = [
    (750, 1, 256, 250, 70),
    (1050, 1, 256, 150, 35),
    (1450, 2, 24, 110, 16),
    (1650, 3, 12, 80, 8),
    (1750, 4, 6, 60, 4),
    (1850, 5, 4, 40, 2),
    (2150, 7, 3, 25, 0),
    (2350, 9, 2, 12, 0),
    (2600, 12, 1, 0, 0),
];

/// So far ahead, a rated player stops dithering and goes for mate.
const OVERWHELMING: i32 = 1500;

#[derive(Clone, Copy, Default)]
pub(crate) struct Handicap {
    rating: u32,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// How many of the best moves come to mind.
    pub(super) lines: usize,
    /// The most centipawns that one move may throw away, of those that the player can see.
    pub(super) most_loss: Option<i32>,
    /// The most centipawns by which a move is overrated.
    error: u32,
    /// The moves in a hundred that are played at a glance.
    glances: i32,
    /// How much of any other move's value is its first impression, in percent.
    impression: i32,
}

impl Handicap {
    /// That of a rating or, without one, of a level. Full strength has none.
    pub fn of(level: i64, rating: Option<i64>) -> Option<Self> {
        rating.map(Self::rated).or_else(|| {
            let &(rating, depth, lines, error, glances) = LEVELS.get(usize::try_from(level - 1).ok()?)?;
            Some(Self { rating, depth: Some(depth), lines, error, glances, ..Self::default() })
        })
    }

    fn rated(rating: i64) -> Self {
        let above = PLAYERS.partition_point(|&(own, _)| own < rating).clamp(1, PLAYERS.len() - 1);
        let ((low, weaker), (high, stronger)) = (PLAYERS[above - 1], PLAYERS[above]);
        let share = (rating - low) as f64 / (high - low) as f64;
        let [doublings, lines, most_loss, error, impression] =
            std::array::from_fn(|column| weaker[column] + share * (stronger[column] - weaker[column]));
        Self {
            rating: rating as u32,
            depth: None,
            nodes: Some(doublings.exp2() as u64),
            lines: lines.round() as usize,
            most_loss: Some(most_loss as i32),
            error: error as u32,
            glances: 0,
            impression: impression as i32,
        }
    }

    pub const fn rating(self) -> u32 {
        self.rating
    }

    pub(super) fn choose<'a>(
        self,
        position: &Position,
        lines: &'a [Line],
        bonus: impl Fn(Move) -> i32,
        evaluator: &mut dyn Evaluator,
        mut dice: Dice,
    ) -> Option<&'a Line> {
        let best = lines.first()?;
        let takes_a_piece = position.exchange_value(best.moves()[0]) >= PieceKind::Knight.exchange_value();
        if self.most_loss.is_some() && (takes_a_piece || best.score().centipawns() >= OVERWHELMING) {
            return Some(best);
        }
        let impression = if dice.up_to(99) < self.glances { 100 } else { self.impression };
        let is_bearable = |line: &&Line| {
            self.most_loss.is_none_or(|most| best.score().centipawns() - line.score().centipawns() <= most)
        };
        evaluator.set_root(position);
        lines.iter().take(self.lines).filter(is_bearable).min_by_key(|line| {
            let (mv, searched) = (line.moves()[0], line.score().centipawns());
            let judged = searched + (first_impression(position, mv, evaluator) - searched) * impression / 100;
            Reverse(judged + bonus(mv) + dice.up_to(self.error))
        })
    }
}

/// How a move looks to someone who does not think about the reply, but does know that a piece may be taken back.
fn first_impression(position: &Position, mv: Move, evaluator: &mut dyn Evaluator) -> i32 {
    let after = position.after(mv);
    evaluator.make_move(PlayedMove::new(position, mv, &after));
    let looks = -evaluator.evaluate(&after).score().centipawns();
    evaluator.pop();
    looks + position.exchange_value(mv).min(0) / 2
}

#[cfg(test)]
mod tests {
    use gambol_traits::{Evaluation, Score};

    use super::*;

    /// Sees nothing in any position.
    struct Blind;

    impl Evaluator for Blind {
        fn evaluate(&mut self, _: &Position) -> Evaluation {
            Score::ZERO.into()
        }
    }

    /// The moves chosen in a hundred tries, when e4 has this score, d4 is 10 worse and h4 is 500 worse.
    fn choices(handicap: Handicap, score: i32, bonus_for_d4: i32) -> [usize; 3] {
        let position = Position::default();
        let moves = ["e4", "d4", "h4"].map(|text| position.parse_move(text).unwrap());
        let line = |(mv, loss)| Line::new(vec![mv], Score::from_centipawns(score - loss), 1);
        let lines: Vec<_> = moves.into_iter().zip([0, 10, 500]).map(line).collect();
        let bonus = |mv| if mv == moves[1] { bonus_for_d4 } else { 0 };
        let choice = |seed| handicap.choose(&position, &lines, bonus, &mut Blind, Dice::new(seed)).unwrap().moves()[0];
        moves.map(|mv| (0..100).filter(|&seed| choice(seed) == mv).count())
    }

    #[test]
    fn each_rating_and_level_is_stronger_than_the_last() {
        for rating in RATINGS.skip(1) {
            let (weaker, stronger) = (Handicap::rated(rating - 1), Handicap::rated(rating));
            assert!(weaker.nodes <= stronger.nodes && weaker.error >= stronger.error, "{rating}");
        }
        for (rating, [doublings, ..]) in PLAYERS {
            assert!(Handicap::rated(rating).nodes.unwrap().abs_diff(doublings.exp2() as u64) <= 1, "{rating}");
        }
        let ratings: Vec<_> = (1..=FULL_STRENGTH).filter_map(|level| Some(Handicap::of(level, None)?.rating)).collect();
        assert_eq!(ratings, LEVELS.map(|level| level.0));
        assert!(ratings.is_sorted());
    }

    #[test]
    fn a_rated_player_errs_within_its_bounds_until_it_is_far_ahead() {
        let [best, close, blunder] = choices(Handicap::rated(1500), 0, 0);
        assert!(best > 20 && close > 20 && blunder == 0, "{best} {close} {blunder}");
        assert_eq!(choices(Handicap::rated(1500), OVERWHELMING, 0), [100, 0, 0]);
        assert_eq!(choices(Handicap::rated(1500), 0, 300), [0, 100, 0]);
    }

    #[test]
    fn a_first_impression_hides_what_the_search_saw() {
        let trusting = |impression| Handicap { lines: 3, error: 100, impression, ..Handicap::default() };
        assert_eq!(choices(trusting(0), 0, 0)[2], 0);
        assert!(choices(trusting(100), 0, 0)[2] > 20);
    }
}
