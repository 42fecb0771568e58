//! The ranks' logic, over queues in one process.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread;

use gambol_engine::{Cluster, Event, Game, Request};
use gambol_search::{Peers, Sharing};

use crate::follower::follow;
use crate::link::{Link, WINDOW};
use crate::network::Network;
use crate::orders::Task;

type Inbox = VecDeque<(usize, Vec<u8>)>;

struct Queues {
    rank: usize,
    inboxes: Arc<Vec<Mutex<Inbox>>>,
}

fn ranks<const N: usize>() -> [Queues; N] {
    let inboxes = Arc::new((0..N).map(|_| Mutex::default()).collect::<Vec<_>>());
    std::array::from_fn(|rank| Queues { rank, inboxes: inboxes.clone() })
}

impl Network for Queues {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.inboxes.len()
    }

    fn send(&mut self, rank: usize, message: &[u8]) {
        self.inboxes[rank].lock().unwrap().push_back((self.rank, message.to_vec()));
    }

    fn backlog(&mut self, rank: usize) -> usize {
        self.inboxes[rank].lock().unwrap().iter().filter(|(sender, _)| *sender == self.rank).count()
    }

    fn receive(&mut self, deliver: &mut dyn FnMut(usize, &[u8])) {
        let inbox = std::mem::take(&mut *self.inboxes[self.rank].lock().unwrap());
        for (sender, message) in inbox {
            deliver(sender, &message);
        }
    }

    fn settle(&mut self) -> bool {
        (0..self.size()).all(|rank| self.backlog(rank) == 0)
    }
}

/// Its batches are small, so that shallow searches send many.
fn link(queues: Queues) -> Arc<Link<Queues>> {
    let mut sharing = Sharing::default();
    sharing.batch_size = 8;
    Arc::new(Link::new(queues, sharing))
}

#[test]
fn a_stalled_rank_delays_no_move_and_catches_up_from_bounded_queues() {
    let [first, second] = ranks();
    let (inboxes, leader, stalled) = (first.inboxes.clone(), link(first), link(second));
    let mut session = gambol::session();
    session.join(leader.clone());
    for hash in 1..30 {
        session.set_option("Hash", &hash.to_string()).unwrap();
        let mut request = Request::default();
        request.depth = Some(7);
        session.ask(request);
        assert!(std::iter::from_fn(|| session.wait()).any(|event| matches!(event, Event::Answer(Some(_)))));
    }
    assert!(inboxes[1].lock().unwrap().len() <= WINDOW + 4);
    assert!(leader.traffic().dropped > 0 && !leader.settle());
    for rank in [&stalled, &leader, &stalled] {
        rank.pump();
    }
    assert_eq!(stalled.orders(), leader.orders());
    assert_eq!(stalled.orders().options["Hash"], "29");
    assert!(leader.settle());
}

#[test]
fn a_follower_searches_the_leaders_position_and_leaves_when_dismissed() {
    let [first, second] = ranks();
    let (leader, follower) = (link(first), thread::spawn(|| follow(&link(second))));
    leader.set_option("Threads", "2");
    leader.begin(&Game::default(), &Game::default().position().legal_moves(), 1);
    let mut senders = Vec::new();
    while senders.is_empty() {
        leader.receive(&mut |sender, _| senders.push(sender));
        thread::yield_now();
    }
    assert_eq!(senders[0], 1);
    leader.end();
    leader.dismiss();
    follower.join().unwrap();
}

#[test]
fn a_follower_that_lacks_the_network_sits_the_search_out() {
    let [first, second] = ranks();
    let leader = link(first);
    let follower = thread::spawn(|| follow(&link(second)));
    leader.set_option("NetworkFile", "only-on-the-first-machine.net");
    leader.begin(&Game::default(), &Game::default().position().legal_moves(), 1);
    for _ in 0..300 {
        leader.receive(&mut |_, _| panic!("it searches with another network"));
        thread::sleep(std::time::Duration::from_millis(1));
    }
    leader.end();
    leader.dismiss();
    follower.join().unwrap();
}

#[test]
fn the_batches_of_another_search_are_not_delivered() {
    let [leader, follower] = ranks().map(link);
    let mut batches = Vec::new();
    for search in [1, 2] {
        leader.begin(&Game::default(), &[], 1);
        follower.enter(1);
        follower.send(&[search]);
        leader.receive(&mut |_, batch| batches.push(batch.to_vec()));
    }
    assert_eq!(batches, [[1]]);
}

#[test]
fn a_long_game_travels_as_its_last_plies_with_its_repetitions() {
    let mut game = Game::default();
    for text in ["e4", "e5"].into_iter().chain(["Nf3", "Nf6", "Ng1", "Ng8"].repeat(40)) {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let sent = Task::new(&game, &[], 1).game().unwrap();
    assert_eq!((sent.position(), sent.moves().len(), sent.occurrences()), (game.position(), 100, 26));
}

#[test]
fn the_ranks_form_one_tree_in_which_none_has_more_than_three_neighbours() {
    let neighbours = ranks::<16>().map(|queues| link(queues).neighbours());
    for (rank, own) in neighbours.iter().enumerate() {
        assert!(own.len() <= 3 && own.iter().all(|&other| neighbours[other].contains(&rank)), "{neighbours:?}");
        assert_eq!(own.iter().filter(|&&other| other < rank).count(), usize::from(rank > 0), "{neighbours:?}");
    }
}
