//! Any material gets a sane score, however unlike a game's.

use fastrand::Rng;
use gambol_board::PieceKind::{self, King, Pawn, Queen};
use gambol_board::{Color, Piece, Placement, Position, Setup, Square};
use gambol_eval::Rebel;
use gambol_traits::draws;

/// A position in which neither side could capture or is in check or stalemated, so that a static score means something.
fn quiet(setup: &Setup) -> Option<Position> {
    let position = Position::try_from(setup).ok()?;
    let mut passed = position.clone();
    passed.pass().ok()?;
    let is_quiet = |position: &Position| position.captures().is_empty() && position.count_moves() > 0;
    (is_quiet(&position) && is_quiet(&passed)).then_some(position)
}

/// Quiet positions that grow from two kings, one random piece at a time. Each comes with the one before and the piece.
fn growing(random: &mut Rng) -> Vec<(Position, Piece, Position)> {
    let mut setup = Setup::default();
    setup.side_to_move = Color::ALL[random.usize(..2)];
    for side in Color::ALL {
        setup[Square::ALL[random.usize(..64)]] = Some(Piece::new(side, King));
    }
    let Some(mut before) = quiet(&setup) else { return Vec::new() };
    let whites_share = random.f32();
    let favourite = random.usize(..5);
    let mut steps = Vec::new();
    for _ in 0..60 {
        let color = if random.f32() < whites_share { Color::White } else { Color::Black };
        let piece = Piece::new(color, PieceKind::ALL[if random.bool() { favourite } else { random.usize(..5) }]);
        let square = Square::ALL[random.usize(..64)];
        let mut grown = setup.clone();
        if grown[square].replace(piece).is_none()
            && let Some(after) = quiet(&grown)
        {
            setup = grown;
            steps.push((std::mem::replace(&mut before, after.clone()), piece, after));
        }
    }
    steps
}

fn steps() -> impl Iterator<Item = (Position, Piece, Position)> {
    let mut random = Rng::with_seed(1);
    (0..8_000).flat_map(move |_| growing(&mut random))
}

fn score_for(side: Color, position: &Position, rebel: &mut Rebel) -> i32 {
    let for_mover = rebel.assess(&position.into()).centipawns();
    if position.side_to_move() == side { for_mover } else { -for_mover }
}

fn is_known_draw(position: &Position) -> bool {
    draws::recognise(&Placement::from(position)).is_some()
}

/// A new man may stand in the way of an attack, so only a queen is sure to help.
#[test]
fn more_material_is_not_worse() {
    let mut rebel = Rebel::new();
    let mut added = [0; 5];
    let mut worse = [0; 5];
    for (before, piece, after) in steps() {
        let [without, with] = [&before, &after].map(|position| score_for(piece.color, position, &mut rebel));
        added[piece.kind.index()] += 1;
        if with < without - 50 {
            worse[piece.kind.index()] += 1;
            assert!(piece.kind != Queen || with > 2_000, "{before} is {without}, but {after} is {with}");
        }
    }
    for kind in &PieceKind::ALL[..5] {
        let rarity = if *kind == Pawn { 40 } else { 500 };
        assert!(rarity * worse[kind.index()] < added[kind.index()], "{worse:?} of {added:?}");
    }
}

#[test]
fn a_great_lead_is_an_advantage_unless_it_is_a_known_draw() {
    let mut rebel = Rebel::new();
    let mut checked = 0;
    for (_, Piece { color, .. }, position) in steps().filter(|(_, _, position)| !is_known_draw(position)) {
        let count = |side, kind| position.pieces(side, kind).len() as i32;
        let lead: i32 =
            PieceKind::ALL.iter().map(|&kind| kind.exchange_value() * (count(color, kind) - count(!color, kind))).sum();
        if lead >= 900 {
            assert!(score_for(color, &position, &mut rebel) >= (lead - 700) / 2, "{position}");
            checked += 1;
        }
    }
    assert!(checked > 10_000, "{checked}");
}

#[test]
fn a_dead_draw_is_zero_and_a_side_that_cannot_mate_is_never_ahead() {
    let mut rebel = Rebel::new();
    let mut dead = 0;
    for (_, _, position) in steps() {
        dead += usize::from(position.is_insufficient_material());
        for side in Color::ALL.into_iter().filter(|&side| !position.has_mating_material(side)) {
            assert!(score_for(side, &position, &mut rebel) <= 0, "{position}");
        }
    }
    assert!(dead > 1_000, "{dead}");
}
