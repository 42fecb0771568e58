//! Matches with programs that misbehave, and matches that are ended from outside.

use std::io::Read;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use super::contest;
use crate::{GAMBOL, Home, PATIENCE};

/// A home with `engine`, which does this when it is told to go.
fn home_with_engine(reaction: &str) -> Home {
    let home = Home::new();
    let greeting = "echo option name Margin type spin default 5 min 0 max 9; echo uciok";
    let cases = format!("uci) {greeting};; isready) echo readyok;; go) {reaction};;");
    home.write("engine", format!("while read word rest; do case $word in {cases} esac; done"));
    home
}

fn wait_for(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())]).status().unwrap().success());
}

#[test]
fn a_crash_a_hang_and_an_illegal_move_each_forfeit_the_game() {
    for (reaction, cause, termination) in [
        ("echo last words >&2; sleep 0.2; exit", "crash", "abandoned"),
        (":", "hung", "stalled connection"),
        ("echo bestmove a1a1", "a1a1", "illegal move"),
    ] {
        let home = home_with_engine(reaction);
        let limit = if cause == "hung" { "uci:sh engine|tc=0.01" } else { "uci:sh engine" };
        let run = contest(&home, ["self", limit], "--games 2 --depth 1 --pgn games.pgn --log talk.log");
        assert_eq!(run.shows(&["+2 =0 -0", "2 forfeits (2 by sh engine)"]).status, Some(1));
        assert!(run.errors.contains(cause), "{}", run.errors);
        assert_eq!(home.read("games.pgn").matches(&format!("[Termination \"{termination}\"]")).count(), 2);
        assert_eq!(home.read("talk.log").contains("< [stderr] last words"), cause == "crash");
    }
}

#[test]
fn a_flag_against_a_bare_king_is_a_draw() {
    for (black, results) in [("4k3/8", "+0 =2 -0"), ("4k3/p7", "+1 =0 -1")] {
        let home = home_with_engine("sleep 0.1; echo bestmove a1b1");
        home.write("one.epd", format!("{black}/8/8/8/8/8/R3K3 w - -"));
        contest(&home, ["uci:sh engine"; 2], "--games 2 --tc 0.01 --openings one.epd").shows(&[results, "2 forfeits"]);
    }
}

#[test]
fn a_tuning_of_forfeits_fails_and_gives_no_values() {
    let home = home_with_engine("exit");
    let run =
        home.write("lines", "Margin, int, 5, 0, 9, 2, 0.002").run("spsa lines --engine uci:sh~engine --nodes 9", "");
    assert!(run.status == Some(1) && run.out.is_empty() && run.errors.contains("6 of 6 games"), "{}", run.errors);
}

#[test]
fn not_even_the_child_of_a_deaf_engine_outlives_a_killed_match() {
    // The reader of a pipe sees its end only when every program that holds it has ended.
    let home = home_with_engine("sleep 600 > alive; :");
    assert!(home.command("mkfifo", "alive").status().unwrap().success());
    let mut contest = home.command(GAMBOL, "match uci:sh~engine self --depth 1").spawn().unwrap();
    let mut alive = std::fs::File::open(home.path("alive")).unwrap();
    contest.kill().unwrap();
    contest.wait().unwrap();
    let reader = std::thread::spawn(move || alive.read_to_end(&mut Vec::new()));
    wait_for(|| reader.is_finished());
}

#[test]
fn a_stopped_match_has_a_result_and_keeps_its_file_to_itself() {
    let home = Home::new();
    let command = "match self self --games 99999 --depth 1 --max-moves 5 --pgn games.pgn";
    let first = home.command(GAMBOL, command).spawn().unwrap();
    wait_for(|| home.path("games.pgn").metadata().is_ok_and(|file| file.len() > 0));
    let second = home.run(command, "");
    signal(&first, "INT");
    let stopped = first.wait_with_output().unwrap();
    assert!(second.errors.contains("another program is using it"), "{}", second.errors);
    assert_eq!(stopped.status.code(), Some(130));
    assert!(home.run("rate games.pgn", "").out.ends_with(str::from_utf8(&stopped.stdout).unwrap()));
    assert!(stopped.stdout.ends_with(b"0 forfeits\n"));

    let other = "match self self --games 2 --depth 2 --max-moves 5 --pgn games.pgn";
    let refused = home.run(other, "");
    assert!(refused.errors.contains("was depth 1 and is now depth 2"), "{}", refused.errors);
    assert!(home.run(&format!("{other} --force"), "").out.starts_with("2 games"));
}
