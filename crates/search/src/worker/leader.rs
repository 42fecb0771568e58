//! The leading thread's extra work: it keeps the time and reports.

use std::sync::atomic::Ordering::Relaxed;

use gambol_board::{Game, Move};
use gambol_traits::Evaluator;

use super::Worker;
use super::node::{Node, Window};
use super::probe::tablebase_value;
use crate::budget::Trend;
use crate::mate::MateSearch;
use crate::peers::Exchange;
use crate::root_line::RootLine;
use crate::time_manager::LimitsInForce;
use crate::value::{self, TABLEBASE_WIN};
use crate::{Limits, Line, MAX_DEPTH, Observer, Progress, Report, vote};

impl<E: Evaluator> Worker<'_, E> {
    /// Deepens until a limit is met, then calls off the helpers and takes the result that wins their vote.
    pub fn lead(
        mut self,
        limits: &Limits,
        observer: &mut dyn Observer,
        helpers: impl Iterator<Item = Vec<RootLine>>,
    ) -> Report {
        self.leader = Some(LimitsInForce::impose(limits.clone(), &self.job.counter, &self.parameters));
        let (mut trend, mut average) = (Trend::default(), None);
        let mate_moves = limits.mate.filter(|_| self.job.lines == 1);
        let mut mate_search =
            mate_moves.map(|moves| MateSearch::new(&self.job.game, &self.job.root_moves.moves, moves));
        loop {
            let (last_move, nodes_before) = (self.root.previous.first().map(|line| line.moves[0]), self.nodes);
            self.deepen();
            if let Some(mate_search) = &mut mate_search {
                self.seek_mate(mate_search, self.nodes - nodes_before);
            }
            self.poll();
            let Some(best) = self.root.previous.first().filter(|_| !self.aborted) else { break };
            let usual = average.unwrap_or(best.value);
            trend.stability = if last_move == Some(best.moves[0]) { trend.stability + 1 } else { 0 };
            (trend.effort, trend.fall) = (self.root.effort(best.moves[0]), usual - best.value);
            average = Some((2 * usual + best.value) / 3);
            if self.is_done(best, trend) {
                break;
            }
            observer.iteration(&self.report());
        }
        self.job.counter.finish();
        let peers = self.exchange.into_iter().flat_map(Exchange::lines).map(|line| vec![line]);
        // They know nothing of the bonuses.
        let peers = peers.filter(|_| self.job.bonuses.is_empty());
        self.hold_vote(helpers.chain(peers));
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
        let best = self.root.previous.first();
        if let Some(mate) = search.line(self.root.depth).filter(|mate| best.is_none_or(|best| best.value < mate.value))
        {
            self.root.previous = vec![mate];
        }
    }

    fn is_done(&self, best: &RootLine, trend: Trend) -> bool {
        let counter = &self.job.counter;
        counter.has_run_out()
            || self.leader.as_ref().is_some_and(|leader| {
                leader.is_content_with(best.result(), self.job.root_moves.moves.len())
                    || leader.budget.is_spent(leader.time_used(counter), trend, &self.parameters)
            })
    }

    /// Takes up new limits and publishes the progress.
    pub(super) fn keep_time(&mut self) {
        let (Some(leader), counter) = (&mut self.leader, &self.job.counter) else { return };
        let move_count = self.job.root_moves.moves.len();
        if let Some(limits) = counter.handle.take_new_limits() {
            *leader = LimitsInForce::impose(limits, counter, &self.parameters);
            // The time spent pondering was free, but if it already covers the move there is no need for more.
            let is_covered =
                leader.budget.hard.zip(leader.budget.soft).is_some_and(|(hard, _)| counter.elapsed() >= hard);
            if is_covered
                || self.root.previous.first().is_some_and(|best| leader.is_content_with(best.result(), move_count))
            {
                counter.finish();
            }
        }
        let (current, number, _) = self.root.current;
        counter.handle.publish(Progress {
            depth: self.root.depth,
            nodes: counter.nodes(),
            elapsed: counter.elapsed(),
            current_move: (current != Move::NULL).then_some(current),
            moves_left: move_count.saturating_sub(number as usize),
            move_count,
        });
    }

    fn hold_vote(&mut self, others: impl Iterator<Item = Vec<RootLine>>) {
        let wanted = self.leader.as_ref().and_then(|leader| leader.limits.depth).unwrap_or(MAX_DEPTH);
        let is_as_asked = |lines: &Vec<RootLine>| lines.len() == self.job.lines && lines[0].depth <= wanted;
        let own = Some(std::mem::take(&mut self.root.previous)).filter(|lines| !lines.is_empty());
        self.root.previous = vote::winner(own.into_iter().chain(others.filter(is_as_asked)).collect());
    }

    /// Falls back on any move and the static evaluation, if not even one move was searched to the end.
    fn ensure_a_line(&mut self) {
        if self.root.previous.is_empty() {
            let position = self.job.game.position();
            let value = self.ask_evaluator(&mut Node::new(position, position, Window::FULL, 0, 0));
            self.root.previous.push(RootLine {
                moves: vec![self.job.root_moves.moves[0]],
                value,
                depth: 1,
                selective_depth: 1,
            });
        }
    }

    fn report(&self) -> Report {
        let job = self.job;
        let line = |line: &RootLine| {
            let by_tablebase = job.root_moves.wdl(line.moves[0]).filter(|_| line.value.abs() <= TABLEBASE_WIN);
            let value = value::shifted(line.value, -job.bonus(line.moves[0]));
            Line {
                moves: until_drawn(&job.game, &line.moves),
                score: value::to_score(by_tablebase.map_or(value, |wdl| tablebase_value(wdl, 0))),
                depth: line.depth,
                selective_depth: line.selective_depth.max(1) as u32,
            }
        };
        let lines: Vec<Line> = self.root.previous.iter().map(line).collect();
        Report {
            score: lines.first().map(Line::score).unwrap_or_default(),
            lines,
            nodes: job.counter.nodes(),
            elapsed: job.counter.elapsed(),
            table_fill_per_mille: job.table.fill_per_mille(),
            tablebase_hits: job.tablebase_hits.load(Relaxed),
        }
    }
}

/// The moves up to the first after which a draw could be claimed.
fn until_drawn(game: &Game, moves: &[Move]) -> Vec<Move> {
    let mut game = game.clone();
    let mut goes_on = true;
    let mut is_played = |mv| goes_on && game.play(mv).inspect(|()| goes_on = game.claimable_draw().is_none()).is_ok();
    moves.iter().copied().take_while(|&mv| is_played(mv)).collect()
}
