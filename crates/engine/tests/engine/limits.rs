use std::sync::mpsc;
use std::time::Duration;

use gambol_engine::{Color, Event, Line, Pace, Request, Role, Score, Session, TimeControl};

use crate::puppet::{deeds, idle_move, play, saying, scoring};

const fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[test]
fn a_move_has_the_tightest_of_the_limits_or_else_two_seconds() {
    let mut session = scoring(&[0]);
    let limits = |session: &mut Session| {
        deeds(session);
        let Request { depth, nodes, move_time, .. } = session.move_limits();
        (depth, nodes, move_time)
    };
    assert_eq!(limits(&mut session), (None, None, Some(seconds(2))));
    session.set_depth_limit(Some(5));
    assert_eq!(limits(&mut session), (Some(5), None, None));
    session.set_pace(Pace::PerMove(seconds(9)));
    for (name, value) in [("SearchDepth", "7"), ("SearchNodes", "100"), ("MoveTime", "3000")] {
        session.set_option(name, value).unwrap();
    }
    assert_eq!(limits(&mut session), (Some(5), Some(100), Some(seconds(3))));
    session.new_game();
    assert_eq!(limits(&mut session), (Some(7), Some(100), Some(seconds(3))));
}

#[test]
fn a_move_has_the_mover_s_clock() {
    let mut session = scoring(&[0]);
    session.set_pace(Pace::Periods { moves: 40, base: seconds(50), increment: seconds(2) });
    play(&mut session, "e4 e5");
    let expected = |left, moves| Some(TimeControl::new(seconds(left)).increment(seconds(2)).moves_to_go(moves));
    assert_eq!(session.move_limits().time_control, expected(52, 39));
    assert!(!session.undo(3) && session.undo(2));
    assert_eq!(session.move_limits().time_control, expected(50, 40));
}

#[test]
fn a_request_s_limits_and_the_node_rate_reach_the_search() {
    let (sender, heard) = mpsc::channel();
    let mut session = saying(move |game, limits| {
        sender.send(limits.clone()).unwrap();
        Line::new(vec![idle_move(game, limits)], Score::ZERO, 1)
    });
    let mut request = Request::to_depth(3);
    (request.nodes, request.mate, request.move_time) = (Some(9), Some(2), Some(seconds(1)));
    session.set_nodes_per_second(Some(1000));
    session.ask(request);
    assert_eq!(deeds(&mut session), ["answers"]);
    let limits = heard.recv().unwrap();
    assert_eq!(limits.clone().depth(3).nodes(9).mate(2).move_time(seconds(1)).nodes_per_second(1000), limits);
}

#[test]
fn an_answer_waits_for_the_ponder_hit_or_the_call_to_hurry() {
    let mut pondering = Request::to_depth(1);
    pondering.ponder = true;
    for (request, release) in [(pondering, Session::ponder_hit as fn(&mut _)), (Request::default(), Session::hurry)] {
        let mut session = scoring(&[0]);
        session.ask(request);
        assert!(deeds(&mut session).is_empty() && !session.is_busy() && session.progress().is_some());
        release(&mut session);
        assert_eq!(deeds(&mut session), ["answers"]);
    }
}

#[test]
fn a_search_for_a_mate_that_is_not_there_can_be_given_an_end() {
    let mut session = gambol::session();
    let mut request = Request::default();
    request.mate = Some(30);
    session.ask(request);
    session.limit_mate_search(Duration::from_millis(10));
    assert_eq!(deeds(&mut session), ["answers"]);
}

#[test]
fn excluded_moves_are_left_out_of_one_position() {
    let mut session = scoring(&[0]);
    let kept = session.game().position().parse_move("h4").unwrap();
    let moves = session.game().position().legal_moves();
    session.set_excluded(moves.into_iter().filter(|&mv| mv != kept).collect());
    assert_eq!(session.excluded().len(), 19);
    session.set_role(Role::Player(Color::White));
    assert_eq!(deeds(&mut session), ["moves"]);
    assert_eq!((session.game().moves().next(), session.excluded()), (Some(kept), &[][..]));
}

#[test]
fn a_hint_is_the_search_s_move_and_is_not_played() {
    let mut session = saying(|game, _| Line::new(vec![game.position().parse_move("h4").unwrap()], Score::ZERO, 1));
    session.hint();
    assert!(matches!(session.wait(), Some(Event::Hint(mv)) if mv.to_string() == "h2h4"));
    assert!(session.wait().is_none() && session.game().moves().len() == 0);
}

#[test]
fn the_waker_is_called_when_there_is_something_to_poll() {
    let mut session = scoring(&[0]);
    let (sender, calls) = mpsc::channel();
    session.set_waker(move || sender.send(()).unwrap_or_default());
    session.ask(Request::to_depth(1));
    calls.recv_timeout(seconds(30)).unwrap();
    assert!(matches!(session.poll(), Some(Event::Thought(_))));
}
