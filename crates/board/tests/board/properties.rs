//! What must hold in every position.

use gambol_board::internal::{QuickSan, Replay};
use gambol_board::{
    Color, Letters, Move, Notation, PackedMove, PackedPosition, PieceKind, Position, Setup, Square, SquareSet, mailbox,
};
use proptest::prelude::*;

use crate::random;

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Everything that a position keeps besides its FEN.
fn derived(position: &Position) -> impl PartialEq + std::fmt::Debug + use<> {
    let sets =
        Square::ALL.map(|square| position.piece_at(square).map(|piece| position.pieces(piece.color, piece.kind)));
    (position.key(), position.pawn_key(), position.checkers(), position.pinned(), position.occupied(), sets)
}

/// The most that `side` gains by taking `prey` with its cheapest piece. The attackers are found afresh each time.
fn gain_by_taking(position: &Position, square: Square, prey: PieceKind, occupied: SquareSet, side: Color) -> i32 {
    let attackers = |side, occupied| position.attackers(square, occupied) & occupied & position.by_color(side);
    let kind_on = |from| position.piece_at(from).unwrap().kind;
    let Some(from) = attackers(side, occupied).into_iter().min_by_key(|&from| kind_on(from)) else { return 0 };
    let (taker, left) = (kind_on(from), occupied - from);
    if taker == PieceKind::King && !attackers(!side, left).is_empty() {
        return 0;
    }
    let arrived = if taker == PieceKind::Pawn && matches!(square.rank(), 0 | 7) { PieceKind::Queen } else { taker };
    let gain = prey.exchange_value() + arrived.exchange_value() - taker.exchange_value();
    (gain - gain_by_taking(position, square, arrived, left, !side)).max(0)
}

proptest! {
    #![proptest_config(random::config(100))]

    #[test]
    fn cozy_chess_finds_the_same_moves(positions in random::game()) {
        for position in positions {
            let mut theirs = Vec::new();
            let mut setup = Setup::from(&position);
            setup.halfmove_clock = 0;
            let fen = Position::try_from(&setup).unwrap().shredder_fen();
            cozy_chess::Board::from_fen(&fen, true).unwrap().generate_moves(|moves| {
                theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let ours = position.legal_moves().into_iter().map(|mv| position.write_move(mv, Notation::Chess960));
            prop_assert_eq!(sorted(ours), sorted(theirs), "{}", position);
        }
    }

    #[test]
    fn positions_and_moves_survive_packing(positions in random::positions()) {
        for position in positions {
            prop_assert_eq!(&PackedPosition::from_bytes(position.pack().to_bytes()).unpack().unwrap(), &position);
            for mv in position.legal_moves() {
                prop_assert_eq!(PackedMove::from_bits(mv.pack().bits()).unpack(&position), Some(mv));
            }
        }
    }

    #[test]
    fn any_bytes_unpack_to_an_error_or_a_position_that_can_be_played(positions in random::game(), place in 0..32_usize, byte: u8) {
        let mut bytes = positions[positions.len() - 1].pack().to_bytes();
        bytes[place] = byte;
        if let Ok(position) = PackedPosition::from_bytes(bytes).unpack() {
            prop_assert_eq!(sorted(position.legal_moves()), sorted(mailbox::legal_moves(&position)));
        }
    }

    #[test]
    fn the_quick_readers_of_san_agree_with_the_whole_one(positions in random::positions(), noise: u64) {
        let (mut random, quick) = (noise, QuickSan::default());
        for position in positions {
            let legal = position.legal_moves().into_iter().map(|mv| position.san(mv));
            let guesses = (0..40).map(|_| {
                random = random.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
                let head = ["", "", "N", "B", "R", "Q", "K", "Kx", "Rx", "ex", "dx", "Na", "R1"][(random >> 32) as usize % 13];
                format!("{head}{}", Square::ALL[(random >> 58) as usize])
            });
            for text in legal.filter(|text| !text.starts_with('O')).chain(guesses) {
                let (word, mut replayed) = (*format!("{text:8}").as_bytes().first_chunk().unwrap(), position.clone());
                let read = quick.read(&position, word);
                prop_assert_eq!(quick.play(&mut Replay::new(&mut replayed), word), read, "{} in {}", text, position);
                let expected = read.map_or_else(|| position.clone(), |(mv, _)| position.after(mv));
                prop_assert_eq!((&replayed, derived(&replayed), replayed.polyglot_key()), (&expected, derived(&expected), expected.polyglot_key()));
                prop_assert!(read.is_none_or(|read| position.parse_move(&text).is_ok_and(|mv| read == (mv, text.len()))), "{} in {}", text, position);
            }
        }
    }

    #[test]
    fn a_replay_of_any_length_ends_in_the_right_position(positions in random::game(), stride in 1..200_usize) {
        let (quick, mut position) = (QuickSan::default(), positions[0].clone());
        let word = |text: &str| *format!("{text:8}").as_bytes().first_chunk().unwrap();
        let mut ply = 0;
        while ply + 1 < positions.len() {
            let mut replay = Replay::new(&mut position);
            for [before, after] in positions[ply..].array_windows().take(stride) {
                for text in ["O-O", "O-O-O"].into_iter().filter(|text| before.parse_move(text).is_err()) {
                    prop_assert_eq!(quick.play(&mut replay, word(text)), None, "{} in {}", text, before);
                }
                let mv = before.legal_moves().into_iter().find(|&mv| before.after(mv) == *after).unwrap();
                let Some((read, _)) = quick.play(&mut replay, word(&before.san(mv))) else { break };
                prop_assert_eq!(read, mv);
                ply += 1;
            }
            drop(replay);
            prop_assert_eq!((&position, derived(&position)), (&positions[ply], derived(&positions[ply])));
            ply += 1;
            position = positions.get(ply).cloned().unwrap_or_default();
        }
    }

    #[test]
    fn a_move_played_from_a_parent_gives_the_same_as_one_played_in_place(positions in random::positions()) {
        let mut child = Position::start();
        for parent in positions {
            for mv in parent.legal_moves().into_iter().chain([gambol_board::Move::NULL]) {
                child.play_from(&parent, mv);
                let expected = parent.after(mv);
                prop_assert_eq!((&child, derived(&child)), (&expected, derived(&expected)));
            }
        }
    }

    #[test]
    fn the_generators_agree(positions in random::positions()) {
        for position in positions {
            let moves = sorted(position.legal_moves());
            prop_assert_eq!(&moves, &sorted(mailbox::legal_moves(&position)), "{}", position);
            prop_assert_eq!(&moves, &sorted(position.captures().into_iter().chain(position.quiets())));
            prop_assert_eq!(&moves, &sorted(PieceKind::ALL.into_iter().flat_map(|kind| position.moves_from(position.by_kind(kind)))));
            prop_assert_eq!(moves.len(), position.count_moves(), "{}", position);
            prop_assert_eq!(gambol_board::perft(&position, 2), mailbox::perft(&position, 2), "{}", position);
            prop_assert!(position.captures().iter().all(|&mv| position.is_capture(mv) || mv.promotion().is_some()));
            prop_assert!(position.quiets().iter().all(|&mv| !position.is_capture(mv) && mv.promotion().is_none()));
        }
    }

    #[test]
    fn a_pin_or_a_discovered_check_is_what_lifting_the_piece_uncovers(positions in random::positions()) {
        for position in positions {
            for side in Color::ALL {
                let attackers = |occupied| position.attackers(position.king(side), occupied) & position.by_color(!side);
                let checkers = attackers(position.occupied());
                let uncovered = |square: Square| attackers(position.occupied() - square) - checkers;
                let blockers = |owner| position.by_color(owner).into_iter().filter(|&square| !uncovered(square).is_empty());
                let found = position.checks_and_pins(side);
                prop_assert_eq!(found.checkers, checkers, "{}", position);
                prop_assert_eq!(found.pinned, blockers(side).collect(), "{}", position);
                prop_assert_eq!(found.pinners, blockers(side).flat_map(uncovered).collect(), "{}", position);
                prop_assert_eq!(found.discoverers, blockers(!side).collect(), "{}", position);
            }
        }
    }

    #[test]
    fn incremental_state_equals_fresh_state_and_unmake_restores_it(positions in random::positions()) {
        for before in positions.into_iter().step_by(3) {
            let mut position = before.clone();
            for mv in before.legal_moves().into_iter().chain((!before.is_check()).then_some(Move::NULL)) {
                let undo = if mv == Move::NULL { position.make_null().unwrap() } else { position.make(mv) };
                let fresh: Position = position.to_string().parse().unwrap();
                prop_assert_eq!((&position, derived(&position)), (&fresh, derived(&fresh)));
                prop_assert!(mv == Move::NULL || before.gives_check(mv) == position.is_check(), "{} in {}", mv, before);
                position.unmake(undo);
                prop_assert_eq!((&position, derived(&position)), (&before, derived(&before)));
                prop_assert_eq!(position.polyglot_key(), before.polyglot_key());
            }
        }
    }

    #[test]
    fn the_likely_key_is_right_unless_a_right_changes_or_a_pawn_promotes(positions in random::game()) {
        for [before, after] in positions.array_windows() {
            let mv = before.legal_moves().into_iter().find(|&mv| before.after(mv) == *after).unwrap();
            let keeps_rights = before.castling_rooks() == after.castling_rooks() && before.en_passant() == after.en_passant();
            prop_assert_eq!(before.likely_key_after(mv) == after.key(), keeps_rights && mv.promotion().is_none(), "{} in {}", mv, before);
        }
    }

    #[test]
    fn every_notation_round_trips(positions in random::positions(), letters in prop::sample::select(Letters::ALL)) {
        for position in positions.into_iter().step_by(4) {
            prop_assert_eq!(&position.shredder_fen().parse::<Position>().unwrap(), &position);
            for mv in position.legal_moves() {
                for notation in Notation::ALL.iter().map(|notation| notation.with_letters(letters)) {
                    let text = position.write_move(mv, notation);
                    prop_assert_eq!(position.parse_move_in(&text, notation), Ok(mv), "{} in {}", text, position);
                    prop_assert_eq!(position.parse_move_in(mv.to_string(), notation), Ok(mv), "{:?} in {}", notation, position);
                }
            }
        }
    }

    #[test]
    fn flipping_the_colours_flips_the_moves(positions in random::positions()) {
        for position in positions {
            let flipped = position.color_flipped();
            prop_assert_eq!(sorted(flipped.legal_moves()), sorted(position.legal_moves().into_iter().map(Move::color_flipped)));
            prop_assert_eq!(flipped.color_flipped(), position);
        }
    }

    #[test]
    fn an_exchange_is_worth_what_playing_it_out_gives(positions in random::positions()) {
        for position in positions {
            for mv in position.legal_moves().into_iter().filter(|mv| !mv.is_castling() && !mv.is_en_passant()) {
                let (moved, taken) = (position.moved_kind(mv), position.captured_kind(mv));
                let arrived = mv.promotion().unwrap_or(moved);
                let gain = taken.map_or(0, PieceKind::exchange_value) + arrived.exchange_value() - moved.exchange_value();
                let loss = gain_by_taking(&position, mv.to(), arrived, position.occupied() - mv.from(), !position.side_to_move());
                prop_assert_eq!(position.exchange_value(mv), gain - loss, "{} in {}", mv, position);
            }
        }
    }

    #[test]
    fn the_exchange_threshold_agrees_with_the_value(positions in random::positions()) {
        for position in positions {
            for mv in position.legal_moves() {
                let value = position.exchange_value(mv);
                for threshold in [i32::MIN, value - 350, value - 1, value, value + 1, value + 350, i32::MAX] {
                    prop_assert_eq!(position.exchange_at_least(mv, threshold), value >= threshold, "{} in {}", mv, position);
                }
            }
        }
    }

    #[test]
    fn exactly_the_generated_moves_are_legal(game in random::game(), scattered in random::scattered()) {
        for position in [game.last().unwrap(), &game[game.len() / 4], &scattered] {
            let legal = (0..=u16::MAX).map(Move::from_bits).filter(|&mv| position.is_legal(mv));
            prop_assert_eq!(sorted(legal), sorted(position.legal_moves()), "{}", position);
        }
    }
}

proptest! {
    #![proptest_config(random::config(3000))]

    #[test]
    fn a_parsed_move_is_legal(position in random::scattered(), text in "[KQRNBPO♘]?[a-h0]?[1-8]?[x:-]?[a-hO1-8][1-8]=?[QNKqEc1+é]?") {
        for &notation in Notation::ALL {
            prop_assert!(position.parse_move_in(&text, notation).ok().is_none_or(|mv| position.is_legal(mv)));
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_round_trips(position in random::scattered(), place in any::<usize>(), with in "[ /0-9a-hkqKQpPw♕-]{0,2}") {
        let mut fen = position.to_string();
        let place = place % fen.len();
        fen.replace_range(place..=place, &with);
        match fen.parse::<Position>() {
            Ok(read) => prop_assert_eq!(read.to_string().parse(), Ok(read)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

#[test]
fn the_packed_forms_are_stable() {
    let start = Position::start();
    let (ranks, pieces) = ([0xFF, 0xFF, 0, 0, 0, 0, 0xFF, 0xFF], [0x16, 0x42, 0x25, 0x61, 0, 0, 0, 0]);
    let black = [0x88, 0x88, 0x88, 0x88, 0x9E, 0xCA, 0xAD, 0xE9];
    assert_eq!(start.pack().to_bytes()[..], [ranks, pieces, black, [1, 0, 0, 0, 0, 0, 0, 0]].concat());
    assert_eq!(start.parse_move("e4").unwrap().pack().bits(), 12 + 28 * 64);
}
