//! The material that a game reaches.

use std::str::FromStr;

use gambol_board::internal::excerpt;
use gambol_board::{Color, PieceKind, Position};

use super::GameView;
use crate::error::{Cause, Error};

/// The pieces of two sides. It parses from text such as `KRPvKR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material([[u32; 6]; 2]);

impl Material {
    pub(super) fn is_reached_in(self, game: &GameView) -> bool {
        let total: u32 = self.0.as_flattened().iter().sum();
        let is_on = |position: &Position| {
            let of = |side| PieceKind::ALL.map(|kind| position.pieces(side, kind).len());
            position.occupied().len() == total && Color::ALL.into_iter().any(|side| [of(side), of(!side)] == self.0)
        };
        let mut position = game.start().clone();
        let mut reaches = |mv| {
            position.play_unchecked(mv);
            is_on(&position)
        };
        game.end().occupied().len() <= total && (is_on(game.start()) || game.moves().any(&mut reaches))
    }
}

impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let count = |letters: &str| {
            let mut counts = [0; 6];
            letters
                .trim()
                .chars()
                .try_for_each(|letter| PieceKind::from_letter(letter).map(|kind| counts[kind.index()] += 1))?;
            counts[PieceKind::King.index()] = 1;
            Some(counts)
        };
        let sides =
            text.split_once(['v', 'V', '-']).and_then(|(first, second)| Some(Self([count(first)?, count(second)?])));
        sides.ok_or_else(|| {
            Error::on_line(1, Cause::syntax(format!("`{}` is not material as in KRPvKR", excerpt(text))))
        })
    }
}
