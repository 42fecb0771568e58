//! What the commands on collections tell of their work, and what they keep.

use std::fs::{self, File};

use gambol_formats::Compression;

use crate::{GAMBOL, Home};

fn game(white: &str, tags: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"Oakhurst, Piet\"]\n{tags}\n\n{moves}\n\n")
}

#[test]
fn the_filter_tells_what_it_kept_and_what_it_could_not_judge() {
    let home = Home::new();
    let games = [
        game("Marwick, Helena", "[Date \"31.12.2020\"]", "1. e4 *"),
        game("Marwick,He", "[Date \"2020.??.??\"]", "1. d4 *"),
        game("Marwick", "[Date \"2021\"]", "1. c4 *"),
        game("Marwick, Helena", "[Date \"spring\"]", "1. b3 *"),
        game("Tessaly", "[Date \"spring\"]", "1. g3 *"),
    ];
    let run = home.write("a.pgn", games.concat()).run("pgn filter a.pgn --player Helena~Marwick --since 2020.06", "");
    let expected = "kept 2 of 5 games
`Helena Marwick` matched: \"Marwick, Helena\" (1), \"Marwick,He\" (1)
kept 1 game with a date too vague to be sure of
left out 1 game with a date that is not understood: \"spring\" (1)
left out 1 game with a similar name: \"Marwick\" (1)
";
    assert_eq!((run.status, run.errors.as_str()), (Some(0), expected));
}

#[test]
fn a_range_given_backwards_is_refused() {
    for flags in ["--since 2000 --until 1990", "--eco B99-B20", "--least-plies 9 --most-plies 3", "--since 03/04/2020"]
    {
        let run = Home::new().run(&format!("pgn filter - {flags}"), "1. e4 *");
        assert!(run.status != Some(0) && run.errors.contains(flags.split(' ').next().unwrap()), "{}", run.errors);
    }
}

#[test]
fn remarks_outside_games_stay_with_the_game_that_follows() {
    let home = Home::new();
    let first = game("Marwick", "", "1. e4 1-0 {on time}");
    home.write(
        "a.pgn",
        format!("{{Foreword}}\n{first}Round two\n{}{first}; Afterword", game("Tessaly", "", "1. d4 *")),
    );
    let converted = home.run("pgn convert a.pgn", "").out;
    assert!(converted.starts_with("; Foreword\n[Event ") && converted.ends_with("\n; Afterword\n"), "{converted}");
    assert!(converted.contains("1. e4 {on time} 1-0\n\n; Round two\n[Event "), "{converted}");
    assert_eq!(home.run("pgn convert -", &converted).out, converted);

    let remarks = |flags| home.run(&format!("pgn filter a.pgn {flags}"), "").out.matches("; ").count();
    assert_eq!(["--player Tessaly", "--unique", "--strip comments"].map(remarks), [1, 3, 0]);
}

#[test]
fn a_later_copy_with_notes_takes_the_place_of_the_first() {
    let games =
        [game("Marwick,H", "", "1. e4 *"), game("Tessaly", "", "1. e4 *"), game("Marwick", "", "1. e4 {home} *")];
    let run = Home::new().run("pgn filter - --unique", &games.concat());
    assert!(run.out.find("{home}").unwrap() < run.out.find("Tessaly").unwrap(), "{}", run.out);
    assert_eq!(run.errors, "kept 2 of 3 games, 1 dropped as copies\n");
}

#[test]
fn a_command_does_not_read_its_own_output() {
    let home = Home::new();
    home.write("a.pgn", game("Marwick", "", "1. e4 *").repeat(2000));
    let merged = File::create(home.path("merged.pgn")).unwrap();
    let done = home.command(GAMBOL, "pgn convert a.pgn merged.pgn").stdout(merged).output().unwrap();
    assert!(!done.status.success() && String::from_utf8_lossy(&done.stderr).starts_with("merged.pgn: it is also"));
    assert!(home.read("merged.pgn") == home.run("pgn convert a.pgn", "").out);
}

#[test]
fn games_go_to_a_new_file_whole_or_not_at_all() {
    let home = Home::new();
    home.write("a.pgn", game("Marwick", "", "1. e4 *") + &game("Tessaly", "", "1. d4 d5 *"));
    let status = |command| home.run(command, "").status;
    assert_eq!(status("pgn convert a.pgn -o all.pgn.zst"), Some(0));
    let archive = fs::read(home.path("all.pgn.zst")).unwrap();
    assert_eq!(Compression::of(&archive), Some(Compression::Zstandard));

    home.write("b.zip", b"PK\x03\x04");
    for refused in [
        "pgn filter a.pgn --player Tessaly -o all.pgn.zst",
        "pgn convert all.pgn.zst -o all.pgn.zst --force",
        "pgn convert a.pgn b.zip -o all.pgn.zst --force",
    ] {
        assert_eq!(status(refused), Some(1), "{refused}");
        assert_eq!(fs::read(home.path("all.pgn.zst")).unwrap(), archive, "{refused}");
    }
    assert_eq!(status("pgn filter a.pgn --player Tessaly -o all.pgn.zst --force"), Some(0));
    home.run("pgn check all.pgn.zst", "").shows(&["1 games, 2 plies, 0 errors"]);
}

#[test]
fn a_guessed_encoding_is_told_once() {
    let home = Home::new();
    home.write("a.pgn", b"[White \"R\xe9ti\"] 1. Nf3 *\n\n".repeat(9000))
        .write("a.epd", b"6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"R\xe9ti\";");
    for command in ["pgn check a.pgn", "epd a.epd --list", "book probe a.pgn"] {
        let errors = home.run(command, "").errors;
        assert!(errors.lines().count() == 1 && errors.contains("windows-1252; --encoding"), "{errors}");
        assert_eq!(home.run(&format!("{command} --encoding latin1"), "").errors, "");
    }
}

#[test]
fn a_book_replaces_another_file_only_by_force() {
    let home = Home::new();
    home.write("a.pgn", "1. e4 e5 1-0").write("b.bin", [1, 2, 3, 0, 255, 7]);
    assert!(home.run("book build a.pgn -o b.bin", "").errors.contains("use --force"));
    for command in ["-o b.bin --force", "-o b.bin", "-o b.bin.zst", "-o b.book.gz"] {
        assert_eq!(home.run(&format!("book build a.pgn {command}"), "").status, Some(0));
        home.run(&format!("book probe {}", command.split(' ').nth(1).unwrap()), "").shows(&["e4"]);
    }
    assert_eq!(home.run("book build a.pgn -o a.pgn --force", "").status, Some(1));
}

#[test]
fn the_explorer_names_openings_and_counts_variations_apart() {
    Home::new().run("pgn explore - --moves e4 --json", "1. e4 e5 (1... c5) 1-0").shows(&[
        r#""eco":"B00","fen""#,
        r#""eco":"B20","games":0,"opening":"Sicilian Defense""#,
        r#""uci":"c7c5","variations":1"#,
    ]);
}
