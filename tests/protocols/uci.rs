//! UCI as an interface speaks it.

use std::io::Read;

use gambol::Uci;
use gambol::engine::{Storage, StorageError};

use crate::talk::{MATE_IN_ONE, Talk};

fn engine() -> Talk<Uci> {
    Talk(Uci::new(gambol::session()))
}

#[test]
fn the_options_that_frameworks_set_are_offered() {
    let said = engine().tell("uci");
    for name in
        "Hash,Threads,Ponder,MultiPV,Move Overhead,OwnBook,BookFile,SyzygyPath,UCI_Chess960,UCI_ShowWDL".split(',')
    {
        said.shows(&["id name Gambol", &format!("option name {name} type"), "uciok"]);
    }
}

#[test]
fn a_finished_ponder_search_waits_for_its_hit() {
    let mut engine = engine();
    let mut said = engine.ask("go ponder depth 2", "info depth 2").0;
    said += &engine.ask("isready", "readyok").0;
    assert!(!said.contains("bestmove"), "{said}");
    assert!(!engine.ask("ponderhit", "bestmove").has_line("info depth 1 "), "it began again");
}

#[test]
fn the_clock_runs_only_from_the_ponder_hit() {
    // A millisecond would never get so deep, and without the clock the search would never end.
    let mut engine = engine();
    assert!(!engine.ask("go ponder wtime 1 btime 1", "info depth 10 ").has_line("bestmove"));
    engine.ask("ponderhit", "bestmove").shows(&[" ponder "]);
}

#[test]
fn several_lines_restricted_moves_and_chess960_are_honoured() {
    let input = "setoption name MultiPV value 2\nsetoption name UCI_Chess960 value true\n\
                 position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo depth 3 searchmoves e1h1 e1d1";
    let said = engine().ask(input, "bestmove");
    said.shows(&["depth 3", "multipv 2"]).shows(&[" pv e1h1"]).shows(&[" pv e1d1"]);
    assert!(!said.0.contains("pv h1"), "{}", said.0);
}

#[test]
fn a_search_that_ends_in_a_fail_high_marks_its_score_and_has_a_move_to_ponder_on() {
    let mut engine = engine();
    let mut said = (1..300).map(|step| engine.ask(&format!("ucinewgame\ngo nodes {}", 200 + 37 * step), "bestmove"));
    said.find(|said| said.0.contains(" lowerbound nodes ")).expect("a bound").shows(&[" ponder "]);
}

#[test]
fn a_refused_position_gets_no_move() {
    let input = format!("position fen {MATE_IN_ONE}\nposition startpos moves e2e4 e2e4\ngo depth 2");
    engine().ask(&input, "bestmove").shows(&["ply 2: ", "bestmove 0000"]);
}

#[test]
fn thousands_of_commands_in_any_order_leave_an_engine_that_answers() {
    let mut engine = engine();
    engine.babble(
        "isready, ucinewgame, position startpos moves e2e4, position fen x, go depth 2, go infinite, go ponder wtime 50,
         go nodes 5, go mate 2, stop, ponderhit, setoption name Threads value 3, setoption name Threads value 1,
         setoption name Hash value 1, setoption name Clear Hash, setoption name Desire value vary,
         setoption name Evaluator value oracle, debug on",
    );
    engine.ask(&format!("stop\nposition fen {MATE_IN_ONE}\ngo depth 3"), "bestmove a1a8");
}

#[test]
fn a_rating_without_its_switch_is_told_of_and_does_not_weaken() {
    let said = engine().ask("setoption name UCI_Elo value 600\ngo depth 8", "bestmove");
    said.shows(&["info string `uci-elo` has no effect while `uci-limit-strength` is false\n", "info depth 8 "]);
}

#[test]
fn the_opponent_s_name_is_taken_from_its_description() {
    struct Games;

    impl Storage for Games {
        fn open(&self, _: &str) -> Result<Box<dyn Read + Send>, StorageError> {
            Ok(Box::new(&b"[White \"Other\"] 1. e4 1-0"[..]))
        }
    }

    let mut session = gambol::session();
    session.set_storage(Games);
    let input =
        "setoption name StudyFile value a\nsetoption name UCI_Opponent value GM 2500 human Olive Oakes\ngo depth 1";
    Talk(Uci::new(session)).ask(input, "bestmove").shows(&["has no game of Olive Oakes\n"]);
}
