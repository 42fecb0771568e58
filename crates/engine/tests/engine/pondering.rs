use std::sync::mpsc;
use std::time::Duration;

use gambol_engine::{Color, Event, Line, Pace, Role, Score, Session};

use crate::puppet::{idle_move, play, saying};

const MOVE_TIME: Duration = Duration::from_secs(9);

fn until_moved(session: &mut Session) {
    assert!(std::iter::from_fn(|| session.wait()).any(|event| matches!(event, Event::Moved(_))));
}

/// The last move before each position that the engine searches, when it expects 1... e5 and gets this reply.
fn searched_after(reply: &str) -> Vec<String> {
    let (sender, searches) = mpsc::channel();
    let mut session = saying(move |game, limits| {
        let Some(last) = game.moves().last() else {
            let first = game.position().parse_move("e4").unwrap();
            return Line::new(vec![first, game.position().after(first).parse_move("e5").unwrap()], Score::ZERO, 1);
        };
        let is_timed = limits.clone().move_time(MOVE_TIME) == *limits;
        sender.send(format!("{last}{}", if is_timed { " on the clock" } else { "" })).unwrap();
        Line::new(vec![idle_move(game, limits)], Score::ZERO, 1)
    });
    session.apply_option("Ponder", "true").unwrap();
    session.set_pace(Pace::PerMove(MOVE_TIME));
    session.set_role(Role::Player(Color::White));
    until_moved(&mut session);
    while session.poll().is_some() {}

    session.hint();
    assert!(matches!(session.poll(), Some(Event::Hint(mv)) if mv.to_string() == "e7e5"));
    play(&mut session, reply);
    until_moved(&mut session);
    drop(session);
    searches.iter().collect()
}

#[test]
fn the_expected_reply_is_the_hint_and_is_searched_only_once() {
    assert_eq!(searched_after("e5"), ["e7e5"]);
    assert_eq!(searched_after("c5"), ["e7e5", "c7c5 on the clock"]);
}
