//! Making a move, or resigning instead; offering, accepting and claiming draws.

use gambol_board::Color;

use super::{Role, Session};
use crate::options::registry::{OFFER_DRAWS, RESIGN, RESIGN_SCORE};
use crate::{Cause, Choice, Ending, Event};

const HOPELESS_MOVES: usize = 3;
/// A game is level when the score has stayed this near to zero for [`LEVEL_MOVES`].
const LEVEL_CENTIPAWNS: i32 = 15;
const LEVEL_MOVES: usize = 10;
const FIRST_MOVE_FOR_A_DRAW: u32 = 40;
/// So far behind, the engine takes a draw whatever the options say.
const WORSE_CENTIPAWNS: i32 = 150;

impl Session {
    /// Whether the engine, as the side that it last moved for, would accept a draw now.
    pub fn accepts_draw(&self) -> bool {
        let Some(&(side, score)) = self.scores.last() else { return false };
        score.centipawns() <= -WORSE_CENTIPAWNS || self.is_drawish(side)
    }

    pub(super) fn make_move(&mut self, choice: Box<Choice>) {
        let side = choice.position.side_to_move();
        self.has_moved_for[side.index()] = true;
        self.scores.extend(choice.score.map(|score| (side, score)));
        let hopeless = -self.options[RESIGN_SCORE].number() as i32;
        if self.options[RESIGN].is_on() && self.has_scored(side, HOPELESS_MOVES, |score| score <= hopeless) {
            return self.announce(Ending::new(Some(!side), Cause::Resignation));
        }
        if let Err(error) = self.play(choice.mv) {
            self.role = Role::Idle;
            return self.events.push_back(Event::Trouble(error.to_string()));
        }
        self.expected = choice.expected;
        let offer_is_due =
            self.is_drawish(side) && (choice.position.move_number() as usize).is_multiple_of(LEVEL_MOVES);
        if self.game.outcome().is_none() && (offer_is_due || self.game.claimable_draw().is_some()) {
            self.events.push_back(Event::DrawOffer);
        }
        self.events.push_back(Event::Moved(choice));
    }

    /// Ends the game if the rules do, or let the engine claim a draw, and tells whether it is over.
    pub(super) fn adjudicate(&mut self) -> bool {
        let may_claim = self.may_claim && matches!(self.role, Role::Player(_));
        if self.ending.is_none()
            && let Some(ending) = Ending::reached(&self.game).or(Ending::claimable(&self.game).filter(|_| may_claim))
        {
            self.announce(ending);
        }
        self.ending.is_some()
    }

    fn announce(&mut self, ending: Ending) {
        self.events.push_back(Event::Ended(ending.clone()));
        self.end_game(ending);
    }

    fn is_drawish(&self, side: Color) -> bool {
        self.options[OFFER_DRAWS].is_on()
            && self.game.position().move_number() >= FIRST_MOVE_FOR_A_DRAW
            && self.has_scored(side, LEVEL_MOVES, |score| score.abs() <= LEVEL_CENTIPAWNS)
    }

    /// Whether each of the last `moves` moves of `side` had such a score.
    fn has_scored(&self, side: Color, moves: usize, such: impl Fn(i32) -> bool) -> bool {
        let own = self.scores.iter().rev().filter(|&&(mover, _)| mover == side);
        own.take(moves).filter(|(_, score)| such(score.centipawns())).count() == moves
    }
}
