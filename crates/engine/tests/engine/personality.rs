use std::collections::BTreeSet;

use gambol_engine::{Choice, Event, Game, Request, Session, Source};

use crate::{Disk, MATE_IN_ONE};

const OLIVES_GAMES: &str = "[Black \"Oakes, Olive\"] 1. e4 c5 0-1\n[Black \"Oakes, Olive\"] 1. d4 d5 1/2-1/2\n\
                            [Black \"Oakes, Olive\"] 1. e3 f6 2. d3 g5 3. Qh5# 1-0\n[Black \"Other\"] 1. c4 e5 1-0\n";

fn choose(options: &[(&str, &str)], game: &Game) -> (Choice, i32) {
    answer(session(Disk::default().write("olive.pgn", &OLIVES_GAMES.repeat(3)), options), game)
}

fn session(disk: &Disk, options: &[(&str, &str)]) -> Session {
    let mut session = disk.session();
    for (name, value) in options {
        session.set_option(name, value).unwrap();
    }
    session
}

/// The engine's choice, and the best score that it saw.
fn answer(mut session: Session, game: &Game) -> (Choice, i32) {
    let mut best = 0;
    session.set_game(game.clone());
    session.ask(Request::to_depth(4));
    loop {
        match session.wait().unwrap() {
            Event::Thought(thought) => best = thought.report.score().centipawns(),
            Event::Answer(choice) => return (*choice.unwrap(), best),
            event => panic!("{event:?}"),
        }
    }
}

#[test]
fn a_desire_keeps_within_its_margin_and_takes_a_mate() {
    let mut was_followed = false;
    for desire in ["attack", "safety", "exchange", "complicate", "vary"] {
        let options = [("Desire", desire), ("Margin", "30"), ("Seed", "1")];
        let mut game = Game::default();
        for _ in 0..16 {
            let (choice, best) = choose(&options, &game);
            assert!(best - choice.score.unwrap().centipawns() <= 30);
            was_followed |= choice.source == Source::Desire;
            game.play(choice.mv).unwrap();
        }
        let (choice, _) = choose(&[("Desire", desire), ("Margin", "1000")], &Game::new(MATE_IN_ONE.parse().unwrap()));
        assert_eq!(choice.mv.to_string(), "a1a8");
    }
    assert!(was_followed);
}

#[test]
fn random_choices_repeat_under_a_seed_and_differ_between_seeds() {
    for style in [("Desire", "vary"), ("Level", "2")] {
        let choices = || {
            (0..12).map(|seed| choose(&[style, ("Seed", &seed.to_string())], &Game::default()).0.mv).collect::<Vec<_>>()
        };
        assert_eq!(choices(), choices());
        assert!(BTreeSet::from_iter(choices()).len() > 1);
    }
}

#[test]
fn the_study_finds_a_bad_habit_and_the_engine_wins_by_it() {
    let options = |name, margin| [("StudyFile", "olive.pgn"), ("Opponent", name), ("Margin", margin)];
    let olive = options("Olive Oakes", "150");
    let mut game = Game::default();
    while game.outcome().is_none() && game.moves().len() < 6 {
        let (choice, _) = choose(&olive, &game);
        assert!(choice.source == Source::Study || game.moves().len() == 4);
        game.play(choice.mv).unwrap();
        choice.expected.into_iter().for_each(|habit| game.play(habit).unwrap());
    }
    assert!(game.position().is_checkmate());
    assert_eq!(choose(&options("Nobody", "150"), &Game::default()).0.source, Source::Search);
    assert_ne!(choose(&options("Olive Oakes", "0"), &Game::default()).0.mv.to_string(), "e2e3");
}

#[test]
fn the_study_overrules_the_book_and_gets_past_a_broken_game() {
    let disk = Disk::default();
    disk.write("olive.pgn", &format!("1. e5 *\n{}", OLIVES_GAMES.repeat(3))).write("book", "1. h4 a5 1-0");
    let sources = ["Olive Oakes", "Nobody"].map(|name| {
        let options = [("BookFile", "book"), ("StudyFile", "olive.pgn"), ("Opponent", name), ("Margin", "150")];
        let mut session = session(&disk, &options);
        let event = session.wait();
        assert!(matches!(&event, Some(Event::Trouble(cause)) if cause.starts_with("olive.pgn:1:4")), "{event:?}");
        answer(session, &Game::default()).0.source
    });
    assert_eq!(sources, [Source::Study, Source::Book]);
}

#[test]
fn a_level_limits_the_depth() {
    let mut session = gambol::session();
    session.set_options(None, &[("Level", "4"), ("OwnBook", "false")]).unwrap();
    session.ask(Request::to_depth(8));
    let depths = std::iter::from_fn(|| session.wait()).filter_map(|event| match event {
        Event::Thought(thought) => Some(thought.report.depth()),
        _ => None,
    });
    assert_eq!(depths.max(), Some(3));
}

#[test]
fn a_study_that_fails_to_load_leaves_the_old_one() {
    let mut session = Disk::default().write("olive.pgn", &OLIVES_GAMES.repeat(3)).session();
    for (name, value) in [("StudyFile", "olive.pgn"), ("Opponent", "Olive Oakes"), ("Margin", "150")] {
        session.apply_option(name, value).unwrap();
    }
    assert!(session.apply_option("StudyFile", "missing.pgn").is_err());
    session.ask(Request::to_depth(4));
    let is_studied = |event| matches!(event, Event::Answer(Some(choice)) if choice.source == Source::Study);
    assert!(std::iter::from_fn(|| session.wait()).any(is_studied));
}

#[test]
fn a_limited_engine_takes_a_queen_that_plainly_hangs() {
    let game = Game::new("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3".parse().unwrap());
    for seed in 0..20 {
        let options = [("UCI_LimitStrength", "true"), ("UCI_Elo", "1200"), ("Seed", &seed.to_string())];
        assert_eq!(choose(&options, &game).0.mv.to_string(), "f3h4");
    }
}
