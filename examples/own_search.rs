//! A whole engine around a search of your own. This one is alpha-beta with reductions and a quiescence search.
//!
//! `cargo run --release --example own_search`

use std::cmp::Reverse;
use std::process::ExitCode;

use gambol::search::{Handle, Line, Observer, TimeManager};
use gambol::{Backend, Evaluator, Game, Limits, Move, Neural, PieceKind, Position, Report, Score, Session};

struct AlphaBeta(Neural);

impl Backend for AlphaBeta {
    fn search_with(&mut self, game: &Game, limits: &Limits, handle: &Handle, observer: &mut dyn Observer) -> Report {
        let root = game.position();
        let mut moves = limits.moves_to_search(root);
        if moves.is_empty() {
            return Report::without_moves(root);
        }
        // The time manager minds the clock, the other limits, `stop` and pondering.
        let time = TimeManager::start(limits, handle);
        let mut search = Search { evaluator: &mut self.0, time, keys: game.repeatable_keys().collect() };
        while let Some(depth) = search.time.next_depth() {
            let Some(mut lines) = search.root(root, &moves, depth, limits.lines()) else { break };
            moves = lines.iter().map(|line| line.moves()[0]).collect();
            lines.truncate(limits.lines());
            observer.iteration(&search.time.finish_depth(lines));
        }
        search.time.report()
    }

    fn copy_evaluator(&self) -> Box<dyn Evaluator + Send> {
        Box::new(self.0.clone())
    }
}

struct Search<'a> {
    evaluator: &'a mut Neural,
    time: TimeManager,
    /// Of the positions before this one, to see repetitions.
    keys: Vec<u64>,
}

/// A score with the moves that lead to it, the last first.
type Found = (Score, Vec<Move>);

impl Search<'_> {
    /// A line for each move, the best first; the first `exact` of them have true scores. Nothing if the time ran out.
    fn root(&mut self, root: &Position, moves: &[Move], depth: u32, exact: usize) -> Option<Vec<Line>> {
        let mut lines: Vec<Line> = Vec::new();
        for &mv in moves {
            let alpha = lines.get(exact - 1).map_or(Score::mated_in_plies(0), Line::score);
            let (score, mut line) = self.play(root, mv, depth as i32, 0, (alpha, -Score::mated_in_plies(0)))?;
            line.reverse();
            lines.push(Line::new(line, score, depth));
            lines.sort_by_key(|line| Reverse(line.score()));
        }
        Some(lines)
    }

    fn play(&mut self, from: &Position, mv: Move, depth: i32, ply: u32, window: (Score, Score)) -> Option<Found> {
        self.keys.push(from.key());
        let found = self.negamax(&from.after(mv), depth - 1, ply + 1, (-window.1, -window.0));
        self.keys.pop();
        let (score, mut line) = found?;
        line.push(mv);
        Some((-score, line))
    }

    fn negamax(&mut self, position: &Position, depth: i32, ply: u32, (alpha, beta): (Score, Score)) -> Option<Found> {
        if !self.time.count_node() {
            return None;
        }
        let mut moves = position.legal_moves().to_vec();
        if moves.is_empty() && position.is_check() {
            return Some((Score::mated_in_plies(ply), Vec::new()));
        }
        if moves.is_empty() || position.halfmove_clock() >= 100 || self.keys.contains(&position.key()) {
            return Some((Score::ZERO, Vec::new()));
        }
        let mut best = (alpha, Vec::new());
        if depth <= 0 {
            best.0 = alpha.max(self.evaluator.evaluate(position).score());
            moves.retain(|&mv| position.is_capture(mv) && position.exchange_at_least(mv, 0));
        }
        moves.sort_by_key(|&mv| Reverse(position.captured_kind(mv).map(PieceKind::exchange_value)));
        for (index, mv) in moves.into_iter().enumerate() {
            if best.0 >= beta {
                break;
            }
            // Late-move reduction: a late move gets the whole depth only if it looks good with less.
            let reduction = if depth > 1 { (index + 1).ilog2() as i32 } else { 0 };
            let mut found = self.play(position, mv, depth - reduction, ply, (best.0, beta))?;
            if reduction > 0 && found.0 > best.0 {
                found = self.play(position, mv, depth, ply, (best.0, beta))?;
            }
            if found.0 > best.0 {
                best = found;
            }
        }
        Some(best)
    }
}

fn main() -> ExitCode {
    gambol::run(Session::builder("AlphaBeta 1.0", AlphaBeta(Neural::new())).author("You").build())
}
