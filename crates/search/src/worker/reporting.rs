//! From the root's lines to what the caller is told.

use std::sync::atomic::Ordering::Relaxed;

use gambol_board::{Game, Move};
use gambol_traits::{Evaluator, Score};

use super::Worker;
use super::probe::tablebase_value;
use crate::fifty_moves::tt_key;
use crate::root_line::RootLine;
use crate::value::{self, TABLEBASE_WIN};
use crate::{Bound, Line, Report};

impl<E: Evaluator> Worker<'_, E> {
    pub(super) fn report(&self) -> Report {
        let lines: Vec<Line> = self.root.previous.iter().map(|line| self.line_to_report(line)).collect();
        Report {
            score: lines.first().map(Line::score).unwrap_or_default(),
            lines,
            nodes: self.job.counter.nodes(),
            elapsed: self.job.counter.elapsed(),
            table_fill_per_mille: self.table.fill_per_mille(),
            tablebase_hits: self.job.tablebase_hits.load(Relaxed),
        }
    }

    fn line_to_report(&self, line: &RootLine) -> Line {
        let job = self.job;
        let (value, failed_high) = match job.root_moves.wdl(line.moves[0]) {
            Some(wdl) if line.value.abs() <= TABLEBASE_WIN => (tablebase_value(wdl, 0), false),
            _ => (value::shifted(line.value, -job.bonus(line.moves[0])), line.failed_high),
        };
        let score = value::to_score(value);

        let mut game = job.game.clone();
        let mut moves: Vec<_> =
            line.moves.iter().copied().take_while(|&mv| play_unless_drawn(&mut game, mv, &job.game)).collect();
        // The table may know a reply to ponder on where the line has none.
        if moves.len() == 1
            && let Some(entry) = self.table.probe(tt_key(game.position()))
            && let reply = Move::from_bits(entry.best_move())
            && play_unless_drawn(&mut game, reply, &job.game)
        {
            moves.push(reply);
        }

        let is_whole_mate = game.position().is_checkmate() && mate_after(moves.len()) == score;
        let bound = if failed_high {
            Bound::Lower
        } else if !score.is_mate() || is_whole_mate {
            Bound::Exact
        } else if score > Score::ZERO {
            // Without its line, a mate is known only to come by then.
            Bound::Lower
        } else {
            Bound::Upper
        };
        Line { moves, score, bound, depth: line.depth, selective_depth: line.selective_depth.max(1) as u32 }
    }
}

/// Plays a move if it is legal, unless the moves since the `root` have led to a draw that could be claimed.
fn play_unless_drawn(game: &mut Game, mv: Move, root: &Game) -> bool {
    let is_drawn = game.moves().len() > root.moves().len() && game.claimable_draw().is_some();
    !is_drawn && mv != Move::NULL && game.play(mv).is_ok()
}

/// The score at the root of a line that ends in mate after so many plies.
fn mate_after(plies: usize) -> Score {
    if plies % 2 == 1 { Score::mate_in_plies(plies as u32) } else { Score::mated_in_plies(plies as u32) }
}
