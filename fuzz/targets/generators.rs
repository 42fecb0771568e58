//! The two generators agree, and what a move updates equals what a fresh position has.

#![no_main]

use arbitrary::Unstructured;
use gambol_board::{Move, Position, mailbox};

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    moves
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(before) = gambol_fuzz::position(&mut Unstructured::new(data)) else { return };
    let (moves, mut position) = (sorted(before.legal_moves()), before.clone());
    assert_eq!(moves, sorted(mailbox::legal_moves(&before)), "{before}");
    assert_eq!(moves, sorted(before.captures().into_iter().chain(before.quiets())), "{before}");
    for mv in moves {
        let undo = position.make(mv);
        let fresh: Position = position.to_string().parse().unwrap();
        let derived = |position: &Position| (position.key(), position.checkers(), position.pinned());
        assert_eq!(derived(&position), derived(&fresh), "{mv} in {before}");
        assert_eq!(position.count_moves(), mailbox::count_moves(&position), "{position}");
        assert!(before.is_legal(mv) && before.gives_check(mv) == position.is_check(), "{mv} in {before}");
        position.unmake(undo);
        assert_eq!(position, before);
    }
});
