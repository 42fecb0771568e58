//! The names of openings. They come from Lichess's list (CC0), which the crate `esca` carries.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::sync::LazyLock;

use gambol_board::{Move, Position};

/// The list's longest line has 36 plies. A game may repeat moves or lose time on the way there.
const LONGEST_PLIES: usize = 60;

/// One of some 3,800 named positions. It displays as its name.
///
/// ```
/// use gambol_formats::{Opening, pgn::Game};
///
/// let game: Game = "1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 4. h4 *".parse()?;
/// let opening = Opening::of(game.start(), game.main_line.moves()).expect("a name");
/// assert_eq!((opening.eco(), opening.name()), ("E20", "Nimzo-Indian Defense"));
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    eco: &'static str,
    name: &'static str,
}

impl Opening {
    /// The name of this very position, by whatever moves it was reached. The starting position has none.
    pub fn at(position: &Position) -> Option<Self> {
        let esca::openings::Opening { eco, name } = esca::openings::lookup(&to_esca(position)?)?;
        Some(Self { eco, name })
    }

    /// The last named position that these moves pass through. They count up to the first illegal one.
    pub fn of(start: &Position, moves: impl IntoIterator<Item = Move>) -> Option<Self> {
        let mut position = start.clone();
        let mut passed = vec![position.clone()];
        for mv in moves.into_iter().take(LONGEST_PLIES) {
            if position.play(mv).is_err() {
                break;
            }
            passed.push(position.clone());
        }
        passed.iter().rev().find_map(Self::at)
    }

    /// The moves that lead to a named position, at once or after the reply, each with the number of named positions
    /// that follow from it. The richest comes first: people have named most where they play most. A named move need not
    /// be a good one. The first moves of a game take up to a tenth of a second, and later ones far less.
    ///
    /// ```
    /// use gambol_board::Position;
    /// use gambol_formats::Opening;
    ///
    /// let start = Position::start();
    /// let (favourite, _) = Opening::continuations(&start)[0];
    /// assert_eq!(start.san(favourite), "e4");
    /// ```
    pub fn continuations(position: &Position) -> Vec<(Move, u32)> {
        let Some(start) = to_esca(position) else { return Vec::new() };
        let rules = esca::classic();
        let mut roads = Vec::new();
        for &step in start.legal_moves(&*rules).as_slice() {
            if let Ok(mv) = position.parse_move(start.san(&*rules, step))
                && !is_retreat(&start, step)
            {
                roads.push((mv, names_from(start.play(&*rules, step))));
            }
        }
        // A position that several moves lead to counts for the main road alone: 1. e4 Nc6 is no way to the Ruy Lopez.
        roads.sort_by_key(|(_, names)| Reverse(names.len()));
        let mut counted = HashSet::new();
        let mut continuations = Vec::new();
        for (mv, names) in roads.into_iter().filter(|(_, names)| !names.is_empty()) {
            let own = names.into_iter().filter(|&name| counted.insert(name)).count();
            continuations.push((mv, own.max(1) as u32));
        }
        continuations.sort_by_key(|&(_, names)| Reverse(names));
        continuations
    }

    /// Its code in the Encyclopaedia of Chess Openings, such as `E20`.
    pub const fn eco(self) -> &'static str {
        self.eco
    }

    /// Its name in English, as `Family: Variation, Subvariation`.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

fn to_esca(position: &Position) -> Option<esca::Position> {
    esca::Position::from_fen(&position.to_string()).ok()
}

/// The keys of the named positions from this one on. The list can only be asked about one position at a time, so the
/// walk goes from name to name, and crosses a position without one only where a move took something or castled.
fn names_from(first: esca::Position) -> HashSet<esca::Key> {
    let rules = esca::classic();
    let is_named = |position: &esca::Position| esca::openings::lookup(position).is_some();
    let mut named = HashSet::new();
    if is_named(&first) {
        named.insert(first.key());
    }
    let mut unexplored = vec![first];
    while let Some(position) = unexplored.pop() {
        let may_cross = is_named(&position);
        for &mv in position.legal_moves(&*rules).as_slice().iter().filter(|&&mv| !is_retreat(&position, mv)) {
            let next = position.play(&*rules, mv);
            let goes_on = if is_named(&next) {
                named.insert(next.key())
            } else {
                may_cross && (mv.is_capture() || mv.is_castling())
            };
            if goes_on {
                unexplored.push(next);
            }
        }
    }
    named
}

/// Whether a piece goes back to where it began, which only leads to an earlier position.
fn is_retreat(position: &esca::Position, mv: esca::Move) -> bool {
    static START: LazyLock<esca::Position> = LazyLock::new(|| esca::classic().start_position(0));
    !mv.is_capture() && !mv.is_castling() && START.piece_at(mv.to()) == position.piece_at(mv.from())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::Game;

    fn code(moves: &str) -> Option<&'static str> {
        let game: Game = format!("[Event \"?\"] {moves} *").parse().unwrap();
        Opening::of(game.start(), game.main_line.moves()).map(Opening::eco)
    }

    #[test]
    fn a_game_has_the_code_of_its_last_named_position() {
        assert_eq!(code("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Qd2 h5"), Some("B90"));
        assert_eq!(code("1. Nf3 c5 2. e4 a6 3. Nc3 d6 4. d4 cxd4 5. Nxd4 Nf6"), Some("B90"));
        assert_eq!(code("1. d4 -- 2. c4"), Some("A40"));
        assert_eq!(code("[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w GBgb - 0 1\"] 1. e4"), None);
        assert_eq!(code(""), None);
    }

    #[test]
    fn the_main_lines_are_the_richest() {
        for (moves, favourites) in [("1. e4", ["e5", "c5"]), ("1. d4", ["Nf6", "d5"])] {
            let game: Game = format!("{moves} *").parse().unwrap();
            let position = game.replay().unwrap().position().clone();
            let found = Opening::continuations(&position);
            assert!(found[..2].iter().all(|&(mv, _)| favourites.contains(&&*position.san(mv))), "{found:?}");
        }
        assert!(Opening::continuations(&"4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse().unwrap()).is_empty());
    }
}
