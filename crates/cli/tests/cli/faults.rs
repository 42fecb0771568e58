//! Full disks, closed pipes, kills and little memory. The faults are made with Unix's tools.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::time::Duration;

use crate::{GAMBOL, Home, Run};

const GAMES: &str = "[White \"A\"] 1. e4 e5 1-0\n\n";
const BOOK: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\nd4 1 1 0 0 2\n";
const PICTURE: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"/>\n";
const WEIGHTS: &str = "gambol-weights 1\n";
/// Each has arguments, an input, and contents of the file `old` that it may replace or extend.
const WRITERS: [(&str, &str, &str); 6] = [
    ("book build - --output old", GAMES, BOOK),
    ("annotate - --depth 1 --svg old", GAMES, PICTURE),
    ("eval 4k3/8/8/8/8/8/8/4K3~w --svg old", "", PICTURE),
    ("tune - --passes 1 --output old", "4k3/pp6/8/8/8/8/PPP5/4K3 w - - c9 \"1-0\";", WEIGHTS),
    ("play --engine neither --save-file current.pgn", "e4\n:save old\n", GAMES),
    ("--save-games --games-file old", "force\ne4\nresult 1-0\n", GAMES),
];

impl Home {
    /// Runs the binary after a line of shell, which sets its limits.
    fn run_under(&self, limits: &str, arguments: &str, input: impl Read + Send + 'static) -> Run {
        let script = format!(r#"{limits}; exec "$GAMBOL" "$@""#).replace(' ', "~");
        let mut command = self.command("sh", &format!("-c {script} gambol {arguments}"));

        Run::of(command.env("GAMBOL", GAMBOL), input)
    }

    #[track_caller]
    fn keeps_the_old_file(&self, run: &Run, old: &str, cause: &str) {
        assert!(format!("{}{}", run.out, run.errors).contains(cause), "no {cause:?} in:\n{}{}", run.out, run.errors);
        assert_eq!(self.read("old"), old);
        let names = fs::read_dir(self.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(names.filter(|name| name.to_string_lossy().starts_with(".old")).count(), 0);
    }
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_old_file() {
    for (arguments, input, old) in WRITERS {
        let home = Home::new();
        let run = home.write("old", old).run_under("trap '' XFSZ; ulimit -f 0", arguments, input.as_bytes());
        home.keeps_the_old_file(&run, old, "too large");
    }
}

#[test]
fn a_game_that_only_partly_fits_is_taken_out_again() {
    let (home, game) = (Home::new(), format!("force\n{}result 1-0\n", "Nf3\nNf6\nNg1\nNg8\n".repeat(100)));
    let run = home.write("old", GAMES).run_under("trap '' XFSZ; ulimit -f 1", WRITERS[5].0, io::Cursor::new(game));
    home.keeps_the_old_file(&run, GAMES, "too large");
}

#[test]
fn a_read_only_folder_is_reported_and_leaves_the_old_file() {
    const NOBODY: u32 = 65_534;
    let home = Home::new();
    // Permissions do not bind the superuser, and another user may not reach the build folder.
    let (is_superuser, copy) = (fs::metadata(home.path("")).unwrap().uid() == 0, home.path("gambol"));
    assert!(home.command("cp", "").arg(GAMBOL).arg(&copy).status().unwrap().success());
    let set_mode = |name, mode| fs::set_permissions(home.path(name), Permissions::from_mode(mode)).unwrap();
    for (arguments, input, old) in WRITERS {
        home.write("old", old);
        // This one only adds to the file, so it is the file that must refuse.
        let (mode, cause) =
            if arguments.starts_with("--save-games") { (0o444, "read-only") } else { (0o666, "(os error 13)") };
        set_mode("old", mode);
        set_mode("", 0o555);
        let mut command = home.command(&copy, arguments);
        let run = Run::of(if is_superuser { command.uid(NOBODY) } else { &mut command }, input.as_bytes());
        home.keeps_the_old_file(&run, old, cause);
        set_mode("", 0o755);
        set_mode("old", 0o644);
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly_and_a_full_one_with_an_error() {
    let home = Home::new();
    let tools = ["pgn convert -", "pgn list -", "annotate - --depth 1", "bench --depth 1", "perft 1", "config", "man"];
    let calls = tools.map(|arguments| (arguments, GAMES));
    for (arguments, input) in calls.into_iter().chain([("", "uci\n"), ("", "protover 2\n"), ("play", "e4\n")]) {
        let closed = io::pipe().unwrap().1;
        let run = Run::of(home.command(GAMBOL, arguments).stdout(closed), input.as_bytes());
        // An engine whose interface has gone has left nothing undone.
        let status = if arguments.is_empty() { 0 } else { 141 };
        assert_eq!((run.status, &run.errors[..]), (Some(status), ""), "{arguments}");
        if let Ok(full) = File::options().write(true).open("/dev/full") {
            let run = Run::of(home.command(GAMBOL, arguments).stdout(full), input.as_bytes());
            assert!(run.status == Some(1) && run.errors.contains("No space left"), "{arguments}: {}", run.errors);
        }
    }
}

#[test]
fn two_engines_append_to_one_file_without_mixing_their_games() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for opening in ["e4\ne5\n", "d4\nd5\nc4\n"] {
            let (home, games) = (&home, format!("new\nforce\n{opening}result 1-0\n").repeat(100));
            scope.spawn(move || home.run("--save-games --games-file games.pgn", &games));
        }
    });
    home.run("pgn check games.pgn", "").shows(&["200 games, 500 plies, 0 errors"]);
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_saved_game() {
    for delay in 0..12 {
        let home = Home::new();
        let mut talk = home.talk("play --engine neither --save-file current.pgn --verbosity silent");
        talk.ask("e4\n:print moves", "1. ");
        talk.say("e5\nNf3\nNc6\nBb5\na6\nBa4\nNf6\nO-O\nBe7\nRe1\nb5\nBb3\nd6\nc3\nO-O");
        std::thread::sleep(Duration::from_micros(300 * delay));
        drop(talk);
        home.run("play --save-file current.pgn", "").shows(&["Resuming"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_monstrous_game_costs_little_memory_and_only_itself() {
    let monsters = [
        ("1. e4 {", b'x', 300 << 20, "} *"),
        ("[Site \"", b'x', 300 << 20, "\"] 1. e4 *"),
        ("1. e4 ", b'(', 200_000, " *"),
    ];
    for (before, filler, length, after) in monsters {
        let monster = before.as_bytes().chain(io::repeat(filler).take(length)).chain(after.as_bytes());
        let input = GAMES.as_bytes().chain(monster).chain(&b"\n\n"[..]).chain(GAMES.as_bytes());
        Home::new().run_under("ulimit -v 200000", "pgn check -", input).shows(&["2 games, 4 plies, 1 errors"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_cannot_be_had_is_an_error_and_the_engine_plays_on() {
    let input = "uci\nsetoption name Hash value 4000\ngo depth 2\n";
    let run = Home::new().run_under("ulimit -v 1000000", "", input.as_bytes());
    run.shows(&["cannot allocate a hash table of 4000 MB", "bestmove "]);
}
