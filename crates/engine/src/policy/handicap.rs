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
use crate::options::{ELO, LEVEL, LIMIT_STRENGTH, Options};

pub(crate) const FULL_STRENGTH: i64 = LEVELS.len() as i64 + 1;
pub(crate) const RATINGS: RangeInclusive<i64> = ANCHORS[0].rating..=ANCHORS[ANCHORS.len() - 1].rating;

/// A rating whose play has been measured. The fields are those of [`Handicap`].
struct Anchor {
    rating: i64,
    log2_nodes: f64,
    lines: f64,
    most_loss: f64,
    error: f64,
    impression: f64,
}

/// Other ratings lie on the line between two of these. `benches/ratings` measures both tables.
const ANCHORS: [Anchor; 8] = [
    Anchor { rating: 600, log2_nodes: 6.0, lines: 48.0, most_loss: 930.0, error: 660.0, impression: 100.0 },
    Anchor { rating: 880, log2_nodes: 6.0, lines: 27.0, most_loss: 600.0, error: 415.0, impression: 80.0 },
    Anchor { rating: 1510, log2_nodes: 9.2, lines: 13.0, most_loss: 275.0, error: 185.0, impression: 34.0 },
    Anchor { rating: 1730, log2_nodes: 10.5, lines: 9.0, most_loss: 185.0, error: 118.0, impression: 21.0 },
    Anchor { rating: 1920, log2_nodes: 11.5, lines: 6.0, most_loss: 130.0, error: 78.0, impression: 13.0 },
    Anchor { rating: 2130, log2_nodes: 12.5, lines: 4.0, most_loss: 85.0, error: 46.0, impression: 6.0 },
    Anchor { rating: 2460, log2_nodes: 14.0, lines: 3.0, most_loss: 50.0, error: 22.0, impression: 1.0 },
    Anchor { rating: 2850, log2_nodes: 16.2, lines: 3.0, most_loss: 30.0, error: 10.0, impression: 0.0 },
];

/// The fields are those of [`Handicap`].
struct Level {
    rating: u32,
    depth: u32,
    lines: usize,
    error: u32,
    glances: i32,
}

const LEVELS: [Level; 9] = [
    Level { rating: 900, depth: 1, lines: 256, error: 250, glances: 70 },
    Level { rating: 1200, depth: 1, lines: 256, error: 150, glances: 35 },
    Level { rating: 1600, depth: 2, lines: 24, error: 110, glances: 16 },
    Level { rating: 1750, depth: 3, lines: 12, error: 80, glances: 8 },
    Level { rating: 1900, depth: 4, lines: 6, error: 60, glances: 4 },
    Level { rating: 2000, depth: 5, lines: 4, error: 40, glances: 2 },
    Level { rating: 2150, depth: 7, lines: 3, error: 25, glances: 0 },
    Level { rating: 2400, depth: 9, lines: 2, error: 12, glances: 0 },
    Level { rating: 2600, depth: 12, lines: 1, error: 0, glances: 0 },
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
    /// That of the rating or, if the strength is not limited to that, of the level. Full strength has none.
    pub fn of(options: &Options) -> Option<Self> {
        if options.get(LIMIT_STRENGTH) {
            Some(Self::rated(options.get(ELO)))
        } else {
            Self::at_level(options.get(LEVEL))
        }
    }

    fn at_level(level: i64) -> Option<Self> {
        let &Level { rating, depth, lines, error, glances } = LEVELS.get(level as usize - 1)?;
        Some(Self { rating, depth: Some(depth), lines, error, glances, ..Self::default() })
    }

    fn rated(rating: i64) -> Self {
        let above = ANCHORS.partition_point(|anchor| anchor.rating < rating).clamp(1, ANCHORS.len() - 1);
        let weaker = &ANCHORS[above - 1];
        let stronger = &ANCHORS[above];
        let share = (rating - weaker.rating) as f64 / (stronger.rating - weaker.rating) as f64;
        let between = |field: fn(&Anchor) -> f64| field(weaker) + share * (field(stronger) - field(weaker));
        Self {
            rating: rating as u32,
            depth: None,
            nodes: Some(between(|anchor| anchor.log2_nodes).exp2() as u64),
            lines: between(|anchor| anchor.lines).round() as usize,
            most_loss: Some(between(|anchor| anchor.most_loss) as i32),
            error: between(|anchor| anchor.error) as u32,
            glances: 0,
            impression: between(|anchor| anchor.impression) as i32,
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
            let mv = line.moves()[0];
            let searched = line.score().centipawns();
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
            let weaker = Handicap::rated(rating - 1);
            let stronger = Handicap::rated(rating);
            assert!(weaker.nodes <= stronger.nodes && weaker.error >= stronger.error, "{rating}");
        }
        for Anchor { rating, log2_nodes, .. } in ANCHORS {
            assert!(Handicap::rated(rating).nodes.unwrap().abs_diff(log2_nodes.exp2() as u64) <= 1, "{rating}");
        }
        let ratings: Vec<_> = (1..=FULL_STRENGTH).filter_map(|level| Some(Handicap::at_level(level)?.rating)).collect();
        assert_eq!(ratings, LEVELS.map(|level| level.rating));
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
