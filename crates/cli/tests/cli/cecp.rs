use crate::{Home, MATE_IN_ONE, survives};

const GAMES: &str = "[White \"Anna\"] 1. h4 h5 1-0\n\n1. h4 a5 1-0\n";

#[test]
fn the_handshake_declares_what_clients_need_and_no_option_name_has_a_space() {
    let run = Home::new().run("", "xboard\nprotover 2\n");
    run.shows(&[
        "done=0",
        "fischerandom",
        "ping=1 setboard=1",
        "sigint=0",
        "option=\"MoveOverhead -spin 10 0",
        "done=1",
    ]);
}

#[test]
fn a_pong_waits_for_the_move_and_a_mate_is_announced() {
    let run = Home::new().run("", &format!("setboard {MATE_IN_ONE}\npost\nlevel 40 0:10 0.5\ntime -5\ngo\nping 1\n"));
    run.shows(&[" 100001 ", "move a1a8\n", "1-0 {White wins by checkmate}\n", "pong 1"]);
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_game_unharmed() {
    let input = format!(
        "force\ne2e4\ne2e4\nsd x\nremove\nflibble\noption Hsah=1\n{}\ngame\nsetboard 8/8 w\ne7e5\n",
        "x".repeat(2 << 20)
    );
    Home::new().run("", &input).shows(&[
        "Illegal move (",
        "Error (expected a whole number): sd x",
        "Error (too few moves to take back): remove",
        "Error (unknown command): flibble",
        "the nearest is `hash`",
        "Error (the line is over 1 MiB)",
        " 1. e4\n",
        "tellusererror Illegal position: the board has 2 ranks",
        "Illegal move (there is no legal position): e7e5",
    ]);
}

#[test]
fn analysis_follows_the_board_and_leaves_out_excluded_moves() {
    let (home, setup) = (Home::new(), "force\nedit\n#\nKe1\nRa1\nc\nKg8\nPf7\nPg7\nPh7\n.");
    let mut talk = home.talk("");
    talk.ask(&format!("{setup}\nanalyze"), "3 100001 ").shows(&["Ra8#"]);
    talk.ask("exclude all\ninclude e1e2\nping 1", "pong 1");
    talk.ask("", "3 ").shows(&["\tKe2"]);
    assert!(!talk.ask(".\nexit\nping 2", "pong 2").shows(&["stat01:"]).out.contains("move"));
}

#[test]
fn pondering_goes_on_into_the_next_move() {
    let home = Home::new();
    let mut talk = home.talk("");
    let hint = talk.ask("hard\nsd 5\nnew\nsd 5\ne4", "Hint: ").out;
    talk.ask(hint.rsplit(' ').next().unwrap(), "move ");
    talk.ask("force\ngame", " 1. e4").shows(&[" 2. "]);
}

#[test]
fn chess960_castling_is_written_in_letters() {
    let input =
        "variant fischerandom\nsetboard 4rkr1/4p1p1/8/8/8/8/8/1K2R3 w E - 0 1\nexclude all\ninclude O-O\nsd 1\ngo\n";
    Home::new().run("", input).shows(&["move O-O\n"]);
}

#[test]
fn a_hopeless_game_is_resigned_only_when_asked() {
    for (option, resigns) in [("", false), ("option Resign=1", true)] {
        let home = Home::new();
        let mut talk = home.talk("");
        let mut out = talk.ask(&format!("{option}\nsetboard 7k/8/8/8/8/8/PP6/KQ6 b\nsd 2\ngo\nping 1"), "pong").out;
        for mv in ["a3", "a4"] {
            out += &talk.ask(&format!("{mv}\nping 1"), "pong").out;
        }
        assert_eq!(out.contains("resign"), resigns, "{out}");
    }
}

#[test]
fn belofte_s_console_commands_work_and_check_their_arguments() {
    let home = Home::new();
    home.write("games.pgn", GAMES)
        .write("suite.epd", format!("{MATE_IN_ONE} bm Ra8; id \"one\";\nbad\n{MATE_IN_ONE} am Ra8;"));
    let input = "force\nhelp\nbk\ncreatebook games.pgn\nbk\nalg spike bishbosh\nalg rebel x\nalg\nd4\nd\neval\neval 1\nsd 3\n\
                 epd suite.epd\nepd none\nepd\ncreatebook none\ngame\nagain\n";
    home.run("", input).shows(&[
        "createbook PGN",
        " no book moves\n\n",
        " games.book: 2 games used, 0 broken",
        " h4      weight 4, played 2",
        " search spike",
        "Error (expected one of default, spike, or one of neural, rebel, oracle, bishbosh): alg rebel x",
        "evaluator bishbosh",
        " 4  . . . P . . . .",
        "for the side to move",
        "Error (expected no argument): eval 1",
        " found  Ra8#",
        " line 2: bad FEN",
        " missed Ra8#",
        " solved 1/2",
        "Error (it does not exist",
        "Error (expected a file): epd",
        "createbook none",
        " 1. d4\n",
        "move h2h4",
    ]);
}

#[test]
fn the_very_first_command_sees_the_files_that_flags_name() {
    let home = Home::new();
    home.write("games.pgn", GAMES).write("weights", "gambol-weights 1\ntempo = 5000,5000");
    home.run("--book games.pgn", "bk\n").shows(&[" h4 "]);
    let [changed, usual] = ["--weights-file weights", ""].map(|flags| home.run(flags, "eval\n").out);
    assert!(changed != usual && !changed.contains("error"), "{changed}");
}

#[test]
fn the_engine_plays_from_each_kind_of_book_and_goes_on_without_a_bad_one() {
    let home = Home::new();
    home.write("games.pgn", GAMES).write("cut.bin", [0; 17]);
    for book in ["games.txt", "games.bin", "games.pgn"] {
        home.run(&format!("book build games.pgn --output {book}"), "");
        home.run(&format!("--book {book}"), "sd 3\ngo\n").shows(&["move h2h4"]);
        assert!(!home.run(&format!("--book-file {book} --no-book"), "sd 3\ngo\n").out.contains("h2h4"));
    }
    for (book, cause) in [("none.bin", "it does not exist"), ("cut.bin", "cut off at byte 17")] {
        home.run(&format!("--book {book}"), "sd 3\ngo\n").shows(&[
            "tellusererror BookFile cannot be",
            cause,
            "\nmove ",
        ]);
    }
}

#[test]
fn a_finished_game_is_saved_once_with_its_names_as_text() {
    let home = Home::new();
    let mut talk = home.talk("--save-games --games-file games.pgn");
    talk.ask(&format!("name An\"na\x1b]\nlevel 40 5 2\nsetboard {MATE_IN_ONE}\ngo"), "1-0");
    talk.ask("result 1-0 {White mates}\nnew\nforce\ne4\nresult 0-1 {Forfeit}\nnew\nd4\nresult *\nping 1", "pong");
    let run = home.run("pgn list games.pgn", "");
    run.shows(&[
        "\"plies\":1",
        r#""Black":"An\"na ]""#,
        "\"Date\":\"20",
        "\"Result\":\"1-0\"",
        "\"TimeControl\":\"40/300+2\"",
        "\"White\":\"Gambol",
    ]);
    assert_eq!(run.shows(&["\"Result\":\"0-1\""]).out.lines().count(), 2);
}

#[test]
fn thousands_of_commands_in_any_order_leave_an_engine_that_answers() {
    let commands = [
        "new",
        "force",
        "go",
        "playother",
        "e4",
        "e5",
        "Nf3",
        "@@@@",
        "undo",
        "remove",
        "analyze",
        "exit",
        ".",
        "?",
        "hint",
        "bk",
        "hard",
        "easy",
        "draw",
        "ping 1",
        "sd 2",
        "st 0.01",
        "level 0 0:01 0",
        "time 5",
        "otim 5",
        "nps 1000",
        "result 1-0 {x}",
        "edit",
        "white",
        "black",
        "exclude all",
        "include e4",
        "pause",
        "resume",
        "cores 2",
        "cores 1",
        "memory 1",
        "setboard 8/8",
        "again",
        "eval",
        "option Level=2",
        "option MultiPV=3",
        "variant fischerandom",
        "post",
        "nopost",
    ];
    survives(
        "xboard",
        &commands,
        &format!("force\nnew\noption Level=10\nforce\nsetboard {MATE_IN_ONE}\nsd 3\ngo"),
        "move a1a8",
    );
}
