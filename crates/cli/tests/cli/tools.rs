use serde_json::Value;

use crate::{Home, MATE_IN_ONE};

#[test]
fn exit_statuses_tell_bad_input_from_a_wrong_call() {
    let home = Home::new();
    let statuses = ["perft 1", "perft 1 --fen x", "pgn check none.pgn", "eval 8/8~w", "perft", "--threads 0"];
    assert_eq!(statuses.map(|arguments| home.run(arguments, "").status.unwrap()), [0, 1, 1, 1, 2, 2]);
}

#[test]
fn perft_counts_alike_in_every_way_and_checks_a_suite() {
    let home = Home::new();
    for flags in ["", "--generator mailbox", "--threads 2 --hash 1", "--divide"] {
        home.run(&format!("perft 4 {flags}"), "").shows(&["197281 nodes ", " nps\n"]);
    }
    let run = home.run("perft --suite - --max-nodes 500", "4k3/8/8/8/8/8/8/4K3 w ;D1 5 ;D2 26 ;D9 501");
    assert_eq!(
        (run.shows(&["2 counts checked, 1 faults"]).status, &run.errors[..]),
        (Some(1), "-:1: depth 2 has 25 nodes, not 26\n")
    );
}

#[test]
fn the_bench_counts_the_same_nodes_every_time() {
    let nodes = || Home::new().run("bench --depth 5", "").out.rsplit_once(" nodes ").unwrap().0.to_owned();
    assert_eq!(nodes(), nodes());
}

#[test]
fn pgn_commands_report_a_broken_game_and_go_on() {
    let (home, games) = (Home::new(), "[White \"A\"] 1. e4 {x} (1. d4) e5 1-0\n[White \"B\"] 1. e5 *\n");
    let check = home.run("pgn check -", games);
    assert_eq!((&check.out[..], check.status), ("1 games, 2 plies, 1 errors\n", Some(1)));
    assert!(check.errors.starts_with("-:2:16: game 2: `e5` is illegal"));
    home.run("pgn list -", games).shows(&["\"plies\":2", "\"White\":\"A\"", "\n{", "\"error\":", "\"line\":2"]);
    home.run("pgn convert -", games).shows(&["[Event \"?\"]", "1. e4 {x} (1. d4) 1... e5 1-0"]);
    home.run("pgn convert --letters dutch -", "1. Pf3 *").shows(&["1. Nf3 *"]);
}

#[test]
fn a_suite_is_scored_by_moves_mates_and_points() {
    let suite =
        ["bm Ra8; id \"a\"", "am Ra8", "dm 1", "bm #-1", "bm Ra7; c0 \"Ra7=10, Ra8#=3\"; id \"S(1) Theme.001\""];
    let (home, suite) = (Home::new(), suite.map(|operations| format!("{MATE_IN_ONE} {operations};\n")).concat());
    home.run("epd - --depth 3", &suite).shows(&[
        "found  Ra8#",
        "missed",
        "found",
        "missed",
        "missed",
        "S(1) Theme ",
        "\nsolved 2/5, 3/10 points\n",
    ]);
    home.run("epd - --nodes 500 --json", &suite).shows(&["\"mate\":1", "\"solved\":2", "\"total\":5"]);
    home.run("epd - --list", &suite).shows(&["\"bm\":[\"a1a8\"]", "\"id\":\"a\""]);
}

#[test]
fn an_evaluation_is_explained_as_a_table_json_and_a_picture() {
    let (home, fen) = (Home::new(), "4k3/pp6/8/3n4/4P3/8/PP6/4K3~b");
    home.run(&format!("eval {fen} --svg a.svg"), "").shows(&[
        "attack bytes",
        "\n  knight ",
        "Black's piece on d5 hangs",
        "for Black",
    ]);
    let picture = home.read("a.svg");
    let rings = picture.lines().filter(|line| line.starts_with("<circle") && line.contains(r#"fill="none""#));
    assert_eq!((rings.count(), picture.matches("<use").count()), (1, 8));
    let json: Value = home.run(&format!("eval {fen} --json"), "").out.parse().unwrap();
    let balance: f64 = json["terms"].as_array().unwrap().iter().map(|term| term["balance"].as_f64().unwrap()).sum();
    assert!((balance * json["scale"].as_f64().unwrap() + json["centipawns"].as_f64().unwrap()).abs() < 1.0);
    assert_eq!(
        (&json["fen"], &json["attacks"]["white"][35]),
        (&"4k3/pp6/8/3n4/4P3/8/PP6/4K3 b - - 0 1".into(), &9.into())
    );
}

#[test]
fn a_blunder_is_marked_with_a_better_line_and_drawn() {
    let home = Home::new();
    let run = home.run("annotate - --depth 5 --svg a.svg", "[White \"<b>&\"] 1. f3 e5 {sound} 2. g4 Qh4# 0-1");
    run.shows(&["[Annotator \"Gambol", "sound}", "2. g4 $4", "[%eval #-1]", "Qh4# 0-1"]);
    assert!(run.out.replace('\n', " ").contains("({Better:} 2. "), "{}", run.out);
    home.run("pgn check -", &run.out).shows(&["1 games, 4 plies, 0 errors"]);
    assert!(home.read("a.svg").contains(">&lt;b&gt;&amp; - ?, 0-1<"));
}
