//! FEN as people write it.

use gambol_board::Position;

use crate::position;

#[test]
fn usable_fens_are_normalised() {
    for (given, normal) in [
        ("6k1/8/8/8/8/8/8/K7 b", "6k1/8/8/8/8/8/8/K7 b - - 0 1"),
        ("\u{feff} 6k1/8/8/8/8/8/8/K7\u{a0} w\t- –  3 0\r\n", "6k1/8/8/8/8/8/8/K7 w - - 3 1"),
        ("6k1/8/8/8/8/8/8/K7 w - - 99999999999 70000", "6k1/8/8/8/8/8/8/K7 w - - 65535 70000"),
        ("k7/8/8/8/8/1QQQQQQQ/PPPPPPPP/7K b", "k7/8/8/8/8/1QQQQQQQ/PPPPPPPP/7K b - - 0 1"),
        // Rights that cannot be used.
        ("r3k3/8/8/8/8/8/4K3/R6R w KQkq - 0 1", "r3k3/8/8/8/8/8/4K3/R6R w q - 0 1"),
        ("6k1/8/8/3pP3/8/8/8/K7 b - d6 0 1", "6k1/8/8/3pP3/8/8/8/K7 b - - 0 1"),
        ("6k1/8/8/K2pP2r/8/8/8/8 w - d6 0 1", "6k1/8/8/K2pP2r/8/8/8/8 w - - 0 1"),
        // X-FEN names a rook by its file only if it is not the outermost.
        ("rr2k3/8/8/8/8/8/8/RR2K3 w Ab - 0 1", "rr2k3/8/8/8/8/8/8/RR2K3 w Qb - 0 1"),
    ] {
        assert_eq!(position(given).to_string(), normal);
        assert_eq!(Some(position(given).fen_without_counters().as_str()), normal.rsplitn(3, ' ').last());
    }
}

#[test]
fn q_means_the_own_outermost_rook() {
    assert_eq!(position("4k3/8/8/8/8/8/8/rRR1K3 w Q").shredder_fen(), "4k3/8/8/8/8/8/8/rRR1K3 w B - 0 1");
}

#[test]
fn errors_name_the_cause() {
    for (fen, message) in [
        (" ", "the FEN is empty"),
        ("8/8 w", "the board has 2 ranks, not 8"),
        ("k7/8/8/8/8/8/88888888888888888888888888888888888/K7 w", "rank 2 does not have 8 squares"),
        ("k7/8/8/♔7/8/8/8/K7 w", "`♔` on rank 5 is not a piece letter"),
        ("k7/8/8/8/8/8/8/K7", "the side to move (`w` or `b`) is missing"),
        ("k7/8/8/8/8/8/8/K7 \x1b[2J", "the side to move is `\u{fffd}[2J`, not `w` or `b`"),
        ("k7/8/8/8/8/8/8/K7 w 0 1", "the castling rights `0` are not `-`, letters of `KQkq` or file letters"),
        ("k7/8/8/8/8/8/8/K7 w - - 1.5", "the move counter `1.5` is not a whole number from 0 up"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 x", "`x` follows the six fields of the FEN"),
        ("7p/8/8/8/8/8/8/K6K w", "White has more than one king; Black has no king; a pawn cannot stand on h8"),
        ("k7/8/8/8/8/8/8/R6K w", "Black is in check but not to move"),
        ("k7/8/8/8/8/P7/PPPPPPPP/7K w", "White has more than 8 pawns"),
        ("k7/8/8/8/8/NNNNNNNN/NNNNNNNN/7K w", "White has more than 16 pieces"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), message);
    }
}
