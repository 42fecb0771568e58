//! A foreign board is accepted exactly if it is a valid position, and then scores as that position does.

#![no_main]

use std::sync::{LazyLock, Mutex};

use gambol_board::{Color, Piece, PieceKind, Position, Setup, Square};
use gambol_eval::{Placement, Rebel};
use gambol_fuzz::check_message;

static REBEL: LazyLock<Mutex<Rebel>> = LazyLock::new(Mutex::default);

libfuzzer_sys::fuzz_target!(|input: (bool, [u8; 2], Vec<(u8, u8)>)| {
    let (is_whites_turn, kings, pieces) = input;
    let side = if is_whites_turn { Color::White } else { Color::Black };
    let (mut setup, mut cells, mut tscp, mut sets) = (Setup::default(), [1; 79], [[6; 64]; 2], ([0; 2], [0; 6]));
    setup.side_to_move = side;
    // Codes from 12 up stand for no piece.
    let mut codes = [None; 64];
    for (square, code) in pieces.into_iter().chain([(kings[0], 5), (kings[1], 11)]) {
        codes[usize::from(square % 64)] = Some(code % 14);
    }
    for (square, code) in Square::ALL.into_iter().zip(codes).filter_map(|(square, code)| Some((square, code?))) {
        let (color, kind) = (usize::from(code / 6), usize::from(code % 6));
        setup[square] = Color::ALL.get(color).map(|&color| Piece::new(color, PieceKind::ALL[kind]));
        cells[usize::from(10 * square.file() + square.rank() + 1)] = 2 + code;
        [tscp[0][square.flip_rank().index()], tscp[1][square.flip_rank().index()]] =
            [code / 6, code % 6].map(i32::from);
        sets.0.iter_mut().skip(color).take(1).chain([&mut sets.1[kind]]).for_each(|set| *set |= square.to_set().bits());
    }
    let position = Position::try_from(&setup).ok().filter(|_| codes.iter().flatten().all(|&code| code < 12));
    let ways = [
        Placement::from_rebel(side, &cells),
        Placement::from_tscp(side, &tscp[0], &tscp[1]),
        Placement::from_bitboards(side, sets.0, sets.1),
    ];
    assert_eq!(ways.map(|way| way.map_err(check_message).ok()), [position.as_ref().map(Placement::from); 3]);
    if let Some(position) = position {
        let score = |position: &Position| REBEL.lock().unwrap().assess(&position.into()).centipawns();
        assert_eq!(score(&position), score(&position.color_flipped()), "{position}");
    }
});
