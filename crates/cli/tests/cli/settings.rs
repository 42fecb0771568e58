//! A setting takes effect, or the program says why it cannot.

use crate::Home;

#[test]
fn a_rating_alone_weakens_the_engine_even_in_a_resumed_game() {
    let home = Home::new();
    home.run("play --uci-elo 600", "e4\n").shows(&["Gambol has Black, at a rating of about 600."]);
    home.run("play --level 3", ":set uci-elo 900\n").shows(&["Resuming", "about 1600.", "about 900."]);
    assert!(!home.run("play --level 10", "").out.contains("rating"));
}

#[test]
fn a_flag_overrules_the_configuration_for_one_side() {
    let home = Home::new();
    home.write("my.toml", "[black]\nlevel = 4").run("play --config my.toml --level 1", "").shows(&["about 900."]);
}

#[test]
fn options_in_vain_are_told_of() {
    let home = Home::new();
    home.run("play --white level=2", "").shows(&["The options for White have no effect"]);
    home.run("play --evaluator rebel --criteria mobility=1", "").shows(&["`criteria` has no effect while"]);
    home.run("play --engine neither --level 2", "").shows(&["no effect while Gambol plays neither side"]);
    home.run("play --notation iccf --language german", "").shows(&["`language` has no effect while"]);
    home.run("--resign", "uci\ngo depth 1\n").shows(&["info string `resign` has no effect under UCI"]);
    home.run("", "option ResignScore=500\nsd 1\ngo\n").shows(&["telluser `resign-score` has no effect while"]);
    let run = home.run("epd - --depth 1 --level 2", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;");
    assert_eq!(run.errors, "gambol: --level is for playing games, and has no effect here\n");
    let run = home.run(
        "epd - --depth 1 --move-overhead 5 --evaluator rebel --criteria mobility=1",
        "8/8/8/8/8/k7/8/K7 w - - bm Kb1;",
    );
    assert!(run.errors.contains("--move-overhead is for") && run.errors.contains("`criteria` has no effect"));
}

#[test]
fn the_bench_does_not_measure_something_else_than_was_asked() {
    let home = Home::new();
    for flags in ["--depth 0", "--depth 1 --threads 0", "--depth 1 --hash 0", "--depth 1 --network-file missing.net"] {
        let run = home.run(&format!("bench {flags}"), "");
        assert!(run.status != Some(0) && run.out.is_empty(), "{flags}");
    }
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/small.net.gz");
    std::fs::copy(network, home.path("small.net.gz")).unwrap();
    let run = home.run("bench --depth 1 --evaluator rebel --network-file small.net.gz", "");
    assert_eq!(run.errors, "gambol: `network-file` has no effect while `evaluator` is rebel\n");
}

#[test]
fn a_file_that_cannot_be_used_is_not_said_to_be_set() {
    let run = Home::new().run("play", ":set book-file missing.bin\n");
    assert!(run.status == Some(1) && !run.shows(&["BookFile cannot be missing.bin"]).out.contains("is now"));
}

#[test]
fn a_running_clock_stays_in_sight_while_another_position_is_shown() {
    let home = Home::new();
    home.write("other.pgn", "1. d4 d5 1-0");
    for command in [":load other.pgn", ":back"] {
        let run = home.run("play --new --engine neither --clock 600", &format!("e4\n{command}\n"));
        run.shows(&["The clock runs for Black in your game: White 9:5", ", Black 9:5"]);
    }
    assert!(!home.run("play --new --engine neither", ":load other.pgn\n").out.contains("clock"));
}
