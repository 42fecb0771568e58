//! The leading thread's extra work: it keeps the time and reports.

use gambol_board::Move;
use gambol_traits::Evaluator;

use super::Worker;
use super::node::{Node, Window};
use crate::budget::Trend;
use crate::mate::MateSearch;
use crate::root_line::RootLine;
use crate::time_manager::LimitsInForce;
use crate::{Limits, MAX_DEPTH, Observer, Progress, Report, vote};

impl<E: Evaluator> Worker<'_, E> {
    /// Deepens until a limit is met, then calls off the helpers and takes the result that wins their vote.
    pub fn lead(
        mut self,
        limits: &Limits,
        observer: &mut dyn Observer,
        helpers: impl Iterator<Item = Vec<RootLine>>,
    ) -> Report {
        self.limits = Some(LimitsInForce::impose(limits.clone(), &self.job.counter, &self.parameters));
        let mut mate_search = match limits.mate {
            Some(moves) if self.job.lines == 1 => {
                Some(MateSearch::new(&self.job.game, &self.job.root_moves.moves, moves))
            }
            _ => None,
        };
        let mut trend = Trend::default();
        let mut average = None;
        loop {
            let last_move = self.root.previous.first().map(|line| line.moves[0]);
            let nodes_before = self.nodes;
            self.deepen();
            if let Some(mate_search) = &mut mate_search {
                self.seek_mate(mate_search, self.nodes - nodes_before);
            }
            self.poll();
            if self.aborted {
                break;
            }
            let Some(best) = self.root.previous.first() else { break };
            let usual = average.unwrap_or(best.value);
            trend.stability = if last_move == Some(best.moves[0]) { trend.stability + 1 } else { 0 };
            trend.effort = self.root.effort(best.moves[0]);
            trend.fall = usual - best.value;
            average = Some((2 * usual + best.value) / 3);
            if self.is_done(best, trend) {
                break;
            }
            observer.iteration(&self.report());
        }
        self.job.counter.finish();
        // The peers know nothing of the bonuses.
        let peers = match self.exchange {
            Some(exchange) if self.job.bonuses.is_empty() => exchange.lines(),
            _ => Vec::new(),
        };
        self.hold_vote(helpers.chain(peers.into_iter().map(|line| vec![line])));
        self.ensure_a_line();
        let report = self.report();
        observer.iteration(&report);
        report
    }

    /// The search for a mate gets as many nodes as the iteration had, unless that has found one as fast.
    fn seek_mate(&mut self, search: &mut MateSearch, nodes: u64) {
        let until = self.nodes + nodes;
        while !self.aborted
            && self.nodes < until
            && let Some(nodes) = search.step()
        {
            self.nodes += nodes;
            if self.nodes >= self.next_poll {
                self.poll();
            }
        }
        if let Some(mate) = search.line(self.root.depth)
            && self.root.previous.first().is_none_or(|best| best.value < mate.value)
        {
            self.root.previous = vec![mate];
        }
    }

    fn is_done(&self, best: &RootLine, trend: Trend) -> bool {
        let counter = &self.job.counter;
        let Some(limits) = &self.limits else { return true };
        counter.has_run_out()
            || limits.is_content_with(best.depth, best.score(), self.job.root_moves.moves.len())
            || limits.budget.is_spent(limits.time_used(counter), trend, &self.parameters)
    }

    /// Takes up new limits and publishes the progress.
    pub(super) fn keep_time(&mut self) {
        let Some(limits) = &mut self.limits else { return };
        let counter = &self.job.counter;
        let move_count = self.job.root_moves.moves.len();
        if let Some(new_limits) = counter.handle.take_new_limits() {
            *limits = LimitsInForce::impose(new_limits, counter, &self.parameters);
            // The time spent pondering was free, but if it already covers the move there is no need for more.
            let is_on_a_clock = limits.budget.soft.is_some();
            let is_covered = is_on_a_clock && limits.budget.hard.is_some_and(|hard| counter.elapsed() >= hard);
            let best = self.root.previous.first();
            if is_covered || best.is_some_and(|best| limits.is_content_with(best.depth, best.score(), move_count)) {
                counter.finish();
            }
        }
        let current = self.root.current;
        counter.handle.publish(Progress {
            depth: self.root.depth,
            nodes: counter.nodes(),
            elapsed: counter.elapsed(),
            current_move: (current.mv != Move::NULL).then_some(current.mv),
            moves_left: move_count.saturating_sub(current.number as usize),
            move_count,
        });
    }

    fn hold_vote(&mut self, others: impl Iterator<Item = Vec<RootLine>>) {
        let wanted = self.limits.as_ref().and_then(|in_force| in_force.limits.depth).unwrap_or(MAX_DEPTH);
        let is_as_asked = |lines: &Vec<RootLine>| lines.len() == self.job.lines && lines[0].depth <= wanted;
        let mut results = Vec::new();
        if !self.root.previous.is_empty() {
            results.push(std::mem::take(&mut self.root.previous));
        }
        results.extend(others.filter(is_as_asked));
        self.root.previous = vote::winner(results);
    }

    /// Falls back on any move and the static evaluation, if not even one move was searched to the end.
    fn ensure_a_line(&mut self) {
        if self.root.previous.is_empty() {
            let position = self.job.game.position();
            let value = self.ask_evaluator(&mut Node::new(position, position, Window::FULL, 0, 0));
            self.root.previous.push(RootLine {
                moves: vec![self.job.root_moves.moves[0]],
                value,
                failed_high: false,
                depth: 1,
                selective_depth: 1,
            });
        }
    }
}
