//! Making data: games are played, their positions labelled, and the records written in shards.

mod detours;
mod games;
mod labeller;
mod leaves;
mod teacher;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gambol_board::Color;
use gambol_traits::{Evaluator, Wdl};
use rayon::prelude::*;

use self::games::{Extras, Player};
pub use self::labeller::{Labeller, OwnSearch};
pub use self::teacher::Teacher;
use crate::error::in_file;
use crate::shard::Shard;
use crate::{Error, Record};

/// One game in so many is held back for validation.
const HELD_BACK_SHARE: u64 = 100;
/// Either takes a core some seconds.
const GAMES_PER_SHARD: u64 = 100;
const QUICK_GAMES_PER_SHARD: u64 = 1_000;
const QUICK_NODES: u64 = 64;
const NODES: u64 = 5_000;

/// How to play the games that data comes from. The same settings always give the same shards, on any number of cores.
///
/// ```no_run
/// use gambol_train::{SelfPlay, Teacher};
///
/// let teacher = Teacher::from_bytes(&std::fs::read("teacher.nnue")?)?;
/// let player = gambol_nnue::Neural::new();
/// SelfPlay::new(100_000).write_shards("data", &player, || Ok(teacher.clone()), |shard| println!("{shard:?}"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfPlay {
    games: u64,
    nodes: Option<u64>,
    seed: u64,
    extras: Extras,
}

/// A shard that is now complete.
#[derive(Debug)]
#[non_exhaustive]
pub struct ShardReport {
    /// Its file.
    pub path: PathBuf,
    /// The games in it.
    pub games: u64,
    /// The positions in it.
    pub positions: u64,
    /// What was wrong with the file that it replaced.
    pub repaired: Option<io::Error>,
}

impl SelfPlay {
    /// So many games, with the seed 0.
    pub const fn new(games: u64) -> Self {
        Self { games, nodes: None, seed: 0, extras: Extras::Detours }
    }

    /// The nodes searched for a move. By default they are 64 for a static labeller, and otherwise 5,000.
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Another seed gives other games, in shards of other names.
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives a static labeller positions that the searches evaluated, in place of detours. Rebel's weights are best
    /// fitted on these.
    pub const fn leaves(self) -> Self {
        Self { extras: Extras::Leaves, ..self }
    }

    /// Plays with `evaluator` on all of rayon's threads, and writes the shards that the folder lacks or has damaged.
    /// Each shard gets a labeller of its own, and `report` hears of it, also if it was there already.
    ///
    /// # Errors
    /// If a shard cannot be written, or a labeller fails. The shards that are complete stay.
    pub fn write_shards<E: Evaluator + Clone + Send + Sync + 'static, L: Labeller>(
        &self,
        folder: impl AsRef<Path>,
        evaluator: &E,
        new_labeller: impl Fn() -> io::Result<L> + Sync,
        report: impl Fn(ShardReport) + Sync,
    ) -> Result<(), Error> {
        let (folder, is_quick) = (folder.as_ref(), new_labeller().map_err(Error::Label)?.is_static());
        let size = if is_quick { QUICK_GAMES_PER_SHARD } else { GAMES_PER_SHARD };
        let nodes = self.nodes.unwrap_or(if is_quick { QUICK_NODES } else { NODES });
        let extras = if is_quick { self.extras } else { Extras::None };
        fs::create_dir_all(folder).map_err(in_file(folder))?;
        (0..self.games.div_ceil(size)).par_bridge().try_for_each(|index| {
            let path = folder.join(format!("{}-{index:06}.shard", self.seed));
            let games = size.min(self.games - index * size);
            let (shard, repaired) = match Shard::open(&path) {
                Ok(shard) if shard.games >= games => (shard, None),
                unfit => {
                    let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ index.rotate_left(32));
                    let player = Player::new(evaluator.clone(), nodes, extras);
                    let mut labeller = new_labeller().map_err(Error::Label)?;
                    let records = play(player, games, &mut labeller, &mut random).map_err(Error::Label)?;
                    let shard = write(&path, games, &records).map_err(in_file(&path))?;
                    (shard, unfit.err().filter(|error| error.kind() == io::ErrorKind::InvalidData))
                }
            };
            report(ShardReport { path, games, positions: shard.training.end - shard.held_back.start, repaired });
            Ok(())
        })
    }
}

/// The records to hold back and those to train on, both shuffled.
fn play<E: Evaluator + Clone + Send + 'static>(
    mut player: Player<E>,
    games: u64,
    labeller: &mut impl Labeller,
    random: &mut Rng,
) -> io::Result<[Vec<Record>; 2]> {
    let mut records = [Vec::new(), Vec::new()];
    for game in 0..games {
        let (samples, winner) = player.play(random);
        // A network must begin afresh whenever a king has moved.
        let mut in_order: Vec<_> = samples.iter().collect();
        in_order.sort_by_cached_key(|(position, _)| Color::ALL.map(|side| position.king(side).index()));
        for &(ref position, own_score) in in_order {
            let won = |winner| if winner == position.side_to_move() { Wdl::Win } else { Wdl::Loss };
            let record = |centipawns| Record::new(position, centipawns, winner.map_or(Wdl::Draw, won));
            records[usize::from(game % HELD_BACK_SHARE != 0)].extend(labeller.label(position, own_score)?.map(record));
        }
    }
    for part in &mut records {
        random.shuffle(part);
    }
    Ok(records)
}

fn write(path: &Path, games: u64, [held_back, training]: &[Vec<Record>; 2]) -> io::Result<Shard> {
    Shard::write(path, games as u32, held_back, training)?;
    Shard::open(path)
}
