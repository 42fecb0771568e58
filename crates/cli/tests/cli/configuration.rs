use std::fs;

use crate::Home;

#[test]
fn a_key_may_be_repeated_in_another_spelling() {
    let home = Home::new();
    home.write("my.toml", "MultiPV = 2\nmulti-pv = 2");
    home.run("play --config my.toml", ":print configuration\n").shows(&["multi-pv = 2"]);
}

#[test]
fn the_interface_overrides_the_flags_and_the_flags_the_file() {
    let home = Home::new();
    home.write("my.toml", "\u{feff}hash = 2\r\nMultiPV = 2\r\nmove_overhead = \"7\"\r\n");
    let run = home.run("--config my.toml --hash 3", "uci\nsetoption name MultiPV value 4\nuci\n");
    run.shows(&[
        "Hash type spin default 3",
        "MultiPV type spin default 2",
        "Overhead type spin default 7",
        "MultiPV type spin default 4",
    ]);
}

#[cfg(unix)]
#[test]
fn the_usual_file_is_found_and_its_paths_start_from_its_folder() {
    let home = Home::new();
    let path = home.path(home.run("config --path", "").out.trim_end());
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "book-file = 'games.pgn'").unwrap();
    fs::write(path.with_file_name("games.pgn"), "1. a3 1-0").unwrap();
    home.run("", "go\n").shows(&["move a2a3"]);
}

#[test]
fn the_template_holds_every_key_at_its_default() {
    let home = Home::new();
    let template = home.run("config", "").shows(&["#hash = 16", "[play]", "#notation = \"san\""]).out.clone();
    let uncommented: Vec<_> = template
        .lines()
        .map(|line| line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line))
        .collect();
    assert_eq!(
        home.write("all.toml", uncommented.join("\n")).run("--config all.toml", "uci\n").out,
        home.run("", "uci\n").out
    );
}

#[test]
fn a_fault_names_its_line_and_the_nearest_key() {
    for (line, cause) in [
        ("thraeds = 2", "there is no option `thraeds`; the nearest is `threads`"),
        ("threads = 0", "`threads` takes a number from 1 to 256, not `0`"),
        ("threads = [1]", "not a value of type array"),
        ("notation = 'san'", "the terminal's under [play]"),
        ("[paly]", "there is no table `paly`"),
        ("threads 2", "expected `=`"),
        ("Hash = 2", "`hash` is set twice"),
    ] {
        let run = Home::new().write("bad.toml", format!("HASH = 1\n{line}\n")).run("play --config bad.toml", "");
        assert!(
            run.status == Some(1) && run.errors.starts_with("gambol: bad.toml:2: ") && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
}

#[test]
fn completions_and_the_manual_come_from_the_same_definitions() {
    Home::new().run("completions bash", "").shows(&["--move-overhead"]).shows(&["--board-size"]);
    Home::new().run("man", "").shows(&["move\\-overhead", "GAMBOL PLAY", "board\\-size", "GAMBOL BOOK BUILD"]);
}

#[test]
fn the_manual_lists_the_options_as_they_are() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/options.md")).unwrap();
    let is_current = page.replace('\r', "").ends_with(&Home::new().run("config --markdown", "").out);
    assert!(is_current, "docs/options.md must end with what `gambol config --markdown` prints");
}
