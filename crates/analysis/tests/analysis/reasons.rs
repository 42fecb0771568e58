//! The reason that given lines lead to.

use gambol_analysis::review::{Review, Verdict};
use gambol_engine::{Color, Request, Score};
use gambol_formats::pgn;

use crate::engines::knowing;

fn centipawns(centipawns: i32) -> Score {
    Score::from_centipawns(centipawns)
}

/// The verdict on the first move of the second line. The first line is the better one; scores are for White.
fn judge(fen: &str, lines: &[(&str, Score)]) -> Verdict {
    let played = lines[1].0.split(' ').next().unwrap();
    let game: pgn::Game = format!("[FEN \"{fen}\"] {played} *").parse().unwrap();
    let review = Review::of(&game.replay().unwrap(), &mut knowing(lines), &Request::to_depth(1), || {}).unwrap();
    review.moves()[0].clone()
}

fn reason(fen: &str, lines: &[(&str, Score)]) -> String {
    let verdict = judge(fen, lines);
    assert!(verdict.mistake.is_some(), "{verdict:?}");
    verdict.reason.map(|reason| reason.to_string()).unwrap_or_default()
}

/// Black's `h6` lets White play this line, and `h5` would not have.
fn allowed(board: &str, line: &str) -> String {
    reason(&format!("{board} b - - 0 1"), &[("h5 h3", Score::ZERO), (&format!("h6 {line}"), centipawns(300))])
}

#[test]
fn each_tactic_has_its_name() {
    for (board, line, expected) in [
        ("4k3/7p/8/3n4/8/8/7P/3RK3", "Rxd5 Ke7 Ke2", "It leaves the knight on d5 hanging to 2. Rxd5."),
        ("4k3/7p/4p3/3n4/4P3/8/7P/4K3", "exd5 exd5 Ke2 Ke7", "It loses a knight for a pawn to 2. exd5 exd5."),
        (
            "r3k3/7p/8/3N4/8/8/7P/4K3",
            "Nc7+ Kd7 Nxa8 Kc6 Ke2",
            "It loses a rook to 2. Nc7+, which forks the king and the rook on a8.",
        ),
        (
            "r3k3/7p/8/8/8/8/7P/4K1R1",
            "Rg8+ Kd7 Rxa8 Kc6 Ke2",
            "It loses a rook to 2. Rg8+, which skewers the king and the rook on a8.",
        ),
        (
            "4k3/7p/2q5/8/P7/8/7P/4KB2",
            "Bb5 Qxb5 axb5 Kd7 Ke2",
            "It loses the queen for a bishop to 2. Bb5, which pins the queen on c6 to the king.",
        ),
        (
            "4k3/7p/8/4n3/8/8/5P1P/4RK2",
            "f4 Kd7 fxe5 Ke6 Ke2",
            "It loses a knight to 2. f4, which attacks the knight on e5, pinned to the king.",
        ),
        (
            "3q2k1/7p/8/8/8/3B4/7P/3R2K1",
            "Bc4+ Kg7 Rxd8 Kf6 Kf2",
            "It loses the queen to 2. Bc4+, which uncovers an attack on the queen on d8.",
        ),
        (
            "4k3/1q5p/8/8/4N3/8/7P/4R1K1",
            "Nc5+ Kf8 Nxb7 Kf7 Kf2",
            "It loses the queen to 2. Nc5+, which uncovers a check and attacks the queen on b7.",
        ),
        (
            "4k3/7p/8/8/8/8/bPP4P/2K5",
            "b3 Kd7 Kb2 Bxb3 cxb3 Kc6 Kc3",
            "It loses a bishop for a pawn to 2. b3 Kd7 3. Kb2, which traps the bishop on a2.",
        ),
        (
            "6k1/6pp/5n2/3b2B1/8/8/7P/3R2K1",
            "Bxf6 gxf6 Rxd5 Kf7 Kf2",
            "It loses a piece to 2. Bxf6, which removes the defender of the bishop on d5.",
        ),
        ("6k1/7p/P7/8/8/8/7P/6K1", "a7 Kf7 a8=Q Ke6 Kf2", "It lets a pawn promote: 2. a7 Kf7 3. a8=Q."),
    ] {
        assert_eq!(allowed(board, line), expected);
    }
}

#[test]
fn a_chance_that_is_missed_is_read_from_the_better_line() {
    let fork = [("Nc7+ Kd7 Nxa8 Kc6 Ke2", centipawns(300)), ("Ke2 Kd7 h3", Score::ZERO)];
    let verdict = judge("r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1", &fork);
    let found = verdict.reason.as_ref().unwrap();
    assert_eq!(found.to_string(), "It misses 1. Nc7+, which forks the king and the rook on a8, and wins a rook.");
    assert!(found.is_missed && verdict.mover() == Color::White && verdict.better_line.len() == 6);
}

#[test]
fn the_queen_is_named_and_not_the_pawn_on_the_way() {
    let found = allowed("3q2k1/5p1p/8/8/2B5/8/7P/3R2K1", "Bxf7+ Kg7 Rxd8 Kxf7 Kf2 Ke7");
    assert!(found.starts_with("It loses the queen and a pawn for a bishop"), "{found}");
    // A pawn does not explain a lost game.
    let lines = [("h5 h3", Score::ZERO), ("h6 Rxa7 Kh7 h3", centipawns(900))];
    assert!(!reason("1nbq1rk1/p4ppp/8/8/8/8/5PPP/RNBQ2K1 b - - 0 20", &lines).contains("loses a pawn"));
}

#[test]
fn a_pawn_that_falls_after_the_queen_is_not_named() {
    let found = allowed("3q2k1/p6p/8/8/8/8/7P/3R2K1", "Rxd8+ Kg7 Rd7+ Kf6 Rxa7 Ke5 Kf2");
    assert_eq!(found, "It leaves the queen on d8 hanging to 2. Rxd8+.");
}

#[test]
fn in_a_decided_game_a_tactic_is_named_without_its_prize() {
    let lost = |board: &str, line| {
        reason(&format!("{board} b - - 0 1"), &[("h5 h3", centipawns(400)), (line, centipawns(900))])
    };
    let fork = lost("r3k3/7p/8/3N4/8/8/7P/4K3", "h6 Nc7+ Kd7 Nxa8 Kc6 Ke2");
    assert_eq!(fork, "It allows 2. Nc7+, which forks the king and the rook on a8.");
    let hanging = lost("4k3/7p/8/3n4/8/8/7P/3RK3", "h6 Rxd5 Ke7 Ke2");
    assert_eq!(hanging, "It leaves the knight on d5 hanging to 2. Rxd5.");
}

#[test]
fn a_tactic_is_named_though_the_line_later_gives_its_prize_back() {
    let found = allowed("r3k3/7p/8/3N4/8/8/1b5P/4K1R1", "Nc7+ Kd7 Nxa8 Bd4 Ke2 Bxg1 Kd3");
    assert_eq!(found, "It allows 2. Nc7+, which forks the king and the rook on a8.");
}

#[test]
fn a_sacrifice_is_named_though_some_of_it_comes_back() {
    let fen = "r3kb1r/pbpqn1p1/1pnp3p/4p1B1/2B1P2N/2P5/PP1N1PPP/R2Q1RK1 w kq - 0 11";
    let taken = "Kxf7 Bxe7 Bxe7 Qh5+ Kg8 Ng6 Kh7 Nxh8 Kxh8 Nc4 Rf8 Rad1 Kh7";
    let found = reason(fen, &[("Be3 a6", centipawns(290)), (&format!("Bf7+ {taken}"), centipawns(-370))]);
    assert_eq!(found, "It gives up the bishop on f7 for too little: 11... Kxf7.");

    let fen = "r3kb1r/pbpqnBp1/1pnp3p/4p1B1/4P2N/2P5/PP1N1PPP/R2Q1RK1 b kq - 1 11";
    let found = reason(fen, &[(taken, centipawns(-370)), ("Kd8 Be3 a6", centipawns(290))]);
    assert_eq!(found, "It misses 11... Kxf7, which takes the bishop on f7.");
}

#[test]
fn a_declined_sacrifice_has_no_sure_prize() {
    let fen = "r7/p3nkp1/3p2p1/qp1p2Pn/3P4/2PB1P2/PPQN4/1K5R w - - 1 21";
    let declined = "Bxg6+ Kf8 Nb3 Qc7 Bxh5 a5 a3 a4 Nc1 Rb8";
    let found = reason(fen, &[(declined, centipawns(555)), ("Qb3 Rb8 Nf1 Qa4 Qd1 Qa5", centipawns(121))]);
    assert!(!found.contains("wins"), "{found}");
}

#[test]
fn a_long_run_of_checks_and_captures_wins_material() {
    let fen = "r5k1/p1p1r1b1/1pb1Nn2/4pP2/7P/2NP2R1/PPP1B1P1/6K1 b - - 0 26";
    let run = "Rxg7+ Ke8 Nxc7+ Kd7 Rxe7+ Kxe7 Nxa8 Bxa8 Kf2 Bc6 Bf3 Bd7";
    let better = "Rae8 Rg6 Kh8 h5 Kg8";
    let found = reason(fen, &[(better, centipawns(-230)), (&format!("Kf7 {run}"), centipawns(590))]);
    assert_eq!(found, "It allows 27. Rxg7+ Ke8 28. Nxc7+ Kd7 29. Rxe7+ Kxe7 30. Nxa8 Bxa8, which wins material.");

    let fen = "r7/p1p1rkb1/1pb1Nn2/4pP2/7P/2NP2R1/PPP1B1P1/6K1 w - - 1 27";
    let found = reason(fen, &[(run, centipawns(590)), ("Nxg7 Rg8 Nh5 Rxg3 Nxg3 Kf8 Kf2", centipawns(130))]);
    assert!(found.ends_with("30. Nxa8 Bxa8, which wins more material."), "{found}");
}

#[test]
fn a_pawn_is_missed_only_if_the_score_shows_its_whole_worth() {
    let fen = "4k3/1p5p/8/8/8/8/7P/1R2K3 w - - 0 1";
    let missed = |worth| reason(fen, &[("Rxb7 Kd8 Kd2 Kc8 Rb1", centipawns(worth)), ("h3 b6 Kd2", Score::ZERO)]);
    assert_eq!(missed(170), "It misses 1. Rxb7, which wins the pawn on b7.");
    assert!(!missed(110).contains("wins"));

    let fen = "r1bqkbnr/5ppp/p2p4/1pp1p3/4P3/1PN2N2/1PPP1PPP/R1BQ1RK1 w kq - 0 9";
    let found = reason(fen, &[("Nxb5 Ne7 d3 Nc6 Nd2 Be7", centipawns(110)), ("d3 Bb7 h3 Nf6 Re1 Be7", Score::ZERO)]);
    assert_eq!(found, "It misses 9. Nxb5, which takes the pawn on b5.");
}

#[test]
fn a_pawn_that_is_left_to_be_taken_is_named_unless_it_comes_back() {
    let fen = "r1bqkbnr/2p2ppp/p2p4/1p2p3/4P3/1PN2N2/1PPP1PPP/R1BQ1RK1 b kq - 0 8";
    let after = |played| reason(fen, &[("Bb7 d3 Nf6 h3 Be7 Re1", Score::ZERO), (played, centipawns(105))]);
    assert_eq!(
        after("c5 Nxb5 Ne7 d3 Nc6 Nd2 Be7 h3 O-O Nc4 f5 Nc3 fxe4"),
        "It allows 9. Nxb5, which takes the pawn on b5."
    );
    assert!(!after("c5 Nxb5 Nf6 Nc3 Nxe4 d3 Nf6 h3 Be7").contains("b5."));
}

#[test]
fn a_piece_that_is_left_to_be_taken_is_named_though_the_line_turns_much_later() {
    let fen = "r2q1rk1/1b3pb1/p3pnpp/2B5/2B4N/3P3P/PP3PP1/R2Q1RK1 b - - 0 17";
    let played = "Rc8 Bxf8 Kxf8 Rc1 Kg8 Qe2 Qd7 a3 g5 b4 gxh4 a4 Kh8 Kh2";
    let found = reason(fen, &[("Re8 Nf3 Qc7 Be3 Nd5 Bd2", centipawns(16)), (played, centipawns(154))]);
    assert_eq!(found, "It allows 18. Bxf8, which takes the rook on f8.");
}

#[test]
fn a_long_line_with_quiet_moves_wins_material_but_not_by_name() {
    let fen = "r1b2r1k/ppp3pp/2np1nq1/1Bb1p1B1/4P3/5NNP/PPP2PP1/R2QR1K1 b - - 6 12";
    let better = "Nd4 Be3 Nxb5 Bxc5 dxc5 Nxe5 Qe8 Nf3 Be6 a4 Nd6";
    let found = reason(fen, &[(better, centipawns(-294)), ("h6 Be3 Bb6 a4 a5 c3", centipawns(-20))]);
    assert_eq!(found, "It misses 12... Nd4 13. Be3 Nxb5 14. Bxc5 dxc5 15. Nxe5, which wins material.");
}

#[test]
fn a_queen_is_not_taken_as_the_defender_of_a_pawn() {
    let fen = "8/3qk1p1/6P1/2p1r3/p6Q/P7/1P6/K5R1 b - - 18 56";
    let played = "Kd6 Rd1+ Kc7 Rxd7+ Kxd7 Qxa4+ Kd8 Qa8+ Ke7 Ka2 Kf6 a4 Kf5";
    let found = reason(fen, &[("Ke6 Qc4+ Kf6 Qf4+ Ke6 Rc1", centipawns(300)), (played, centipawns(803))]);
    assert_eq!(found, "It allows 57. Rd1+, which skewers the king and the queen on d7.");
}

#[test]
fn a_piece_that_the_defender_gives_up_of_its_own_accord_is_not_claimed() {
    let fen = "r2q1rk1/1pp1nppn/p2p3p/2b1pP2/4P3/1BPP2NP/PP2QP2/R1B1K2R b KQ - 0 15";
    let found = reason(fen, &[("Kh8 Nh5", centipawns(176)), ("Nf6 Nh5 Nxh5 Qxh5 Nxf5 Qxf5", centipawns(344))]);
    assert!(!found.contains("loses"), "{found}");
}

#[test]
fn what_outweighs_a_pawn_that_cannot_be_claimed_is_named() {
    let lines = [("h5 h3", centipawns(300)), ("h6 Rxd5 Rxd5 exd5 Kd7 Ke2", centipawns(900))];
    let found = reason("3rk3/p6p/8/3p4/4P3/8/PP5P/3RK3 b - - 0 1", &lines);
    assert!(found.contains("gives White a won pawn ending"), "{found}");
}

#[test]
fn material_is_claimed_only_if_it_is_forced_and_kept_and_not_lost_anyway() {
    let fen = "4k3/7p/8/3n4/8/2P5/7P/4K3 b - - 0 1";
    let level = ("h5 h3", Score::ZERO);
    let taken = ("h6 c4 Kd7 cxd5 Kd6 Ke2", centipawns(200));
    assert!(reason(fen, &[level, taken]).starts_with("It loses a knight"));
    let flees = ("h6 c4 Nf6 Ke2 Kd7", centipawns(210));
    assert!(!reason(fen, &[level, taken, flees]).contains("loses"));
    assert!(!reason(fen, &[("h5 c4 Kd7 cxd5 Kd6 Ke2", Score::ZERO), taken]).contains("loses"));

    let given_back = ("h6 Rxb7 Kd8 h3 Rxh3 Kd2 Kc8", centipawns(120));
    assert!(!reason("4k3/1p5p/8/8/8/r7/7P/1R2K3 b - - 0 1", &[level, given_back]).contains("loses"));
}

#[test]
fn a_mere_pawn_is_claimed_only_if_captures_and_checks_win_it() {
    let lost = |line| reason("4k3/1p5p/8/8/8/8/7P/Q3K3 b - - 0 1", &[("h5 h3", Score::ZERO), (line, centipawns(130))]);
    assert!(lost("h6 Qa8+ Kf7 Qxb7+ Kf6 Kd2 Ke5").starts_with("It loses a pawn"));
    assert!(!lost("h6 Qb1 Kd8 Qxb7 Ke8 Kd2 Kf8").contains("loses"));
}

#[test]
fn mates_and_draws_are_shown_to_their_end() {
    let fen = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1";
    let won = centipawns(2000);
    let mate_in_one = ("Qf8#", Score::mate_in_plies(1));
    assert_eq!(reason(fen, &[mate_in_one, ("Qf2 Kg8", won)]), "It misses mate by 1. Qf8#.");
    let mate_in_two = ("Qf6+ Kg8 Qg7#", Score::mate_in_plies(3));
    assert_eq!(reason(fen, &[mate_in_two, ("Qf2 Kg8", won)]), "It misses mate in 2: 1. Qf6+ Kg8 2. Qg7#.");
    assert_eq!(reason(fen, &[("Qf2 Kg8", won), ("Qf7", Score::ZERO)]), "It draws by stalemate.");

    let lines = [("Qe7 h3", centipawns(-500)), ("Qxa2 Qe8+ Kh7 Qh5+ Kg8 Qe8+", Score::ZERO)];
    assert_eq!(
        reason("6k1/6p1/8/7Q/8/q7/Prr3PP/7K b - - 0 1", &lines),
        "It allows a draw by perpetual check: 2. Qe8+ Kh7 3. Qh5+ Kg8."
    );
}

#[test]
fn a_quiet_mistake_is_blamed_on_what_it_spoils_or_on_nothing() {
    let fen = "6k1/5ppp/8/2p5/3p4/2P5/5PPP/6K1 w - - 0 1";
    let lines = [("cxd4 cxd4 Kf1 Kf8 Ke2 Ke7", Score::ZERO), ("h3 d3 h4 d2 h5", centipawns(-150))];
    let found = reason(fen, &lines);
    assert!(found.starts_with("It gives Black a passed pawn on d"), "{found}");

    let same = [("h3 h6 a3", Score::ZERO), ("a3 h6 h3", centipawns(-150))];
    assert_eq!(reason("6k1/p4ppp/8/8/8/8/P4PPP/6K1 w - - 0 1", &same), "");
}
