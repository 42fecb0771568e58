//! What a session passes on to its search, the built-in one or an embedder's.

use std::sync::{Arc, mpsc};

use gambol::Rebel;
use gambol_engine::search::{Handle, Limits, Observer, Parameters, Searcher};
use gambol_engine::traits::{RootVerdict, Tablebase, Wdl};
use gambol_engine::{Backend, Game, Position, Report, Request, Session, Storage, StorageError};

use crate::puppet::{deeds, saying};

fn sessions() -> [Session; 2] {
    [gambol::session(), Session::builder("Mine", Searcher::new(Rebel::new())).build()]
}

fn search(session: &mut Session, fen: &str) -> Report {
    session.forget();
    session.analyse(&Game::new(fen.parse().unwrap()), &Request::to_depth(5)).unwrap().report
}

/// Tables in which every ending of four pieces is drawn.
struct Draws;

impl Tablebase for Draws {
    fn max_men(&self) -> u32 {
        4
    }

    fn probe(&self, _: &Position) -> Option<Wdl> {
        Some(Wdl::Draw)
    }

    fn probe_root(&self, game: &Game) -> Option<RootVerdict> {
        Some(RootVerdict::new(Wdl::Draw, vec![game.position().parse_move("a3").ok()?]))
    }
}

impl Storage for Draws {
    fn tablebase(&self, _: &str, _: &mut dyn FnMut(String)) -> Result<Arc<dyn Tablebase>, StorageError> {
        Ok(Arc::new(Self))
    }
}

#[test]
fn the_tables_are_asked_up_to_the_probe_limit() {
    for mut session in sessions() {
        session.set_storage(Draws);
        session.apply_option("SyzygyPath", "tables").unwrap();
        for (limit, are_asked) in [("4", true), ("3", false)] {
            session.apply_option("SyzygyProbeLimit", limit).unwrap();
            let report = search(&mut session, "7k/7p/8/8/8/1r6/P7/K7 w");
            assert_eq!(
                (report.tablebase_hits() > 0, report.best_move().unwrap().to_string().as_str()),
                (are_asked, "a2b3")
            );
            let report = search(&mut session, "7k/8/8/8/8/1r6/P7/K7 w");
            assert_eq!(report.best_move().unwrap().to_string(), if are_asked { "a2a3" } else { "a2b3" });
        }
    }
}

#[test]
fn a_search_that_uses_no_tables_refuses_them() {
    let mut session = saying(|_, _| unreachable!("nothing is searched"));
    session.set_storage(Draws);
    let refusal = session.apply_option("SyzygyPath", "tables").unwrap_err();
    assert_eq!(refusal.to_string(), "SyzygyPath cannot be tables: this search uses no endgame tables");
    session.apply_option("SyzygyProbeLimit", "4").unwrap();
}

#[test]
fn a_preset_searches_as_its_parameters_do() {
    const FEN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq";
    for (mut named, mut given) in sessions().into_iter().zip(sessions()) {
        let usual = search(&mut named, FEN).nodes();
        named.apply_option("Preset", "spike").unwrap();
        given.set_parameters(Parameters::preset("spike").unwrap());
        let nodes = search(&mut named, FEN).nodes();
        assert!(nodes > usual);
        assert_eq!(search(&mut given, FEN).nodes(), nodes);
    }
}

#[test]
fn a_dropped_session_has_ended_its_search() {
    /// Says when it begins, and searches until it is stopped.
    struct Endless(mpsc::Sender<()>);

    impl Backend for Endless {
        fn search_with(&mut self, game: &Game, _: &Limits, handle: &Handle, _: &mut dyn Observer) -> Report {
            self.0.send(()).unwrap();
            while !handle.is_stopped() {
                std::thread::yield_now();
            }
            Report::without_moves(game.position())
        }
    }

    let (sender, signs_of_life) = mpsc::channel();
    let mut session = Session::builder("Endless", Endless(sender)).build();
    session.ask(Request::to_depth(1));
    session.poll();
    signs_of_life.recv().unwrap();
    drop(session);
    assert_eq!(signs_of_life.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}

#[test]
fn a_search_s_panic_is_reported_with_its_cause() {
    let mut session = saying(|_, _| panic!("no idea"));
    session.ask(Request::to_depth(1));
    assert_eq!(deeds(&mut session), ["the search failed: no idea", "answers"]);
}

#[test]
fn the_bench_adds_up_its_searches() {
    let mut nodes = Vec::new();
    let bench = gambol::session().bench(&Request::to_depth(2), |thought| nodes.push(thought.report.nodes())).unwrap();
    assert_eq!((nodes.len(), nodes.iter().sum()), (24, bench.nodes));
}
