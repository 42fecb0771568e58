//! The client, against engines that are a few lines of shell.
#![cfg(unix)]

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gambol_arena::{Bound, Contestant, Decision, Fault, Launch, Limits, Pace, Process, Protocol, Stream, Turn, Update};
use gambol_engine::Game;

const PATIENCE: Duration = Duration::from_mins(1);
const UCI: &str = "uci) echo 'option name MultiPV type spin default 1 min 1 max 3'
    echo 'option name Net type string default <empty>'; echo uciok;; isready) echo readyok;;";

struct Mock {
    engine: Process,
    told: Arc<Mutex<Vec<String>>>,
    _folder: tempfile::TempDir,
}

impl Mock {
    /// `cases` answer a line by its first word; the rest of it is `$rest`.
    fn new(protocol: Protocol, cases: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("while read -r word rest; do case $word in {cases} quit) exit;; esac; done");
        std::fs::write(folder.path().join("engine"), script).unwrap();
        let told = Arc::new(Mutex::new(Vec::new()));
        let record = Arc::clone(&told);
        let log = move |stream, line: &str| {
            if stream == Stream::Input {
                record.lock().unwrap().push(line.to_owned());
            }
        };
        let launch = Launch::new(protocol, "sh engine").folder(folder.path()).start_time(PATIENCE).log(log);
        Self { engine: launch.start().unwrap(), told, _folder: folder }
    }

    fn uci(cases: &str) -> Self {
        Self::new(Protocol::Uci, &format!("{UCI} {cases}"))
    }

    fn cecp(features: &str, cases: &str) -> Self {
        let greeting = format!("protover) echo 'feature ping=1 {features} done=1';; ping) echo pong $rest;;");
        Self::new(Protocol::Cecp, &format!("{greeting} {cases}"))
    }

    fn told(&self) -> String {
        self.told.lock().unwrap().join(";")
    }

    fn reply(&mut self, game: &Game, pace: Pace) -> Result<Option<String>, Fault> {
        Ok(self.engine.reply(Turn::new(game, pace))?.mv.map(|mv| mv.to_string()))
    }
}

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn setup_words<T: std::fmt::Debug>(result: Result<T, Fault>) -> String {
    match result {
        Err(Fault::Setup(words)) => words,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_analysis_gives_its_lines_and_stops() {
    let mut mock = Mock::uci(
        "go) echo info depth 3 multipv 1 score cp 20 pv e2e4 e7e5; echo info depth 3 multipv 2 score cp 9 pv d2d4
        echo info depth 4 multipv 1 score cp 90 lowerbound pv e2e4;; stop) echo bestmove e2e4 ponder e7e5;;",
    );
    let mut search = mock.engine.go(&game(""), Limits::new().variations(2)).unwrap();
    for expected in [(1, Bound::Exact), (2, Bound::Exact), (1, Bound::Lower)] {
        let Update::Variation(line) = search.wait(PATIENCE).unwrap() else { panic!() };
        assert_eq!((line.rank, line.bound), expected);
    }
    assert_eq!(search.wait(Duration::ZERO), Ok(Update::Timeout));
    search.stop();
    let answer = search.finish(Duration::MAX).unwrap();
    assert_eq!(answer.variations.iter().map(|line| line.score.centipawns()).collect::<Vec<_>>(), [20, 9]);
    assert_eq!(answer.ponder.unwrap().to_string(), "e7e5");

    drop(mock.engine.go(&game("e4"), Limits::new().depth(2)).unwrap());
    assert!(
        mock.told().ends_with("MultiPV value 1;isready;position startpos moves e2e4;go depth 2;stop"),
        "{}",
        mock.told()
    );
}

#[test]
fn a_cecp_analysis_is_ranked_by_its_host() {
    let mut mock = Mock::cecp(
        r#"option="MultiPV -spin 1 1 9""#,
        "analyze) echo 1 50 0 5 a3; echo 2 10 0 9 d4; echo 2 30 0 19 e4 e5;;",
    );
    let mut search = mock.engine.go(&game(""), Limits::new().variations(2)).unwrap();
    (0..3).for_each(|_| assert!(matches!(search.wait(PATIENCE), Ok(Update::Variation(_)))));
    let answer = search.finish(Duration::ZERO).unwrap();
    let firsts: Vec<_> = answer.variations.iter().map(|line| (line.rank, line.moves[0].to_string())).collect();
    assert_eq!(firsts, [(1, "e2e4".to_owned()), (2, "d2d4".to_owned())]);
    assert_eq!(answer.decision, Decision::Move(answer.variations[0].moves[0]));
}

#[test]
fn a_value_that_is_not_declared_is_never_sent() {
    let mut mock = Mock::uci("");
    assert!(setup_words(mock.engine.set_option("multipv", "4")).contains("from 1 to 3"));
    assert!(setup_words(mock.engine.set_option("Nett", "a")).contains("no option `Nett`"));
    assert_eq!(mock.told(), "uci");
}

#[test]
fn a_complaint_is_heard_early_or_late() {
    let mut early = Mock::uci("setoption) echo info string Unable to load it;;");
    assert!(setup_words(early.engine.set_option("Net", "a.net")).contains("Net=a.net: Unable to load it"));
    let mut late = Mock::uci("go) echo info string ERROR: no a.net; echo bestmove e2e4;;");
    late.engine.set_option("Net", "nets/a.net").unwrap();
    assert!(setup_words(late.reply(&game(""), Pace::Depth(1))).contains("ERROR: no a.net"));
}

#[test]
fn a_limit_that_is_ignored_is_no_forfeit_but_an_error() {
    let mut deep = Mock::uci("go) for depth in 1 2 3 4 5; do echo info depth $depth score cp 0; done; exit;;");
    assert!(setup_words(deep.reply(&game(""), Pace::Depth(2))).contains("limit of depth 2"));
    let mut greedy = Mock::uci("go) echo info nodes 30000; echo bestmove e2e4;;");
    let fourth = (0..4).map(|_| greedy.reply(&game(""), Pace::Nodes(1000))).last().unwrap();
    assert!(setup_words(fourth).contains("limit of 1000 nodes"));
    let mut old = Mock::cecp("", "nps) echo 'Error (unknown command): nps';;");
    assert!(setup_words(old.reply(&game(""), Pace::Nodes(1000))).contains("nps"));
}

#[test]
fn after_a_crash_it_starts_again_with_its_options() {
    let mut mock = Mock::uci("go) [ -e crashed ] || { : > crashed; exit; }; echo bestmove e2e4;;");
    mock.engine.set_option("Net", "a.net").unwrap();
    assert_eq!(mock.reply(&game(""), Pace::Depth(1)), Err(Fault::Crash));
    assert_eq!(mock.reply(&game(""), Pace::Depth(1)).unwrap().as_deref(), Some("e2e4"));
    assert_eq!(mock.told().matches("Net value a.net").count(), 2);
}

#[test]
fn a_cecp_engine_is_told_only_what_is_new_and_as_it_asked() {
    let mut mock = Mock::cecp("san=1 usermove=1 time=0 highlight=1", "go) echo move ${next:-e5}; next=Nc6;;");
    let pace = Pace::Clock("40/90.5+0.5".parse().unwrap());
    assert_eq!(mock.reply(&game("e4"), pace).unwrap().as_deref(), Some("e7e5"));
    assert_eq!(mock.reply(&game("e4 e5 Nf3"), pace).unwrap().as_deref(), Some("b8c6"));
    let told = mock.told();
    assert!(told.contains("accepted san;") && told.contains("rejected highlight;"), "{told}");
    assert!(told.ends_with("level 40 1:31 0.5;ping 1;force;usermove e4;go;force;usermove Nf3;go"), "{told}");
}

#[test]
fn an_engine_of_version_one_gets_its_position_by_edit() {
    let cases = "protover|otim|easy) echo Illegal move: $word $rest;; go) echo 1. ... e8d8;;";
    let mut mock = Mock::new(Protocol::Cecp, cases);
    let game = Game::new("4k3/8/8/8/8/8/P7/4K3 b".parse().unwrap());
    assert_eq!(mock.reply(&game, Pace::Clock("600".parse().unwrap())).unwrap().as_deref(), Some("e8d8"));
    assert!(mock.told().contains("a2a3;edit;#;Ke1;Pa2;c;Ke8;.;level 0 10:00 0"), "{}", mock.told());
}

#[test]
fn an_engine_for_one_game_is_started_again() {
    let mut mock = Mock::cecp("reuse=0", "go) echo move e2e4;;");
    for _ in 0..2 {
        assert_eq!(mock.reply(&game(""), Pace::Depth(1)).unwrap().as_deref(), Some("e2e4"));
    }
    assert_eq!(mock.told().matches("protover").count(), 2);
}

#[test]
fn results_are_held_against_the_board() {
    let reply =
        |words: &str, moves| Mock::cecp("", &format!("go) echo '{words}';;")).reply(&game(moves), Pace::Depth(1));
    assert_eq!(reply("0-1 {White resigns}", ""), Ok(None));
    assert_eq!(reply("1-0 {White mates}", ""), Err(Fault::FalseClaim("a win".to_owned())));
    assert_eq!(reply("1/2-1/2 {Bored}", "e4"), Err(Fault::FalseClaim("a draw".to_owned())));
    assert_eq!(reply("1/2-1/2 {Repetition}", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"), Ok(Some("f6g8".to_owned())));
    assert_eq!(reply("Illegal move: e2e4", "e4"), Err(Fault::RefusedMove("Illegal move: e2e4".to_owned())));
}
