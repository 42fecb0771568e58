use gambol_engine::board::Notation;
use gambol_engine::text::{excerpt, numbered, read_fen, shown_centipawns};
use gambol_engine::{Chances, Position, Score};

#[test]
fn an_excerpt_is_one_short_line() {
    assert_eq!(excerpt("a\tb\u{2028}c"), "a b c");
    assert_eq!(excerpt(&"é".repeat(101)), "é".repeat(100) + "...");
}

#[test]
fn only_the_first_of_black_s_moves_has_a_number() {
    let start: Position = "4k3/8/8/8/8/8/8/R3K3 b - - 0 9".parse().unwrap();
    let mut position = start.clone();
    let moves =
        ["Kd7", "Ra6", "Kc7"].map(|text| position.parse_move(text).inspect(|&mv| position.play_unchecked(mv)).unwrap());
    assert_eq!(numbered(&start, moves.into_iter().chain(moves), Notation::SAN), "9... Kd7 10. Ra6 Kc7");
}

#[test]
fn a_win_by_the_tables_is_shown_as_two_hundred_pawns_less_its_plies() {
    let shown = [35, 28_990, -28_990].map(|centipawns| shown_centipawns(Score::from_centipawns(centipawns)));
    assert_eq!(shown, [35, 19_990, -19_990]);
}

#[test]
fn a_stray_castling_right_is_dropped_unless_it_is_meant() {
    for (rights, is_chess960, kept) in [("KQ", false, "A"), ("K", false, "-"), ("KQ", true, "GA"), ("GA", false, "GA")]
    {
        let position = read_fen(&format!("4k3/8/8/8/8/8/8/R3K1R1 w {rights}"), is_chess960).unwrap();
        assert_eq!(position.shredder_fen().split(' ').nth(2), Some(kept), "{rights}");
    }
}

#[test]
fn the_chances_follow_the_score_and_are_more_drawish_in_an_ending() {
    let start = Position::start();
    let ending = "4k3/p7/8/8/8/8/P7/4K3 w".parse().unwrap();
    let at = |centipawns| Chances::of(Score::from_centipawns(centipawns), &start);
    assert!(at(0).win < at(50).win && at(50).win < at(200).win && at(50).win == at(-50).loss);
    assert_eq!(Chances::of(Score::mate_in_plies(9), &start), Chances { win: 1000, draw: 0, loss: 0 });
    assert!(Chances::of(Score::ZERO, &ending).draw > at(0).draw);
}
