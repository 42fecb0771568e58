//! How a game ends: by the rules, on time, by a claim, by agreement or by resignation.

use std::time::Duration;

use super::Session;
use crate::{Cause, Choice, Ending, Event, Role};

impl Session {
    /// How the game ended, if it has.
    pub const fn ending(&self) -> Option<&Ending> {
        self.referee.ending()
    }

    /// Ends the game: the engine and the clocks stop, and the game is saved if the options ask for that.
    pub fn end_game(&mut self, ending: Ending) {
        self.cancel();
        self.referee.end(ending);
        self.save_game();
    }

    /// The time until the flag of the side to move falls, if there is a clock and the game goes on.
    pub fn time_to_flag(&self) -> Option<Duration> {
        self.referee.time_to_flag()
    }

    /// Ends the game with an [`Event::Ended`] if the flag of the side to move has fallen, and tells whether it has.
    /// The session never calls a flag by itself, since most interfaces keep the clocks.
    pub fn call_flag(&mut self) -> bool {
        let Some(ending) = self.referee.ending_on_time() else { return false };
        self.announce(ending);
        true
    }

    /// A person wants a draw. The game ends with an [`Event::Ended`] if one can be claimed, or the engine accepts or is
    /// only the referee. Tells whether it does.
    pub fn ask_for_draw(&mut self) -> bool {
        if self.ending().is_some() {
            return false;
        }
        if let Some(claim) = Ending::claimable(self.game()) {
            self.announce(claim);
        } else if self.role() == Role::Referee || self.accepts_draw() {
            self.announce(Ending::new(None, Cause::Agreement));
        }
        self.ending().is_some()
    }

    /// Whether the engine, as the side that it last moved for, would accept a draw now.
    pub fn accepts_draw(&self) -> bool {
        self.player.accepts_draw(self.game().position(), self.settings.current())
    }

    /// Says whether someone else judges the engine's claims. If so, it claims by an [`Event::DrawOffer`] and plays on.
    pub const fn set_arbiter(&mut self, has_arbiter: bool) {
        self.player.has_arbiter = has_arbiter;
    }

    pub(super) fn make_move(&mut self, choice: Box<Choice>) {
        let side = choice.position.side_to_move();
        self.player.has_moved_for[side.index()] = true;
        self.player.scores.extend(choice.score.map(|score| (side, score)));
        if self.player.resigns(self.settings.current()) {
            return self.announce(Ending::new(Some(!side), Cause::Resignation));
        }
        if let Err(error) = self.play(choice.mv) {
            self.player.role = Role::Idle;
            return self.events.push_back(Event::Trouble(error.to_string()));
        }
        self.player.expected = choice.expected;
        // An arbiter hears of the claim before the move that makes it.
        self.player.may_claim = !self.player.has_arbiter;
        let offers = self.player.offers_draw(&choice.position, self.settings.current());
        if self.game().outcome().is_none() && (offers || self.game().claimable_draw().is_some()) {
            self.events.push_back(Event::DrawOffer);
        }
        self.events.push_back(Event::Moved(choice));
    }

    /// Ends the game if the rules do, or let the engine claim a draw, and tells whether it is over.
    pub(super) fn adjudicate(&mut self) -> bool {
        let may_claim = std::mem::take(&mut self.player.may_claim) && self.role() != Role::Referee;
        if self.ending().is_some() {
            return true;
        }
        if let Some(ending) = Ending::reached(self.game()) {
            self.announce(ending);
        } else if may_claim && let Some(claim) = Ending::claimable(self.game()) {
            if self.player.has_arbiter {
                self.events.push_back(Event::DrawOffer);
            } else {
                self.announce(claim);
            }
        }
        self.ending().is_some()
    }

    fn announce(&mut self, ending: Ending) {
        self.events.push_back(Event::Ended(ending.clone()));
        self.end_game(ending);
    }
}
