//! The draws that the evaluators share. A test of `gambol-syzygy` holds them against endgame tables.

use gambol_board::{Color, Placement, Position};
use gambol_traits::draws::{self, WHOLE};

/// The name, and the shares of White and Black. The same must hold with the colours exchanged.
fn verdict(fen: &str) -> Option<(&'static str, [i32; 2])> {
    let position: Position = fen.parse().unwrap();
    let judge = |position: &Position, sides: [Color; 2]| {
        draws::recognise(&Placement::from(position)).map(|draw| (draw.name, sides.map(|side| draw.share(side))))
    };
    let verdict = judge(&position, Color::ALL);
    assert_eq!(judge(&position.color_flipped(), [Color::Black, Color::White]), verdict, "{fen}");
    verdict
}

#[test]
fn dead_draws_leave_nothing_to_either_side() {
    for (fen, name) in [
        ("4k3/8/8/8/8/8/8/4K3 w", "dead material"),
        ("4kb2/8/8/8/8/B7/1B1B4/2B1K3 w", "dead material"),
        ("4k3/8/8/8/8/8/8/1NN1K3 w", "no mating material"),
        ("4kb2/8/8/8/8/8/8/1N2K3 w", "no mating material"),
        ("n3k3/8/8/8/8/B7/1B1B4/2B1K3 w", "no mating material"),
        ("k7/2Q5/8/8/8/8/PPPP4/4K3 b", "stalemate"),
        ("8/8/4k3/8/4K3/4P3/8/8 w", "king and pawn"),
        ("k7/8/8/P7/P7/8/8/4K3 w", "rook pawns"),
        ("7k/8/7P/7P/7P/3B4/4K3/8 w", "wrong bishop"),
    ] {
        assert_eq!(verdict(fen), Some((name, [0, 0])), "{fen}");
    }
}

#[test]
fn a_fortress_leaves_the_attacker_little() {
    for (fen, name) in [
        ("7k/p7/7P/8/8/3B4/4K3/8 w", "wrong bishop"),
        ("k7/P7/2K5/8/8/3N4/8/8 w", "knight and rook pawn"),
        ("8/Bk6/1P6/2K5/8/8/8/8 w", "shut-in bishop"),
        ("6k1/6p1/6P1/4K3/8/8/3B4/8 w", "blocked pawn by the corner"),
        ("4k3/8/4P3/4K3/8/1b6/3B4/8 w", "blockade"),
        ("K2Q4/8/8/8/8/8/6kp/8 w", "queen against pawn"),
        ("6k1/6p1/5r2/8/4K3/8/8/3Q4 w", "queen against rook and pawn"),
    ] {
        let (found, [attacker, _]) = verdict(fen).expect(fen);
        assert_eq!(found, name);
        assert!(attacker <= WHOLE / 16, "{fen}");
    }
}

#[test]
fn a_lone_minor_piece_cannot_win_but_can_lose() {
    let draw = draws::recognise(&"4k3/pp6/8/8/8/8/8/2B1K3 w".parse().unwrap()).unwrap();
    assert_eq!([100, -100].map(|score| draw.scale(Color::White, score)), [0, -100]);
    assert_eq!([100, -100].map(|score| draw.scale(Color::Black, score)), [100, 0]);
}

#[test]
fn what_can_be_won_is_left_alone() {
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
        "8/8/4k3/8/4K3/4P3/8/8 b",
        "k7/8/8/P7/8/8/8/3BK3 w",
        "4k3/8/8/8/8/8/8/1NB1K3 w",
        "4k3/7p/8/8/8/8/8/1NN1K3 w",
        "K5Q1/8/8/8/8/8/3pk3/8 w",
    ] {
        assert_eq!(verdict(fen), None, "{fen}");
    }
}
