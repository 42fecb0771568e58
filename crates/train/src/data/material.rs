//! Other material for a game's position, so that the data has more kinds of it than the games reach.

use fastrand::Rng;
use gambol_board::{Color, Piece, PieceKind, Position, Setup, Square};
use gambol_nnue::internal::{MOST_SHOWN, OVERWHELMING, lead};

/// Takes like pieces from both sides at random. A knight is as good as a bishop.
pub fn traded_down(position: &Position, trades: u32, random: &mut Rng) -> Position {
    let mut setup = Setup::from(position);
    for _ in 0..trades {
        let kind = PieceKind::ALL[random.usize(..5)];
        let of_kind = match kind {
            PieceKind::Knight | PieceKind::Bishop => {
                position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop)
            }
            _ => position.by_kind(kind),
        };
        let left = |side| (of_kind & position.by_color(side)).into_iter().filter(|&square| setup[square].is_some());
        if let [Some(white), Some(black)] = Color::ALL.map(|side| random.choice(left(side).collect::<Vec<_>>())) {
            (setup[white], setup[black]) = (None, None);
        }
    }
    Position::try_from(&setup).unwrap_or_else(|_| position.clone())
}

/// Takes away some pieces at random, and adds others on random squares, as far as a network is ever shown them.
pub fn with_odd_material(position: &Position, random: &mut Rng) -> Position {
    let mut setup = Setup::from(position);
    for side in Color::ALL {
        let lost_percent = random.choice([0, 0, 20, 50, 90]).unwrap_or(0);
        for square in position.by_color(side) - position.king(side) {
            if random.u32(..100) < lost_percent {
                setup[square] = None;
                setup.castling_rooks -= square;
            }
        }
        for (kind, most) in MOST_SHOWN {
            let piece = Piece::new(side, kind);
            let count = Square::ALL.into_iter().filter(|&square| setup[square] == Some(piece)).count() as u32;
            for _ in count..most {
                let square = Square::ALL[random.usize(..64)];
                if random.u32(..4) == 0 && setup[square].is_none() {
                    setup[square] = Some(piece);
                }
            }
        }
    }
    match Position::try_from(&setup) {
        Ok(odd) if lead(&(&odd).into()).abs() < OVERWHELMING => odd,
        _ => position.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_material_is_lopsided_and_has_second_queens_but_never_a_third() {
        let position = "1q2k2r/pp6/2n5/8/8/8/PP6/R3K2Q w - - 0 1".parse().unwrap();
        let mut random = Rng::with_seed(1);
        let odd: Vec<_> = (0..200).map(|_| with_odd_material(&position, &mut random)).collect();
        assert_eq!(odd.iter().map(|odd| odd.pieces(Color::White, PieceKind::Queen).len()).max(), Some(2));
        assert!(odd.iter().filter(|&odd| lead(&odd.into()).abs() > 900).count() > 20);
    }

    #[test]
    fn a_trade_costs_both_sides_alike() {
        let (position, mut random) = ("1n2k2r/pp6/8/8/8/8/PP6/2B1K2Q w k - 0 1".parse().unwrap(), Rng::with_seed(1));
        assert_eq!(traded_down(&position, 100, &mut random).to_string(), "4k2r/8/8/8/8/8/8/4K2Q w k - 0 1");
    }
}
