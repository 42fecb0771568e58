use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::vec::Vec;

use gambol_board::Position;
use gambol_board::internal::{Instructions, Job, Set};

use super::*;

fn board(fen: &str) -> Board {
    Board::from(&fen.parse::<Position>().unwrap())
}

/// The planes that hold the piece on a square.
fn planes_of(fen: &str, square: Square) -> Vec<usize> {
    let planes = Threats::of(&board(fen)).0;
    (0..THREAT_PLANES).filter(|&plane| planes[plane].contains(square)).collect()
}

fn inputs(board: &Board) -> BTreeSet<u16> {
    let mut inputs = BTreeSet::new();
    Threats::of(board).for_each_input(board, |input| assert!(inputs.insert(input)));
    inputs
}

#[test]
fn the_common_planes_tell_of_attackers_defenders_and_pins() {
    let names = |squares: SquareSet| squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ");
    let planes: [String; _] = Threats::of(&board("3rk3/3n1p2/6p1/1B1p2p1/2P2N2/7N/8/3R2K1 b - -")).0.map(names);
    let attacked = ["c4 f4 d5", "d5 g5 g6", "d7", "d5", "", ""];
    assert_eq!(planes[..6], attacked);
    assert_eq!(planes[6..COMMON_PLANES], ["b5 g6", "d5 g5", "", "d7"]);
    assert!(planes_of("3rk3/8/8/3p4/5N2/8/8/3R2K1 b - -", Square::D5).contains(&8));
}

#[test]
fn a_passed_pawn_knows_where_the_kings_are() {
    let on_a5 = |kings: &str| planes_of(kings, Square::A5);
    assert_eq!(on_a5("3k4/8/8/P7/8/8/8/7K w - -"), [10, 12, 19]);
    assert_eq!(on_a5("4k3/8/8/P7/8/8/8/7K w - -"), [10, 12, 17, 19]);
    assert_eq!(on_a5("5k2/8/8/P7/8/8/8/7K w - -"), [10, 12, 17, 18, 19]);
    assert_eq!(on_a5("8/1k6/8/P7/2K5/8/8/8 w - -"), [10, 12, 20, 21]);
}

#[test]
fn pawns_know_their_neighbours_and_their_bishop() {
    let fen = "4k3/1p6/8/2n5/2PP4/2P5/8/4KB2 w - -";
    assert_eq!(planes_of(fen, Square::C4), [11, 13, 14, 15, 16]);
    assert_eq!(planes_of(fen, Square::C3), [11, 12, 15]);
}

#[test]
fn pieces_know_their_posts() {
    let fen = "3r2k1/4p1pp/5b2/3N4/4P3/2P5/1Q4PP/3R1RK1 w - -";
    assert!(planes_of(fen, Square::D1).contains(&15) && planes_of(fen, Square::F1).contains(&15));
    // The e-pawn can drive the knight away, so d5 is no outpost.
    assert_eq!(planes_of(fen, Square::D5), [3, 6, 12, 14]);
    assert!(planes_of(&fen.replace("4p1pp", "6pp"), Square::D5).contains(&15));
    assert!(planes_of(fen, Square::B2).contains(&16));
    assert!(planes_of("6k1/8/8/4n3/8/8/1Q6/6K1 w - -", Square::B2).contains(&17));
}

#[test]
fn a_king_knows_of_safe_checks_and_of_its_flights() {
    let back_rank = "6k1/5ppp/8/8/8/8/8/R5K1 b - -";
    assert_eq!(planes_of(back_rank, Square::G8), [12]);
    assert_eq!(planes_of(&back_rank.replace("6k1", "1r4k1"), Square::G8), []);
    assert_eq!(planes_of("6rk/6pp/8/6N1/8/8/8/6K1 b - -", Square::H8), [10, 14, 15, 16]);
}

struct Difference<'a>(&'a Board, &'a Board);

impl Job for Difference<'_> {
    type Output = [BTreeSet<u16>; 2];

    fn run<S: Set>(self) -> Self::Output {
        let [empty, mut new, mut old] = [(); 3].map(|()| Survey::default());
        old.derive::<S>(self.1, &empty);
        new.derive::<S>(self.0, &old);
        let mut changes = Changes::NONE;
        changes.find::<S>(&new, &old);
        changes.lists().map(|list| list.iter().copied().collect())
    }
}

#[test]
fn the_changes_are_the_inputs_that_only_one_board_has() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut position = Position::start();
    let mut boards = Vec::from([Board::from(&position)]);
    for _ in 0..400 {
        position = random.choice(position.legal_moves()).map_or_else(Position::start, |mv| position.after(mv));
        let new = Board::from(&position);
        for old in [boards[boards.len() - 1], boards[random.usize(..boards.len())]] {
            let expected = [&inputs(&new) - &inputs(&old), &inputs(&old) - &inputs(&new)];
            for instructions in Instructions::available() {
                assert_eq!(instructions.run(Difference(&new, &old)), expected, "{position}");
            }
        }
        boards.push(new);
    }
}
