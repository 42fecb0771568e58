//! A position for every term, with how often it should count for White.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::*;
use crate::weights::Weight;
use crate::weights::table::FAMILIES;

const CASES: &[(&str, &str)] = &[
    (
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        "pawn=8 knight=2 bishop=2 rook=2 queen=1 bishop_pair=1 rook_pair=1 piece_with_pawns=7 piece_in_closed_game=7 \
         piece_balance=1 pawn_square=8 knight_square=2 bishop_square=2 rook_square=2 queen_square=1 king_square=1 \
         piece_by_own_king=7 piece_by_enemy_king=7 pawn_by_own_king=8 pawn_by_enemy_king=8 knight_mobility=2 \
         bishop_mobility=2 rook_mobility=2 queen_mobility=1 forward_mobility=7 safe_mobility=7 behind_pawn=4 \
         bad_bishop=2 bishop_target=8 side_by_side=8 loose=2 pawn_mobility=8 tempo=1 castling_rights=1 space=0 \
         attack_king_square=1 pawn_shield=3 pawn_storm=3 attack_flags=1 king_flight=1 no_queen=0 passed=0 weak=0 \
         piece_by_pawn_span=7 pawn_lead=0 nearest_pawn=2 bishop_outlook=2 minor_file=4 neighbour=7 opponent=7 wing=2 \
         shelter=6 control=22 attack_rook_file=2 attack_tempo=1 attack_material=0 attack_mobility=4 zone_defence=9 \
         chances_pawn_lead=1 chances_pieces=14 chances_pawn_span=1 chances_asymmetry=1 chances_passer_rank=2 \
         chances_kings=3 chances_tempo=1 chances_material_lead=1 chances_pawn_counts=1 pawn_counts=1 passer_race=1",
    ),
    ("4k3/8/2n5/1B6/8/8/8/4K3 b", "pin=1 discovery=0 king_line_up=1 bishop_on_knight=1 attack_on_man=1 tempo=0"),
    ("4k3/8/8/4N3/8/8/8/4R1K1 w", "discovery=1 pin=0 rook_open_file=1 no_queen=1"),
    ("4k2r/8/5q2/8/8/2B5/8/1K6 w", "skewer=1 pin=0 long_diagonal=1"),
    ("4k3/pp3ppp/3p4/3N4/4P3/8/8/4K3 w", "outpost=1 blocked=0"),
    ("4k3/pp3ppp/3p4/8/4P3/2N5/8/4K3 w", "outpost=0 outpost_in_reach=1"),
    ("4k3/8/8/3p4/3Pp3/4P3/8/2B1K3 w", "bishop_blocked_pawn=2 bishop_facing_pawn=1 blocked=2 defended=1 space=2"),
    ("4k3/B1p5/1p6/8/8/8/8/4K3 w", "caught_bishop=1"),
    ("4k3/3p4/8/8/8/8/3R4/3RK3 w", "rook_half_open_file=2 doubled_rooks=1 cooperating_rooks=0 pressure_on_weak_pawn=2"),
    ("6k1/1R1R4/8/1p6/8/8/8/4K3 w", "cooperating_rooks=2 invasion=2"),
    ("4k3/8/8/8/8/7p/6PP/5K1R w", "trapped_rook=1 rook_behind_blocked_pawn=1 lever=1"),
    ("4k3/1p6/8/8/P7/P7/8/4K3 w", "isolated=2 doubled=1 passed=0"),
    ("4k3/8/8/2p5/4P3/3P4/8/4K3 w", "backward=1 defended=1 passed=1 connected_passer=1"),
    ("4k3/8/8/4P3/8/8/3P4/4K3 w", "weak=2 backward=0 isolated=0"),
    ("4k3/p7/8/8/PP6/8/8/4K3 w", "candidate=1 passed=0"),
    (
        "4k2n/8/8/P7/8/8/8/R3K3 w",
        "passed=1 passer_own_king=1 passer_enemy_king=1 passer_path=1 passer_escort=1 rook_behind_passer=1 \
         passer_against_piece=1 unstoppable=0 passer_by_pieces=1 free_passer=1 king_outrun=1 pawn_lead=1 \
         attack_material=1",
    ),
    ("4k3/7p/8/P7/8/8/8/6K1 w", "unstoppable=1 race_won=1"),
    ("4k3/7p/8/P7/8/8/8/6K1 b", "unstoppable=0 king_outrun=0"),
    ("4k3/8/8/P7/8/7p/8/K7 w", "unstoppable=1 race_won=0"),
    ("4k3/2r5/4N3/6b1/8/8/8/4K3 b", "double_threat=1 knight_on_bishop=1 attack_on_man=2"),
    ("4k3/8/8/2n5/8/8/3P4/4K3 w", "pawn_push_threat=1"),
    ("4k3/8/8/3q4/8/8/8/1N2K3 w", "queen_harassed=1"),
    ("4k3/8/8/3r4/8/8/8/1N2K3 w", "rook_harassed=1 queen_harassed=0"),
    ("r3k3/8/8/3N4/8/8/8/4K3 w", "knight_fork=1"),
    ("3qk3/8/8/3p4/8/8/8/3RK3 w", "queen_tied=1"),
    ("4k3/8/8/4N3/3P1P2/8/8/4K3 w", "anchored=1"),
    ("6k1/5p1p/6p1/7P/8/8/8/4K3 w", "zone_lever=1"),
    ("r3k3/8/8/8/8/8/8/1R2K3 w", "restriction=2"),
    (
        "6k1/5ppp/8/6N1/8/3Q4/8/4K3 w",
        "zone_attacker=2 ring_attack=3 ring_weakness=3 safe_check=1 second_safe_check=1 contact_check=1 unsafe_check=0",
    ),
    ("5rk1/5ppp/8/3N4/8/8/8/4K3 w", "unsafe_check=1 safe_check=1 ring_defender=1"),
    ("7k/8/8/8/8/8/8/K5R1 w", "flank_control=8"),
    (
        "4k3/8/8/8/8/8/8/N3K3 w",
        "chances_own_pawns=1 chances_enemy_pawns=1 chances_piece_lead=1 chances_cannot_mate=1 chances_one_wing=1",
    ),
    (
        "2b1k3/7p/7P/8/8/8/P7/2B1K3 w",
        "chances_opposite_bishops=1 chances_like_ending=1 chances_passer=1 chances_closed=1 chances_one_wing=0 \
         passer_bishop=2 attack_closed=1",
    ),
];

/// White's counts, by family.
struct Counts(Vec<i32>);

impl Sink for Counts {
    fn add(&mut self, side: Color, weight: Weight, count: i32) {
        self.0[weight.family] += if side == White { count } else { 0 };
    }
}

#[test]
fn every_term_counts_where_it_should() {
    let mut unshown = FAMILIES.iter().map(crate::weights::Family::name).collect::<BTreeSet<_>>();
    let mut wrong = Vec::new();
    for (fen, expected) in CASES {
        let placement = fen.parse().unwrap();
        let mut counts = Counts(vec![0; FAMILIES.len()]);
        let structure = kings_and_pawns(&placement, &mut counts);
        pieces(&placement, structure, &mut counts);
        chances(&placement, structure, White, &mut counts);
        for (name, count) in expected.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
            let found = counts.0[FAMILIES.iter().position(|family| family.name() == name).unwrap()];
            wrong.extend((Ok(found) != count.parse()).then_some((fen, name, found)));
            unshown.retain(|family| family != name || found == 0);
        }
    }
    assert_eq!((wrong, unshown), (Vec::new(), BTreeSet::new()));
}
