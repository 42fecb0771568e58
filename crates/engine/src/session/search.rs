//! Following a search to its end.

use std::time::Duration;

use gambol_board::{Move, Position};
use gambol_search::{Line, Progress, Report};

use super::Session;
use crate::policy::Plan;
use crate::task::{Message, Task};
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
    task: Task,
    pub(super) purpose: Purpose,
    position: Position,
    request: Request,
    plan: Plan,
    report: Option<Report>,
    finished: bool,
    /// Whether the result must wait for a stop or a ponder hit, however early it is known.
    held: bool,
}

impl Search {
    pub(super) fn new(task: Task, purpose: Purpose, position: Position, request: Request, plan: Plan) -> Self {
        let held = request.ponder || request.is_endless();
        Self { task, purpose, position, request, plan, report: None, finished: false, held }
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
        let (position, report) = (self.position.clone(), self.report.clone()?);
        Some(Event::Thought(Box::new(Thought { position, expected, lines: lines.to_vec(), report })))
    }

    /// The move to give when the search failed before it had one.
    fn last_resort(&self) -> Option<Choice> {
        let legal = self.position.legal_moves();
        let mv = *self.request.root_moves.iter().find(|mv| legal.contains(mv)).or(legal.first())?;
        Some(Choice { position: self.position.clone(), mv, expected: None, score: None, source: Source::Search })
    }
}

impl Session {
    /// Whether a search is running that will end by itself with a move, an answer or a hint.
    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.held)
    }

    /// How far the present search has got, if there is one.
    pub fn progress(&self) -> Option<Progress> {
        self.search.as_ref().map(|search| search.task.handle.progress())
    }

    /// Has a search for a move, an answer or a hint give its result at once. Pondering and analysis go on.
    pub fn hurry(&mut self) {
        if let Some(search) = &mut self.search
            && matches!(search.purpose, Purpose::Move | Purpose::Answer | Purpose::Hint)
        {
            search.held = false;
            search.task.handle.stop();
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
        let guessed = self.search.as_ref().is_some_and(|search| search.purpose == Purpose::Ponder(Some(played)));
        let goes_on = guessed && self.game().outcome().is_none() && self.game().claimable_draw().is_none();
        if goes_on {
            self.referee.run_clock();
            self.continue_as(Purpose::Move, self.move_request(side));
        }
        goes_on
    }

    fn continue_as(&mut self, purpose: Purpose, request: Request) {
        let Some(mut search) = self.search.take() else { return };
        search.task.handle.set_limits(self.limits(&request, &search.plan));
        (search.purpose, search.held, search.request) = (purpose, request.ponder || request.is_endless(), request);
        // What was found while pondering may be all there will be, and a move should come with its score.
        self.events.extend(self.latest_thought(&search));
        self.search = Some(search);
    }

    /// Stops the search, waits for its thread and drops its result.
    pub(super) fn cancel(&mut self) {
        let Some(search) = self.search.take().filter(|search| !search.finished) else { return };
        search.task.handle.stop();
        while let Some(message) = search.task.next(true) {
            if let Message::Done(faults) = message {
                return self.events.extend(faults.into_iter().map(Event::Trouble));
            }
        }
    }

    /// Takes the search one step further, and tells whether there was one to take.
    pub(super) fn follow_search(&mut self, block: bool) -> bool {
        let Some(mut search) = self.search.take() else { return false };
        if search.finished && !search.held {
            self.conclude(&search);
            return true;
        }
        let message = if search.finished { None } else { search.task.next(block) };
        let stepped = message.is_some();
        match message {
            Some(Message::Iteration(report)) => {
                search.report = Some(*report);
                self.events.extend(self.latest_thought(&search));
            }
            Some(Message::Done(faults)) => {
                search.finished = true;
                self.events.extend(faults.into_iter().map(Event::Trouble));
            }
            None => {}
        }
        self.search = Some(search);
        stepped
    }

    fn latest_thought(&self, search: &Search) -> Option<Event> {
        let lines = search.report.as_ref()?.lines();
        search.thought(&lines[..lines.len().min(self.choices.settings().lines)])
    }

    fn conclude(&mut self, search: &Search) {
        match (search.purpose, self.choose(search).or_else(|| search.last_resort()).map(Box::new)) {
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
