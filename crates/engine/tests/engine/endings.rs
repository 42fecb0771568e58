use gambol::{Neural, Rebel};
use gambol_board::Game;
use gambol_search::{Limits, Searcher};
use gambol_traits::Evaluator;

const ENDINGS: [(&str, u64); 4] = [
    ("8/2k5/8/8/8/4R3/5K2/8 w", 20_000),
    ("8/6K1/8/4k1N1/B7/8/8/8 w", 60_000),
    ("8/8/3k4/8/8/8/1Q6/K7 w", 5_000),
    ("8/8/3k4/8/8/8/1BB5/K7 w", 30_000),
];

#[test]
fn rebel_gives_the_basic_mates() {
    mates_a_bare_king(&Rebel::new(), &ENDINGS[..2]);
}

#[test]
fn the_network_gives_the_basic_mates() {
    mates_a_bare_king(&Neural::new(), &ENDINGS);
}

/// An announced mate may only come nearer, as long as the table has room to keep its proof.
fn mates_a_bare_king(evaluator: &(impl Evaluator + Clone + Send + 'static), endings: &[(&str, u64)]) {
    for &(fen, nodes) in endings {
        let mut game = Game::new(fen.parse().unwrap());
        let mut announced = None;
        let mut players = [nodes, 3_000].map(|nodes| (Searcher::new(evaluator.clone()), Limits::new().nodes(nodes)));
        players[0].0.set_hash_size(64).unwrap();
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            let side = game.position().side_to_move().index();
            let report = players[side].0.search(&game, &players[side].1);
            if side == 0 {
                let moves = report.score().mate_moves();
                assert!(announced.is_none() || moves.is_some() && moves < announced, "{}", game.position());
                announced = moves;
            }
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen}");
    }
}
