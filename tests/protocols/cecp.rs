//! CECP as an interface speaks it.

use gambol::Cecp;

use crate::talk::{MATE_IN_ONE, Talk};

fn engine() -> Talk<Cecp> {
    Talk(Cecp::new(gambol::session()))
}

#[test]
fn the_handshake_declares_what_clients_need_and_no_option_name_has_a_space() {
    let parts =
        ["done=0", "fischerandom", "ping=1 setboard=1", "sigint=0", "option=\"MoveOverhead -spin 10 0", "done=1"];
    engine().tell("xboard\nprotover 2").shows(&parts);
}

#[test]
fn a_pong_waits_for_the_move_and_a_mate_is_announced() {
    let input = format!("setboard {MATE_IN_ONE}\npost\nlevel 40 0:10 0.5\ntime -5\ngo\nping 1");
    engine().ask(&input, "pong").shows(&[" 100001 ", "move a1a8\n", "1-0 {White wins by checkmate}\n", "pong 1"]);
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_game_unharmed() {
    engine().tell("force\ne2e4\ne2e4\nsd x\nremove\nflibble\noption Hsah=1\ngame\nsetboard 8/8 w\ne7e5").shows(&[
        "Illegal move (",
        "Error (expected a whole number): sd x",
        "Error (too few moves to take back): remove",
        "Error (unknown command): flibble",
        "the nearest is `hash`",
        " 1. e4\n",
        "tellusererror Illegal position: the board has 2 ranks",
        "Illegal move (there is no legal position): e7e5",
    ]);
}

#[test]
fn analysis_follows_the_board_and_leaves_out_excluded_moves() {
    let mut engine = engine();
    engine.ask("force\nedit\n#\nKe1\nRa1\nc\nKg8\nPf7\nPg7\nPh7\n.\nanalyze", "3 100001 ").shows(&["Ra8#"]);
    engine.ask_until("exclude all\ninclude e1e2", |said| said.0.contains("\tKe2"));
    assert!(!engine.ask(".\nexit\nping 2", "pong 2").shows(&["stat01:"]).has_line("move"));
}

#[test]
fn pondering_goes_on_after_the_expected_move_and_begins_again_after_another() {
    for is_expected in [true, false] {
        let mut engine = engine();
        let mut said = engine.ask("new\nhard\npost\nsd 5\ne4", "Hint: ");
        said.0 = said.0.split_once("Hint: ").unwrap().1.to_owned();
        let hint = said.0.lines().next().unwrap().to_owned();
        if !said.has_line("5 ") {
            engine.ask("", "5 ");
        }
        let reply = engine.ask(if is_expected { &hint } else { "Na3" }, "move ");
        let (thinking, _) = reply.0.split_once("move ").unwrap();
        assert_eq!(thinking.lines().any(|line| line.starts_with("1 ")), !is_expected, "{thinking}");
    }
}

#[test]
fn chess960_castling_is_written_in_letters() {
    let input =
        "variant fischerandom\nsetboard 4rkr1/4p1p1/8/8/8/8/8/1K2R3 w E - 0 1\nexclude all\ninclude O-O\nsd 1\ngo";
    engine().ask(input, "move").shows(&["move O-O\n"]);
}

#[test]
fn a_hopeless_game_is_resigned_only_when_asked() {
    for (option, resigns) in [("", false), ("option Resign=1", true)] {
        let mut engine = engine();
        let turns = [&format!("{option}\nsetboard 7k/8/8/8/8/8/PP6/KQ6 b\nsd 2\ngo"), "a3", "a4"];
        let said = turns.map(|turn| engine.ask(&format!("{turn}\nping 1"), "pong").0).concat();
        assert_eq!(said.contains("resign"), resigns, "{said}");
    }
}

#[test]
fn thousands_of_commands_in_any_order_leave_an_engine_that_answers() {
    let mut engine = engine();
    engine.babble(
        "new, force, go, playother, e4, e5, Nf3, @@@@, undo, remove, analyze, exit, ., ?, hint, bk, hard, easy, draw, ping 1,
         sd 2, st 0.01, level 0 0:01 0, time 5, otim 5, nps 1000, result 1-0 {x}, edit, white, black, exclude all,
         include e4, pause, resume, cores 2, cores 1, memory 1, setboard 8/8, again, eval, option Level=2,
         option MultiPV=3, variant fischerandom, post, nopost",
    );
    engine.ask(&format!("force\nnew\noption Level=10\nforce\nsetboard {MATE_IN_ONE}\nsd 3\ngo"), "move a1a8");
}
