//! The live screen, in tmux.

use std::time::{Duration, Instant};

use crate::{GAMBOL, Home, PATIENCE};

/// A terminal on a tmux server of its own, which ends when this is dropped.
struct Terminal(Home);

impl Terminal {
    fn start(flags: &str) -> Self {
        let terminal = Self(Home::new());
        let script = format!("'{GAMBOL}' play {flags}; echo ended with $?; stty -a | grep -o ' -*icanon'; read line");
        terminal.tmux(&["-u", "-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", &script]);
        terminal.has(">");
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = self.0.command("tmux", "-S socket");
        let output =
            command.args(arguments).env_remove("NO_COLOR").env("SHELL", "/bin/sh").output().expect("tmux is needed");
        String::from_utf8(output.stdout).unwrap()
    }

    fn types(&self, keys: &[&str]) -> &Self {
        self.tmux(&[&["send-keys"], keys].concat());
        self
    }

    /// Waits until the text is on the screen, or is gone from it.
    #[track_caller]
    fn shows(&self, text: &str, is_gone: bool) -> &Self {
        let started = Instant::now();
        while let screen = self.tmux(&["capture-pane", "-p", "-N"])
            && screen.contains(text) == is_gone
        {
            assert!(started.elapsed() < PATIENCE, "{text:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    #[track_caller]
    fn has(&self, text: &str) -> &Self {
        self.shows(text, false)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_screen_follows_the_game_survives_any_size_and_is_put_away() {
    let terminal = Terminal::start("--engine neither --clock 10 --style letters");
    terminal.types(&["e4", "Enter", "d5", "Enter", "ex", "Tab", "Enter"]).has("2. exd5").has("Black  9:5");
    terminal.types(&["Left", "Left"]).has("\n1. e4 ").types(&["Escape"]).shows("\n1. e4 ", true);
    terminal.types(&[":analyse", "Enter"]).has(" for White at depth ");
    terminal.types(&["Up", "Enter"]).shows(" for White at depth ", true);
    terminal.has("h  g  f").types(&[":flip", "Enter"]).has("a  b  c");
    for (width, height) in [("12", "3"), ("2", "1"), ("30", "10"), ("100", "30")] {
        terminal.tmux(&["resize-window", "-x", width, "-y", height]);
        terminal.types(&["?", "Enter"]).has(">");
    }
    terminal.has(":review").has("2. exd5");
    terminal.types(&["C-d"]).has("The game is saved").has("ended with 0").has(" icanon").shows("exd5", true);
}

#[test]
#[ignore = "needs tmux"]
fn a_flag_falls_by_itself_and_the_move_can_be_taken_back() {
    let terminal = Terminal::start("--engine neither --clock 0.05");
    terminal.types(&["e4", "Enter"]).has("White wins on time").types(&[":ro", "Enter", "d4", "Enter"]).has("1. d4");
}

#[test]
#[ignore = "needs tmux"]
fn the_scrolling_mode_prints_board_after_board() {
    let terminal = Terminal::start("--screen scrolling --search-depth 1 --style letters");
    terminal.tmux(&["resize-window", "-x", "80", "-y", "100"]);
    terminal
        .types(&["e4", "Enter"])
        .has("Gambol plays 1... ")
        .has("> e4")
        .types(&["C-d"])
        .has("ended with 0")
        .has("a  b  c");
}
