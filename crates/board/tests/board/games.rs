//! The rules that need a game's history.

use gambol_board::{Color, Game, Move, Reason};

use crate::position;

fn play(game: &mut Game, moves: &str) {
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
}

fn ending(game: &Game) -> (Option<Reason>, Option<Reason>) {
    (game.outcome().map(|outcome| outcome.reason), game.claimable_draw())
}

#[test]
fn three_times_is_a_claim_and_five_an_ending() {
    let mut game = Game::default();
    let claim = Some(Reason::ThreefoldRepetition);
    for expected in [(None, None), (None, claim), (None, claim), (Some(Reason::FivefoldRepetition), claim)] {
        play(&mut game, "Nf3 Nf6 Ng1 Ng8");
        assert_eq!(ending(&game), expected);
    }
}

#[test]
fn only_a_legal_en_passant_makes_a_position_different() {
    for (fen, occurrences) in [("4r1k1/3p4/8/4P3/8/8/8/4K3 b", 3), ("r5k1/3p4/8/4P3/8/8/8/4K3 b", 2)] {
        let mut game = Game::from(position(fen));
        play(&mut game, "d5 Kd1 Kh8 Ke1 Kg8 Kd1 Kh8 Ke1 Kg8");
        assert_eq!(game.occurrences(), occurrences);
    }
}

#[test]
fn mate_comes_before_the_move_counts() {
    for (clock, text, expected) in [
        (98, "Ra7", (None, None)),
        (99, "Ra7", (None, Some(Reason::FiftyMoves))),
        (149, "Ra7", (Some(Reason::SeventyFiveMoves), Some(Reason::FiftyMoves))),
        (149, "Ra8", (Some(Reason::Checkmate), None)),
    ] {
        let mut game = Game::new(position(&format!("6k1/8/6K1/8/8/8/8/R7 w - - {clock} 90")));
        play(&mut game, text);
        assert_eq!(ending(&game), expected);
        assert_eq!(game.outcome().and_then(|outcome| outcome.winner), (text == "Ra8").then_some(Color::White));
    }
    assert_eq!(ending(&Game::new(position("7k/5Q2/8/8/8/8/8/K7 b"))).0, Some(Reason::Stalemate));
    let boards = ["7k/5Q2/8/8/8/8/8/K7 b", "5Q1k/8/6K1/8/8/8/8/8 b", "7k/8/8/8/8/8/8/KQ6 b"];
    assert_eq!(boards.map(|fen| position(fen).is_stalemate()), [true, false, false]);
}

#[test]
fn only_material_that_can_never_mate_is_dead() {
    for (rank, dead, white_can_mate) in [
        ("8", true, false),
        ("1N6", true, false),
        ("1B3B1b", true, false),
        ("1BB5", false, true),
        ("1NN5", false, true),
        ("1Nn5", false, true),
        ("1Bb5", false, true),
        ("1Bn5", false, true),
        ("1Br5", false, false),
        ("1Nq5", false, false),
        ("1P6", false, true),
    ] {
        let position = position(&format!("k7/8/8/{rank}/8/8/8/K7 w"));
        assert_eq!(
            (position.is_insufficient_material(), position.has_mating_material(Color::White)),
            (dead, white_can_mate),
            "{rank}"
        );
    }
}

#[test]
fn a_long_game_can_be_taken_back_whole() {
    let mut game = Game::default();
    play(&mut game, &"Nf3 Nf6 Ng1 Ng8 ".repeat(20_000));
    game.play(Move::NULL).unwrap();
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 80_001);
    assert_eq!(game.position(), game.start());
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut game = Game::default();
    let e4 = game.position().parse_move("e4").unwrap();
    play(&mut game, "e4 f5 Qh5+");
    let before = game.clone();
    assert!(game.play(e4).is_err() && game.play(Move::NULL).is_err());
    assert_eq!((game.position(), &game), (before.position(), &before));
}
