use gambol_board::Game;
use gambol_eval::Rebel;
use gambol_search::{Limits, Searcher};

#[test]
fn a_bare_king_is_mated_and_an_announced_mate_only_comes_nearer() {
    for (fen, nodes) in [("8/2k5/8/8/8/4R3/5K2/8 w", 20_000), ("8/6K1/8/4k1N1/B7/8/8/8 w", 60_000)] {
        let (mut game, mut announced) = (Game::new(fen.parse().unwrap()), None);
        let mut players = [nodes, 3_000].map(|nodes| (Searcher::new(Rebel::new()), Limits::new().nodes(nodes)));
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
