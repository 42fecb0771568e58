//! One game, under a referee.

use std::time::{Duration, Instant};

use gambol_engine::formats::pgn::{self, Eval};
use gambol_engine::{Cause, Color, Ending, Game, Position, Score};

use crate::{Contestant, Fault, Pace, Turn};

/// A game is won when both engines have seen one side so far ahead for so many plies.
const WON: (i32, usize) = (1000, 6);
/// It is drawn when both have seen it so level for so many plies, after so many.
const DRAWN: (i32, usize, usize) = (10, 12, 70);
/// Pipes and threads take a moment.
const TIME_MARGIN: Duration = Duration::from_millis(25);

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The side that the first engine had.
    pub first_side: Color,
    /// How it ended.
    pub ending: Ending,
    /// The engine, 0 or 1, whose fault ended it.
    pub fault: Option<(usize, Fault)>,
    /// The game, with each move's score.
    pub pgn: pgn::Game,
}

/// The two games of one opening, the first engine having White and then Black.
pub type Pair = [PlayedGame; 2];

impl PlayedGame {
    /// The first engine's half points.
    pub fn half_points(&self) -> usize {
        self.ending.winner.map_or(1, |winner| 2 * usize::from(winner == self.first_side))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub pace: Pace,
    pub adjudicates: bool,
}

impl Rules {
    pub fn play(self, engines: &mut [Box<dyn Contestant>; 2], first_side: Color, start: &Position) -> PlayedGame {
        let engine_of = |side: Color| usize::from(side != first_side);
        let (mut game, mut scores) = (Game::new(start.clone()), Vec::new());
        let outcome = self.run(engines, engine_of, &mut game, &mut scores);
        let ending = outcome.clone().unwrap_or_else(|(side, fault)| {
            Ending::new(
                Some(!side),
                if fault == Fault::Time { Cause::Time } else { Cause::Other(format!("{side} forfeits: {fault}")) },
            )
        });
        let mut pgn = pgn::Game::from(&game);
        for side in Color::ALL {
            pgn.set_tag(&side.to_string(), &distinct_name(engines, engine_of(side)));
        }
        for (node, score) in pgn.main_line.nodes.iter_mut().zip(scores) {
            if let Some(score) = score {
                node.set_eval(score.mate_moves().map_or(Eval::Centipawns(score.centipawns()), Eval::Mate));
            }
        }
        let last_comments = pgn.main_line.nodes.last_mut().map(|node| &mut node.comments);
        last_comments.unwrap_or(&mut pgn.main_line.introduction).push(ending.to_string());
        pgn.set_result(ending.result());
        PlayedGame { first_side, ending, fault: outcome.err().map(|(side, fault)| (engine_of(side), fault)), pgn }
    }

    /// `scores` are for White.
    fn run(
        self,
        engines: &mut [Box<dyn Contestant>; 2],
        engine_of: impl Fn(Color) -> usize,
        game: &mut Game,
        scores: &mut Vec<Option<Score>>,
    ) -> Result<Ending, (Color, Fault)> {
        let mut clocks = Turn::new(game, self.pace).clocks;
        for side in Color::ALL {
            engines[engine_of(side)].new_game(Turn::new(game, self.pace)).map_err(|fault| (side, fault))?;
        }
        loop {
            let adjudicated = || adjudicate(scores).filter(|_| self.adjudicates);
            if let Some(ending) = Ending::reached(game).or_else(|| Ending::claimable(game)).or_else(adjudicated) {
                return Ok(ending);
            }
            let (side, started) = (game.position().side_to_move(), Instant::now());
            let reply = engines[engine_of(side)]
                .reply(Turn { game, pace: self.pace, clocks })
                .map_err(|fault| (side, fault))?;
            if let Pace::Clock(_, increment) = self.pace {
                let (clock, used) = (&mut clocks[side.index()], started.elapsed());
                if used > clock.saturating_add(TIME_MARGIN) {
                    return Err((side, Fault::Time));
                }
                *clock = clock.saturating_sub(used).saturating_add(increment);
            }
            let Some(mv) = reply.mv else { return Ok(Ending::new(Some(!side), Cause::Resignation)) };
            game.play(mv).map_err(|_| (side, Fault::IllegalMove(mv.to_string())))?;
            scores.push(reply.score.map(|score| if side == Color::White { score } else { -score }));
        }
    }
}

/// Two builds or settings of one engine give the same name, so they are numbered.
fn distinct_name(engines: &[Box<dyn Contestant>; 2], index: usize) -> String {
    let name = engines[index].name();
    if name == engines[1 - index].name() { format!("{name} #{}", index + 1) } else { name }
}

fn adjudicate(scores: &[Option<Score>]) -> Option<Ending> {
    let all_last = |plies: usize, such: &dyn Fn(i32) -> bool| {
        scores.iter().rev().take(plies).flatten().filter(|score| such(score.centipawns())).count() == plies
    };
    let ((lead, won_plies), (level, level_plies, earliest)) = (WON, DRAWN);
    let winner =
        Color::ALL.into_iter().zip([1, -1]).find(|&(_, sign)| all_last(won_plies, &|score| sign * score >= lead));
    let is_drawn = scores.len() >= earliest && all_last(level_plies, &|score| score.abs() <= level);
    let words = winner.map_or("Draw by adjudication".to_owned(), |(side, _)| format!("{side} wins by adjudication"));
    (winner.is_some() || is_drawn).then(|| Ending::new(winner.map(|(side, _)| side), Cause::Other(words)))
}
