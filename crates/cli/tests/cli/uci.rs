use crate::{Home, MATE_IN_ONE, survives};

#[test]
fn the_options_that_frameworks_set_are_offered() {
    let names =
        ["Hash", "Threads", "Ponder", "MultiPV", "Move Overhead", "OwnBook", "BookFile", "SyzygyPath", "UCI_Chess960"];
    let run = Home::new().run("", "uci\n");
    for name in names {
        run.shows(&["id name Gambol", &format!("option name {name} type"), "uciok"]);
    }
}

#[test]
fn every_go_gets_a_scored_line_and_one_best_move() {
    for limits in
        ["movetime 0", "wtime -5 btime 100", "btime 100", "nodes 1", "mate 1", "infinite", "ponder depth 1", "depth x"]
    {
        let run = Home::new().run("", &format!("uci\nposition fen {MATE_IN_ONE}\ngo {limits}\n"));
        assert_eq!(run.shows(&["score mate 1", "\nbestmove a1a8\n"]).out.matches("bestmove").count(), 1, "{limits}");
    }
    Home::new()
        .run("", &format!("uci\nposition fen {MATE_IN_ONE} moves a1a8\ngo depth 3\n"))
        .shows(&["mate 0", "bestmove 0000"]);
}

#[test]
fn a_ponder_search_waits_for_its_hit() {
    let home = Home::new();
    let mut talk = home.talk("");
    talk.ask("uci\ngo ponder depth 2", "info depth 2");
    assert!(!talk.ask("isready", "readyok").out.contains("bestmove"));
    talk.ask("ponderhit", "bestmove");
}

#[test]
fn several_lines_restricted_moves_and_chess960_are_honoured() {
    let input = "uci\nsetoption name MultiPV value 2\nsetoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/4K2R w K\n\
                 go depth 3 searchmoves e1h1 e1d1\n";
    let out = Home::new().run("", input).shows(&["depth 3", "multipv 2"]).out.clone();
    assert!(out.contains(" pv e1h1") && out.contains(" pv e1d1") && !out.contains("pv h1"), "{out}");
}

#[test]
fn a_refused_position_gets_no_move() {
    let input = format!("uci\nposition fen {MATE_IN_ONE}\nposition startpos moves e2e4 e2e4\ngo depth 2\n");
    Home::new().run("", &input).shows(&["ply 2: ", "bestmove 0000"]);
}

#[test]
fn what_cannot_be_used_is_reported_and_the_old_state_stays() {
    let input = format!(
        "uci\nposition fen {MATE_IN_ONE}\nsetoption name Threads value 999\n\
         setoption name SyzygyPath value nowhere\nsetoption name WeightsFile value bad\nsetoption name Criteria value x\ngo depth 2\n"
    );
    let home = Home::new();
    let run = home.write("bad", "gambol-weights 1\nprawn = 1,1").run("", &input);
    run.shows(&[
        "from 1 to 256",
        "nowhere",
        "line 2: there is no weight `prawn`",
        "`x` is not one of",
        "bestmove a1a8",
    ]);
}

#[test]
fn thousands_of_commands_in_any_order_leave_an_engine_that_answers() {
    let commands = [
        "isready",
        "ucinewgame",
        "position startpos moves e2e4",
        "position fen x",
        "go depth 2",
        "go infinite",
        "go ponder wtime 50",
        "go nodes 5",
        "stop",
        "ponderhit",
        "setoption name Threads value 3",
        "setoption name Threads value 1",
        "setoption name Hash value 1",
        "setoption name Clear Hash",
        "setoption name Desire value vary",
        "setoption name Evaluator value oracle",
        "debug on",
    ];
    survives("uci", &commands, &format!("position fen {MATE_IN_ONE}\ngo depth 3"), "bestmove a1a8");
}
