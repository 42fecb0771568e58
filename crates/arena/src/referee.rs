//! Playing one game.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gambol_engine::{Cause, Color, Ending, Game, Position};

use crate::{Adjudication, Clock, Contestant, Fault, Pace, Reply, Turn};

/// One side of a game.
pub(crate) struct Seat<'a> {
    pub engine: &'a mut dyn Contestant,
    pub pace: Pace,
}

/// A finished game, by colours.
pub(crate) struct Scoresheet {
    pub game: Game,
    /// One for each ply, with its time.
    pub replies: Vec<Reply>,
    pub ending: Ending,
    pub fault: Option<(Color, Fault)>,
}

pub(crate) struct Referee<'a> {
    pub adjudication: &'a Adjudication,
    pub margin: Duration,
    /// Set when the result is no longer wanted.
    pub is_cancelled: &'a AtomicBool,
}

impl Referee<'_> {
    /// Plays a game between White and Black, unless it is cancelled.
    pub fn play(&self, mut seats: [Seat; 2], start: &Position) -> Option<Scoresheet> {
        let mut game = Game::new(start.clone());
        let mut replies = Vec::new();
        let (ending, fault) = match self.run(&mut seats, &mut game, &mut replies) {
            Ok(ending) => (ending?, None),
            Err((side, fault)) => {
                (forfeit(game.position(), side, &fault, seats[side.index()].pace), Some((side, fault)))
            }
        };
        for seat in seats {
            seat.engine.end_game(&ending);
        }
        Some(Scoresheet { game, replies, ending, fault })
    }

    fn run(
        &self,
        seats: &mut [Seat; 2],
        game: &mut Game,
        replies: &mut Vec<Reply>,
    ) -> Result<Option<Ending>, (Color, Fault)> {
        let mut clocks = seats.each_ref().map(|seat| seat.pace.clock());
        let mut scores_for_white = Vec::new();
        for (side, seat) in Color::ALL.into_iter().zip(seats.iter_mut()) {
            seat.engine.new_game(self.turn(game, seat.pace, side, clocks)).map_err(|fault| (side, fault))?;
        }
        while !self.is_cancelled.load(Ordering::Relaxed) {
            let by_the_rules = Ending::reached(game).or_else(|| Ending::claimable(game));
            if let Some(ending) = by_the_rules.or_else(|| self.adjudication.verdict(game, &scores_for_white)) {
                return Ok(Some(ending));
            }
            let side = game.position().side_to_move();
            let seat = &mut seats[side.index()];
            let turn = self.turn(game, seat.pace, side, clocks);
            let started = Instant::now();
            let reply = seat.engine.reply(turn).map_err(|fault| (side, fault))?;
            let used = reply.time.unwrap_or_else(|| started.elapsed());
            if turn.time_allowed().is_some_and(|allowed| used > allowed) {
                return Err((side, Fault::Time));
            }
            if let Some(clock) = &mut clocks[side.index()] {
                clock.press(used);
            }
            let Some(mv) = reply.mv else { return Ok(Some(Ending::new(Some(!side), Cause::Resignation))) };
            // A game would also take a pass.
            if !game.position().is_legal(mv) || game.play(mv).is_err() {
                return Err((side, Fault::IllegalMove(mv.to_string())));
            }
            scores_for_white.push(reply.score.map(|score| if side == Color::White { score } else { -score }));
            replies.push(Reply { time: Some(used), ..reply });
        }
        Ok(None)
    }

    fn turn<'a>(&self, game: &'a Game, pace: Pace, side: Color, clocks: [Option<Clock>; 2]) -> Turn<'a> {
        let clocks = clocks[side.index()].map(|own| clocks.map(|clock| clock.unwrap_or(own)));
        Turn { game, pace, clocks, margin: self.margin }
    }
}

/// A fault loses, but a fallen flag draws against a side that cannot mate.
fn forfeit(position: &Position, side: Color, fault: &Fault, pace: Pace) -> Ending {
    let is_timed = matches!(pace, Pace::Clock(_) | Pace::MoveTime(_));
    let has_flagged = *fault == Fault::Time || (*fault == Fault::Hang && is_timed);
    if has_flagged && !position.has_mating_material(!side) {
        Ending::new(None, Cause::Time)
    } else if *fault == Fault::Time {
        Ending::new(Some(!side), Cause::Time)
    } else {
        Ending::new(Some(!side), Cause::Other(format!("{side} forfeits: {fault}")))
    }
}
