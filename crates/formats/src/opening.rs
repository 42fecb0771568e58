//! The names of openings.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use gambol_board::{Move, Position};

/// Each line is an ECO code, a name, a bar and the moves.
const OPENINGS: &str = include_str!("openings.txt");
const LONGEST_PLIES: usize = 30;

static BY_KEY: LazyLock<HashMap<u64, Opening>> = LazyLock::new(|| OPENINGS.lines().filter_map(read).collect());

fn read(line: &'static str) -> Option<(u64, Opening)> {
    let ((eco, name), moves) =
        line.split_once(" | ").and_then(|(label, moves)| Some((label.split_once(' ')?, moves)))?;
    let end = moves
        .split(' ')
        .try_fold(Position::start(), |position, mv| Some(position.after(position.parse_move(mv).ok()?)))?;
    Some((end.key(), Opening { eco, name }))
}

/// One of the main openings and variations. It displays as its name.
///
/// ```
/// use gambol_formats::{Opening, pgn::Game};
///
/// let game: Game = "1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 4. h4 *".parse()?;
/// let opening = Opening::of(game.start(), game.main_line.moves()).expect("a name");
/// assert_eq!((opening.eco(), opening.name()), ("E20", "Nimzo-Indian Defence"));
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    eco: &'static str,
    name: &'static str,
}

impl Opening {
    /// The last named position that these legal moves pass through.
    pub fn of(start: &Position, moves: impl IntoIterator<Item = Move>) -> Option<Self> {
        let keys = moves.into_iter().take(LONGEST_PLIES).scan(start.clone(), |position, mv| {
            position.play_unchecked(mv);
            Some(position.key())
        });
        std::iter::once(start.key()).chain(keys).filter_map(|key| BY_KEY.get(&key)).last().copied()
    }

    /// The code of that position in the Encyclopaedia of Chess Openings. Later moves may have a code of their own.
    pub const fn eco(self) -> &'static str {
        self.eco
    }

    /// Its name in English.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[test]
fn every_line_is_legal_and_has_a_position_of_its_own() {
    assert_eq!(OPENINGS.lines().find(|line| read(line).is_none()), None);
    assert_eq!(BY_KEY.len(), OPENINGS.lines().count());
}
