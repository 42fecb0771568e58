//! Where the scores of the data come from.

use std::io;

use gambol_board::Position;
use gambol_nnue::Neural;
use gambol_traits::Evaluator;

/// Scores the quiet positions of the games.
///
/// ```
/// use gambol_board::Position;
///
/// struct Halved;
///
/// impl gambol_train::Labeller for Halved {
///     fn label(&mut self, _: &Position, own_score: i32) -> std::io::Result<Option<i32>> {
///         Ok(Some(own_score / 2))
///     }
/// }
/// ```
pub trait Labeller {
    /// The centipawns for the side to move, or nothing to leave the position out. `own_score` is the player's.
    ///
    /// # Errors
    /// If no more labels can be given.
    fn label(&mut self, position: &Position, own_score: i32) -> io::Result<Option<i32>>;

    /// Labels the positions of many games, each with the player's score. Provide it if many at once are cheaper.
    ///
    /// # Errors
    /// As [`label`](Self::label).
    fn label_all(&mut self, samples: &[(Position, i32)]) -> io::Result<Vec<Option<i32>>> {
        samples.iter().map(|(position, own_score)| self.label(position, *own_score)).collect()
    }

    /// Whether a label takes no search. Such a labeller also gets positions from short detours off the game, some
    /// 850 in all; any other gets only those that were played.
    fn is_static(&self) -> bool {
        false
    }

    /// Words that tell its labels from another labeller's. A folder's shards are continued only under the same name.
    fn name(&self) -> String {
        std::any::type_name::<Self>().to_owned()
    }
}

/// Labels each position by the search that chose its move.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnSearch;

impl Labeller for OwnSearch {
    fn label(&mut self, _: &Position, own_score: i32) -> io::Result<Option<i32>> {
        Ok(Some(own_score))
    }

    fn name(&self) -> String {
        "the player's search".to_owned()
    }
}

/// One of Gambol's networks can teach another.
impl Labeller for Neural {
    fn label(&mut self, position: &Position, _: i32) -> io::Result<Option<i32>> {
        Ok(Some(self.evaluate(position).score().centipawns()))
    }

    fn is_static(&self) -> bool {
        true
    }

    fn name(&self) -> String {
        format!("Gambol's network {:08x}", self.network().checksum())
    }
}

impl<L: Labeller + ?Sized> Labeller for Box<L> {
    fn label(&mut self, position: &Position, own_score: i32) -> io::Result<Option<i32>> {
        (**self).label(position, own_score)
    }

    fn is_static(&self) -> bool {
        (**self).is_static()
    }

    fn label_all(&mut self, samples: &[(Position, i32)]) -> io::Result<Vec<Option<i32>>> {
        (**self).label_all(samples)
    }

    fn name(&self) -> String {
        (**self).name()
    }
}
