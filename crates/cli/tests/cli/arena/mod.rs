#[cfg(unix)]
mod programs;

use crate::{GAMBOL, Home, MATE_IN_ONE, Run};

fn contest(home: &Home, engines: [&str; 2], flags: &str) -> Run {
    Run::of(home.command(GAMBOL, &format!("match {flags}")).args(engines), std::io::empty())
}

#[test]
fn both_protocols_play_and_no_game_is_counted_twice() {
    let home = Home::new();
    home.write("one.epd", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -");
    let engines = [format!("uci:'{GAMBOL}'"), format!("cecp:'{GAMBOL}'|Evaluator=bishbosh")];
    let run =
        contest(&home, [&engines[0], &engines[1]], "--games 8 --depth 2 --jobs 2 --openings one.epd --pgn games.pgn");
    assert_eq!(run.shows(&["8 games"]).status, Some(0), "{}", run.errors);
    home.run("pgn check -", &home.run("pgn filter games.pgn --unique", "").out).shows(&["8 games"]);
}

#[test]
fn two_engines_of_one_name_are_told_apart_in_the_games() {
    let home = Home::new();
    contest(&home, ["self", "self|Level=1"], "--games 2 --depth 1 --pgn games.pgn");
    let tags = ["White", "Black"].map(|side| home.run(&format!("pgn filter games.pgn --tag {side}=#1"), "").out);
    assert!(tags[0].contains("[Round \"1.1\"]") && !tags[0].contains("1.2\"]"), "{}", tags[0]);
    assert!(tags[1].contains("[Round \"1.2\"]") && !tags[1].contains("1.1\"]"), "{}", tags[1]);
}

#[test]
fn a_sequential_test_stops_early_either_way() {
    for (engines, verdict, status) in [(["self", "self|Level=1"], "passed", 0), (["self|Level=1", "self"], "failed", 1)]
    {
        let run = contest(&Home::new(), engines, "--games 9999 --nodes 300 --sprt 0,100");
        assert_eq!(run.shows(&[verdict]).status, Some(status));
    }
}

#[test]
fn a_match_that_was_cut_anywhere_resumes_with_every_game_once() {
    let home = Home::new();
    let command =
        "match self self|Level=3|Seed=1|name=Weak self|nodes=20 --games 4 --depth 1 --max-moves 9 --pgn games.pgn";
    let whole = home.run(command, "");
    whole.shows(&["Weak", "12 games, 0 forfeits"]);
    assert_eq!(home.run("rate games.pgn", "").out, whole.out);
    let games = home.read("games.pgn");
    let starts: Vec<_> = games.match_indices("[Event ").map(|(start, _)| start).collect();
    for length in [starts[4], starts[7], starts[8] - 60, games.len()] {
        let resumed = home.write("games.pgn", &games[..length]).run(command, "");
        resumed.shows(&["12 games, 0 forfeits"]);
        assert_eq!(home.run("rate games.pgn", "").out, resumed.out, "{length}");
    }
}

#[test]
fn a_gauntlet_has_only_the_first_engines_games() {
    let home = Home::new();
    home.run("match self|name=A self|name=B self|name=C --gauntlet --games 2 --depth 1 --max-moves 2 --pgn g.pgn", "");
    let json: serde_json::Value = serde_json::from_str(&home.run("rate g.pgn --json", "").out).unwrap();
    let games: Vec<_> = json["players"].as_array().unwrap().iter().map(|player| player["games"].as_u64()).collect();
    assert_eq!(games, [Some(4), Some(2), Some(2)]);
}

#[test]
fn matches_of_other_seeds_join_and_copies_do_not() {
    let home = Home::new();
    for seed in [1, 2] {
        let flags = format!("--games 2 --depth 1 --max-moves 3 --seed {seed} --pgn games.pgn");
        contest(&home, ["self", "self"], &flags).shows(&["2 games"]);
    }
    let run = home.run("rate games.pgn - --json", &home.read("games.pgn"));
    run.shows(&["\"games\":4", "\"pentanomial\":[0,0,2,0,0]"]);
    assert!(run.errors.contains("4 games seen before"), "{}", run.errors);
}

#[test]
fn the_games_say_how_they_were_played() {
    let home = Home::new();
    contest(
        home.write("one.epd", MATE_IN_ONE),
        ["self|tc=40/600", "self"],
        "--games 2 --depth 2 --openings one.epd --pgn g.pgn",
    );
    let games = Run { out: home.read("g.pgn").replace('\n', " "), errors: String::new(), status: None };
    games.shows(&["[WhiteTimeControl \"40/600\"]", "[BlackTimeControl \"-\"]", "[Termination \"normal\"]"]);
    games.shows(&["1. Ra8# {+M1/", "s, White wins by checkmate} 1-0"]);
}

#[test]
fn what_would_measure_the_wrong_thing_is_refused() {
    let home = Home::new();
    home.write("over.pgn", "1. f3 e5 2. g4 Qh4# 0-1");
    for (engine, flags, cause) in [
        (format!("uci:'{GAMBOL}'|NetworkFile=typo.net"), "", "typo.net"),
        (format!("cecp:'{GAMBOL}'|NetworkFile=typo.net"), "", "typo.net"),
        (format!("uci:'{GAMBOL}'|Margin=50"), "", "no effect"),
        ("self|Margin=50".to_owned(), "", "no effect"),
        ("self".to_owned(), "--openings over.pgn", "the game is over"),
        ("self".to_owned(), "--syzygy-path absent", "absent"),
    ] {
        let run = contest(&home, [&engine, "self"], &format!("--depth 1 {flags}"));
        assert!(run.status == Some(1) && run.out.is_empty() && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn only_parameters_that_act_are_tuned() {
    let home = Home::new();
    for (engine, is_listed) in [("self", false), ("self|Evaluator=rebel", true)] {
        let list = home.run(&format!("spsa --list --engine {engine}"), "").out;
        assert_eq!(["lazy_margin", "lazy_turn", "hanging_bonus"].map(|name| list.contains(name)), [is_listed; 3]);
    }
    home.write("lines", "lazy_margin, int, 100, 0, 1000, 25, 0.002\ntime_fall, int, 135, 0, 300, 27, 0.002");
    let network = home.run("spsa lines --games 2 --nodes 50", "");
    assert!(network.errors.contains("nothing to tune"), "{}", network.errors);
    let rebel = home.run("spsa lines --games 2 --nodes 50 --engine self|Evaluator=rebel", "");
    assert!(rebel.status == Some(0) && !rebel.errors.contains("lazy_margin"), "{}", rebel.errors);
    assert!(rebel.errors.contains("time_fall does nothing"), "{}", rebel.errors);
}

#[test]
fn a_tuning_moves_its_parameters_and_is_not_played_again() {
    let home = Home::new();
    let lines = home.run("spsa --list", "").out.lines().take(3).collect::<Vec<_>>().join("\n");
    let tune = || home.write("margins", &lines).run("spsa margins --games 8 --nodes 300 --svg paths.svg", "");
    let first = tune();
    assert_eq!((first.out.lines().count(), first.status), (3, Some(0)), "{}", first.errors);
    assert_eq!(tune().out, first.out);
    assert_eq!(home.read("paths.svg").matches("<polyline").count(), 3);
    let other = home.run("spsa margins --games 8 --nodes 400", "");
    assert!(other.out.is_empty() && other.errors.contains("was 300 nodes a move and is now 400"), "{}", other.errors);
    let wrong = home.write("level", "Level, int, 3, 1, 10, 2, 0.05").run("spsa level --games 60 --nodes 300", "");
    assert!(wrong.out.split(", ").nth(2).unwrap().parse::<f64>().unwrap() > 3.0, "{}", wrong.out);
}

#[test]
fn openbench_gets_its_openings() {
    let out = Home::new().run("genfens~3~seed~7~book~None quit", "").out;
    assert_eq!(
        out.lines().filter(|line| line.starts_with("info string genfens ") && line.split(' ').count() == 9).count(),
        3
    );
}
