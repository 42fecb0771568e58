//! A panic in a search thread.

use std::sync::Arc;

use gambol_engine::{Position, Protocol, Session, Storage, StorageError};
use gambol_traits::{Tablebase, Wdl};
use gambol_uci::Uci;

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
        let mut session = Session::new();
        session.set_storage(Broken);
        let mut uci = Uci::new(session);
        let mut ask = |commands: &str| {
            let mut said = String::new();
            let mut output = |line: &str| said.extend([line, "\n"]);
            commands.lines().for_each(|command| assert!(uci.receive(command, &mut output).is_continue()));
            uci.wait(&mut output);
            said
        };
        ask(&format!("setoption name Threads value {threads}\nsetoption name SyzygyPath value broken"));
        let said = ask("position fen 4k3/pppp4/8/8/8/8/PPPP4/4K3 w\ngo depth 6");
        assert!(said.contains("the search failed: a broken table") && said.matches("bestmove").count() == 1, "{said}");
        let said = ask("setoption name SyzygyPath value\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w\ngo depth 3");
        assert!(said.ends_with("bestmove a1a8\n"), "{said}");
    }
}
