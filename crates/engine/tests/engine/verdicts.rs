use std::time::Duration;

use gambol_engine::search::Limits;
use gambol_engine::{Cause, Color, Ending, Game, Role, Session};

use crate::puppet::{deeds, idle_move, play, scoring};

const THIRD_TIME_BUT_FOR_NG8: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1";

/// What the engine does as Black after an idle move of White's.
fn reply(session: &mut Session) -> Vec<String> {
    session.set_role(Role::Player(Color::Black));
    session.play(idle_move(session.game(), &Limits::new())).unwrap();
    deeds(session)
}

#[test]
fn it_resigns_after_three_hopeless_moves_in_a_row_if_it_may() {
    for (may_resign, last) in [("true", "Black resigns"), ("false", "moves")] {
        let mut session = scoring(&[-900, -900, -899, -900, -900, -900]);
        session.set_option("Resign", may_resign).unwrap();
        let deeds: Vec<_> = (0..6).flat_map(|_| reply(&mut session)).collect();
        assert_eq!(deeds, ["moves", "moves", "moves", "moves", "moves", last]);
    }
}

#[test]
fn it_offers_a_draw_at_every_tenth_move_of_a_long_and_level_game() {
    let offers = |may_offer, scores: &[i32]| {
        let mut session = scoring(scores);
        session.set_option("OfferDraws", may_offer).unwrap();
        session.set_game(Game::new("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 21".parse().unwrap()));
        let mut offers = Vec::new();
        for move_number in 21..=50 {
            if reply(&mut session) == ["offers a draw", "moves"] {
                offers.push(move_number);
            }
        }
        offers
    };
    assert_eq!(offers("true", &[15, -15]), [40, 50]);
    assert_eq!([offers("true", &[0, 0, -16]), offers("false", &[0])], [[0; 0]; 2]);
}

#[test]
fn it_takes_a_draw_when_it_is_worse() {
    let mut session = scoring(&[-149, -150]);
    assert!(!session.ask_for_draw());
    reply(&mut session);
    assert!(!session.ask_for_draw());
    reply(&mut session);
    assert!(session.ask_for_draw() && !session.ask_for_draw());
    assert_eq!(deeds(&mut session), ["Draw by agreement"]);
}

#[test]
fn a_player_claims_a_repetition_and_a_referee_waits_to_be_asked() {
    let repeat = |role, has_arbiter| {
        let mut session = scoring(&[0]);
        play(&mut session, THIRD_TIME_BUT_FOR_NG8);
        session.set_role(role);
        session.set_arbiter(has_arbiter);
        play(&mut session, "Ng8");
        session
    };
    assert_eq!(deeds(&mut repeat(Role::Player(Color::White), false)), ["Draw by threefold repetition"]);
    assert_eq!(deeds(&mut repeat(Role::Player(Color::White), true)), ["offers a draw", "moves"]);
    let mut referee = repeat(Role::Referee, false);
    assert!(deeds(&mut referee).is_empty() && referee.ask_for_draw());
    assert_eq!(deeds(&mut referee), ["Draw by threefold repetition"]);
}

#[test]
fn told_to_play_on_after_a_claim_it_does() {
    let mut session = scoring(&[0]);
    play(&mut session, THIRD_TIME_BUT_FOR_NG8);
    play(&mut session, "Ng8");
    assert!(session.ask_for_draw());
    session.set_role(Role::Player(Color::White));
    assert_eq!(deeds(&mut session), ["Draw by threefold repetition", "moves"]);
}

#[test]
fn a_fallen_flag_loses_only_to_a_side_that_could_mate() {
    for (mover, winner) in [("b", Some(Color::White)), ("w", None)] {
        let mut session = scoring(&[0]);
        session.set_game(Game::new(format!("4k3/8/8/8/8/8/8/R3K3 {mover}").parse().unwrap()));
        let mover = session.game().position().side_to_move();
        session.clock_mut().set_remaining(mover, Duration::ZERO);
        assert!(session.call_flag());
        assert_eq!((session.ending(), session.time_to_flag()), (Some(&Ending::new(winner, Cause::Time)), None));
    }
}

#[test]
fn an_ending_is_told_in_an_arbiter_s_words_if_there_are_any() {
    let told = |winner, words: &str| Ending::new(winner, Cause::Other(words.to_owned())).to_string();
    assert_eq!(
        [told(None, "Adjourned"), told(None, ""), told(Some(Color::Black), "")],
        ["Adjourned", "Draw", "Black wins"]
    );
}
