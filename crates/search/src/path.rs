//! The positions that led to the present one, for the repetition rule.

use gambol_board::{Game, Position, SquareSet};

use crate::value::MAX_PLY;

/// The fifty-move rule ends a line before anything older could recur in it.
const REMEMBERED: usize = 100;

#[derive(Clone, Copy)]
struct Step {
    key: u64,
    /// Known only from the root on.
    occupied: SquareSet,
    /// How many steps back a repetition could lie: none lies before a capture, a pawn move or a null move.
    reach: usize,
}

pub struct Path {
    steps: Vec<Step>,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        let mut steps = Vec::with_capacity(REMEMBERED + MAX_PLY + 2);
        steps.extend(game.repeatable_keys().take(REMEMBERED).map(|key| Step {
            key,
            occupied: SquareSet::EMPTY,
            reach: 0,
        }));
        steps.reverse();
        steps.push(Step { key: game.position().key(), occupied: game.position().occupied(), reach: steps.len() });
        Self { steps }
    }

    #[inline]
    pub fn push(&mut self, position: &Position, after_null_move: bool) {
        let reach = if after_null_move || position.halfmove_clock() == 0 { 0 } else { self.reach() + 1 };
        self.steps.push(Step { key: position.key(), occupied: position.occupied(), reach });
    }

    #[inline]
    pub fn pop(&mut self) {
        self.steps.pop();
    }

    #[inline]
    fn reach(&self) -> usize {
        self.steps.last().map_or(0, |step| step.reach)
    }

    /// Every second step from `nearest` to `farthest` plies back, with its distance.
    #[inline]
    fn earlier(&self, nearest: usize, farthest: usize) -> impl Iterator<Item = (usize, &Step)> {
        self.steps.iter().rev().enumerate().take(farthest + 1).skip(nearest).step_by(2)
    }

    /// What the search could repeat once it could repeat again, so within the tree a second time is a draw.
    /// A position from the game must really stand for the third time.
    #[inline]
    pub fn is_repetition(&self, position: &Position, ply: usize) -> bool {
        let mut repeats = self.earlier(4, self.reach()).filter(|(_, step)| step.key == position.key());
        let Some((plies_back, _)) = repeats.next() else { return false };
        plies_back < ply || repeats.next().is_some()
    }

    /// Whether the side to move has a move back to a position within the tree.
    #[inline]
    pub fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        self.earlier(3, self.reach().min(ply.saturating_sub(1))).any(|(_, step)| {
            let left = position.occupied() - step.occupied;
            let entered = step.occupied - position.occupied();
            if left.has_several() {
                return false;
            }
            let (Some(from), Some(to)) = (left.first(), entered.first()) else { return false };
            position.find_move(from, to, None).is_some_and(|mv| position.likely_key_after(mv) == step.key)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The path after `played` in the game and `searched` in the tree.
    fn walk(played: &str, searched: &str) -> (Path, Position) {
        let mut game = Game::default();
        played.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        let mut path = Path::new(&game);
        let mut position = game.position().clone();
        for text in searched.split_whitespace() {
            position.play_unchecked(position.parse_move(text).unwrap());
            path.push(&position, false);
        }
        (path, position)
    }

    #[test]
    fn a_second_occurrence_is_a_draw_only_within_the_tree() {
        let (path, position) = walk("", "Nf3 Nf6 Ng1 Ng8 Nf3");
        assert!(path.is_repetition(&position, 5));
        let (path, position) = walk("Nf3 Nf6 Ng1", "Ng8 Nf3");
        assert!(!path.is_repetition(&position, 2));
        let (path, position) = walk("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8");
        assert!(path.is_repetition(&position, 1));
    }

    #[test]
    fn a_move_back_into_the_line_is_seen_a_ply_early() {
        let (path, position) = walk("", "e4 Nf6 Nf3 Ng8");
        assert!(path.can_repeat(&position, 4));
        let (path, position) = walk("", "e4 Nf6 Nf3 Nd5");
        assert!(!path.can_repeat(&position, 4));
    }
}
