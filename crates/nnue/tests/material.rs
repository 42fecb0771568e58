//! Scores are sane whatever the material.

use fastrand::Rng;
use gambol_board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Piece, Position, Setup, Square};
use gambol_nnue::Neural;
use gambol_traits::Evaluator;

const KINDS: [PieceKind; 5] = [Pawn, Knight, Bishop, Rook, Queen];

/// Adds pieces on random squares. Nothing, if that gives an illegal position, a check, a capture or a stalemate.
fn with(setup: &Setup, pieces: &[Piece], random: &mut Rng) -> Option<Position> {
    let mut setup = setup.clone();
    for &piece in pieces {
        let square =
            random.choice(Square::ALL.into_iter().filter(|&square| setup[square].is_none()).collect::<Vec<_>>())?;
        setup[square] = Some(piece);
    }
    Position::try_from(&setup)
        .ok()
        .filter(|position| !position.is_check() && position.captures().is_empty() && !position.legal_moves().is_empty())
}

/// Each side has up to eight pieces, often mostly of one kind.
fn scattered(random: &mut Rng) -> Position {
    let mut setup = Setup::default();
    setup.side_to_move = Color::ALL[random.usize(..2)];
    let mut pieces = Color::ALL.map(|side| Piece::new(side, King)).to_vec();
    for side in Color::ALL {
        let favourite = KINDS[random.usize(..5)];
        for _ in 0..random.u32(..=8) {
            pieces.push(Piece::new(side, if random.bool() { favourite } else { KINDS[random.usize(..5)] }));
        }
    }
    (0..50).find_map(|_| with(&setup, &pieces, random)).unwrap_or_else(|| scattered(random))
}

fn for_white(neural: &mut Neural, position: &Position) -> i32 {
    let score = neural.evaluate(position).score().centipawns();
    if position.side_to_move() == Color::White { score } else { -score }
}

fn lead(position: &Position) -> i32 {
    let count = |side, kind| position.pieces(side, kind).len() as i32;
    KINDS.into_iter().map(|kind| kind.exchange_value() * (count(Color::White, kind) - count(Color::Black, kind))).sum()
}

#[test]
fn a_great_lead_is_always_winning() {
    let mut random = Rng::with_seed(1);
    let mut neural = Neural::new();
    let mut seen = 0;
    for _ in 0..3_000 {
        let position = scattered(&mut random);
        let lead = lead(&position);
        let strong = if lead > 0 { Color::White } else { Color::Black };
        // Any number of bishops on one colour cannot mate.
        let has_only_bishops = position.by_color(strong).len() == 1 + position.pieces(strong, Bishop).len();
        if lead.abs() >= 1_800 && !has_only_bishops {
            assert!(lead.signum() * for_white(&mut neural, &position) >= 300, "{position}");
            seen += 1;
        }
    }
    assert!(seen > 500, "{seen}");
}

#[test]
fn more_material_is_not_worse() {
    let mut random = Rng::with_seed(2);
    let mut neural = Neural::new();
    let mut pairs = 0;
    let mut falls = Vec::new();
    while pairs < 3_000 {
        let position = scattered(&mut random);
        let piece = Piece::new(Color::White, KINDS[random.usize(..5)]);
        let Some(richer) = with(&Setup::from(&position), &[piece], &mut random) else { continue };
        pairs += 1;
        let before = for_white(&mut neural, &position);
        let after = for_white(&mut neural, &richer);
        // Where rules decide, there is no exception. A bare king has a rule of its own, above all the others.
        let is_by_rule = lead(&position).abs() >= 2_400 && lead(&richer).abs() >= 2_400;
        assert!(!is_by_rule || after >= before, "{position} has {before}, and {richer} has {after}");
        if after < before - 100 {
            falls.push(format!("{position} has {before}, and {richer} has {after}"));
        }
    }
    // Elsewhere a piece may really be in the way, or be lost.
    assert!(falls.len() <= pairs / 100, "{falls:#?}");
}

#[test]
fn a_dead_draw_is_level() {
    let mut random = Rng::with_seed(3);
    let mut neural = Neural::new();
    let kings = Color::ALL.map(|side| Piece::new(side, King));
    let mut seen = 0;
    for minor in [None, Some(Knight), Some(Bishop)].into_iter().cycle().take(300) {
        let pieces: Vec<_> =
            kings.into_iter().chain(minor.map(|kind| Piece::new(Color::ALL[random.usize(..2)], kind))).collect();
        if let Some(position) = with(&Setup::default(), &pieces, &mut random) {
            assert_eq!(for_white(&mut neural, &position), 0, "{position}");
            seen += 1;
        }
    }
    assert!(seen > 150, "{seen}");
}
