use std::time::Duration;

use gambol_board::{Letters, Position};
use gambol_formats::pgn::{Eval, Game, GameResult, Glyph, Line, Node, Reader};
use proptest::prelude::*;

use crate::config;

const WORDS: [&str; 14] =
    ["a", "long-winded", "}", "{", "[Event", "\"x\"]", "%", ";", "1.", "1-0", "(", "é♞", "[%clk", "0:01:00]"];

fn random_line(random: &mut fastrand::Rng, mut position: Position, depth: u32) -> Line {
    let comments = |random: &mut fastrand::Rng| -> Vec<String> {
        let comment = |random: &mut fastrand::Rng| {
            (0..random.usize(1..25)).map(|_| WORDS[random.usize(..14)]).collect::<Vec<_>>().join(" ")
        };
        (0..random.usize(..6).saturating_sub(3)).map(|_| comment(random)).collect()
    };
    let mut line = Line::default();
    line.introduction = comments(random);
    for _ in 0..random.usize(1..12) {
        let Some(mv) = random.choice(position.legal_moves()) else { break };
        let mut node = Node::from(mv);
        node.comments = comments(random);
        node.glyphs.extend((random.u8(..4) == 0).then(|| Glyph(random.u8(..))));
        while depth > 0 && random.u8(..5) == 0 {
            let mut variation = random_line(random, position.clone(), depth - 1);
            variation.afterword = comments(random);
            node.variations.push(variation);
        }
        line.nodes.push(node);
        position.play_unchecked(mv);
    }
    line
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn reading_what_was_written_gives_the_same_tree(seed: u64, start in prop_oneof![Just(518), 0..960_u32], name in any::<String>()) {
        let mut game = Game::new(Position::chess960(start).unwrap());
        game.main_line = random_line(&mut fastrand::Rng::with_seed(seed), game.start().clone(), 3);
        game.set_tag("White", &name);
        game.set_tag(&name, "a \"b\"]\n\\");
        game.set_result(GameResult::Draw);
        let text = game.to_string().repeat(2);
        let read = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
        prop_assert!(read.as_ref().is_ok_and(|games| *games == [game.clone(), game]), "{}\n{:?}", text, read.map(|games| games.len()));
    }
}

#[test]
fn the_export_format_has_the_seven_tags_first_and_plain_san() {
    let game = Reader::new(&b"[ECO \"C20\"][Black \"B\"] 1.e2e4 {x} e7-e5!? 0-1"[..]).next().unwrap().unwrap();
    assert_eq!(
        game.to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"B\"]\n[Result \"0-1\"]\n\
         [ECO \"C20\"]\n\n1. e4 {x} 1... e5 $5 0-1\n\n"
    );
}

#[test]
fn a_clock_and_a_score_are_written_into_the_comment_and_read_back() {
    let mut game: Game = "1. e4 {mine [%clk 0:00:01]} *".parse().unwrap();
    let (node, left) = (&mut game.main_line.nodes[0], Duration::from_millis(3_723_400));
    node.set_clock(left);
    for eval in [Eval::Mate(-3), Eval::Centipawns(-7)] {
        node.set_eval(eval);
        assert_eq!((node.clock(), node.eval()), (Some(left), Some(eval)));
    }
    let comments = node.comments.concat();
    assert!(comments.contains("mine [%clk 1:02:03.4]") && comments.contains("[%eval -0.07]"), "{comments}");
}

#[test]
fn a_played_game_is_written_with_its_start_and_its_outcome() {
    let mut played = gambol_board::Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse().unwrap());
    played.play(played.position().parse_move("Ra8").unwrap()).unwrap();
    let text = Game::from(&played).to_string();
    assert!(text.contains("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]") && text.contains("1. Ra8# 1-0"), "{text}");
}

#[test]
fn a_game_is_written_in_another_language_s_letters() {
    let game: Game = "1. Nf3 (1. e4 e5 2. Qh5) *".parse().unwrap();
    assert!(game.in_letters(Letters::German).to_string().contains("1. Sf3 (1. e4 e5 2. Dh5) *"));
}

#[test]
fn a_short_comment_stays_on_one_line() {
    let game: Game = format!("1. {} *", "Nf3 {+0.35/12 0.123s} Nf6 Ng1 {+0.3/9 1.2s} Ng8 ".repeat(20)).parse().unwrap();
    assert!(game.to_string().lines().all(|line| line.matches('{').count() == line.matches('}').count()));
}
