use crate::{Home, MATE_IN_ONE, Run};

const FILES: &str = "--save-file current.pgn --games-file games.pgn --search-depth 2";

fn play(home: &Home, flags: &str, input: &str) -> Run {
    home.run(&format!("play {FILES} {flags}"), input)
}

fn alone(flags: &str, input: &str) -> Run {
    play(&Home::new(), flags, input)
}

#[test]
fn the_board_shows_the_last_move_a_check_and_the_clocks_from_the_players_side() {
    let run = alone("--engine neither --clock 90+60", "e4\nf5\nQh5\n");
    run.shows(&[
        " 1  R  N  B  K [.] B  N  R    White  1:31:5",
        "\n 5 [Q]",
        " 8  r  n  b !k! q",
        "to move, in check",
        "    h  g  f",
    ]);
    assert!(!run.out.contains('\x1b'));
    alone("--style color --board-size 2 --light-squares 9", "").shows(&["\x1b[48;5;9;38;5;16m  ♜  \x1b[0m"]);
}

#[test]
fn moves_are_typed_and_shown_in_the_chosen_notation_and_a_bad_one_says_why() {
    let run = alone(
        "--engine neither --language german",
        "Sf3\ne7e6\nd3\na6\nSd2\nSf6\n:set notation iccf\n2142\n:print moves\n",
    );
    run.shows(&["`Sd2` is ambiguous", "`Sf6` is illegal", "1. 7163 5756 2. 4243 1716 3. 2142"]);
    assert_eq!(run.status, Some(1));
}

#[test]
fn commands_may_be_shortened_and_in_any_case() {
    let input = "?\n:HELP\n:hi\ne4\n:P fen\n:p epd\n:p pgn\n:p legal\n:ROLLb\n:ro 5\n:ro x\n:r\n:x\n:hint 3\nresign\n:now\n:draw\n:q\nd4\n";
    let run = alone("--verbosity silent", input);
    run.shows(&[
        ":rollBack [N]",
        ":swap",
        "Hint: ",
        "Gambol plays 1... ",
        " w KQkq - ",
        "fmvn 2;",
        "[Black \"Gambol",
        "Ke2",
        "there are only 0 plies",
        "takes a number of plies",
        "`r` could be resign or restart or rollBack",
        "`x` is none of",
        ":hint takes no argument",
        "commands start with a colon",
        "the engine is not thinking",
        "Gambol plays on.",
    ]);
    assert_eq!(run.out.matches("Gambol plays 1").count(), 1);
}

#[test]
fn options_can_differ_by_side_and_swap_with_the_players() {
    let input = "e4\n:set white searchDepth 1\n:swap\n:set searchDepth 3\n:set hsah 1\n:set hash x\n:swap\n";
    alone("--verbosity verbose --black search-depth=4", input).shows(&[
        "plays 1... ",
        "at depth 4",
        "plays 2. ",
        "at depth 4",
        "the nearest is `hash`",
        "takes a number",
        "plays 2... ",
        "at depth 3",
    ]);
    alone("--verbosity deafening --engine white", "").shows(&["at depth 1", "at depth 2", "Gambol plays 1. "]);
}

#[test]
fn the_printed_configuration_can_be_read_back() {
    let home = Home::new();
    let printed = play(&home, "--verbosity silent --white level=3 --notation smith", ":print configuration\n").out;
    assert!(printed.contains("[white]\nlevel = 3"), "{printed}");
    assert_eq!(home.write("mine.toml", &printed).run("--config mine.toml play", ":print configuration\n").out, printed);
}

#[test]
fn every_ending_is_announced_and_each_game_is_saved_once() {
    let home = Home::new();
    let repeated = "Nf3\nNf6\nNg1\nNg8\n".repeat(2);
    let input = format!(
        ":set position {MATE_IN_ONE}\nRa8\nKh8\n:set fen k7/8/8/1Q6/8/8/8/K7 w\nQb6\n:set fen k7/8/8/8/8/8/1q6/K7 w\nKxb2\n\
         :restart\n{repeated}:draw\n:restart\ne4\n:resign\n:restart\nd4\n:draw\n:restart\nc4\n:set clock 0.00000001\nc5\n"
    );
    play(&home, "--engine neither", &input).shows(&[
        "White wins by checkmate. 1-0",
        "the game is over",
        "Draw by stalemate",
        "Draw by insufficient material",
        "Draw by threefold repetition",
        "Black resigns. 1-0",
        "Draw by agreement",
        "White wins on time",
    ]);
    home.run("pgn check games.pgn", "").shows(&["7 games, 14 plies, 0 errors"]);
    assert!(!home.path("current.pgn").exists());
}

#[test]
fn the_engine_plays_both_sides_to_the_end_or_to_the_cap() {
    alone("--engine both --fen 8/8/8/4k3/8/8/8/RQ2K3~w", "").shows(&[
        "plays 1. ",
        "plays 1... ",
        "White wins by checkmate",
    ]);
    assert_eq!(alone("--engine both --max-plies 5", "").shows(&["its cap"]).out.matches("Gambol plays").count(), 5);
}

#[test]
fn a_game_survives_a_kill_and_resumes_with_its_sides_and_clocks() {
    let home = Home::new();
    let mut talk = home.talk(&format!("play {FILES} --engine white --clock 30"));
    let moves = talk.ask("a6\n:print moves", "1. ").out.lines().next_back().unwrap().to_owned();
    drop(talk);
    play(&home, "", "h6\n:save\n:save copy.pgn\n").shows(&[
        "Resuming",
        &moves,
        "Black  29:",
        "plays 3. ",
        "Saved in current.pgn",
        "Saved in copy.pgn",
    ]);
    play(&home, "--new", "").shows(&["The unfinished game is now current.unfinished-1.pgn"]);
    home.run("pgn check current.unfinished-1.pgn copy.pgn", "").shows(&["2 games, 10 plies"]);
}

#[test]
fn a_damaged_save_is_set_aside() {
    let home = Home::new();
    play(&home, "", "e4\n");
    let whole = home.read("current.pgn");
    for (number, damaged) in (1..).zip([&whole[..whole.find(" e4").unwrap() + 3], "\0\0\0", ""]) {
        play(home.write("current.pgn", damaged), "", "d4\n")
            .shows(&["The saved game is damaged", "Gambol plays 1... "]);
        assert_eq!(home.read(&format!("current.damaged-{number}.pgn")), damaged);
    }
}

#[test]
fn the_move_tree_has_every_line_with_its_score() {
    assert_eq!(alone("--print-move-tree 2", "").shows(&["  1. e4\n", "  1. e4 c5\n"]).out.lines().count(), 420);
    alone(&format!("--print-move-tree 1 --fen {}", MATE_IN_ONE.replace(' ', "~")), "").shows(&["#1  1. Ra8#"]);
}

#[test]
fn another_game_can_be_stepped_through_reviewed_and_played_on_from() {
    let home = Home::new();
    home.write("two games.pgn", "1. d4 * [White \"Anna\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    let input = "c4\n:load two games.pgn 2\n:review\n:fo 6\n:analyse\n:b\n:game\n:p moves\n:back\ne4\n:lo two games.pgn\n:fo\nd5\n:p moves\n";
    play(&home, "--verbosity silent", input).shows(&[
        "Anna - ?, 1-0",
        "3... Nf6?? ",
        "accuracy",
        "3... Nf6?? ",
        "#1 for White",
        "3. Bc4\n1. c4 ",
        "this is an earlier position",
        "Gambol plays 2. ",
        "1. d4 d5 2. ",
    ]);
    assert!(home.read("current.unfinished-1.pgn").contains("1. c4"));
}

#[test]
fn a_new_option_does_not_spoil_an_abbreviation() {
    alone("", ":set n smith\n:set sy\n:set net\n:flip\n").shows(&[
        "notation is now",
        "syzygy-path is now",
        "network-file is now",
        "h  g  f",
    ]);
}
