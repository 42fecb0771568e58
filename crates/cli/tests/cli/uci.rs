//! UCI with files and the end of the input. The rest of the protocol is tested beside its crate.

use crate::{Home, MATE_IN_ONE};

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
