//! When the search ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gambol_search::{Bound, Handle, Limits, Report, Searcher, TimeControl, TimeManager, TimeSource};

use crate::{MIDDLEGAME, Material, follow, game};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Advances a millisecond each time that it is read.
#[derive(Default)]
struct Ticking(AtomicU64);

impl TimeSource for Ticking {
    fn now(&self) -> Duration {
        ms(self.0.fetch_add(1, Relaxed))
    }
}

fn search(fen: &str, limits: &Limits) -> Report {
    let mut searcher = Searcher::new(Material);
    searcher.set_time_source(Arc::new(Ticking::default()));
    searcher.search(&game(fen, ""), limits)
}

#[test]
fn depth_and_node_limits_are_exact() {
    assert_eq!(search(MIDDLEGAME, &Limits::new().depth(7)).depth(), 7);
    assert_eq!(search(MIDDLEGAME, &Limits::new().nodes(12_345)).nodes(), 12_345);
    assert_eq!(search(MIDDLEGAME, &Limits::new().nodes_per_second(10_000).move_time(ms(700))).nodes(), 7_000);
}

#[test]
fn a_fixed_time_is_used_less_the_overhead() {
    let elapsed = search(MIDDLEGAME, &Limits::new().move_time(ms(200)).overhead(ms(50))).elapsed();
    assert!((ms(150)..ms(160)).contains(&elapsed), "{elapsed:?}");
}

#[test]
fn a_clock_is_shared_out() {
    let time = |fen, control| search(fen, &Limits::new().time_control(control)).elapsed();
    let sudden_death = time(MIDDLEGAME, TimeControl::new(ms(3_000)));
    assert!((ms(30)..ms(600)).contains(&sudden_death), "{sudden_death:?}");
    assert!(time(MIDDLEGAME, TimeControl::new(ms(300)).moves_to_go(1)) < ms(260));
    let forced = "7k/8/8/8/8/8/6q1/7K w";
    assert!(time(forced, TimeControl::new(ms(3_000_000))) < ms(50));
}

#[test]
fn no_time_at_all_still_gives_a_scored_move() {
    let full_of_captures = "k7/qqqqqqq1/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQ1/K7 w";
    for fen in [MIDDLEGAME, full_of_captures] {
        for limits in [
            Limits::new().move_time(ms(0)),
            Limits::new().nodes(0),
            Limits::new().time_control(TimeControl::new(ms(0))),
        ] {
            let report = search(fen, &limits);
            assert!(report.best_move().is_some() && report.nodes() < 11_000, "{report:?}");
        }
    }
}

#[test]
fn a_mate_limit_ends_at_the_mate() {
    let report = search("7k/8/8/8/8/8/R7/1R2K3 w", &Limits::new().mate(2));
    assert!(report.score().mate_moves() == Some(2) && report.depth() < 15);
}

#[test]
fn a_stop_counts_even_before_the_search_but_not_for_the_next() {
    let (mut searcher, game, handle) = (Searcher::new(Material), game(MIDDLEGAME, ""), Handle::new());
    handle.stop();
    assert_eq!(searcher.search_with(&game, &Limits::new(), &handle, &mut |_: &Report| {}).depth(), 1);
    assert_eq!(searcher.search(&game, &Limits::new().depth(5)).depth(), 5);
}

#[test]
fn a_used_handle_keeps_nothing_for_the_next_search() {
    let mut searcher = Searcher::new(Material);
    let game = game(MIDDLEGAME, "");
    let handle = Handle::new();
    let mut search = || searcher.search_with(&game, &Limits::new().depth(6), &handle, &mut |_: &Report| {}).depth();
    handle.stop();
    assert_eq!([search(), search()], [1, 6]);
    // These come too late for the last search.
    handle.stop();
    handle.set_limits(Limits::new().depth(2));
    assert_eq!(search(), 6);

    handle.stop();
    drop(TimeManager::start(&Limits::new(), &handle));
    assert!(!handle.is_stopped());
}

#[test]
fn a_search_that_is_cut_off_has_a_line_and_marks_a_bound() {
    let game = game(MIDDLEGAME, "");
    let mut searcher = Searcher::new(gambol_eval::Rebel::new());
    let mut bounds = 0;
    for nodes in (500..12_000).step_by(97) {
        searcher.clear();
        let mut iterations = Vec::new();
        let mut observer = |report: &Report| iterations.push(report.lines()[0].bound());
        let report = searcher.search_with(&game, &Limits::new().nodes(nodes), &Handle::new(), &mut observer);
        assert!(report.ponder_move().is_some(), "{nodes}: {report:?}");
        follow(&game, &report);
        bounds += usize::from(iterations.pop() == Some(Bound::Lower));
        assert!(iterations.iter().all(|&bound| bound == Bound::Exact));
    }
    assert!(bounds > 0);
}

#[test]
fn limits_given_on_the_way_count_from_then() {
    let handle = Handle::new();
    let mut nodes_then = 0;
    let report =
        Searcher::new(Material).search_with(&game(MIDDLEGAME, ""), &Limits::new(), &handle, &mut |report: &Report| {
            if report.depth() == 6 && nodes_then == 0 {
                nodes_then = report.nodes();
                assert_eq!((handle.progress().depth, handle.progress().nodes), (6, nodes_then));
                handle.set_limits(Limits::new().nodes(5_000));
            }
        });
    assert!((5_000..6_000).contains(&(report.nodes() - nodes_then)));
}

#[test]
fn impossible_resources_leave_the_searcher_working() {
    let mut searcher = Searcher::new(Material);
    assert!(searcher.set_threads(0).is_err() && searcher.set_threads(257).is_err());
    assert!(searcher.set_hash_size(usize::MAX).is_err());
    assert_eq!(searcher.search(&game(MIDDLEGAME, ""), &Limits::new().depth(3)).depth(), 3);
}
