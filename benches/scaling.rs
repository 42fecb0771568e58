//! Estimates the speed-up on more cores than the machine has, from the nodes that the threads need to reach a depth.
//!
//! `cargo bench --bench scaling -- POSITIONS.epd DEPTH`

use std::error::Error;
use std::fs::File;

use gambol_board::{Game, Position};
use gambol_eval::Rebel;
use gambol_formats::epd;
use gambol_search::{Limits, Parameters, Searcher};
use gambol_traits::{Evaluation, Evaluator, PlayedMove};

/// Gives up the core every few nodes, so that all threads advance together as they would on cores of their own.
#[derive(Clone, Default)]
struct TakingTurns {
    rebel: Rebel,
    nodes: u64,
}

impl Evaluator for TakingTurns {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        self.rebel.evaluate(position)
    }

    fn make_move(&mut self, _: PlayedMove) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) {
            std::thread::yield_now();
        }
    }
}

/// The geometric mean over the games.
fn nodes_to_depth(games: &[Game], depth: u32, threads: usize, defers: bool) -> Result<f64, Box<dyn Error>> {
    let mut searcher = Searcher::new(TakingTurns::default());
    let mut parameters = Parameters::default();
    if !defers {
        parameters.set("deferral_depth", 0)?;
    }
    searcher.set_parameters(parameters);
    searcher.set_hash_size(128)?;
    searcher.set_threads(threads)?;
    let logarithms = games.iter().map(|game| {
        searcher.clear();
        (searcher.search(game, &Limits::new().depth(depth)).nodes() as f64).ln()
    });
    Ok((logarithms.sum::<f64>() / games.len() as f64).exp())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [path, depth] = &arguments[..] else {
        // A plain `cargo bench` runs this too.
        eprintln!("skipped; it takes a file of positions and a depth");
        return Ok(());
    };
    let games = epd::Reader::new(File::open(path)?).map(|record| Ok(Game::new(record?.position().clone())));
    let games = games.collect::<Result<Vec<_>, gambol_formats::Error>>()?;
    let depth = depth.parse()?;
    let alone = nodes_to_depth(&games, depth, 1, true)?;
    println!("one thread: {alone:.0} nodes");
    for threads in [2, 4, 8, 16, 32, 64, 128] {
        for (name, defers) in [("ABDADA", true), ("Lazy SMP", false)] {
            let ratio = nodes_to_depth(&games, depth, threads, defers)? / alone;
            println!(
                "{threads:>3} threads, {name}: {ratio:.2} times the nodes, speed-up {:.1}",
                threads as f64 / ratio
            );
        }
    }
    Ok(())
}
