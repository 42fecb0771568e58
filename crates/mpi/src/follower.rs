//! What every rank but the first does: search whatever that one searches, for as long as it does.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use gambol_engine::text::printable;
use gambol_engine::{Event, Request, Session};

use crate::link::Link;
use crate::network::Network;
use crate::orders::Orders;

/// An idle rank looks for orders this often: the longer it has waited, the less.
const BRIEFEST_NAP: Duration = Duration::from_micros(500);
const LONGEST_NAP: Duration = Duration::from_millis(20);

/// Obeys until dismissed. It must run on the thread that made the link.
pub fn follow<N: Network>(link: &Arc<Link<N>>) {
    let mut session = gambol::session();
    let mut obeyed = Orders::default();
    let mut since = Instant::now();
    let mut refused = BTreeSet::new();
    session.set_storage(gambol_host::Files::new("gambol"));
    session.join(link.clone());
    while !obeyed.dismissed {
        // During a search its threads pump, and wake this one when orders come.
        let nap = if obeyed.task.is_some() { LONGEST_NAP } else { since.elapsed() / 100 };
        thread::park_timeout(nap.clamp(BRIEFEST_NAP, LONGEST_NAP));
        link.pump();
        let orders = link.orders();
        if orders != obeyed {
            obey(&mut session, link, &orders, &obeyed, &mut refused);
            obeyed = orders;
            since = Instant::now();
        }
        while let Some(event) = session.poll() {
            if let Event::Trouble(cause) = event {
                complain(&cause);
            }
        }
    }
}

fn complain(cause: &str) {
    crate::say(&format!("gambol-mpi: on a following rank, {}", printable(cause)));
}

/// `refused` holds the options whose values this rank cannot take, as when it lacks a file. It then sits searches out,
/// since its scores would not be those that were asked for.
fn obey<N: Network>(
    session: &mut Session,
    link: &Link<N>,
    orders: &Orders,
    before: &Orders,
    refused: &mut BTreeSet<String>,
) {
    // This stops any search.
    session.set_game(orders.task.as_ref().and_then(crate::orders::Task::game).unwrap_or_default());
    for (name, value) in orders.options.iter().filter(|&(name, value)| before.options.get(name) != Some(value)) {
        refused.remove(name);
        if let Err(error) = session.apply_option(name, value) {
            complain(&format!("{error}; this rank does not search until {name} changes"));
            refused.insert(name.clone());
        }
    }
    if orders.clearings != before.clearings {
        session.forget();
    }
    if let Some(task) = &orders.task
        && refused.is_empty()
    {
        let _ = session.set_option("MultiPV", &task.lines.to_string());
        let mut request = Request::default();
        request.root_moves = task.root_moves();
        link.enter(orders.search);
        session.ask(request);
    }
}
