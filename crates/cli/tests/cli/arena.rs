use crate::{GAMBOL, Home, Run};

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

#[cfg(unix)]
#[test]
fn a_crash_a_hang_and_an_illegal_move_each_lose_the_game() {
    for (reaction, cause) in [("exit", "crash"), (":", "hung"), ("echo bestmove a1a1", "a1a1")] {
        let script = format!(
            "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {reaction};; esac; done"
        );
        let home = Home::new();
        let run = contest(home.write("engine", script), ["self", "uci:sh engine"], "--games 2 --tc 1");
        assert_eq!(run.shows(&["+2 =0 -0"]).errors.matches("the second engine loses a game").count(), 2);
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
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
