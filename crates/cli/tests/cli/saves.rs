//! No slip of the hand loses a game.

use std::fmt::Write;
use std::time::Duration;

use gambol_board::Position;

use crate::Home;

const ALONE: &str = "play --engine neither --verbosity silent";
const NOTES: &str = "[White \"?\"]\n[Result \"1-0\"]\n[PlyCount \"3\"]\n\n1. e4 {my notes} e5 (1... c5) 2. Nf3 1-0\n";

#[test]
fn no_command_writes_over_games_or_its_own_input() {
    let home = Home::new();
    let data = "4k3/pp6/8/8/8/8/PPP5/4K3 w - - c9 \"1-0\";";
    home.write("mine", NOTES).write("other.pgn", NOTES).write("data", data).write("margins", "x, int, 1, 0, 2, 1, 0.1");
    for arguments in [
        "play --save-file mine",
        "annotate mine --depth 1 --svg mine",
        "annotate other.pgn --depth 1 --html mine",
        "annotate other.pgn --depth 1 --svg same --html same",
        "eval startpos --svg mine",
        "book build other.pgn -o mine",
        "pgn explore other.pgn --svg mine",
        "tune data -o mine",
        "tune data -o data",
        "network import data -o mine",
        "train network data -o mine",
        "spsa margins --checkpoint mine",
        "match self self --nodes 1 --openings data --pgn data",
        "play --save-file same.pgn --games-file same.pgn",
        "--log mine",
    ] {
        let run = home.run(arguments, "e4\n");
        assert!(
            run.status == Some(1)
                && ["name another", "another name", "not a game"].iter().any(|words| run.errors.contains(words)),
            "{arguments}: {}",
            run.errors
        );
        assert_eq!([home.read("mine"), home.read("data")], [NOTES, data], "{arguments}");
    }
}

#[test]
fn a_save_with_notes_is_resumed_but_not_changed() {
    let home = Home::new();
    home.run(&format!("{ALONE} --save-file a.pgn"), "e4\n");
    let noted = home.read("a.pgn").replace("e4", "e4 {best by test}");
    home.write("a.pgn", &noted).run(&format!("{ALONE} --save-file a.pgn"), "e5\n").shows(&["has notes", "a-2.pgn"]);
    assert!(home.read("a.pgn") == noted && home.read("a-2.pgn").contains("1. e4 e5"));
}

#[test]
fn two_terminals_keep_a_game_each() {
    let home = Home::new();
    let mut first = home.talk(ALONE);
    first.ask("e4\n:print moves", "1. ");
    let mut idle = home.talk(ALONE);
    idle.ask(":print fen", "rnb");
    home.run(ALONE, "d4\n");
    assert!(home.run("play --save-file gambol/current.pgn", "").errors.contains("another terminal"));
    idle.ask("c4\n:print moves", "1. ");
    for (name, mv) in [("current", "1. e4"), ("current-2", "1. c4"), ("current-3", "1. d4")] {
        assert!(home.read(&format!("gambol/{name}.pgn")).contains(mv));
    }
}

#[test]
fn a_game_resumes_with_its_settings_and_is_kept_when_flags_change_them() {
    let home = Home::new();
    home.run("play --level 3 --black search-depth=1 --language german", "Sf3\n").shows(&["at a rating of about"]);
    let run = home.run("play", ":print configuration\n");
    run.shows(&["Resuming", "1. Sf3", "\nlevel = 3\n", "[black]\nsearch-depth = 1"]);
    assert!(!run.out.contains("flags change"));
    home.run("play --engine both --max-plies 6", "").shows(&["kept in", "current.unfinished-1.pgn", "plays 2. "]);
    home.run("pgn check gambol/current.unfinished-1.pgn", "").shows(&["1 games, 2 plies"]);
}

#[test]
fn a_failed_save_is_a_failure_and_the_game_stays_where_it_was() {
    let home = Home::new();
    let run = home.write("file", "").run(&format!("{ALONE} --games-file file/games.pgn"), "e4\n:resign\n");
    assert_eq!(run.shows(&["could not be saved"]).status, Some(1));
    assert!(home.read("gambol/current.pgn").contains("1. e4"));
}

#[test]
fn no_acknowledged_move_is_lost_to_a_kill() {
    let (mut random, home, mut position) = (fastrand::Rng::with_seed(1), Home::new(), Position::start());
    let mut moves = Vec::new();
    while moves.len() < 100 {
        // No mate may end it.
        let mv = random.choice(position.legal_moves().to_vec()).unwrap();
        if position.after(mv).count_moves() > 3 {
            moves.push(position.san(mv));
            position.play_unchecked(mv);
        }
    }
    let (mut acknowledged, words) = (0, |line: &str| {
        line.split_whitespace().filter(|word| !word.ends_with('.')).map(str::to_owned).collect::<Vec<_>>()
    });
    while acknowledged < 80 {
        let mut talk = home.talk(ALONE);
        let resumed = words(talk.ask(":print moves\n:print fen\n:now", "the engine").out.lines().next().unwrap());
        assert!(resumed.len() >= acknowledged && moves.starts_with(&resumed), "{resumed:?}");
        acknowledged = moves.len().min(resumed.len() + random.usize(1..4));
        let typed = |moves: &[String]| {
            moves.iter().fold(String::new(), |mut lines, mv| writeln!(lines, "{mv}").map(|()| lines).unwrap())
        };
        talk.ask(&(typed(&moves[resumed.len()..acknowledged]) + ":print moves"), "1. ");
        talk.say(&typed(&moves[acknowledged..moves.len().min(acknowledged + 4)]));
        std::thread::sleep(Duration::from_micros(random.u64(..3000)));
    }
}
