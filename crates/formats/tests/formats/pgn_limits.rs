use std::io::{self, Read};

use gambol_formats::pgn::Reader;
use proptest::prelude::*;

use crate::config;
use crate::pgn_reading::read;

const NEXT_GAME: &str = "\n\n[Event \"next\"]\n1. d4 *";

#[test]
fn variations_may_be_256_deep() {
    let nested = |depth| read(format!("1. e4 {}{} *{NEXT_GAME}", "(1. e4 ".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(256), [Ok(1), Ok(1)]);
    for depth in [257, 200_000] {
        assert_eq!(nested(depth), [Err("1:1799: game 1: the variations are more than 256 deep".into()), Ok(1)]);
    }
}

#[test]
fn a_game_may_be_16_mebibytes_long() {
    let with_filler = |before: &'static str, bytes: u64, after: &'static str| {
        let input =
            before.as_bytes().chain(io::repeat(b'x').take(bytes)).chain(after.as_bytes()).chain(NEXT_GAME.as_bytes());
        Reader::new(input).map(|game| game.err().map(|error| error.reason().to_string())).collect::<Vec<_>>()
    };
    let too_long = [Some("the game is longer than 16 MiB".to_owned()), None];
    assert_eq!(with_filler("1. e4 {", (16 << 20) - 10, "} *"), [None, None]);
    assert_eq!(with_filler("1. e4 {", (16 << 20) - 9, "} *"), too_long);
    assert_eq!(with_filler("[Site \"", 70 << 20, "\"] 1. e4 *"), too_long);
}

proptest! {
    #![proptest_config(config(1500))]

    /// A jumble ends every way that a game can be broken; none may swallow the game after it.
    #[test]
    fn no_jumble_of_tokens_costs_the_next_game(tokens in prop::collection::vec(prop::sample::select(&[
        "[", "]", "\"", "[Event \"b\"]", "{", "}", "(", ")", ";", "\n", "\n\n", " ", "1.", "2...", "e4", "e5", "Nf3", "--", "$1",
        "$", "1-0", "*", "é", "\\", "%", "!", "…", "[Event \"",
    ][..]), 0..30)) {
        let text = format!("{}\n\n[Event \"last\"]\n[Round \"7\"]\n\n1. d4 d5 2. c4 1-0\n", ["[Event \"\"]", &tokens.concat()].concat());
        let last = Reader::new(text.as_bytes()).last().unwrap();
        prop_assert!(last.is_ok_and(|game| game.tag("Event") == Some("last") && game.main_line.nodes.len() == 3), "{:?}", text);
    }
}
