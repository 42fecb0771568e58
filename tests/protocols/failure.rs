//! A panic in a search thread.

use std::sync::Arc;

use gambol_engine::{Position, Storage, StorageError};
use gambol_traits::{Tablebase, Wdl};
use gambol_uci::Uci;

use crate::talk::{MATE_IN_ONE, Talk};

/// Tables that every thread of a search soon asks, and that panic when asked.
struct Broken;

impl Tablebase for Broken {
    fn max_men(&self) -> u32 {
        32
    }

    fn probe(&self, _: &Position) -> Option<Wdl> {
        panic!("a broken table")
    }
}

impl Storage for Broken {
    fn tablebase(&self, _: &str, _: &mut dyn FnMut(String)) -> Result<Arc<dyn Tablebase>, StorageError> {
        Ok(Arc::new(Self))
    }
}

#[test]
fn the_interface_still_gets_its_move_and_the_next_search_is_sound() {
    for threads in [1, 3] {
        let mut session = gambol::session();
        session.set_storage(Broken);
        let mut engine = Talk(Uci::new(session));
        engine.tell(&format!("setoption name Threads value {threads}\nsetoption name SyzygyPath value broken"));
        let said = engine.ask("position fen 4k3/pppp4/8/8/8/8/PPPP4/4K3 w\ngo depth 6", "bestmove");
        assert_eq!(said.shows(&["the search failed: a broken table"]).0.matches("bestmove").count(), 1);
        let input = format!("setoption name SyzygyPath value\nposition fen {MATE_IN_ONE}\ngo depth 3");
        engine.ask(&input, "bestmove").shows(&["bestmove a1a8\n"]);
    }
}
