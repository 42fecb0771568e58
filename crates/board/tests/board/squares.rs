//! Squares, sets of them and pieces, against plain arithmetic.

use gambol_board::{Color, Piece, PieceKind, Square, SquareSet};

#[test]
fn squares_are_numbered_mirrored_and_measured() {
    assert_eq!([63, 64].map(Square::from_index), [Some(Square::H8), None]);
    assert_eq!((Square::B3.flip_file(), Square::B3.flip_rank()), (Square::G3, Square::B6));
    assert_eq!([Square::B3, Square::C8, Square::H1].map(|other| Square::B3.distance(other)), [0, 5, 6]);
    assert_eq!(["E4", "i1", "a9", "e44"].map(|text| text.parse().ok()), [Some(Square::E4), None, None, None]);
}

#[test]
fn a_set_moves_as_its_squares_do() {
    for square in Square::ALL {
        let set = square.to_set();
        let moved = [set.east(), set.west(), set.forward(Color::White), set.forward(Color::Black)];
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        assert_eq!(moved, steps.map(|(files, ranks)| SquareSet::from_iter(square.offset(files, ranks))));
        assert_eq!(set.relative_to(Color::Black), square.flip_rank().to_set());
        assert_eq!(SquareSet::LIGHT.contains(square), (square.file() + square.rank()) % 2 == 1);
    }
}

#[test]
fn a_set_is_read_from_either_end() {
    let set = SquareSet::from_iter([Square::H8, Square::A1, Square::E4, Square::A1]);
    assert_eq!(set.into_iter().rev().collect::<Vec<_>>(), [Square::H8, Square::E4, Square::A1]);
    assert_eq!((set.into_iter().len(), format!("{set:?}")), (3, "{a1, e4, h8}".to_owned()));
}

#[test]
fn each_piece_has_its_own_index_letter_and_figurine() {
    let pieces = Color::ALL.map(|color| PieceKind::ALL.map(|kind| Piece::new(color, kind))).concat();
    assert!(pieces.iter().map(|piece| piece.index()).eq(0..12));
    assert_eq!(pieces.iter().map(Piece::to_string).collect::<String>(), "PNBRQKpnbrqk");
    assert_eq!(pieces.iter().map(|piece| piece.figurine()).collect::<String>(), "♙♘♗♖♕♔♟♞♝♜♛♚");
}
