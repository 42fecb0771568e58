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
    assert!(home.run("network import zeros -o own.net", "").errors.contains("zeros: the network is blank from byte 0"));
    home.write("small", [3, 0].repeat(771 * 32 + 1)).run("network import small -o own.net", "").shows(&["width 32"]);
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

#[test]
fn a_plain_network_is_described_and_exported_and_any_other_is_refused() {
    let home = Home::new();
    let raw = [3, 0, 253, 255, 7, 0].repeat(771 * 16 + 1)[..2 * (771 * 48 + 1)].to_vec();
    home.write("raw", &raw).run("network import raw --scale 200 -o own.net", "").shows(&["width 48"]);
    home.run("network info own.net", "").shows(&["version       2", "shape         plain", "scale         200"]);
    home.run("network info --json", "").shows(&["\"king_buckets\":8"]);
    home.run("network export own.net -o again", "").shows(&["its scale is 200"]);
    assert!(std::fs::read(home.path("again")).unwrap() == raw);

    home.write("built-in.net", gambol_nnue::Network::built_in().to_bytes());
    assert!(home.run("network export built-in.net -o other", "").errors.contains("cannot hold this"));
    assert!(!home.path("other").exists());
}

#[test]
fn a_trained_plain_network_scores_the_same_after_export_and_import() {
    let home = Home::new();
    home.run("train data data --games 3 --nodes 50", "").shows(&["3 games"]);
    home.run("train network data -o own.net --shape plain --width 64 --batch 64", "").shows(&["validation"]);
    home.run("network export own.net -o raw", "").shows(&["its scale is 400"]);
    home.run("network import raw -o back.net", "").shows(&["width 64"]);
    let [own, back] = ["own.net", "back.net"].map(|name| std::fs::read(home.path(name)).unwrap());
    assert!(own == back);
}

#[cfg(target_os = "linux")]
#[test]
fn a_shape_that_does_not_fit_in_memory_is_refused() {
    let home = Home::new();
    home.run("train data data --games 3 --nodes 50", "").shows(&["3 games"]);
    let train = "train network data -o big.net --width 8192 --king-buckets 12 --batch 65536 --threads 1";
    let mut command = home.command("sh", "-c");
    command.arg(format!("ulimit -v 1000000; exec '{GAMBOL}' {train}"));
    assert!(crate::Run::of(&mut command, std::io::empty()).errors.contains("does not fit in the free memory"));
}

#[test]
fn the_games_of_a_match_are_training_data() {
    let home = Home::new();
    home.run("match self self --games 4 --nodes 60 --pgn games.pgn", "").shows(&["4 games"]);
    let run = home.run("train network games.pgn -o own.net --width 64 --batch 64 --samples 128", "");
    let positions: u32 = run.out.split(' ').next().unwrap().parse().unwrap();
    assert!(positions > 60 && home.path("own.net").exists(), "{}{}", run.out, run.errors);
}

#[test]
fn self_play_feeds_the_tuner_and_the_tuner_the_engine() {
    let home = Home::new();
    home.run("train data data --games 6 --nodes 100 --rebel", "").shows(&["6 games"]);
    let run = home
        .run("tune data - --untuned --passes 4 --output mine.txt", &format!("{MATE_IN_ONE} [1.0]\n{MATE_IN_ONE}\n"));
    let passes = run.out.lines().skip(3).take_while(|line| !line.starts_with("the weights"));
    let losses: Vec<f64> = passes.map(|line| line.split_whitespace().nth(1).unwrap().parse().unwrap()).collect();
    assert!(losses.len() == 4 && losses[3] < losses[0], "{}", run.out);
    assert!(run.errors.contains("line 2: there is neither a result in `c9` nor a score"), "{}", run.errors);
    let score =
        |flags| home.run(&format!("eval 4k3/pp6/8/8/8/8/PPP5/4K3~w {flags}"), "").shows(&["for White"]).out.clone();
    assert_ne!(score("--weights mine.txt"), score(""));
}

#[test]
fn a_stopped_tuning_leaves_the_earlier_weights() {
    let home = Home::new();
    home.run("train data data --games 6 --nodes 100 --rebel", "").shows(&["6 games"]);
    home.run("tune data --untuned --passes 0 --output mine.txt", "").shows(&["pass 0"]);
    let earlier = home.read("mine.txt");
    let mut tuning = home.talk("tune data --passes 4000000000 --output mine.txt");
    tuning.ask("", "   3  ");
    drop(tuning);
    assert!(home.read("mine.txt") == earlier);
}
