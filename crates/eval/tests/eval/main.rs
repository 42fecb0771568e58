//! The evaluator through its public interface.

mod endings;
mod material;
mod properties;
mod texts;

use gambol_board::{Color, Piece, PieceKind, Position, Setup, Square};
use gambol_eval::Rebel;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn centipawns(fen: &str) -> i32 {
    Rebel::new().assess(&fen.parse().unwrap()).centipawns()
}

/// The positions of a random game, or pieces of any kind strewn over the board.
fn positions() -> impl Strategy<Value = Vec<Position>> {
    let game =
        (0..960_u32, prop::collection::vec(any::<prop::sample::Index>(), 0..200)).prop_map(|(start, choices)| {
            let step = |position: &mut Position, choice: prop::sample::Index| {
                let moves = Some(position.legal_moves()).filter(|moves| !moves.is_empty())?;
                position.play_unchecked(*choice.get(&moves));
                Some(position.clone())
            };
            choices.into_iter().scan(Position::chess960(start).unwrap(), step).collect()
        });
    let strewn = prop::collection::vec((0..64_usize, 0..5_usize), 2..32).prop_filter_map("invalid", |pieces| {
        let mut setup = Setup::default();
        for (index, &(square, kind)) in pieces.iter().enumerate().rev() {
            let is_misplaced = kind == 0 && !(8..56).contains(&square);
            let kind = if index < 2 { PieceKind::King } else { PieceKind::ALL[kind + usize::from(is_misplaced)] };
            setup[Square::ALL[square]] = Some(Piece::new(Color::ALL[index % 2], kind));
        }
        Position::try_from(&setup).ok()
    });
    prop_oneof![game, prop::collection::vec(strewn, 40)]
}
