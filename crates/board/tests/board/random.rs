//! Seeded sources of positions.

use gambol_board::{Color, Piece, PieceKind, Position, Setup, Square, SquareSet};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The positions of a random game from a standard, Chess960 or double Chess960 start.
pub fn game() -> impl Strategy<Value = Vec<Position>> {
    let start = prop_oneof![Just((518, 518)), (0..960_u32).prop_map(|n| (n, n)), (0..960_u32, 0..960_u32)];
    (start, prop::collection::vec(any::<usize>(), 0..160)).prop_map(|((white, black), choices)| {
        let mut position = Position::double_chess960(white, black).unwrap();
        let mut positions = vec![position.clone()];
        for choice in choices {
            let moves = position.legal_moves();
            let Some(index) = choice.checked_rem(moves.len()) else { break };
            // Left to chance, the kings would seldom keep their rights long enough to castle.
            let spares_king = |skip| moves[(index + skip) % moves.len()];
            let mv = (0..3).map(spares_king).find(|&mv| mv.is_castling() || position.moved_kind(mv) != PieceKind::King);
            position.play_unchecked(mv.unwrap_or(moves[index]));
            positions.push(position.clone());
        }
        positions
    })
}

/// Valid positions that no game need reach: any material, any checks, and every right that might be usable.
pub fn scattered() -> impl Strategy<Value = Position> {
    let square = || (0..64_usize).prop_map(|index| Square::ALL[index]);
    let pieces = prop::collection::vec((square(), 0..2_usize, prop_oneof![Just(0), Just(3), 0..5_usize]), 0..28);
    let king = || prop_oneof![square(), (0..8_usize).prop_map(|file| Square::ALL[file])];
    (pieces, king(), king(), 0..2_usize, 0..16_u8).prop_filter_map(
        "invalid",
        |(pieces, white_king, black_king, side, file)| {
            let mut setup = Setup::default();
            setup.side_to_move = Color::ALL[side];
            for (square, color, kind) in pieces {
                let kind =
                    if matches!(square.rank(), 0 | 7) && kind == 0 { PieceKind::Rook } else { PieceKind::ALL[kind] };
                setup[square] = Some(Piece::new(Color::ALL[color], kind));
            }
            if let Some(pawn) = Square::new(file, 4).map(|pawn| pawn.relative_to(setup.side_to_move)) {
                setup[pawn] = Some(Piece::new(!setup.side_to_move, PieceKind::Pawn));
                setup[pawn.offset(1, 0).or(pawn.offset(-1, 0))?] =
                    Some(Piece::new(setup.side_to_move, PieceKind::Pawn));
                setup.en_passant = Some(Square::new(file, 5)?.relative_to(setup.side_to_move));
            }
            setup[white_king] = Piece::from_letter('K');
            setup[black_king.flip_rank()] = Piece::from_letter('k');
            setup.castling_rooks = SquareSet::ALL;
            Position::try_from(&setup).ok()
        },
    )
}

/// Positions of both kinds.
pub fn positions() -> impl Strategy<Value = Vec<Position>> {
    prop_oneof![game(), prop::collection::vec(scattered(), 60)]
}
