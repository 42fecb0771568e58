use gambol_analysis::suite::{Results, Trial};
use gambol_engine::{Line, Request, Score};

use crate::engines::saying;

/// The trial of a search that finds this move with this score.
fn tried(task: &str, found: &'static str, score: Score) -> Trial {
    let mut trial = Trial::new(format!("4k3/8/8/8/8/8/8/R3K3 w - - {task}").parse().unwrap()).unwrap();
    let mut session = saying(move |game, _| Line::new(vec![game.position().parse_move(found).unwrap()], score, 1));
    trial.run(&mut session, Request::to_depth(1)).unwrap();
    trial
}

#[test]
fn a_record_is_solved_by_its_moves_or_its_mate() {
    for (task, score, is_solved) in [
        ("bm Ra6 Ra7;", Score::ZERO, true),
        ("bm Ra6;", Score::ZERO, false),
        ("am Ra6;", Score::ZERO, true),
        ("am Ra7;", Score::ZERO, false),
        ("c0 \"Ra7=10, Ra6=3\";", Score::ZERO, true),
        ("c0 \"Ra7=3, Ra6=10\";", Score::ZERO, false),
        ("dm 3;", Score::mate_in_plies(5), true),
        ("dm 3;", Score::mate_in_plies(7), false),
        ("dm 3;", Score::mated_in_plies(2), false),
    ] {
        assert_eq!(tried(task, "Ra7", score).solved_at().is_some(), is_solved, "{task} {score}");
    }
    assert!(Trial::new("4k3/8/8/8/8/8/8/R3K3 w - - id \"no task\";".parse().unwrap()).is_none());
}

#[test]
fn a_miss_still_earns_its_points() {
    let trial = tried("c0 \"Ra7=3, Ra6=10\"; id \"rook\";", "Ra7", Score::from_centipawns(-35));
    assert_eq!(trial.points(), (3, 10));
    assert_eq!(trial.to_string().split_whitespace().collect::<Vec<_>>(), ["missed", "Ra7", "-0.35", "rook"]);
}

#[test]
fn a_suite_with_points_is_totalled_by_theme() {
    let mut results = Results::default();
    for (id, found) in
        [("STS(v2) Files/Diagonals.001", "Ra6"), ("STS(v2) Diagonals/Files.002", "Ra7"), ("Other.1", "Ra5")]
    {
        results.add(&tried(&format!("c0 \"Ra7=3, Ra6=10\"; id \"{id}\";"), found, Score::ZERO));
    }
    assert_eq!(results.total().to_string(), "solved 1/3, 13/30 points");
    assert_eq!(results.to_string().lines().count(), 3);
    assert_eq!(results.to_json()["themes"]["STS(v2) Diagonals/Files"]["points"], 13);
}
