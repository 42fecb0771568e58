//! Deciding what to search, and within which limits.

use std::sync::Arc;
use std::time::Duration;

use gambol_board::{Color, Game, Move};
use gambol_search::Limits;

use super::search::{Purpose, Search};
use super::{Role, Session};
use crate::choice::{Desire, Level, Plan, Study};
use crate::options::registry::{
    ANALYSE_MODE, DESIRE, LEVEL, MARGIN, MOVE_OVERHEAD, MOVE_TIME, MULTI_PV, OWN_BOOK, PONDER, SEARCH_DEPTH,
    SEARCH_NODES,
};
use crate::request::tighten;
use crate::task::Task;
use crate::{Event, Pace, Request};

/// The time for a move when nothing else limits it.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);
const HINT_TIME: Duration = Duration::from_millis(500);
const HINT_DEPTH: u32 = 12;

impl Session {
    /// Searches the game's position for an [`Event::Answer`], without playing it. Any other search is dropped.
    pub fn ask(&mut self, request: Request) {
        self.cancel();
        self.start(Purpose::Answer, self.game.clone(), request);
    }

    /// Asks for an [`Event::Hint`]: what a running search likes so far, or else a book move or a quick search's.
    /// None comes if there is no move to suggest.
    pub fn hint(&mut self) {
        match self.search.as_ref().map(Search::favourite) {
            Some(Some(mv)) => self.events.push_back(Event::Hint(mv)),
            Some(None) if self.is_busy() => {}
            _ => {
                self.cancel();
                let request = Request { depth: Some(HINT_DEPTH), move_time: Some(HINT_TIME), ..Request::default() };
                self.start(Purpose::Hint, self.game.clone(), request);
            }
        }
    }

    pub(super) fn start_what_is_due(&mut self) {
        if self.search.is_some() {
            return;
        }
        self.settle_options();
        let mover = self.game.position().side_to_move();
        let role = self.role;
        match role {
            Role::Idle => {}
            Role::Analyst => self.analyse(),
            Role::Referee | Role::Player(_) if self.adjudicate() => {}
            Role::Referee => self.clock.run(mover),
            Role::Player(side) => {
                self.clock.run(mover);
                if side == mover {
                    self.start(Purpose::Move, self.game.clone(), self.move_request(side));
                } else if self.may_ponder && self.node_rate.is_none() && self.options[PONDER].is_on() {
                    self.ponder(side);
                }
            }
        }
    }

    fn analyse(&mut self) {
        let root_moves = self.included_moves();
        if self.excluded.is_empty() || !root_moves.is_empty() {
            self.start(Purpose::Analysis, self.game.clone(), Request { root_moves, ..Request::default() });
        }
    }

    /// Searches the position after the expected reply; without one, the opponent's position, to fill the table.
    fn ponder(&mut self, side: Color) {
        let mut game = self.game.clone();
        let guess = self.expected.filter(|&guess| game.play(guess).is_ok());
        let request = Request { ponder: true, root_moves: Vec::new(), ..self.move_request(side) };
        self.start(Purpose::Ponder(guess), game, request);
    }

    /// The moves that are not excluded, or an empty list if none is.
    fn included_moves(&self) -> Vec<Move> {
        let included = self.game.position().legal_moves().into_iter().filter(|mv| !self.excluded.contains(mv));
        if self.excluded.is_empty() { Vec::new() } else { included.collect() }
    }

    /// The limits within which the engine would search for a move now.
    #[doc(hidden)]
    pub fn move_limits(&self) -> Request {
        Request { root_moves: Vec::new(), ..self.move_request(self.game.position().side_to_move()) }
    }

    pub(super) fn move_request(&self, side: Color) -> Request {
        let mut request = Request {
            depth: self.depth_limit,
            time_control: self.clock.control(side),
            move_time: if let Pace::PerMove(time) = self.clock.pace() { Some(time) } else { None },
            root_moves: self.included_moves(),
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
        let limit = |name| Some(self.options[name].number() as u64).filter(|&limit| limit > 0);
        tighten(&mut request.depth, limit(SEARCH_DEPTH).map(|plies| plies as u32));
        tighten(&mut request.nodes, limit(SEARCH_NODES));
        tighten(&mut request.move_time, limit(MOVE_TIME).map(Duration::from_millis));
    }

    fn start(&mut self, purpose: Purpose, game: Game, mut request: Request) {
        self.settle_options();
        let is_analysis = request.analysis || request.is_endless() || self.options[ANALYSE_MODE].is_on();
        let mut plan = Plan::default();
        if !is_analysis && purpose != Purpose::Hint {
            self.cap(&mut request);
            plan = self.plan(&game);
        }
        if !is_analysis
            && plan.study_lines == 0
            && let Some(mv) = self.book_move(&game, &request)
        {
            // A short search gives the move the score and the expected reply that interfaces look for.
            (request.root_moves, plan) = (vec![mv], Plan { is_book_move: true, study: plan.study, ..Plan::default() });
        }
        let shown = self.options[MULTI_PV].number() as usize;
        let mut limits = self.limits(&request, &plan).multi_pv(plan.lines().max(shown));
        if let Some(margin) = plan.margin().filter(|_| shown == 1) {
            limits = limits.multi_pv_margin(margin);
        }
        if !request.root_moves.is_empty() {
            limits = limits.root_moves(request.root_moves.iter().copied());
        }
        let position = game.position().clone();
        let task = Task::start(self.searcher.clone(), game, limits, self.waker.clone());
        self.blank = false;
        self.search = Some(Search::new(task, purpose, position, request, plan));
    }

    fn book_move(&self, game: &Game, request: &Request) -> Option<Move> {
        let book = self.book.as_ref().filter(|_| self.options[OWN_BOOK].is_on())?;
        let mv = book.choose(game.position(), self.dice.for_game(game).roll())?;
        (request.root_moves.is_empty() || request.root_moves.contains(&mv)).then_some(mv)
    }

    fn plan(&self, game: &Game) -> Plan {
        let moves = game.position().legal_moves();
        let knows_a_weakness =
            |study: &&Arc<Study>| moves.iter().any(|&mv| study.weakness(game.position(), mv).is_some());
        Plan {
            is_book_move: false,
            study: self.study.clone(),
            study_lines: self.study.as_ref().filter(knows_a_weakness).map_or(0, |_| moves.len()),
            level: Level::numbered(self.options[LEVEL].number()),
            desire: Desire::named(self.options[DESIRE].text()),
            margin: self.options[MARGIN].number() as i32,
            dice: self.dice.for_game(game),
        }
    }

    pub(super) fn limits(&self, request: &Request, plan: &Plan) -> Limits {
        let mut request = request.clone();
        tighten(&mut request.depth, plan.depth());
        match self.node_rate {
            Some(rate) => request.limits().nodes_per_second(rate),
            None => request.limits().overhead(Duration::from_millis(self.options[MOVE_OVERHEAD].number() as u64)),
        }
    }
}
