//! The files in `tests/samples` were written by released versions, and every later version must open them whole.
//! Add new samples beside them; never change one.

use std::fs;

use crate::Home;

fn home() -> Home {
    let home = Home::new();
    for sample in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), home.path(sample.file_name().to_str().unwrap())).unwrap();
    }
    home
}

#[test]
fn an_unfinished_game_resumes() {
    home().run("play --save-file current.pgn", "").shows(&[
        "Resuming",
        "1. e4 c5 2. Nf3 d6",
        "Black  32:00",
        "White  3",
    ]);
}

#[test]
fn finished_and_annotated_games_keep_their_tags_and_notes() {
    let home = home();
    for name in ["games.pgn", "annotated.pgn"] {
        assert_eq!(home.run(&format!("pgn convert {name}"), "").out, home.read(name));
    }
}

#[test]
fn books_give_their_moves_with_or_without_the_cache() {
    let (home, moves) = (home(), ["e4", "weight 3, played 2, White won 1, Black won 0, drawn 1", "f3", "weight 0"]);
    home.run("book probe openings.book", "").shows(&moves);
    fs::remove_file(home.path("openings.book.cache")).unwrap();
    home.run("book probe openings.book", "").shows(&moves);
    home.run("book probe openings.bin", "").shows(&["e4", "weight 3"]);
}

#[test]
fn every_weight_is_kept() {
    let text = home().read("weights.txt");
    let kept = text.parse::<gambol_eval::Weights>().unwrap().to_string();
    assert_eq!(text.lines().filter(|line| line.contains('=')).find(|&row| !kept.lines().any(|line| line == row)), None);
}

#[test]
fn a_whole_set_of_weights_gets_none_of_the_later_terms() {
    let (text, usual) = (home().read("weights.txt"), gambol_eval::Weights::default().to_string());
    let added = |text: &str| {
        let read = text.parse::<gambol_eval::Weights>().unwrap().to_string();
        read.lines().filter(|&row| row.contains('=') && !text.contains(row)).map(str::to_owned).collect::<Vec<_>>()
    };
    let later = added(&text);
    assert!(!later.is_empty() && later.iter().all(|row| row.split(' ').skip(2).all(|value| value == "0,0")));
    let all_but_one = text.replace("\ntempo = ", "\n# ");
    assert!(added(&all_but_one).iter().all(|row| usual.contains(row)));
}

#[test]
fn rules_keep_their_plans() {
    let rules: gambol_eval::Rules = home().read("plans.rules").parse().unwrap();
    let root = "r2q1rk1/pp2bppp/2n1bn2/3p4/8/1PNBBN2/P4PPP/2KRQ2R w".parse().unwrap();
    assert_eq!(
        rules.plans(&root, gambol_board::Color::White),
        [
            "Storm the king on the other wing",
            "Settle a knight in a hole",
            "Blockade and besiege the isolated pawn",
            "Take the open file"
        ]
    );
}

#[test]
fn every_key_of_a_configuration_is_taken() {
    let home = home();
    let printed = home.run("play --config config.toml --verbosity silent", ":print configuration\n");
    assert_eq!(printed.status, Some(0));
    // The sample sets these two in vain.
    assert_eq!(
        printed.errors,
        "gambol: `rules-file` has no effect while `evaluator` is rebel\n\
         gambol: `margin` has no effect without a `desire` or a `study-file`\n"
    );
    printed.shows(&["hash = 2", "margin = 40", "notation = \"long\"", "[black]\nlevel = 3"]);
}

#[test]
fn a_game_resumes_with_its_settings() {
    let run = home().run("play --save-file with-settings.pgn", ":print configuration\n");
    run.shows(&["Resuming", "1. Sf3", "\nlevel = 3\n", "desire = \"attack\"", "[black]\nsearch-depth = 1"]);
}

#[test]
fn a_network_keeps_its_values_and_a_shard_its_positions() {
    let home = home();
    home.run("eval r3k2r/1P6/8/3pP3/2qnb3/8/2QNB3/R3K2R~w --json --network small.net.gz", "")
        .shows(&["\"neural\":-7,"]);
    home.run("train export two-games.shard -o data.bin", "").shows(&["98 positions"]);
}

#[test]
fn a_network_with_hidden_layers_and_threats_keeps_its_values() {
    let home = home();
    home.run("network info layered.net.gz", "").shows(&["version       2", "shape         layered"]);
    home.run("eval r3k2r/1P6/8/3pP3/2qnb3/8/2QNB3/R3K2R~w --json --network layered.net.gz", "")
        .shows(&["\"neural\":16,"]);
}
