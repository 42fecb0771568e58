use gambol_board::mailbox::{self, Cell};
use gambol_board::{Color, Fault, Piece, PieceKind, Position, Square};
use gambol_eval::model::Features;
use gambol_eval::{AttackBoard, Criteria, Oracle, Placement, PlacementError, Rebel, Rules, Weights};
use gambol_traits::Evaluator;
use proptest::prelude::*;

use crate::{config, positions};

/// Rebel's bytes by walking each piece's rays over the 14x16 array.
fn walk_rays(position: &Position, side: Color) -> [u8; 64] {
    use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    let mut bytes = [0_u8; 64];
    for from in position.by_color(side) {
        let kind = position.piece_at(from).unwrap().kind;
        let steps: &[isize] = match kind {
            Pawn => &mailbox::PAWN_CAPTURE_STEPS[side.index()],
            Knight => &mailbox::KNIGHT_STEPS,
            Bishop => &mailbox::BISHOP_STEPS,
            Rook => &mailbox::ROOK_STEPS,
            Queen | King => &mailbox::KING_STEPS,
        };
        for &step in steps {
            let slider = if mailbox::ROOK_STEPS.contains(&step) { Rook } else { Bishop };
            let (mut cell, mut bit) = (mailbox::index(from), [8, 16, 16, 32, 64, 128][kind.index()]);
            let mut is_last = matches!(kind, Pawn | Knight | King);
            while let Some(square) = mailbox::square(cell.wrapping_add_signed(step)) {
                cell = mailbox::index(square);
                bytes[square.index()] = (bytes[square.index()] + u8::from(bytes[square.index()] & 7 < 7)) | bit;
                let is_own = |kind| position.cells()[cell] == Cell::new(side, kind);
                let is_supported_pawn = is_own(Pawn) && mailbox::PAWN_CAPTURE_STEPS[side.index()].contains(&step);
                match position.piece_at(square) {
                    _ if is_last => break,
                    None => {}
                    Some(_) if is_own(slider) || is_own(Queen) || is_supported_pawn => {
                        (bit, is_last) = (0, is_supported_pawn);
                    }
                    Some(_) => break,
                }
            }
        }
    }
    bytes
}

fn ways_in(position: &Position) -> [Result<Placement, PlacementError>; 5] {
    let (side, board) = (position.side_to_move(), Square::ALL.map(|square| position.piece_at(square)));
    let mut rebel = [0; 79];
    for square in Square::ALL {
        rebel[usize::from(10 * square.file() + square.rank() + 1)] =
            board[square.index()].map_or(1, |piece| 2 + piece.index() as u8);
    }
    let tscp =
        |code: fn(Piece) -> usize| Square::ALL.map(|square| board[square.flip_rank().index()].map_or(6, code) as i32);
    let (colors, kinds) = (
        Color::ALL.map(|side| position.by_color(side).bits()),
        PieceKind::ALL.map(|kind| position.by_kind(kind).bits()),
    );
    [
        Placement::from_fn(side, |square| position.piece_at(square)),
        Placement::from_array(side, &board),
        Placement::from_rebel(side, &rebel),
        Placement::from_tscp(side, &tscp(|piece| piece.color.index()), &tscp(|piece| piece.kind.index())),
        Placement::from_bitboards(side, colors, kinds),
    ]
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_evaluator_treats_the_colours_alike(positions in positions()) {
        let (mut oracle, mut criteria) = (Oracle::new(Rebel::new(), Rules::default()), "defence=0.1,doubled-pawns=0.1,isolated-pawns=0.1,passed-pawns=0.1".parse::<Criteria>()?);
        for position in positions {
            let [straight, flipped] = [position.clone(), position.color_flipped()].map(|position| {
                oracle.set_root(&position);
                (oracle.evaluate(&position), criteria.evaluate(&position).score().centipawns())
            });
            prop_assert_eq!(straight.0.score(), flipped.0.score(), "{}", position);
            prop_assert_eq!(straight.0.hanging().map(|square| square.map(Square::flip_rank)), flipped.0.hanging());
            prop_assert!(straight.1.abs_diff(flipped.1) <= 1, "{}", position);
        }
    }

    #[test]
    fn the_explanation_and_the_model_give_the_fast_score(positions in positions()) {
        let (mut rebel, values) = (Rebel::new(), Weights::default().to_values());
        for position in positions {
            let (placement, sign) = (Placement::from(&position), if position.side_to_move() == Color::White { 1.0 } else { -1.0 });
            let (fast, explanation) = (sign * f64::from(rebel.assess(&placement).in_256ths()) / 2.56, rebel.explain(&placement));
            let sum: f64 = explanation.terms.iter().map(|term| explanation.balance(term)).sum();
            if explanation.scale > 0.0 {
                prop_assert!((sum * explanation.scale - fast).abs() < 0.4, "{}", position);
            }
            if let Some(features) = Features::new(&placement) {
                // The evaluator rounds its curve, and its scale twice, to whole 256ths.
                let error = (f64::from(features.predict(&values).centipawns) - fast).abs();
                prop_assert!(error < 2.0 + sum.abs() / 128.0, "{} is off by {}", position, error);
            }
        }
    }

    #[test]
    fn gradients_match_finite_differences(positions in positions()) {
        let mut values = Weights::default().to_values();
        let mut tally = [0, 0];
        for features in positions.iter().step_by(20).filter_map(|position| Features::new(&position.into())) {
            let mut gradient = vec![[0.0; 2]; values.len()];
            features.add_gradient(&features.predict(&values), 1.0, &mut gradient);
            for (index, half) in (0..values.len()).flat_map(|index| [(index, 0), (index, 1)]).filter(|&(index, _)| gradient[index][0].abs() + gradient[index][1].abs() > 0.0 || index % 50 == 0) {
                let [above, below, _] = [0.25, -0.5, 0.25].map(|change| {
                    values[index][half] += change;
                    features.predict(&values).centipawns
                });
                let slope = gradient[index][half];
                tally[usize::from((2.0 * (above - below) - slope).abs() > 0.01 + slope.abs() / 100.0)] += 1;
            }
        }
        // A step may cross a corner: a cap, or the change of the better side.
        prop_assert!(tally[1] * 50 <= tally[0], "{:?}", tally);
    }

    #[test]
    fn every_way_in_gives_the_same_placement(positions in positions()) {
        for position in positions {
            let placement = Placement::from(&position);
            for way in ways_in(&position) {
                prop_assert_eq!(way?.with_castling(position.castling_rooks()), placement);
            }
            prop_assert_eq!(format!("{} bm a1; id \"x\";", position.fen_without_counters()).parse(), Ok(placement));
        }
    }

    #[test]
    fn attack_bytes_equal_a_walk_on_the_mailbox_and_give_the_hanging_pieces(positions in positions()) {
        let mut rebel = Rebel::new();
        for position in positions {
            let placement = Placement::from(&position);
            let boards = Color::ALL.map(|side| AttackBoard::new(&placement, side));
            for side in Color::ALL {
                let (own, enemy) = (&boards[side.index()], &boards[(!side).index()]);
                prop_assert_eq!(Square::ALL.map(|square| own[square].bits()), walk_rays(&position, side), "{}", position);
                let mut losses: Vec<_> = placement.piece_list(side).map(|(kind, at)| enemy[at].gain(kind, own[at])).collect();
                losses.push(0);
                losses.sort_unstable_by(|a, b| b.cmp(a));
                prop_assert_eq!(rebel.assess(&placement).hanging(side).map(|slot| slot.map_or(0, |piece| piece.loss)), [losses[0], losses[1]]);
            }
        }
    }

    #[test]
    fn no_foreign_board_causes_a_panic(cells in prop::collection::vec(prop_oneof![20 => Just(1_u8), 1 => 0..15_u8], 70..90), kings in (0..70_usize, 0..70_usize)) {
        let mut cells = cells;
        (cells[kings.0], cells[kings.1]) = (7, 13);
        if let Ok(placement) = Placement::from_rebel(Color::White, &cells) {
            prop_assert!(Rebel::new().assess(&placement).centipawns().abs() <= 20_000);
        }
    }
}

#[test]
fn an_impossible_board_is_an_error_that_names_the_cause() {
    let board = |colors, kinds| Placement::from_bitboards(Color::White, colors, kinds);
    let kings = 1 | 1 << 63;
    assert_eq!(board([1, 0], [0, 0, 0, 0, 0, 1]), Err(Fault::NoKing(Color::Black).into()));
    assert_eq!(board([3, 1 << 63], [0, 0, 0, 0, 0, kings]), Err(PlacementError::Conflict(Square::B1)));
    assert_eq!(board([3, 1 << 63], [2, 0, 0, 0, 0, kings]), Err(Fault::PawnOnEndRank(Square::B1).into()));
    assert_eq!(board([129, 1 << 63], [0, 0, 0, 128, 0, kings]), Err(Fault::WaitingSideInCheck(Color::Black).into()));
    assert_eq!(Placement::from_rebel(Color::White, &[1; 78]), Err(PlacementError::UnknownCode(Square::H8)));
    assert_eq!(Placement::from_tscp(Color::White, &[-1; 64], &[0; 64]), Err(PlacementError::UnknownCode(Square::A1)));
}

#[test]
fn the_piece_list_is_in_rebels_order() {
    let list: Vec<_> =
        Placement::from(&Position::start()).piece_list(Color::White).map(|(_, at)| at.to_string()).collect();
    assert_eq!(list.join(" "), "e1 d1 h1 a1 f1 c1 g1 b1 h2 g2 f2 e2 d2 c2 b2 a2");
}
