//! Deciding what to search, and within which limits.

use std::time::Duration;

use gambol_board::{Color, Game};
use gambol_search::Limits;

use super::Session;
use super::search::{Purpose, Search};
use crate::policy::Plan;
use crate::request::tighten;
use crate::{Event, Pace, Request, Role, Thought};

/// The time for a move when nothing else limits it.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);
const HINT_TIME: Duration = Duration::from_millis(500);
const HINT_DEPTH: u32 = 16;

impl Session {
    /// Searches the game's position for an [`Event::Answer`], without playing it. Any other search is dropped.
    pub fn ask(&mut self, request: Request) {
        self.cancel();
        self.start(Purpose::Answer, self.game().clone(), request);
    }

    /// Searches any game's position for its best lines, and waits. The session's own game stays as it is, and the
    /// request must have a limit.
    ///
    /// ```
    /// use gambol_engine::{Game, Request, Session};
    ///
    /// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let thought = Session::new().analyse(&game, &Request::to_depth(3))?;
    /// assert_eq!(thought.report.score().mate_moves(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the request has no limit, or the search fails.
    #[doc(alias = "analyze")]
    pub fn analyse(&mut self, game: &Game, request: &Request) -> Result<Thought, SearchError> {
        if request.is_endless() {
            return Err(SearchError("the search has no limit".to_owned()));
        }
        self.cancel();
        self.settle_options();
        let (earlier, mut outcome) = (self.events.len(), Err(SearchError("the search gave no line".to_owned())));
        self.start(Purpose::Answer, game.clone(), Request { analysis: true, ponder: false, ..request.clone() });
        while self.follow_search(true) {}
        for event in self.events.drain(earlier..) {
            match event {
                Event::Thought(thought) => outcome = Ok(*thought),
                Event::Trouble(cause) => return Err(SearchError(cause)),
                _ => {}
            }
        }
        outcome
    }

    /// Asks for an [`Event::Hint`], at full strength whatever the level: what a running search likes so far, or else a
    /// book move or a quick search's. None comes if there is no move to suggest.
    pub fn hint(&mut self) {
        let is_of_use = |search: &&Search| self.is_busy() || !search.is_weakened();
        match self.search.as_ref().filter(is_of_use).map(Search::favourite) {
            Some(Some(mv)) => self.events.push_back(Event::Hint(mv)),
            Some(None) if self.is_busy() => {}
            _ => {
                self.cancel();
                let request = Request { move_time: Some(HINT_TIME), ..Request::to_depth(HINT_DEPTH) };
                self.start(Purpose::Hint, self.game().clone(), request);
            }
        }
    }

    pub(super) fn start_what_is_due(&mut self) {
        if self.search.is_some() {
            return;
        }
        self.settle_options();
        let (role, mover) = (self.role(), self.referee.mover());
        match role {
            Role::Idle => {}
            Role::Analyst => self.start_analysis(),
            _ if self.adjudicate() => {}
            _ => {
                self.referee.run_clock();
                let may_ponder = self.player.may_ponder && self.player.node_rate.is_none();
                match role.side(mover) {
                    Some(side) if side == mover => {
                        self.start(Purpose::Move, self.game().clone(), self.move_request(side));
                    }
                    Some(side) if may_ponder && self.choices.settings().ponders => self.ponder(side),
                    _ => {}
                }
            }
        }
    }

    fn start_analysis(&mut self) {
        let root_moves = self.player.included_moves(self.game().position());
        if self.excluded().is_empty() || !root_moves.is_empty() {
            self.start(Purpose::Analysis, self.game().clone(), Request { root_moves, ..Request::default() });
        }
    }

    /// Searches the position after the expected reply; without one, the opponent's position, to fill the table.
    fn ponder(&mut self, side: Color) {
        let mut game = self.game().clone();
        let guess = self.player.expected.filter(|&guess| game.play(guess).is_ok());
        let request = Request { ponder: true, root_moves: Vec::new(), ..self.move_request(side) };
        self.start(Purpose::Ponder(guess), game, request);
    }

    /// The limits within which the engine would search for a move now.
    pub fn move_limits(&self) -> Request {
        Request { root_moves: Vec::new(), ..self.move_request(self.referee.mover()) }
    }

    pub(super) fn move_request(&self, side: Color) -> Request {
        let mut request = Request {
            depth: self.player.depth_limit,
            time_control: self.clock().control(side),
            move_time: if let Pace::PerMove(time) = self.clock().pace() { Some(time) } else { None },
            root_moves: self.player.included_moves(self.game().position()),
            ..Request::default()
        };
        self.cap(&mut request);
        if request.is_endless() {
            request.move_time = Some(DEFAULT_MOVE_TIME);
        }
        request
    }

    /// Adds the limits that options set on the engine's moves.
    fn cap(&self, request: &mut Request) {
        let settings = self.choices.settings();
        tighten(&mut request.depth, settings.depth);
        tighten(&mut request.nodes, settings.nodes);
        tighten(&mut request.move_time, settings.move_time);
    }

    fn start(&mut self, purpose: Purpose, game: Game, mut request: Request) {
        self.settle_options();
        let settings = self.choices.settings();
        let mut plan = Plan::default();
        if !(request.analysis || request.is_endless() || settings.analyses) {
            if purpose != Purpose::Hint {
                self.cap(&mut request);
                plan = self.policy.plan(&game, settings.style());
            }
            let is_allowed = |mv: &_| request.root_moves.is_empty() || request.root_moves.contains(mv);
            if let Some(mv) = self.policy.book_move(&game).filter(|mv| settings.uses_book && is_allowed(mv))
                && plan.yields_to_book()
            {
                // A short search gives the move the score and the expected reply that interfaces look for.
                (request.root_moves, plan) = (vec![mv], plan.for_book_move());
            }
        }
        let limits =
            plan.widen(self.limits(&request, &plan), settings.lines).root_moves(request.root_moves.iter().copied());
        let position = game.position().clone();
        self.search = Some(Search::new(self.thinker.start(game, limits), purpose, position, request, plan));
    }

    pub(super) fn limits(&self, request: &Request, plan: &Plan) -> Limits {
        let mut request = request.clone();
        tighten(&mut request.depth, plan.depth());
        tighten(&mut request.nodes, plan.nodes());
        match self.player.node_rate {
            Some(rate) => request.limits().nodes_per_second(rate),
            None => request.limits().overhead(self.choices.settings().overhead),
        }
    }
}

/// Why a search gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SearchError(pub String);
