//! What the search promises evaluators and tablebases.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use gambol_board::{Color, Game, Position, Square};
use gambol_search::{Limits, Parameters, Searcher};
use gambol_traits::{Evaluation, Evaluator, PlayedMove, RootVerdict, Score, Tablebase, Wdl};

use crate::{MIDDLEGAME, Material, best, game};

/// Follows the search by `make_move` and `pop` alone.
#[derive(Clone, Default)]
struct Follower(Vec<Position>);

impl Evaluator for Follower {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        assert_eq!(self.0.last(), Some(position));
        Material.evaluate(position)
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        assert!(self.0.len() <= 1, "an interrupted search left moves pushed");
        self.0 = vec![root.clone()];
        0
    }

    fn make_move(&mut self, played: PlayedMove) {
        let before = played.before();
        let mv = played.mv();
        assert_eq!(self.0.last(), Some(before));
        let mut next = Game::new(before.clone());
        next.play(mv).unwrap();
        self.0.push(next.position().clone());
    }

    fn pop(&mut self) {
        self.0.pop();
    }
}

#[test]
fn an_incremental_evaluator_stays_in_step() {
    let mut searcher = Searcher::new(Follower::default());
    for moves in ["", "Ne5"] {
        assert!(searcher.search(&game(MIDDLEGAME, moves), &Limits::new().nodes(40_000)).depth() > 6);
    }
}

/// Gives White a hundred for each move that the root's number has reached.
#[derive(Clone, Default)]
struct RootBound(i32);

impl Evaluator for RootBound {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        Score::from_centipawns(if position.side_to_move() == Color::White { self.0 } else { -self.0 }).into()
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        self.0 = 100 * root.move_number() as i32;
        root.move_number().into()
    }
}

#[test]
fn scores_stored_for_another_root_are_not_trusted() {
    let mut searcher = Searcher::new(RootBound::default());
    for (number, depth) in [(1, 8), (5, 3)] {
        let game = game(&format!("4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 {number}"), "");
        let score = searcher.search(&game, &Limits::new().depth(depth)).score().centipawns();
        assert!((score - 100 * number).abs() < 30, "{score}");
    }
}

/// Knows that with three pieces whoever has a piece on h5 wins, and at the root that only the first move does.
struct OddTables;

impl Tablebase for OddTables {
    fn max_men(&self) -> u32 {
        3
    }

    fn probe(&self, position: &Position) -> Option<Wdl> {
        let owner = position.piece_at(Square::H5).map(|piece| piece.color);
        Some(owner.map_or(Wdl::Draw, |owner| if owner == position.side_to_move() { Wdl::Win } else { Wdl::Loss }))
    }

    fn probe_root(&self, game: &Game) -> Option<RootVerdict> {
        let only = game.position().parse_move("Kb1").ok()?;
        (game.position().occupied().len() == 3).then(|| RootVerdict::new(Wdl::Draw, vec![only]))
    }
}

#[test]
fn a_tablebase_overrules_the_evaluator() {
    let mut searcher = Searcher::new(Material);
    searcher.set_tablebase(Some(Arc::new(OddTables)));
    let entering = game("2k5/8/8/7p/8/8/8/K6R w", "");
    let report = searcher.search(&entering, &Limits::new().depth(4));
    assert!(best(&entering, &report) == "Rxh5" && report.score().centipawns() > 20_000 && report.tablebase_hits() > 0);

    let inside = game("2k5/8/8/8/8/8/8/K6R w", "");
    let report = searcher.search(&inside, &Limits::new().depth(4));
    assert_eq!((best(&inside, &report).as_str(), report.score()), ("Kb1", Score::ZERO));
}

/// Fails on every thread but the one that made it.
#[derive(Clone)]
struct Homebound(std::thread::ThreadId);

impl Evaluator for Homebound {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        assert_eq!(std::thread::current().id(), self.0);
        Material.evaluate(position)
    }
}

#[test]
fn the_search_outlives_a_helper_that_panics() {
    let mut searcher = Searcher::new(Homebound(std::thread::current().id()));
    searcher.set_threads(3).unwrap();
    for moves in ["", "Ne5"] {
        assert_eq!(searcher.search(&game(MIDDLEGAME, moves), &Limits::new().depth(8)).depth(), 8);
    }
}

/// Holds every thread but the one that made it, for as long as the gate is locked.
#[derive(Clone)]
struct Gated(ThreadId, Arc<Mutex<()>>);

impl Evaluator for Gated {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        Material.evaluate(position)
    }

    fn set_root(&mut self, _: &Position) -> u64 {
        if thread::current().id() != self.0 {
            drop(self.1.lock());
        }
        0
    }
}

#[test]
fn on_a_clock_the_move_does_not_wait_for_threads_that_get_no_core() {
    let (gate, game) = (Arc::new(Mutex::new(())), game(MIDDLEGAME, ""));
    let mut searcher = Searcher::new(Gated(thread::current().id(), gate.clone()));
    searcher.set_threads(3).unwrap();
    let locked = gate.lock();
    let limits = Limits::new().move_time(Duration::from_mins(1)).depth(4);
    assert_eq!([(); 2].map(|()| searcher.search(&game, &limits).depth()), [4, 4]);
    drop(locked);
    searcher.clear();
    assert_eq!(searcher.search(&game, &Limits::new().depth(6)).depth(), 6);
}

/// Counts how often it is asked.
#[derive(Clone, Default)]
struct Counting(Arc<AtomicU64>);

impl Evaluator for Counting {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        self.0.fetch_add(1, Relaxed);
        Material.evaluate(position)
    }

    fn allows_lazy_evaluation(&self) -> bool {
        true
    }
}

#[test]
fn lazy_evaluation_spares_the_evaluator() {
    let [lazy, eager] = [100, 0].map(|margin| {
        let (counter, mut parameters) = (Counting::default(), Parameters::default());
        parameters.set("lazy_margin", margin).unwrap();
        let mut searcher = Searcher::new(counter.clone());
        searcher.set_parameters(parameters);
        searcher.search(&game(MIDDLEGAME, ""), &Limits::new().nodes(50_000));
        counter.0.load(Relaxed)
    });
    assert!(lazy < eager * 9 / 10, "{lazy} {eager}");
}
