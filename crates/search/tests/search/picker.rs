//! The move picker, as another engine would use it.

use gambol_board::{Move, Position};
use gambol_search::{MoveOrder, MovePicker};

/// Scores moves by their bits, some beyond the range that is kept.
struct Arbitrary;

impl MoveOrder for Arbitrary {
    fn quiet_scores(&self, _: &Position) -> impl Fn(Move) -> i32 {
        |mv| i32::from(mv.bits()) * 7919 % 100_000 - 50_000
    }

    fn sorted_quiets(&self) -> usize {
        5
    }
}

fn drain(mut picker: MovePicker, order: &impl MoveOrder) -> Vec<Move> {
    std::iter::from_fn(|| picker.next(order)).collect()
}

fn sorted(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort();
    moves
}

#[test]
fn every_legal_move_comes_once_whatever_the_hints() {
    let root: Position = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq".parse().unwrap();
    let children = root.legal_moves().into_iter().map(|mv| root.after(mv));
    let positions = children.flat_map(|child| child.legal_moves().into_iter().map(move |mv| child.after(mv)));
    let mut foreign = root.legal_moves();
    for (index, position) in positions.enumerate() {
        let legal = position.legal_moves();
        let hints = [&legal[..], &position.captures(), &foreign, &[Move::NULL, Move::from_bits(0xFFFF)]].concat();
        let hint = |step: usize| hints[index * step % hints.len()];
        let mut picker = MovePicker::new(&position, hint(1));
        picker.set_killers([hint(3), hint(1), hint(7), hint(3), hint(11)]);
        let picked = drain(picker, &Arbitrary);
        assert_eq!(sorted(&picked), sorted(&legal), "{position}");
        assert!(!legal.contains(&hint(1)) || picked[0] == hint(1), "{position}");

        let wanted = if position.is_check() { legal.clone() } else { position.captures() };
        assert_eq!(sorted(&drain(MovePicker::for_quiescence(&position, hint(5)), &())), sorted(&wanted), "{position}");
        foreign = legal;
    }
}

#[test]
fn skipping_the_quiet_moves_still_gives_the_bad_captures() {
    let position: Position = "4k3/8/2p5/3p4/1n6/P7/8/3RK3 w".parse().unwrap();
    let mut picker = MovePicker::new(&position, Move::NULL);
    picker.skip_quiets();
    assert_eq!(drain(picker, &()).iter().map(|&mv| position.san(mv)).collect::<Vec<_>>(), ["axb4", "Rxd5"]);
}
