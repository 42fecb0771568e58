//! Lines that end the game: mates and draws.

use gambol_board::Reason as Ending;

use super::{Case, Chance, Claim, Theme};
use crate::review::mistake::mates_in;

/// A longer mate is not counted out, as a deeper search may well find a quicker one.
const COUNTED_MATE: i32 = 4;
/// A longer one comes second to material, which is easier to see.
const NEAR_MATE: i32 = 6;
/// A score this near to 0 may stand for a forced draw.
const DRAWN_CENTIPAWNS: i32 = 15;
const LONGEST_DRAW_PLIES: usize = 20;
/// Any level line repeats in the end, so a later repetition without checks comes second to every other reason.
const NEAR_REPETITION_PLIES: usize = 7;

pub(super) fn near_mate(case: Case<'_>) -> Option<Claim> {
    [case.allowed(), case.missed()].into_iter().find_map(|chance| mate(chance, NEAR_MATE))
}

pub(super) fn far_mate(case: Case<'_>) -> Option<Claim> {
    [case.allowed(), case.missed()].into_iter().find_map(|chance| mate(chance, i32::MAX))
}

fn mate(chance: Chance<'_>, most_moves: i32) -> Option<Claim> {
    let Chance { line, side, is_missed, .. } = chance;
    // The line shows one way to mate, and the score says that it is forced.
    mates_in(if is_missed { line.score } else { -line.score })?;
    let moves = (line.plies() - chance.first_ply()).div_ceil(2) as i32;
    if line.game().outcome()?.winner != Some(side) || moves > most_moves {
        return None;
    }
    let verb = chance.verb();
    let sentence = match moves {
        1 => format!("It {verb} mate by {}.", chance.text(line.plies())),
        ..=COUNTED_MATE => format!("It {verb} mate in {moves}: {}.", chance.text(line.plies())),
        _ => format!("It {verb} a forced mate, beginning with {}.", chance.text(chance.first_ply() + 1)),
    };
    Some(chance.claim(Theme::Mate, line.plies(), sentence))
}

pub(super) fn near_draw(case: Case<'_>) -> Option<Claim> {
    [case.allowed(), case.missed()].into_iter().find_map(|chance| draw(chance, NEAR_REPETITION_PLIES))
}

pub(super) fn far_draw(case: Case<'_>) -> Option<Claim> {
    draw(case.allowed(), LONGEST_DRAW_PLIES)
}

fn draw(chance: Chance<'_>, most_plies_to_repeat: usize) -> Option<Claim> {
    let Chance { line, is_missed, .. } = chance;
    if line.score.centipawns().abs() > DRAWN_CENTIPAWNS || line.plies() > LONGEST_DRAW_PLIES {
        return None;
    }
    let (theme, how) = match line.game().outcome().map(|outcome| outcome.reason) {
        Some(Ending::Stalemate) => (Theme::Draw, "stalemate"),
        Some(Ending::InsufficientMaterial) => (Theme::Draw, "lack of material"),
        _ => {
            let cycle = line.cycle()?;
            let always_checks = |first: usize| {
                let mut plies = cycle.clone().skip(first).step_by(2);
                plies.len() >= 2 && plies.all(|ply| line.gives_check(ply))
            };
            if always_checks(0) || always_checks(1) {
                (Theme::Perpetual, "perpetual check")
            } else if line.plies() <= most_plies_to_repeat {
                (Theme::Draw, "repetition")
            } else {
                return None;
            }
        }
    };
    let sentence = if !is_missed && line.plies() == 1 {
        format!("It draws by {how}.")
    } else {
        format!("It {} a draw by {how}: {}.", chance.verb(), chance.text(line.plies()))
    };
    Some(chance.claim(theme, line.plies(), sentence))
}
