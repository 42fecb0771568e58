//! Moves as people write them.

use gambol_board::{Letters, Notation};

use crate::position;

/// White can castle both ways, capture en passant, and promote with and without a capture.
const RICH: &str = "r3k3/1P6/8/3pP3/8/2N5/8/R3K2R w KQ d6 0 1";

#[test]
fn each_notation_is_written_as_specified() {
    for spellings in [
        ["O-O", "O-O", "e1g1", "e1h1", "e1g1c", "5171"],
        ["O-O-O", "O-O-O", "e1c1", "e1a1", "e1c1C", "5131"],
        ["exd6", "e5xd6", "e5d6", "e5d6", "e5d6E", "5546"],
        ["bxa8=Q+", "b7xa8=Q+", "b7a8q", "b7a8q", "b7a8rQ", "27181"],
        ["b8=N", "b7-b8=N", "b7b8n", "b7b8n", "b7b8N", "27284"],
        ["Nxd5", "Nc3xd5", "c3d5", "c3d5", "c3d5p", "3345"],
    ] {
        let mv = position(RICH).parse_move(spellings[0]).unwrap();
        let written: Vec<_> = Notation::ALL.iter().map(|&notation| position(RICH).write_move(mv, notation)).collect();
        assert_eq!(written, spellings);
    }
}

#[test]
fn loose_spellings_are_read() {
    for (expected, spellings) in [
        ("e1g1", "0-0 O–O o-o OO Ke1g1 e1h1 O-O+!"),
        ("e5d6", "exd6e.p. exd6ep ed6 ed exd e:d6 e×d6 Pxd6 e5-d6"),
        ("b7a8q", "bxa8Q ba8=q bxa8(Q) bxa8/Q bxa8=♕ b7a8Q"),
        ("c3d5", "Nd5 Ncxd5 N3d5 Nc3xd5 nxd5 ♘xd5 ♞d5 Nxd5?! Nxd5++"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(position(RICH).parse_move(text).map(|mv| mv.to_string()), Ok(expected.to_owned()), "{text}");
        }
    }
}

#[test]
fn san_is_as_short_as_it_can_be() {
    for (fen, long, short) in [
        ("4k3/8/8/b7/8/2N5/8/4K1N1 w", "Nge2", "Ne2"),
        ("7k/8/8/R7/8/8/8/R6K w", "a1a3", "R1a3"),
        ("6k1/8/8/8/Q7/8/8/Q2Q3K w", "a1d4", "Qa1d4"),
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K", "e1g1", "O-O#"),
    ] {
        assert_eq!(position(fen).san(position(fen).parse_move(long).unwrap()), short);
    }
}

#[test]
fn a_one_step_castling_is_not_mistaken_for_a_king_move() {
    let position = position("4k3/8/8/8/8/8/8/5K1R w H");
    assert!(!position.parse_move("f1g1").unwrap().is_castling());
    assert_eq!(position.parse_move("O-O").unwrap().to_string(), "f1h1");
}

#[test]
fn languages_do_not_borrow_each_others_letters() {
    let (position, french) = (position(RICH), Notation::San(Letters::French));
    assert_eq!(position.parse_move_in("Rd1", french).unwrap().to_string(), "e1d1");
    assert_eq!(position.parse_move_in("b8=T", french), position.parse_move("b8=R"));
    assert!(position.parse_move_in("Nxd5", french).is_err());
    assert_eq!(Letters::ALL.len(), 17 + 1);
    assert_eq!("GERMAN".parse(), Ok(Letters::German));
}

#[test]
fn errors_say_why() {
    for (fen, text, message) in [
        (RICH, "", "`` is not a move"),
        (RICH, "Sf3", "`Sf3` is not a move"),
        (RICH, "Nf3", "`Nf3` is illegal: no such knight can go to f3"),
        (RICH, "d6", "`d6` is illegal: no such pawn can go to d6"),
        (RICH, "a8a7", "`a8a7` is illegal: the side to move has no piece on a8"),
        (RICH, "b8", "`b8` is ambiguous: it does not say what the pawn becomes"),
        (
            RICH,
            "b8=K",
            "`b8=K` is illegal: only a pawn on the last rank promotes, and to a queen, rook, bishop or knight",
        ),
        ("4k3/8/8/b7/8/2N5/8/4K3 w", "Nd5", "`Nd5` is illegal: the king would be in check"),
        (
            "4kr2/8/8/8/8/8/8/RN2K2R w KQ",
            "e1g1",
            "`e1g1` is illegal: the king cannot castle out of, through or into check",
        ),
        ("4kr2/8/8/8/8/8/8/RN2K2R w KQ", "O-O-O", "`O-O-O` is illegal: a piece stands in the way of castling"),
        ("6k1/8/8/8/Q7/8/8/Q2Q3K w", "Qd4", "`Qd4` is ambiguous: the queens on a1, d1 and a4 can all go there"),
    ] {
        assert_eq!(position(fen).parse_move(text).unwrap_err().to_string(), message);
    }
}
