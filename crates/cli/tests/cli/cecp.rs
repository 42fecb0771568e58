//! CECP with files. The rest of the protocol is tested beside its crate.

use crate::{Home, MATE_IN_ONE};

const GAMES: &str = "[White \"Anna\"] 1. h4 h5 1-0\n\n1. h4 a5 1-0\n";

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
fn an_endless_line_is_refused_and_the_game_goes_on() {
    let input = format!("force\ne2e4\n{}\ngame\n", "x".repeat(2 << 20));
    Home::new().run("", &input).shows(&["Error (the line is over 1 MiB)", " 1. e4\n"]);
}
