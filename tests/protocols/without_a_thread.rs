//! As the engine runs in WebAssembly.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gambol::{Cecp, Game, Protocol, Request, Session, Uci};

use crate::talk::{MATE_IN_ONE, Talk};

fn session() -> Session {
    let mut session = gambol::session();
    session.set_threaded(false);
    session
}

#[test]
fn a_bounded_search_is_the_same_as_on_a_thread() {
    let [inline, threaded] = [session(), gambol::session()].map(|mut session| {
        let thought = session.analyse(&Game::default(), &Request::to_depth(7)).unwrap();
        (thought.report.nodes(), thought.lines)
    });
    assert_eq!(inline, threaded);
}

#[test]
fn a_move_comes_with_the_line_that_asks_for_it() {
    let input = format!("position fen {MATE_IN_ONE}\ngo depth 3");
    Talk(Uci::new(session())).tell(&input).shows(&["score mate 1", "bestmove a1a8"]);
    Talk(Cecp::new(session())).tell(&format!("setboard {MATE_IN_ONE}\nsd 3\ngo")).shows(&["move a1a8", "1-0"]);
}

#[test]
fn an_endless_search_deepens_as_long_as_the_waker_is_obeyed_and_can_be_stopped() {
    let is_woken = Arc::new(AtomicBool::new(false));
    let mut session = session();
    let flag = is_woken.clone();
    session.set_waker(move || flag.store(true, Relaxed));
    let mut engine = Talk(Uci::new(session));
    let mut said = engine.tell("go infinite").0;
    for _ in 0..100 {
        if said.contains("info depth 12 ") {
            break;
        }
        assert!(is_woken.swap(false, Relaxed), "{said}");
        engine.0.poll(&mut |line| said += line);
    }
    assert!(said.contains("info depth 12 ") && !said.contains("bestmove"), "{said}");
    assert_eq!(said.matches("info depth 3 ").count(), 1);
    engine.tell("stop").shows(&["bestmove ", " ponder "]);
}

#[test]
fn a_request_to_ponder_is_answered_after_its_hit_or_its_stop() {
    for (release, depth) in [("ponderhit", "info depth 4 "), ("stop", "info depth 1 ")] {
        let mut engine = Talk(Uci::new(session()));
        assert_eq!(engine.tell("go ponder depth 4\nisready").0, "readyok\n");
        engine.tell(release).shows(&[depth, "bestmove "]);
    }
}

#[test]
fn an_endless_search_of_a_finished_game_waits_for_its_stop() {
    let mut engine = Talk(Uci::new(session()));
    assert!(!engine.tell("position fen R5k1/5ppp/8/8/8/8/8/4K3 b\ngo infinite\nisready").has_line("bestmove"));
    engine.tell("stop").shows(&["bestmove 0000"]);
}
