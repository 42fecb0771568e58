//! Positions with known answers.

use gambol_board::{Color, Piece, Position, Setup, Square, mailbox, perft};

use crate::position;

#[test]
fn both_generators_give_the_published_counts() {
    for (fen, depth, nodes) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 218),
    ] {
        assert_eq!([perft(&position(fen), depth), mailbox::perft(&position(fen), depth)], [nodes; 2], "{fen}");
    }
}

#[test]
fn chess960_starts_are_numbered_as_scharnagl_does() {
    let back_rank = |number| Position::chess960(number).map(|start| start.to_string()[..8].to_owned());
    assert_eq!([0, 959, 960].map(back_rank), [Some("bbqnnrkr".into()), Some("rkrnnqbb".into()), None]);
    let all: std::collections::HashSet<_> = (0..960).filter_map(Position::chess960).collect();
    assert_eq!(all.len(), 960);
}

#[test]
fn a_rook_that_shields_the_kings_landing_cannot_castle() {
    let position = position("4k3/8/8/8/8/8/8/rR2K3 w B - 0 1");
    assert!(!position.legal_moves().iter().chain(&mailbox::legal_moves(&position)).any(|mv| mv.is_castling()));
}

#[test]
fn only_a_right_off_the_usual_squares_is_chess960_s() {
    for (rank, rights, is_chess960, inferred) in [
        ("R3K2R", "KQ", false, "HA"),
        ("R3K1R1", "Q", false, "A"),
        ("R3K1R1", "KQ", true, "A"),
        ("R2K3R", "Q", true, "-"),
    ] {
        let position = position(&format!("4k3/8/8/8/8/8/8/{rank} w {rights}"));
        let mut setup = Setup::from(&position);
        setup.infer_castling();
        assert_eq!(position.has_chess960_castling(), is_chess960, "{position}");
        assert_eq!(Position::try_from(&setup).unwrap().shredder_fen().split(' ').nth(2), Some(inferred));
    }
}

#[test]
fn polyglot_keys_match_the_specification() {
    for (moves, key) in [
        ("e2e4", 0x823c_9b50_fd11_4196_u64),
        ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
    ] {
        let end = moves.split(' ').fold(Position::start(), |at, text| at.after(at.parse_move(text).unwrap()));
        assert_eq!(end.polyglot_key(), key, "{moves}");
    }
}

#[test]
fn a_pinned_pawns_en_passant_counts_for_polyglot_only() {
    let (with, without) = (position("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6"), position("4r1k1/8/8/3pP3/8/8/8/4K3 w - -"));
    assert_eq!((with.en_passant(), with.key()), (None, without.key()));
    assert_ne!(with.polyglot_key(), without.polyglot_key());
}

#[test]
fn exchanges_count_x_rays_promotions_and_kings() {
    for (fen, text, value) in [
        ("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w", "Rxd5", 100),
        ("3r2k1/3r4/8/3p4/8/8/3R4/3R2K1 w", "Rxd5", -400),
        ("8/8/4k3/3p4/8/8/3R4/3R2K1 w", "Rxd5", 100),
        ("8/8/4k3/3p4/8/8/3R4/6K1 w", "Rxd5", -400),
        ("r5k1/1P6/8/8/8/8/8/6K1 w", "b8=Q+", -100),
        ("2N3k1/1P6/8/8/8/8/8/2r3K1 w", "Kg2", 0),
        ("2N3k1/1P6/8/8/8/8/6K1/2r5 b", "Rxc8", -1000),
        ("3r2k1/8/8/3pP3/8/8/8/3R2K1 w - d6", "exd6", 100),
    ] {
        assert_eq!(position(fen).exchange_value(position(fen).parse_move(text).unwrap()), value, "{text} in {fen}");
    }
}

#[test]
fn the_mailbox_has_the_documented_layout() {
    assert_eq!([Square::A1, Square::H8].map(mailbox::index), [52, 171]);
    let start = Position::start();
    for (index, &cell) in start.cells().iter().enumerate() {
        assert_eq!(mailbox::square(index).is_none(), cell == mailbox::Cell::BORDER);
    }
    assert!(Square::ALL.into_iter().all(|square| mailbox::from_0x88(mailbox::to_0x88(square)) == Some(square)));
    let up_right = mailbox::difference(Square::E4, Square::F5);
    assert_eq!(
        Color::ALL.map(|side| up_right.can_attack(Piece::new(side, gambol_board::PieceKind::Pawn))),
        [true, false]
    );
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_fen() {
    let json = serde_json::to_string(&Position::start()).unwrap();
    assert_eq!(json, format!("\"{}\"", Position::start()));
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), Position::start());
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_a_game_as_its_start_and_moves() {
    let json = r#"["4k3/8/8/8/8/8/8/4K2R w K - 0 1",["e1h1","0000","f1f8"]]"#;
    let game: gambol_board::Game = serde_json::from_str(json).unwrap();
    assert_eq!(game.position().to_string(), "4kR2/8/8/8/8/8/8/6K1 b - - 3 2");
    assert_eq!(serde_json::to_string(&game).unwrap(), json);
    assert!(serde_json::from_str::<gambol_board::Game>(&json.replace("f1f8", "h1h8")).is_err());
}
