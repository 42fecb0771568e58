use crate::Home;

const GAMES: &str = "[White \"Anna\"] [WhiteElo \"2000\"] 1. e4 {good} e5 (1... c5) 2. Nf3 1-0\n\n\
                     [Black \"Anna\"] 1. d4 d5 0-1\n\n[White \"ANNA\"] 1. e4 e5 2. Nf3 1-0\n\n1. Nf3 e5 2. e4 1/2-1/2\n";

fn home() -> Home {
    let home = Home::new();
    home.write("a.pgn", GAMES);
    home
}

#[test]
fn the_filter_s_flags_choose_games_and_keep_their_notes() {
    let home = home();
    for (flags, counts) in [
        ("--player anna", "3 games, 8 plies"),
        ("--player anna --colour black", "1 games, 2 plies"),
        ("--unique --threads 2", "3 games, 8 plies"),
        ("--moves 1.e4 --result 1-0", "2 games, 6 plies"),
        ("--fen rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R~b~KQkq~-~9~9", "3 games, 9 plies"),
        ("--most-plies 2", "1 games, 2 plies"),
    ] {
        home.run("pgn check -", &home.run(&format!("pgn filter a.pgn {flags}"), "").out).shows(&[counts]);
    }
    home.run("pgn filter a.pgn --white Anna", "").shows(&["{good}", "(1... c5)"]);
    for flags in ["--since 85", "--eco Z9", "--material KXvK", "--moves e5"] {
        let run = home.run(&format!("pgn filter a.pgn {flags}"), "");
        assert!(run.status != Some(0) && run.errors.contains(flags.split(' ').next().unwrap()), "{}", run.errors);
    }
}

#[test]
fn the_explorer_gives_a_table_json_and_a_picture() {
    let home = home();
    home.run("pgn explore a.pgn --svg a.svg", "")
        .shows(&["e4              2    100%      0%      0%    2000", "all             4"]);
    assert!(home.read("a.svg").contains(">Nf3<"));
    home.run("pgn explore a.pgn --moves e4 --player Anna --json", "")
        .shows(&[r#""games":2,"moves":[{"#, r#""san":"e5""#]);
}

#[test]
fn conversion_strips_translates_and_warns() {
    let home = home();
    home.run("pgn convert a.pgn --strip comments,variations --write-letters german", "")
        .shows(&["1. e4 e5 2. Sf3 1-0"]);
    let run = home.run("pgn check -", "[Result \"1-0\"] 1. e4 0-1");
    assert!(run.status == Some(0) && run.errors.starts_with("-:1: warning: the Result tag"), "{}", run.errors);
}

#[test]
fn json_holds_nothing_that_a_terminal_or_a_script_would_act_on() {
    let out = Home::new().run("pgn list -", "[White \"a\u{7f}\u{9b}\u{2028}é\"] 1. e4 *").out;
    assert!(!out.contains(['\u{7f}', '\u{9b}', '\u{2028}']) && out.contains('é'), "{out}");
}

#[test]
fn every_reader_takes_an_encoding() {
    let home = Home::new();
    // "Да" in IBM 866.
    home.write("a.pgn", b"[White \"\x84\xa0\"] 1. e4 1-0")
        .write("a.epd", b"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8; id \"\x84\xa0\";");
    for command in ["pgn list a.pgn", "pgn filter a.pgn", "annotate a.pgn --depth 1", "epd a.epd --list", "play"] {
        home.run(&format!("{command} --encoding cp866"), ":load a.pgn\n").shows(&["Да"]);
    }
}
