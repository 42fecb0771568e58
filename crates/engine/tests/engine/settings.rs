use std::time::Duration;

use gambol_board::Position;
use gambol_engine::options::{Definition, Kind};
use gambol_engine::search::Searcher;
use gambol_engine::traits::{Evaluation, Evaluator};
use gambol_engine::{Cause, Color, Event, Game, Pace, Request, Role, Score, Session};

use crate::{Disk, MATE_IN_ONE};

const GREAT_TEMPO: &str = "gambol-weights 1\ntempo = 5000,5000";

fn static_score(session: &mut Session) -> Score {
    session.evaluate(&session.game().position().clone())
}

#[test]
fn weights_choose_rebel_unless_an_evaluator_is_named() {
    let disk = Disk::default();
    let mut implied = disk.write("weights", GREAT_TEMPO).session();
    let mut named = disk.session();
    named.apply_option("Evaluator", "neural").unwrap();
    implied.apply_option("WeightsFile", "weights").unwrap();
    named.apply_option("WeightsFile", "weights").unwrap();
    assert!(static_score(&mut implied).centipawns() > 1000);
    assert_eq!(static_score(&mut named), static_score(&mut gambol::session()));
}

#[test]
fn weights_outlive_their_file() {
    let disk = Disk::default();
    let mut session = disk.write("weights", GREAT_TEMPO).session();
    session.apply_option("WeightsFile", "weights").unwrap();
    let score = static_score(&mut session);
    disk.wipe();
    session.apply_option("Evaluator", "oracle").unwrap();
    session.apply_option("Evaluator", "rebel").unwrap();
    assert_eq!(static_score(&mut session), score);
}

#[test]
fn criteria_change_the_score_until_they_are_emptied() {
    let mut session = gambol::session();
    session.set_game(Game::new(MATE_IN_ONE.parse().unwrap()));
    session.apply_option("Evaluator", "bishbosh").unwrap();
    let usual = static_score(&mut session);
    let [changed, emptied] = ["mobility=1", ""].map(|criteria| {
        session.apply_option("Criteria", criteria).unwrap();
        static_score(&mut session)
    });
    assert_ne!(changed, usual);
    assert_eq!(emptied, usual);
}

#[test]
fn a_foreign_network_is_refused_and_the_old_one_plays_on() {
    let mut session = Disk::default().write("net", GREAT_TEMPO).session();
    let refusal = session.apply_option("NetworkFile", "net").unwrap_err().to_string();
    assert!(refusal.contains("network"), "{refusal}");
    assert_eq!(static_score(&mut session), static_score(&mut gambol::session()));
}

#[test]
fn each_side_s_book_is_read_once() {
    let disk = Disk::default();
    let mut session = disk.write("white", "1. h4 a5 2. h5 a4 1-0").write("black", "1. h4 a5 2. h5 a4 0-1").session();
    session.set_option("OwnBook", "true").unwrap();
    session.set_option("SearchDepth", "1").unwrap();
    session.set_options(Some(Color::White), &[("BookFile", "white")]).unwrap();
    session.set_options(Some(Color::Black), &[("BookFile", "black")]).unwrap();
    session.set_role(Role::BothSides);
    while session.game().moves().len() < 8 {
        session.wait().unwrap();
    }
    let opening: Vec<_> = session.game().moves().take(4).map(|mv| mv.to_string()).collect();
    assert_eq!((opening.join(" ").as_str(), disk.reads()), ("h2h4 a7a5 h4h5 a5a4", 2));
}

#[test]
fn a_side_s_options_go_with_it_when_the_sides_are_swapped() {
    let mut session = gambol::session();
    session.set_options(Some(Color::White), &[("UCI_LimitStrength", "true")]).unwrap();
    assert_eq!(Color::ALL.map(|side| session.rating(side)), [Some(1500), None]);
    session.swap_options();
    assert_eq!(
        Color::ALL.map(|side| (session.rating(side), session.options_for(side).count())),
        [(None, 0), (Some(1500), 1)]
    );
}

#[test]
fn a_flag_falls_by_the_embedder_s_time_and_a_take_back_lifts_it() {
    let mut session = gambol::session();
    let now = std::sync::Arc::new(std::sync::Mutex::new(Duration::ZERO));
    let reading = now.clone();
    session.set_time_source(std::sync::Arc::new(move || *reading.lock().unwrap()));
    session.set_pace(Pace::Periods { moves: 0, base: Duration::from_mins(1), increment: Duration::ZERO });
    session.set_role(Role::Referee);
    session.play(session.game().position().parse_move("e4").unwrap()).unwrap();
    assert!(session.poll().is_none() && !session.call_flag());
    *now.lock().unwrap() = Duration::from_secs(61);
    assert!(session.call_flag());
    assert_eq!(session.ending().map(|ending| (ending.winner, &ending.cause)), Some((Some(Color::White), &Cause::Time)));
    assert!(session.undo(1) && session.ending().is_none());
    assert!(session.clock().remaining(Color::Black) > Some(Duration::ZERO));
}

/// Panics on the search's helper threads.
#[derive(Clone)]
struct Jealous;

impl Evaluator for Jealous {
    fn evaluate(&mut self, _: &Position) -> Evaluation {
        Score::ZERO.into()
    }

    fn set_root(&mut self, _: &Position) -> u64 {
        assert!(std::thread::current().name() != Some("gambol search"), "not on a helper");
        0
    }
}

#[test]
fn a_helper_s_panic_is_reported_and_the_search_goes_on() {
    let mut session = Session::builder("Jealous", Searcher::new(Jealous)).build();
    session.set_option("Threads", "2").unwrap();
    for _ in 0..2 {
        session.ask(Request::to_depth(2));
        let events: Vec<_> = std::iter::from_fn(|| session.wait()).collect();
        assert!(
            events.iter().any(|event| matches!(event, Event::Trouble(cause) if cause.contains("not on"))),
            "{events:?}"
        );
        assert!(events.iter().any(|event| matches!(event, Event::Answer(Some(_)))));
    }
}

#[test]
fn an_embedder_s_option_reaches_its_backend_and_may_refuse() {
    let option = Definition::new("Mood", Kind::Number(0..=9), "A mood.");
    let apply = |_: &mut Searcher<Jealous>, value: &gambol_engine::options::Value| match value.number() {
        7 => Err("unlucky".into()),
        _ => Ok(()),
    };
    let mut session = Session::builder("Mine", Searcher::new(Jealous)).author("Me").option(option, apply).build();
    session.apply_option("mood", "3").unwrap();
    assert!(session.apply_option("Mood", "7").unwrap_err().to_string().contains("unlucky"));
    assert_eq!((session.name(), session.author(), session.options()["Mood"].number()), ("Mine", "Me", 3));
    let thought = session.analyse(&Game::new(MATE_IN_ONE.parse().unwrap()), &Request::to_depth(2)).unwrap();
    assert_eq!(thought.report.score().mate_moves(), Some(1));
}
