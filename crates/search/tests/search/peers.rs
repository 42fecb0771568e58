//! Searchers that share nothing but batches. One searches after another, so no test depends on timing.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use gambol_board::{Game, Move};
use gambol_search::{Limits, Parameters, Peers, Report, Searcher, Sharing};

use crate::{MIDDLEGAME, Material, follow, game};

/// Keeps what is sent, and delivers prepared batches a few at a time.
#[derive(Default)]
struct Tape {
    sharing: Sharing,
    sent: Mutex<Vec<Vec<u8>>>,
    to_deliver: Mutex<VecDeque<Vec<u8>>>,
    per_poll: usize,
    neighbours: Vec<usize>,
    sent_to: Mutex<Vec<(usize, Vec<u8>)>>,
    calls: Mutex<Vec<String>>,
}

impl Peers for Tape {
    fn send(&self, batch: &[u8]) {
        self.sent.lock().unwrap().push(batch.to_vec());
    }

    fn receive(&self, deliver: &mut dyn FnMut(usize, &[u8])) {
        let mut queue = self.to_deliver.lock().unwrap();
        let count = queue.len().min(self.per_poll);
        queue.drain(..count).for_each(|batch| deliver(7, &batch));
    }

    fn neighbours(&self) -> Vec<usize> {
        self.neighbours.clone()
    }

    fn send_to(&self, neighbour: usize, batch: &[u8]) {
        self.sent_to.lock().unwrap().push((neighbour, batch.to_vec()));
    }

    fn sharing(&self) -> Sharing {
        self.sharing
    }

    fn begin(&self, game: &Game, root_moves: &[Move], lines: usize) {
        self.calls.lock().unwrap().push(format!("begin {} {} {lines}", game.moves().len(), root_moves.len()));
    }

    fn end(&self) {
        self.calls.lock().unwrap().push("end".into());
    }

    fn clear(&self) {
        self.calls.lock().unwrap().push("clear".into());
    }
}

fn playing(batches: &[Vec<u8>], per_poll: usize) -> Tape {
    Tape { to_deliver: Mutex::new(batches.iter().cloned().collect()), per_poll, ..Tape::default() }
}

fn sharing(depth: u32, batch_size: usize) -> Tape {
    let mut tape = Tape::default();
    (tape.sharing.depth, tape.sharing.batch_size) = (depth, batch_size);
    tape
}

fn linked(tape: Tape) -> (Searcher<Material>, Arc<Tape>) {
    let (mut searcher, tape) = (Searcher::new(Material), Arc::new(tape));
    searcher.set_peers(Some(tape.clone()));
    (searcher, tape)
}

/// The report, and the batches sent.
fn run(tape: Tape, limits: &Limits) -> (Report, Vec<Vec<u8>>) {
    run_in(&game(MIDDLEGAME, ""), tape, limits)
}

fn run_in(game: &Game, tape: Tape, limits: &Limits) -> (Report, Vec<Vec<u8>>) {
    let (mut searcher, tape) = linked(tape);
    let report = searcher.search(game, limits);
    (report, tape.sent.lock().unwrap().clone())
}

fn nodes(count: u64) -> Limits {
    Limits::new().nodes(count)
}

#[test]
fn silent_peers_change_nothing() {
    let limits = Limits::new().depth(9);
    let alone = Searcher::new(Material).search(&game(MIDDLEGAME, ""), &limits);
    let (linked, sent) = run(Tape::default(), &limits);
    assert_eq!((linked.nodes(), linked.lines()), (alone.nodes(), alone.lines()));
    assert!(!sent.is_empty());
}

#[test]
fn peers_hear_of_each_search_and_of_a_new_game() {
    let (mut searcher, tape) = linked(Tape::default());
    searcher.set_threads(3).unwrap();
    let game = game(MIDDLEGAME, "Ne5");
    let three = game.position().legal_moves().into_iter().take(3);
    searcher.search(&game, &Limits::new().depth(6).multi_pv(2).root_moves(three));
    searcher.clear();
    assert_eq!(*tape.calls.lock().unwrap(), ["begin 1 3 2", "end", "clear"]);
}

#[test]
fn a_searcher_in_a_tree_speaks_for_those_behind_it_at_a_bounded_cost() {
    let (_, batches) = run(sharing(1, 1), &nodes(200_000));
    let limits = Limits::new().depth(11);
    let (mut relay, tape) = linked(Tape { neighbours: vec![7, 8], ..playing(&batches, usize::MAX) });
    let total = relay.search(&game(MIDDLEGAME, ""), &nodes(300_000)).nodes();
    assert!(tape.sent.lock().unwrap().is_empty());
    let sent = tape.sent_to.lock().unwrap();
    let nodes_told = |neighbour| {
        let last = sent.iter().rfind(|(to, _)| *to == neighbour).unwrap().1.clone();
        run(playing(&[last], 1), &limits).0.nodes()
    };
    assert!(total >= 300_000 && nodes_told(8) > nodes_told(7) + 150_000);
    let bytes: usize = sent.iter().map(|(_, batch)| batch.len()).sum();
    let alone: usize = run(Tape::default(), &nodes(100_000)).1.iter().map(Vec::len).sum();
    assert!(bytes < 2 * alone, "{bytes} {alone}");
}

#[test]
fn a_peers_entries_save_work_and_its_nodes_count() {
    let (mut own_nodes, mut nodes_alone) = (0, 0);
    // The saving varies too much for one position to show it.
    for first in ["", "a3", "h3", "Rc1", "Re1", "Qd2", "Ne5", "Qb3"] {
        let run = |tape, limits: &Limits| run_in(&game(MIDDLEGAME, first), tape, limits);
        let (pioneer, batches) = run(sharing(1, 1), &Limits::new().depth(13));
        // Near the pioneer's depth its values send the search down other lines, and the saving is a matter of luck.
        let limits = Limits::new().depth(9);
        nodes_alone += run(Tape::default(), &limits).0.nodes();
        let (helped, _) = run(playing(&batches, usize::MAX), &limits);
        own_nodes += helped.nodes().checked_sub(pioneer.nodes()).expect("the pioneer's nodes count");
    }
    assert!(own_nodes < nodes_alone / 2, "{own_nodes} {nodes_alone}");
}

#[test]
fn the_move_comes_from_the_deepest_search_even_if_most_batches_are_lost() {
    let (pioneer, batches) = run(Tape::default(), &nodes(200_000));
    let (report, _) = run(playing(&batches[batches.len() - 1..], 1), &nodes(1_000));
    assert!(report.depth() + 1 >= pioneer.depth() && report.nodes() > 180_000);
    follow(&game(MIDDLEGAME, ""), &report);
}

#[test]
fn an_iteration_that_a_peer_has_finished_is_taken_over_unless_more_was_asked_for() {
    // These batches have no entries, which would also save work.
    let (pioneer, batches) = run(sharing(255, 0), &Limits::new().depth(9));
    let helped = |limits: &Limits| run(playing(&batches, usize::MAX), limits).0;
    let limits = Limits::new().depth(9);
    let report = helped(&limits);
    assert_eq!((report.nodes(), report.lines()), (pioneer.nodes() + 1, pioneer.lines()));
    for limits in [limits.clone().multi_pv(2), limits.favouring([(pioneer.best_move().unwrap(), -50)])] {
        assert_eq!(helped(&limits).nodes(), pioneer.nodes() + run(Tape::default(), &limits).0.nodes());
    }
}

#[test]
fn nodes_that_were_heard_of_are_not_passed_on_as_ones_own() {
    let (_, first) = run(Tape::default(), &nodes(200_000));
    let (_, second) = run(playing(&first[first.len() - 1..], 1), &nodes(250_000));
    let (third, _) = run(playing(&second[second.len() - 1..], 1), &nodes(1_000));
    assert!((30_000..70_000).contains(&third.nodes()), "{}", third.nodes());
}

#[test]
fn a_move_that_a_peer_is_busy_with_is_put_off() {
    // At a deferral depth of 0 a searcher sends no marks and heeds none.
    let run = |tape, deferral_depth, limits: Limits| {
        let ((mut searcher, tape), mut parameters) = (linked(tape), Parameters::default());
        parameters.set("deferral_depth", deferral_depth).unwrap();
        searcher.set_parameters(parameters);
        let nodes = searcher.search(&game(MIDDLEGAME, ""), &limits).nodes();
        (nodes, tape.sent.lock().unwrap().clone())
    };
    for has_marks in [false, true] {
        let (_, batches) = run(sharing(1, 1), has_marks.into(), nodes(30_000));
        // With no batch after it, a batch's marks stay for the whole search.
        let changes_the_order = |batch: &[Vec<u8>]| {
            let [heedless, heedful] = [0, 1].map(|depth| run(playing(batch, 1), depth, Limits::new().depth(7)).0);
            heedless != heedful
        };
        assert_eq!(batches.chunks(1).step_by(5).any(changes_the_order), has_marks);
    }
}

#[test]
fn depth_and_batch_size_set_the_traffic() {
    let traffic = |depth, batch_size| {
        let (_, batches) = run(sharing(depth, batch_size), &nodes(100_000));
        assert!(batches.iter().all(|batch| batch.len() <= 20_000));
        (batches.len(), batches.concat().len())
    };
    let (most, deeper, larger) = (traffic(0, 0), traffic(6, 0), traffic(0, usize::MAX));
    assert!(deeper.1 < most.1 / 4 && larger.0 < most.0 / 4, "{most:?} {deeper:?} {larger:?}");
}

#[test]
fn batches_that_are_cut_short_or_from_another_position_give_no_illegal_line() {
    let (mut stranger, tape) = linked(Tape::default());
    stranger.search(&game(MIDDLEGAME, "Ne5"), &nodes(100_000));
    let last = tape.sent.lock().unwrap().pop().unwrap();
    let batches: Vec<_> = (0..=last.len()).map(|length| last[..length].to_vec()).collect();
    let (report, _) = run(playing(&batches, usize::MAX), &nodes(1_000));
    assert!(report.depth() < 4);
    follow(&game(MIDDLEGAME, ""), &report);
}
