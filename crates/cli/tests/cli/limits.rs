//! The limits on lines and files, from both sides, and text that must stay text.

use std::fs;

use crate::Home;

const LINE: usize = 64 << 10;

fn padded(start: &str, length: usize) -> String {
    start.to_owned() + &" ".repeat(length - start.len())
}

#[test]
fn a_line_of_a_file_may_be_64_kibibytes_long() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    for (arguments, before, line) in [
        ("--weights-file file", "gambol-weights 1", "pawn = 1,1"),
        ("--rules-file file", "plan A", "put pawn on e4 worth 5"),
        ("--book file", fen, "e4 1 1 0 0 0"),
        ("epd file --list", "", fen),
    ] {
        for length in [LINE, LINE + 1] {
            let run = Home::new()
                .write("file", format!("{before}\r\n{}\r\n", padded(line, length)))
                .run(arguments, "uci\nisready\n");
            let said = run.out + &run.errors;
            let faults = [said.contains("64 KiB"), said.contains("error") || run.status != Some(0)];
            assert_eq!(faults, [length > LINE; 2], "{arguments}: {said}");
        }
    }
}

#[test]
fn a_book_goes_on_after_a_line_that_is_too_long() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let text = format!("{fen}\n{}\n\n{fen}\nd4 1 1 0 0 0\n", "x".repeat(20 * LINE));
    let run = Home::new().write("a.book", text).run("book probe a.book", "");
    assert_eq!(run.shows(&["d4"]).errors, "a.book:2: the line is longer than 64 KiB\n");
}

#[test]
fn positions_to_tune_on_may_fill_a_file_of_any_length() {
    let text = (padded("#", 1023) + "\n").repeat(17 << 10) + "4k3/pp6/8/8/8/8/PPP5/4K3 w - - c9 \"1-0\";";
    Home::new().write("a.epd", text).run("tune a.epd -o weights --passes 0", "").shows(&["1 positions to learn from"]);
}

#[test]
fn a_file_of_settings_may_be_16_mebibytes_long() {
    let largest = (padded("#", 1023) + "\n").repeat(16 << 10);
    Home::new().write("a.toml", &largest).run("--config a.toml", "uci\n").shows(&["uciok"]);
    let run = Home::new().write("a.toml", largest + "#").run("--config a.toml", "uci\n");
    assert_eq!(run.errors, "gambol: a.toml: the text is longer than 16 MiB\n");
}

#[test]
fn a_command_may_be_a_mebibyte_long() {
    for (arguments, first, command, answer) in [
        ("", "uci", "isready", "readyok"),
        ("", "xboard", "ping 7", "pong 7"),
        ("play --engine neither --verbosity silent", "e4", ":print moves", "1. e4"),
    ] {
        let [longest, too_long] = [1 << 20, (1 << 20) + 1].map(|length| padded(command, length));
        let run = Home::new().run(arguments, &format!("{first}\n{longest}\n{too_long}\n{command}\n"));
        assert_eq!(run.shows(&[answer, "over 1 MiB", answer]).out.matches(answer).count(), 2, "{}", run.out);
    }
}

#[test]
fn a_game_may_have_any_length() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ".repeat(20_000);
    let input = format!("uci\nposition startpos moves {shuffle}f2f3 e7e5 g2g4\ngo depth 3\n");
    Home::new().run("", &input).shows(&["bestmove d8h4"]);
}

#[test]
fn there_may_be_256_threads() {
    let input = "uci\nsetoption name Threads value 256\nsetoption name Threads value 257\ngo depth 2\nuci\n";
    let run = Home::new().run("", input);
    assert_eq!(run.shows(&["not `257`", "Threads type spin default 256"]).out.matches("error").count(), 1);
    run.shows(&["bestmove"]);
}

#[test]
fn names_and_comments_stay_text_wherever_they_are_written() {
    const NAME: &str = "../<a>\"\x1b[2J}\u{85}]\\";
    let (home, tag) = (Home::new(), NAME.replace('\\', "\\\\").replace('"', "\\\""));
    let game = format!("[White \"{tag}\"]\n[Opening \"{tag}\"]\n1. e4 ;{NAME}\ne5 1-0\n");
    let suite = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8; id \"../<a>\x1b[2J\";";
    let result = format!("name {NAME}\nforce\ne4\nresult 1-0 {{{NAME}}}\n{NAME}\n");
    home.write("in.pgn", game).write("in.epd", suite);
    let calls = [
        ("pgn convert in.pgn", ""),
        ("annotate in.pgn --depth 1 --svg out.svg", ""),
        ("book probe in.pgn", ""),
        ("epd in.epd --depth 1", ""),
        ("--save-games --games-file games.pgn --log log", &result),
        ("play --engine neither --save-file current.pgn", &format!(":set opponent {NAME}\ne4\n:print pgn\n")),
    ];
    let shown = calls.map(|(arguments, input)| home.run(arguments, input).out);
    let written = ["out.svg", "games.pgn", "log", "current.pgn"].map(|name| home.read(name));
    for text in shown.iter().chain(&written) {
        assert!(text.contains("../") && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
    assert!(!written[0].contains("<a>"));
    for games in [&shown[0], &shown[1], &written[1], &written[3]] {
        home.run("pgn check -", games).shows(&["1 games", "0 errors"]);
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 2 + written.len());
}
