use std::collections::BTreeSet;

use gambol_engine::{Choice, Event, Game, Request, Session, Source};

use crate::{Home, MATE_IN_ONE};

/// The engine's choice, and the best score that it saw.
fn choose(options: &[(&str, &str)], game: &Game) -> (Choice, i32) {
    let (mut session, mut request, mut best) = (Session::new(), Request::default(), 0);
    session.set_storage(gambol::Files);
    for (name, value) in options {
        session.set_option(name, value).unwrap();
    }
    session.set_game(game.clone());
    request.depth = Some(4);
    session.ask(request);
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
        let (options, mut game) = ([("Desire", desire), ("Margin", "30"), ("Seed", "1")], Game::default());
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
    let home = Home::new();
    let games = "[Black \"Oakes, Olive\"] 1. e4 c5 0-1\n[Black \"Oakes, Olive\"] 1. d4 d5 1/2-1/2\n\
                 [Black \"Oakes, Olive\"] 1. e3 f6 2. d3 g5 3. Qh5# 1-0\n[Black \"Other\"] 1. c4 e5 1-0\n";
    let path = home.write("olive.pgn", games.repeat(3)).path("olive.pgn");
    let options = |name, margin| [("StudyFile", path.to_str().unwrap()), ("UCI_Opponent", name), ("Margin", margin)];
    let (olive, mut game) = (options("none none human Olive Oakes", "150"), Game::default());
    while game.outcome().is_none() && game.moves().len() < 6 {
        let (choice, _) = choose(&olive, &game);
        assert!(choice.source == Source::Study || game.moves().len() == 4);
        game.play(choice.mv).unwrap();
        choice.expected.into_iter().for_each(|habit| game.play(habit).unwrap());
    }
    assert!(game.position().is_checkmate());
    assert_eq!(choose(&options("none none human Nobody", "150"), &Game::default()).0.source, Source::Search);
    assert_ne!(choose(&options("none none human Olive Oakes", "0"), &Game::default()).0.mv.to_string(), "e2e3");
}
