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

/// A pawn can always give check at the horizon, and only some of the king's escapes keep the corner.
#[test]
fn rook_pawns_with_the_wrong_bishop_are_level_at_every_effort() {
    for fen in [
        "7k/8/7P/7P/7P/3B4/4K3/8 w",
        "k7/8/P7/P7/P7/4B3/3K4/8 w",
        "7k/8/7P/7P/8/3B4/4K3/8 w",
        "6k1/8/8/7P/7P/3B3P/4K3/8 w",
    ] {
        let game = Game::new(fen.parse().unwrap());
        for nodes in [10_000, 50_000] {
            let limits = Limits::new().nodes(nodes);
            let reports = [
                Searcher::new(Neural::new()).search(&game, &limits),
                Searcher::new(Rebel::new()).search(&game, &limits),
            ];
            let scores = reports.map(|report| report.score().centipawns());
            assert!(scores.iter().all(|score| score.abs() <= 30), "{fen}, {nodes} nodes: {scores:?}");
        }
    }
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
