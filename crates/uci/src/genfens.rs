//! `genfens`, by which `OpenBench` asks for openings to make training data from.

use fastrand::Rng;
use gambol_engine::formats::read_openings;
use gambol_engine::text::excerpt;
use gambol_engine::{Game, Output, Position, Request, Session};

use crate::read::number;

const RANDOM_PLIES: usize = 8;
const RANDOM_PLIES_AFTER_A_BOOK: usize = 2;
/// An opening is kept if a search of this depth finds it no more lopsided than this.
const DEPTH: u32 = 6;
const MOST_CENTIPAWNS: i32 = 300;
const ATTEMPTS: usize = 50;

/// `genfens N seed S book FILE`, where the file may be `None`.
pub fn generate(session: &mut Session, arguments: &str, output: Output<'_>) -> Result<(), String> {
    let after = |word| arguments.split_whitespace().skip_while(|&other| other != word).nth(1);
    let count: u64 = number(arguments.split_whitespace().next().unwrap_or_default(), "a count")?;
    let mut random = Rng::with_seed(number(after("seed").unwrap_or("0"), "a seed")?);
    let (starts, plies) = match after("book") {
        None | Some("None") => (vec![Position::start()], RANDOM_PLIES),
        Some(path) => (read_book(session, path)?, RANDOM_PLIES_AFTER_A_BOOK),
    };
    for _ in 0..count {
        let opening = level_opening(session, &starts, plies, &mut random)?;
        output(&format!("info string genfens {opening}"));
    }
    Ok(())
}

fn read_book(session: &Session, path: &str) -> Result<Vec<Position>, String> {
    let name = excerpt(path);
    let file = session.storage().open(path).map_err(|error| format!("{name}: {error}"))?;
    let positions = read_openings(file).map_err(|error| format!("{name}: {error}"))?;
    let positions: Vec<_> = positions.collect::<Result<_, _>>().map_err(|error| format!("{name}:{error}"))?;
    if positions.is_empty() { Err(format!("{name}: it has no position")) } else { Ok(positions) }
}

/// The first level one of some random tries, or else the least lopsided.
fn level_opening(
    session: &mut Session,
    starts: &[Position],
    plies: usize,
    random: &mut Rng,
) -> Result<Position, String> {
    let mut tries = Vec::new();
    for _ in 0..ATTEMPTS {
        let opening = random_opening(starts, plies, random);
        if opening.count_moves() == 0 {
            continue;
        }
        session.forget();
        let thought = session.analyse(&Game::new(opening.clone()), &Request::to_depth(DEPTH));
        let lead = thought.map_err(|error| error.to_string())?.report.score().centipawns().abs();
        if lead <= MOST_CENTIPAWNS {
            return Ok(opening);
        }
        tries.push((lead, opening));
    }
    let (_, opening) = tries.into_iter().min_by_key(|&(lead, _)| lead).ok_or("the book's games are all over")?;
    Ok(opening)
}

/// It may have one ply more, so that either side begins.
fn random_opening(starts: &[Position], plies: usize, random: &mut Rng) -> Position {
    let mut position = random.choice(starts).cloned().unwrap_or_default();
    for _ in 0..plies + random.usize(..2) {
        if let Some(mv) = random.choice(position.legal_moves()) {
            position.play_unchecked(mv);
        }
    }
    position
}
