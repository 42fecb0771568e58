use crate::{GAMBOL, Home, MATE_IN_ONE};

#[test]
fn a_newcomer_goes_from_nothing_to_a_network_that_plays() {
    let home = Home::new();
    home.run("train data data --games 6 --nodes 200 --rebel", "").shows(&["0-000000.shard: 6 games"]);
    let train = "train network data -o own.net --width 64 --batch 64 --svg loss.svg";
    let first = home.run(train, "").shows(&["positions", "validation"]).out.clone();
    assert_eq!(home.run(train, "").out, first);
    assert_eq!(home.read("loss.svg").matches("<polyline").count(), 2);
    home.run("--network-file own.net", &format!("uci\nposition fen {MATE_IN_ONE}\ngo depth 2\n"))
        .shows(&["bestmove a1a8"]);
    assert_ne!(home.run("eval startpos --json --network own.net", "").out, home.run("eval startpos --json", "").out);

    home.run("train data taught --games 2 --teacher own.net", "").shows(&["2 games"]);
    home.run("train data leaves --games 2 --teacher own.net --leaves", "").shows(&["2 games"]);
    let size = |folder: &str| home.path(&format!("{folder}/0-000000.shard")).metadata().unwrap().len();
    assert_ne!(size("leaves"), size("taught"));
    home.run("train export data taught -o bullet.bin", "").shows(&["positions"]);
    home.run("tune bullet.bin --passes 1 --freeze material -o weights", "").shows(&["positions to learn from"]);
    assert!(home.run("tune data --freeze nothing -o weights", "").errors.contains("no weight or group `nothing`"));
}

#[test]
fn any_engine_can_label() {
    let home = Home::new();
    let mut command = home.command(GAMBOL, "train data data --games 1 --nodes 50 --engine-nodes 50 --engine");
    crate::Run::of(command.arg(format!("uci:'{GAMBOL}'|Evaluator=rebel")), std::io::empty()).shows(&["1 games"]);
}

#[test]
fn a_bad_network_is_named_and_play_goes_on() {
    let home = Home::new();
    home.write("raw", vec![1; 2 * (771 * 32 + 1)]).write("zeros", vec![0; 2 * (771 * 32 + 1)]);
    assert!(home.run("network import raw -o own.net", "").errors.starts_with("gambol: raw: "));
    home.run("network import zeros -o own.net", "").shows(&["width 32"]);
    home.write("cut.net", &std::fs::read(home.path("own.net")).unwrap()[..999]);
    home.run("", "uci\nsetoption name NetworkFile value cut.net\ngo depth 1\n").shows(&["cut.net", "cut", "bestmove"]);
}

#[test]
fn an_evaluation_opens_with_a_verdict() {
    for (fen, verdict) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3~b", "White wins by checkmate."),
        ("k7/8/1Q6/8/8/8/8/K7~b", "Draw by stalemate."),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR~w", "Black is winning, above all in material."),
    ] {
        assert_eq!(Home::new().run(&format!("eval {fen}"), "").out.lines().next(), Some(verdict));
    }
}
