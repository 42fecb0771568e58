//! Deciding what to search, and within which limits.

use std::time::Duration;

use gambol_board::{Color, Game};
use gambol_search::Limits;

use super::Session;
use super::search::{Purpose, Search};
use crate::options::{ANALYSE_MODE, MOVE_OVERHEAD, MOVE_TIME, MULTI_PV, PONDER, SEARCH_DEPTH, SEARCH_NODES};
use crate::policy::Plan;
use crate::request::tighten;
use crate::task::Job;
use crate::{Event, Pace, Request, Role, Thought};

/// The time for a move when nothing else limits it.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);
/// Stands in for a clock where there is none, so that a timed search still ends.
const GUESSED_NODE_RATE: u64 = 100_000;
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
    /// use gambol_engine::{Game, Material, Request, Session, search::Searcher};
    ///
    /// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let mut session = Session::builder("Mine 1.0", Searcher::new(Material)).build();
    /// let thought = session.analyse(&game, &Request::to_depth(3))?;
    /// assert_eq!(thought.report.score().mate_moves(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the request has no limit, or the search fails or is [interrupted](Self::set_interrupter).
    #[doc(alias = "analyze")]
    pub fn analyse(&mut self, game: &Game, request: &Request) -> Result<Thought, SearchError> {
        if request.is_endless() {
            return Err(SearchError("the search has no limit".to_owned()));
        }
        self.cancel();
        self.settle_options();
        let earlier = self.events.len();
        self.start(Purpose::Answer, game.clone(), Request { analysis: true, ponder: false, ..request.clone() });
        self.interrupter.watch(self.search.as_ref().and_then(Search::handle));
        while self.follow_search(true) {}
        if self.interrupter.is_interrupted() {
            self.events.truncate(earlier);
            return Err(SearchError("the search was interrupted".to_owned()));
        }
        let mut outcome = Err(SearchError("the search gave no line".to_owned()));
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
        if let Some(search) = &self.search {
            if let Some(mv) = search.favourite()
                && (self.is_busy() || !search.is_weakened())
            {
                return self.events.push_back(Event::Hint(mv));
            }
            // A search for a move must not be dropped for a hint.
            if self.is_busy() {
                return;
            }
        }
        self.cancel();
        let request = Request { move_time: Some(HINT_TIME), ..Request::to_depth(HINT_DEPTH) };
        self.start(Purpose::Hint, self.game().clone(), request);
    }

    pub(super) fn start_what_is_due(&mut self) {
        if self.search.is_some() {
            return;
        }
        self.settle_options();
        match self.role() {
            Role::Idle => {}
            Role::Analyst => self.start_analysis(),
            Role::Referee | Role::Player(_) | Role::BothSides => self.start_turn(),
        }
    }

    fn start_turn(&mut self) {
        let is_over = self.adjudicate();
        if is_over {
            return;
        }
        self.referee.run_clock();
        let mover = self.referee.mover();
        let Some(side) = self.role().side(mover) else { return };
        if side == mover {
            self.start(Purpose::Move, self.game().clone(), self.move_request(side));
        } else if self.may_ponder() {
            self.ponder(side);
        }
    }

    /// Where time is counted in nodes, thinking on the opponent's would be cheating.
    fn may_ponder(&self) -> bool {
        self.player.may_ponder && self.player.node_rate.is_none() && self.settings.current().get(PONDER)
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
        let options = self.settings.current();
        tighten(&mut request.depth, unless_zero(options.get(SEARCH_DEPTH)));
        tighten(&mut request.nodes, unless_zero(options.get(SEARCH_NODES)));
        tighten(&mut request.move_time, unless_zero(options.get(MOVE_TIME)).map(Duration::from_millis));
    }

    fn start(&mut self, purpose: Purpose, game: Game, mut request: Request) {
        self.settle_options();
        let plan = self.plan(purpose, &game, &mut request);
        let limits = self.limits(&request, &plan);
        let position = game.position().clone();
        let task = self.thinker.start(Job { game, limits, course: request.course() });
        self.search = Some(Search::new(task, purpose, position, request, plan));
    }

    /// How the move will be chosen. The request gets the options' limits, unless only the best move will do.
    fn plan(&self, purpose: Purpose, game: &Game, request: &mut Request) -> Plan {
        let options = self.settings.current();
        if request.analysis || request.is_endless() || options.get(ANALYSE_MODE) {
            return Plan::default();
        }
        if purpose == Purpose::Hint {
            return self.policy.with_book(Plan::default(), game, options, request);
        }
        self.cap(request);
        self.policy.plan(game, options, request)
    }

    pub(super) fn limits(&self, request: &Request, plan: &Plan) -> Limits {
        let mut request = request.clone();
        tighten(&mut request.depth, plan.depth());
        tighten(&mut request.nodes, plan.nodes());
        let options = self.settings.current();
        let limits = plan.widen(request.limits(), options.get(MULTI_PV));
        match self.player.node_rate {
            Some(rate) => limits.nodes_per_second(rate),
            None if !self.referee.has_time => limits.nodes_per_second(GUESSED_NODE_RATE),
            None => limits.overhead(Duration::from_millis(options.get(MOVE_OVERHEAD))),
        }
    }
}

/// An option says 0 for no limit.
fn unless_zero<T: Default + PartialEq>(limit: T) -> Option<T> {
    (limit != T::default()).then_some(limit)
}

/// Why a search gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SearchError(pub String);
