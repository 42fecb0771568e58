//! Following a search to its end.

use std::time::Duration;

use gambol_board::{Move, Position};
use gambol_search::{Handle, Line, Progress, Report};

use super::Session;
use crate::options::MULTI_PV;
use crate::policy::Plan;
use crate::task::{Course, Message, Task};
use crate::{Choice, Event, Request, Role, Source, Thought};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Answer,
    Hint,
    /// On the opponent's time, after the move expected of them if there is one.
    Ponder(Option<Move>),
    Analysis,
}

pub(super) struct Search {
    task: Box<dyn Task>,
    purpose: Purpose,
    position: Position,
    request: Request,
    plan: Plan,
    report: Option<Report>,
    is_finished: bool,
    /// Whether the result must wait for a stop or a ponder hit, however early it is known.
    is_held: bool,
}

impl Search {
    pub(super) fn new(task: Box<dyn Task>, purpose: Purpose, position: Position, request: Request, plan: Plan) -> Self {
        let is_held = request.course() != Course::Bounded;
        Self { task, purpose, position, request, plan, report: None, is_finished: false, is_held }
    }

    pub(super) fn handle(&self) -> Option<Handle> {
        self.task.handle()
    }

    /// The best move so far in the game's position.
    pub(super) fn favourite(&self) -> Option<Move> {
        match self.purpose {
            Purpose::Ponder(Some(guess)) => Some(guess),
            _ => self.report.as_ref()?.best_move(),
        }
    }

    /// Whether it, or the search that gave it the move to ponder on, is held below full strength.
    pub(super) fn is_weakened(&self) -> bool {
        let is_capped = self.request.depth.is_some() || self.request.nodes.is_some();
        self.plan.is_weakened() || matches!(self.purpose, Purpose::Ponder(_)) && is_capped
    }

    fn thought(&self, lines: &[Line]) -> Option<Event> {
        let expected = match self.purpose {
            Purpose::Hint | Purpose::Ponder(None) => return None,
            Purpose::Ponder(guess) => guess,
            _ => None,
        };
        let report = self.report.clone()?;
        let thought = Thought { position: self.position.clone(), expected, lines: lines.to_vec(), report };
        Some(Event::Thought(Box::new(thought)))
    }

    /// The move to give when the search failed before it had one.
    fn last_resort(&self) -> Option<Choice> {
        let legal = self.position.legal_moves();
        let named = self.request.root_moves.iter().copied().find(|mv| legal.contains(mv));
        let mv = self.plan.book_move().or(named).or(legal.first().copied())?;
        Some(Choice { position: self.position.clone(), mv, expected: None, score: None, source: Source::Search })
    }
}

impl Session {
    /// Whether a search is running that will end by itself with a move, an answer or a hint.
    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.is_held)
    }

    pub(super) fn purpose(&self) -> Option<Purpose> {
        self.search.as_ref().map(|search| search.purpose)
    }

    /// How far the present search has got, if there is one.
    pub fn progress(&self) -> Option<Progress> {
        self.search.as_ref().map(|search| search.task.progress())
    }

    /// Has a search for a move, an answer or a hint give its result at once. Pondering and analysis go on.
    pub fn hurry(&mut self) {
        if let Some(search) = &mut self.search
            && matches!(search.purpose, Purpose::Move | Purpose::Answer | Purpose::Hint)
        {
            search.is_held = false;
            search.task.stop();
        }
    }

    /// Gives a search that only a mate would end this much more time. There may be no mate.
    pub fn limit_mate_search(&mut self, time: Duration) {
        if let Some(search) = &self.search
            && search.request.mate.is_some()
            && (Request { mate: None, ..search.request.clone() }).is_endless()
        {
            self.continue_as(search.purpose, Request { move_time: Some(time), ..search.request.clone() });
        }
    }

    /// The opponent made the move that a [pondering](Request::ponder) request assumed: its time counts from now.
    pub fn ponder_hit(&mut self) {
        if let Some(search) = &self.search
            && search.purpose == Purpose::Answer
            && search.request.ponder
        {
            self.continue_as(Purpose::Answer, Request { ponder: false, ..search.request.clone() });
        }
    }

    /// If the engine has been pondering on the move just played, turns that into its search for a reply.
    pub(super) fn confirm_guess(&mut self, played: Move) -> bool {
        let Role::Player(side) = self.role() else { return false };
        let is_guessed = self.purpose() == Some(Purpose::Ponder(Some(played)));
        let goes_on = is_guessed && self.game().outcome().is_none() && self.game().claimable_draw().is_none();
        if goes_on {
            self.referee.run_clock();
            self.continue_as(Purpose::Move, self.move_request(side));
        }
        goes_on
    }

    fn continue_as(&mut self, purpose: Purpose, request: Request) {
        let Some(mut search) = self.search.take() else { return };
        search.task.set_limits(self.limits(&request, &search.plan), request.course());
        search.purpose = purpose;
        search.is_held = request.course() != Course::Bounded;
        search.request = request;
        // What was found while pondering may be all there will be, and a move should come with its score.
        self.events.extend(self.latest_thought(&search));
        self.search = Some(search);
    }

    /// Stops the search, waits for its thread and drops its result.
    pub(super) fn cancel(&mut self) {
        if let Some(mut search) = self.search.take()
            && !search.is_finished
        {
            self.events.extend(search.task.abandon().into_iter().map(Event::Trouble));
        }
    }

    /// Takes the search one step further, and tells whether there was one to take.
    pub(super) fn follow_search(&mut self, waits: bool) -> bool {
        let Some(mut search) = self.search.take() else { return false };
        if search.is_finished && !search.is_held {
            self.conclude(&search);
            return true;
        }
        let message = if search.is_finished { None } else { search.task.next(waits) };
        let has_stepped = message.is_some();
        match message {
            Some(Message::Iteration(report)) => {
                search.report = Some(*report);
                self.events.extend(self.latest_thought(&search));
            }
            Some(Message::Done(faults)) => {
                search.is_finished = true;
                self.events.extend(faults.into_iter().map(Event::Trouble));
            }
            None => {}
        }
        self.search = Some(search);
        has_stepped
    }

    fn latest_thought(&self, search: &Search) -> Option<Event> {
        let lines = search.report.as_ref()?.lines();
        search.thought(&lines[..lines.len().min(self.settings.current().get(MULTI_PV))])
    }

    fn conclude(&mut self, search: &Search) {
        let choice = self.choose(search).or_else(|| search.last_resort()).map(Box::new);
        match (search.purpose, choice) {
            (Purpose::Answer, choice) => self.events.push_back(Event::Answer(choice)),
            (Purpose::Hint, Some(choice)) => self.events.push_back(Event::Hint(choice.mv)),
            (Purpose::Move, Some(choice)) => self.make_move(choice),
            _ => {}
        }
    }

    fn choose(&mut self, search: &Search) -> Option<Choice> {
        let lines = search.report.as_ref()?.lines();
        let (line, source) = search.plan.choose(&search.position, lines, &mut *self.thinker.evaluator)?;
        let (&mv, rest) = line.moves().split_first()?;
        if lines[0].moves().first() != Some(&mv) {
            self.events.extend(search.thought(std::slice::from_ref(line)));
        }
        let expected = search.plan.habit(&search.position.after(mv)).or(rest.first().copied());
        Some(Choice { position: search.position.clone(), mv, expected, score: Some(line.score()), source })
    }
}
