//! What the search finds.

use gambol_eval::Rebel;
use gambol_search::{Bound, Handle, Limits, MAX_DEPTH, Parameters, Report, Searcher};
use gambol_traits::Score;

use crate::{MIDDLEGAME, Material, best, follow, game, searchers};

#[test]
fn mates_have_the_right_distance_and_a_whole_line() {
    for (fen, moves) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", 1),
        ("7k/8/8/8/8/8/R7/1R2K3 w", 2),
        ("7k/R7/8/8/8/8/8/1R2K3 b", -1),
        ("4r2k/6pp/7N/3Q4/8/8/8/6K1 w", 2),
    ] {
        for mut searcher in searchers() {
            let game = game(fen, "");
            let report = searcher.search(&game, &Limits::new().nodes(50_000));
            assert_eq!(report.score().mate_moves(), Some(moves), "{fen}");
            assert!(follow(&game, &report).position().is_checkmate(), "{fen}");
        }
    }
}

#[test]
fn a_mate_beyond_the_horizon_has_its_whole_line_or_is_a_bound() {
    // The least table loses the proofs of some mates.
    for (fen, megabytes) in
        [("8/8/8/8/2k5/8/8/KQ6 w", 16), ("8/8/8/8/8/1k6/8/2K3Q1 b", 16), ("8/8/8/8/2k5/8/8/KQ6 w", 1)]
    {
        let game = game(fen, "");
        let mut searcher = Searcher::new(Rebel::new());
        searcher.set_hash_size(megabytes).unwrap();
        let mut whole_lines = 0;
        let mut observer = |report: &Report| {
            let line = &report.lines()[0];
            if let Some(moves) = line.score().mate_moves()
                && line.bound() == Bound::Exact
            {
                let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
                assert_eq!(line.moves().len() as i32, plies, "{fen}");
                assert!(follow(&game, report).position().is_checkmate(), "{fen}");
                whole_lines += 1;
            }
        };
        searcher.search_with(&game, &Limits::new().nodes(400_000), &Handle::new(), &mut observer);
        assert!(whole_lines > 0, "{fen}");
    }
}

#[test]
fn a_win_that_the_fifty_move_rule_cuts_short_is_level() {
    let mut searcher = Searcher::new(Rebel::new());
    let mut score = |count| {
        let game = game(&format!("8/8/8/4k3/8/8/8/K6R w - - {count} 100"), "");
        searcher.search(&game, &Limits::new().nodes(200_000)).score().centipawns()
    };
    // What the first search leaves in the table must not mislead the others.
    assert!(score(0) > 1000);
    assert_eq!([score(88), score(94)], [0, 0]);
}

#[test]
fn a_search_for_mate_finds_sacrifices_and_claims_no_mate_that_is_not_there() {
    // Edward Lasker against Thomas, London 1912: a queen is given, and the king is hunted to the first rank.
    let hunt = game("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11", "");
    let report = Searcher::new(Material).search(&hunt, &Limits::new().mate(7).nodes(60_000));
    assert_eq!((best(&hunt, &report).as_str(), report.score().mate_moves()), ("Qxh7+", Some(7)));
    assert!(follow(&hunt, &report).position().is_checkmate());

    // Only stalemate is near, and then the fifty moves run out first.
    for (fen, moves) in [("k7/8/1K6/8/8/8/8/6B1 w", 4), ("7k/8/8/8/8/8/R7/1R2K3 w - - 98 90", 2)] {
        let report = Searcher::new(Material).search(&game(fen, ""), &Limits::new().mate(moves).nodes(30_000));
        assert_eq!(report.score().mate_moves(), None, "{fen}");
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/4K3 b", Score::mated_in_plies(0)), ("7k/5Q2/8/8/8/8/8/K7 b", Score::ZERO)]
    {
        let report = Searcher::new(Material).search(&game(fen, ""), &Limits::new());
        assert_eq!((report.best_move(), report.score()), (None, score));
    }
}

#[test]
fn the_losing_side_takes_a_draw_by_rule() {
    for mut searcher in searchers() {
        let repeating = game("7k/8/8/8/8/8/8/KQ6 w", "Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1");
        let report = searcher.search(&repeating, &Limits::new().depth(6));
        assert_eq!(
            (best(&repeating, &report).as_str(), report.score(), report.ponder_move()),
            ("Kh8", Score::ZERO, None)
        );

        let running_out = game("8/8/8/4k3/8/8/8/KQ6 b - - 97 90", "");
        assert_eq!(searcher.search(&running_out, &Limits::new().depth(6)).score(), Score::ZERO);
    }
}

#[test]
fn a_drawn_root_still_gets_a_move() {
    for game in [game("k7/8/8/8/8/8/8/K7 w", ""), game(MIDDLEGAME, &"Kh1 Kh8 Kg1 Kg8 ".repeat(100))] {
        let report = Searcher::new(Material).search(&game, &Limits::new().depth(5));
        assert!(game.position().is_legal(report.best_move().unwrap()));
    }
}

#[test]
fn an_unlimited_search_ends_at_the_greatest_depth() {
    let report = Searcher::new(Material).search(&game("6k1/5ppp/8/8/8/8/8/R3K3 w", ""), &Limits::new());
    assert_eq!(report.depth(), MAX_DEPTH);
}

#[test]
fn several_lines_are_distinct_sorted_and_within_the_root_moves() {
    let game = game(MIDDLEGAME, "");
    let allowed = ["Bxh7+", "a3", "Ne5", "h4"].map(|text| game.position().parse_move(text).unwrap());
    for mut searcher in searchers() {
        let report = searcher.search(&game, &Limits::new().depth(5).multi_pv(9).root_moves(allowed));
        let mut firsts: Vec<_> = report.lines().iter().map(|line| line.moves()[0]).collect();
        assert_eq!(firsts.last(), Some(&allowed[0]));
        assert!(report.lines().is_sorted_by_key(|line| -line.score()));
        firsts.retain(|mv| allowed.contains(mv));
        assert_eq!(firsts.into_iter().collect::<std::collections::HashSet<_>>().len(), 4);
    }
}

#[test]
fn a_search_of_some_moves_leaves_no_false_mate_behind() {
    // After the check, only Kg5 escapes the mate.
    let fen = "r6r/1pR3pp/p2p2n1/3Ppk2/b3N3/8/PP2BPPP/4K2R w K - 3 22";
    let checked = game(fen, "Nxd6+");
    let losing = ["Kf4", "Kf6"].map(|text| checked.position().parse_move(text).unwrap());
    for mut searcher in searchers() {
        let report = searcher.search(&checked, &Limits::new().nodes(100_000).root_moves(losing));
        assert_eq!(report.score().mate_moves(), Some(-3));
        assert_eq!(searcher.search(&game(fen, ""), &Limits::new().depth(4)).score().mate_moves(), None);
    }
}

#[test]
fn a_margin_leaves_out_the_lines_far_below_the_best() {
    // The check mates, and either capture wins a rook.
    let game = game("6k1/5ppp/8/3r4/2P1P3/8/5PPP/1R4K1 w - - 0 1", "");
    for mut searcher in searchers() {
        let report = searcher.search(&game, &Limits::new().depth(5).multi_pv(9).multi_pv_margin(150));
        let mut firsts: Vec<_> = report.lines().iter().map(|line| game.position().san(line.moves()[0])).collect();
        firsts.sort();
        assert_eq!(firsts, ["Rb8+"]);
        let captures = ["cxd5", "exd5", "h3", "g3"].map(|text| game.position().parse_move(text).unwrap());
        let report =
            searcher.search(&game, &Limits::new().depth(5).multi_pv(9).multi_pv_margin(150).root_moves(captures));
        assert!(report.lines().iter().map(|line| game.position().is_capture(line.moves()[0])).eq([true, true]));
    }
}

#[test]
fn one_thread_repeats_itself_after_clearing() {
    for mut searcher in searchers() {
        let mut run = || {
            searcher.clear();
            let report = searcher.search(&game(MIDDLEGAME, ""), &Limits::new().nodes(30_000));
            (report.lines().to_vec(), report.nodes())
        };
        assert_eq!(run(), run());
    }
}

#[test]
fn every_line_of_a_game_is_legal_on_any_number_of_threads() {
    for threads in [1, 4] {
        let (mut searcher, mut game) = (Searcher::new(Material), game(MIDDLEGAME, ""));
        searcher.set_threads(threads).unwrap();
        searcher.set_hash_size(0).unwrap();
        while game.moves().len() < 40 && game.outcome().is_none() {
            let mut last = None;
            let mut observer = |report: &Report| last = Some((follow(&game, report), report.clone()));
            let report =
                searcher.search_with(&game, &Limits::new().nodes(6_000).multi_pv(2), &Handle::new(), &mut observer);
            assert_eq!(last.unwrap().1, report);
            game.play(report.best_move().unwrap()).unwrap();
        }
    }
}

#[test]
fn either_end_of_every_parameters_range_still_searches() {
    let (mut searcher, game) = (Searcher::new(Material), game(MIDDLEGAME, "Ne5 Qd7"));
    for parameter in Parameters::default().iter() {
        for value in [parameter.min, parameter.max] {
            let mut parameters = Parameters::default();
            parameters.set(parameter.name, value).unwrap();
            assert!(parameters.set(parameter.name, parameter.max + 1).is_err());
            searcher.set_parameters(parameters);
            let report = searcher.search(&game, &Limits::new().nodes(4_000));
            assert!(report.score().centipawns() > 400, "{} = {value}", parameter.name);
        }
    }
}
