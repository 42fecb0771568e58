//! A whole engine around an evaluator of your own: CECP, UCI, options, threads, pondering, books and tables.
//!
//! `cargo run --release --example own_engine`

use std::process::ExitCode;

use gambol::{Evaluation, Evaluator, PieceKind, Position, Score, Searcher, Session};

/// Material, with pieces that seek the centre and pawns that advance.
#[derive(Clone)]
struct Centrist;

impl Evaluator for Centrist {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let mut balance = 0;
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            let file = i32::from(square.file());
            let rank = i32::from(square.relative_to(piece.color).rank());
            let worth = match piece.kind {
                PieceKind::Pawn => 100 + rank * rank,
                PieceKind::King => -5 * rank,
                kind => kind.exchange_value() + 5 * (file.min(7 - file) + rank.min(7 - rank)),
            };
            balance += if piece.color == position.side_to_move() { worth } else { -worth };
        }
        Score::from_centipawns(balance).into()
    }
}

fn main() -> ExitCode {
    gambol::run(Session::builder("Centrist 1.0", Searcher::new(Centrist)).author("You").build())
}
