//! A network in Stockfish's format, as the source of labels.

mod file;
mod half_ka;
mod other;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::{fmt, io};

use fastrand::Rng;
use gambol_board::Position;
use gambol_nnue::Neural;

use self::half_ka::HalfKa;
use super::games::{Extras, Player};
use super::{Labeller, QUICK_NODES};
use crate::error::invalid;

/// The scale is fitted on the positions of so many games.
const GAMES_TO_FIT: usize = 36;
/// Beyond this score, evaluators differ in how far they go on counting.
const CLEARLY_WON: i32 = 600;

/// Labels positions by the static value of a network of Stockfish's. Clones share the weights.
///
/// Stockfish writes its own network when it is sent `export_net FILE SMALL_FILE`.
#[derive(Clone)]
pub struct Teacher {
    network: Arc<Network>,
    checksum: u32,
    pawn: i32,
}

enum Network {
    HalfKa(HalfKa),
    Other(nnue_rs::Network),
}

impl Teacher {
    /// Reads the network's file, and fits its scale.
    ///
    /// # Errors
    /// If it is no such network, or its values have nothing to do with chess.
    pub fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let network = Network::from_bytes(bytes)?;
        let pawn =
            network.fit_pawn().ok_or_else(|| invalid("the network's values say nothing of who stands better"))?;
        Ok(Self { network: Arc::new(network), checksum: crc32fast::hash(bytes), pawn })
    }

    /// How many of the network's units make 100 of Gambol's centipawns: with that, its scores are as large on average as
    /// those of the built-in network, over the same few quick games each time.
    pub const fn pawn(&self) -> i32 {
        self.pawn
    }

    /// The static value for the side to move.
    pub fn centipawns(&self, position: &Position) -> i32 {
        self.to_centipawns(self.network.values(&[position])[0])
    }

    fn to_centipawns(&self, value: i32) -> i32 {
        (f64::from(value) * 100.0 / f64::from(self.pawn)).round() as i32
    }
}

impl Network {
    fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let refusal =
            |cause: &dyn fmt::Display| invalid(format!("not a whole network of Stockfish 12 to 18 ({cause})"));
        match file::read(bytes).map_err(|error| refusal(&error))? {
            Some(network) => Ok(Self::HalfKa(network)),
            None => nnue_rs::Network::from_bytes(bytes).map(Self::Other).map_err(|error| refusal(&error)),
        }
    }

    /// In its own units, for the side to move.
    fn values(&self, positions: &[&Position]) -> Vec<i32> {
        match self {
            Self::HalfKa(network) => network.values(positions),
            Self::Other(network) => positions.iter().map(|position| other::value(network, position)).collect(),
        }
    }

    /// Nothing if it disagrees with the built-in network about the better side too often.
    fn fit_pawn(&self) -> Option<i32> {
        let mut player = Player::new(Neural::new(), QUICK_NODES, Extras::Detours);
        let mut random = Rng::with_seed(0);
        let mut samples: Vec<_> = (0..GAMES_TO_FIT).flat_map(|_| player.play(&[], &mut random).0).collect();
        samples.retain(|(_, score)| score.abs() < CLEARLY_WON);
        let values = self.values(&samples.iter().map(|(position, _)| position).collect::<Vec<_>>());

        let [mut own_size, mut size, mut agreeing_size] = [0.0; 3];
        for (&(_, score), value) in samples.iter().zip(values) {
            own_size += f64::from(score).abs();
            size += f64::from(value).abs();
            agreeing_size += f64::from(value) * f64::from(score.signum());
        }
        let pawn = (100.0 * size / own_size).round() as i32;
        (pawn > 0 && agreeing_size > size / 2.0).then_some(pawn)
    }
}

impl Labeller for Teacher {
    fn label(&mut self, position: &Position, _: i32) -> io::Result<Option<i32>> {
        Ok(Some(self.centipawns(position)))
    }

    fn label_all(&mut self, samples: &[(Position, i32)]) -> io::Result<Vec<Option<i32>>> {
        let values = self.network.values(&samples.iter().map(|(position, _)| position).collect::<Vec<_>>());
        Ok(values.into_iter().map(|value| Some(self.to_centipawns(value))).collect())
    }

    fn is_static(&self) -> bool {
        true
    }

    fn name(&self) -> String {
        format!("Stockfish's network {:08x}, with {} for a pawn", self.checksum, self.pawn)
    }
}

impl fmt::Debug for Teacher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Teacher").field("pawn", &self.pawn).finish_non_exhaustive()
    }
}
