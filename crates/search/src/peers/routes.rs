//! Whom each batch goes to, and which entries it takes.

use std::cmp::Reverse;

use gambol_tt::Entry;

use super::batch::MAX_ENTRIES;

/// A batch takes at most so many times the entries and marks that its sender has made itself. That bounds the traffic,
/// however many searchers there are.
pub const MOST_LOAD: usize = 2;

struct Route {
    /// None stands for all peers at once, and nothing is passed on to them.
    neighbour: Option<usize>,
    entries: Vec<(u64, Entry)>,
}

/// The neighbours get a batch in turn.
pub struct Routes {
    all: Vec<Route>,
    turn: usize,
    /// The searcher's own entries since its last batch.
    gathered: usize,
}

impl Routes {
    pub fn new(neighbours: Vec<usize>) -> Self {
        let mut neighbours: Vec<_> = neighbours.into_iter().map(Some).collect();
        if neighbours.is_empty() {
            neighbours.push(None);
        }
        let all = neighbours.into_iter().map(|neighbour| Route { neighbour, entries: Vec::new() }).collect();
        Self { all, turn: 0, gathered: 0 }
    }

    /// Whether a batch must leave now, if each neighbour is to get one for every so many of the searcher's own entries.
    pub const fn is_due(&self, batch_size: usize) -> bool {
        self.gathered >= batch_size.div_ceil(self.all.len())
    }

    pub fn add_own(&mut self, entries: &[(u64, Entry)]) {
        self.gathered += entries.len();
        for route in &mut self.all {
            route.add(entries);
        }
    }

    pub fn pass_on(&mut self, sender: usize, entries: &[(u64, Entry)]) {
        for route in self.all.iter_mut().filter(|route| is_passed_on(sender, route.neighbour)) {
            route.add(entries);
        }
    }

    /// The neighbour whose turn it is, and its entries. If there are too many, the deepest go, so that an entry travels
    /// the further the more work it saves.
    pub fn next(&mut self) -> (Option<usize>, Vec<(u64, Entry)>) {
        self.turn = (self.turn + 1) % self.all.len();
        let route = &mut self.all[self.turn];
        let mut entries = std::mem::take(&mut route.entries);
        let room = MOST_LOAD * std::mem::take(&mut self.gathered).max(1);
        if entries.len() > room {
            entries.sort_by_key(|(_, entry)| Reverse(entry.depth()));
            entries.truncate(room);
        }
        (route.neighbour, entries)
    }
}

impl Route {
    fn add(&mut self, entries: &[(u64, Entry)]) {
        self.entries.extend(entries.iter().take(MAX_ENTRIES - self.entries.len()));
    }
}

/// Whether what one peer has said goes on to another. In a tree, it then reaches each searcher once.
pub fn is_passed_on(sender: usize, neighbour: Option<usize>) -> bool {
    neighbour.is_some_and(|neighbour| neighbour != sender)
}

#[cfg(test)]
mod tests {
    use gambol_tt::Bound;

    use super::*;

    fn entries(depths: &[u8]) -> Vec<(u64, Entry)> {
        depths.iter().map(|&depth| (depth.into(), Entry::new(depth, Bound::Lower, 0))).collect()
    }

    #[test]
    fn the_deepest_entries_are_passed_on_but_never_back() {
        let mut routes = Routes::new(vec![4, 7]);
        routes.pass_on(4, &entries(&[3, 9, 5]));
        routes.add_own(&entries(&[6]));
        assert_eq!(routes.next(), (Some(7), entries(&[9, 6])));
        assert_eq!(routes.next(), (Some(4), entries(&[6])));
        assert_eq!(routes.next(), (Some(7), Vec::new()));
    }

    #[test]
    fn a_neighbour_waits_no_longer_for_being_one_of_several() {
        let is_due = |neighbours: Vec<usize>, gathered: usize| {
            let mut routes = Routes::new(neighbours);
            routes.add_own(&entries(&vec![5; gathered]));
            routes.is_due(12)
        };
        assert_eq!([11, 12].map(|gathered| is_due(vec![1], gathered)), [false, true]);
        assert_eq!([3, 4].map(|gathered| is_due(vec![1, 2, 3], gathered)), [false, true]);
    }

    #[test]
    fn without_neighbours_only_its_own_entries_leave() {
        let mut routes = Routes::new(Vec::new());
        routes.pass_on(1, &entries(&[9]));
        routes.add_own(&entries(&[3, 4]));
        assert_eq!(routes.next(), (None, entries(&[3, 4])));
    }
}
