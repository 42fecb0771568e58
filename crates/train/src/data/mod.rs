//! Making data: games are played, their positions labelled, and the records written in shards.

mod detours;
mod games;
mod labeller;
mod leaves;
mod material;
mod teacher;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gambol_board::{Color, Position};
use gambol_files::{Destination, FileKind, Fingerprint, Job, Output};
use gambol_traits::{Evaluator, Wdl};
use rayon::prelude::*;

use self::games::{Extras, Player};
pub use self::labeller::{Labeller, OwnSearch};
pub use self::teacher::Teacher;
use crate::dataset::{measure_shard, shard};
use crate::error::{in_file, invalid};
use crate::{Error, Record};

/// One game in so many is held back for validation.
const HELD_BACK_SHARE: u64 = 100;
/// Either takes a core some seconds.
const GAMES_PER_SHARD: u64 = 100;
const QUICK_GAMES_PER_SHARD: u64 = 1_000;
const QUICK_NODES: u64 = 64;
const NODES: u64 = 5_000;
/// A labeller gets the positions of so many games at once.
const GAMES_PER_LABELLING: u64 = 50;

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
    openings: Vec<Position>,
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
        Self { games, nodes: None, seed: 0, extras: Extras::Detours, openings: Vec::new() }
    }

    /// The nodes searched for a move. By default they are 64 for a static labeller, and otherwise 5,000.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Another seed gives other games, in shards of other names.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives a static labeller positions that the searches evaluated, in place of detours. Rebel's weights are best
    /// fitted on these.
    pub fn leaves(self) -> Self {
        Self { extras: Extras::Leaves, ..self }
    }

    /// Opens the games from these positions, with two random moves, in place of a few random moves from the start.
    pub fn openings(self, openings: Vec<Position>) -> Self {
        Self { openings, ..self }
    }

    /// Plays with `evaluator` on all of rayon's threads, and writes the shards that the folder lacks or has damaged.
    /// Each shard gets a labeller of its own, and `report` hears of it, also if it was there already.
    ///
    /// The folder keeps a record of how each seed's shards were made. Only the number of games may change between runs.
    ///
    /// # Errors
    /// If the seed's shards were made otherwise or are being made now, a shard cannot be written, or a labeller fails.
    /// The shards that are complete stay.
    pub fn write_shards<E: Evaluator + Clone + Send + Sync + 'static, L: Labeller>(
        &self,
        folder: impl Into<Destination>,
        evaluator: &E,
        new_labeller: impl Fn() -> io::Result<L> + Sync,
        report: impl Fn(ShardReport) + Sync,
    ) -> Result<(), Error> {
        let folder = folder.into();
        let labeller = new_labeller().map_err(Error::Label)?;
        let (size, nodes, extras) = if labeller.is_static() {
            (QUICK_GAMES_PER_SHARD, self.nodes.unwrap_or(QUICK_NODES), self.extras)
        } else {
            (GAMES_PER_SHARD, self.nodes.unwrap_or(NODES), Extras::None)
        };
        let job = self.job(evaluator).setting("labels", labeller.name()).setting("nodes", nodes);
        let _record = self.claim(&folder, &job.setting("further positions", format!("{extras:?}").to_lowercase()))?;
        drop(labeller);

        (0..self.games.div_ceil(size)).par_bridge().try_for_each(|index| {
            let path = folder.path().join(format!("{}-{index:06}.shard", self.seed));
            let wanted = size.min(self.games - index * size);
            let repaired = match measure_shard(&path) {
                Ok((games, positions)) if games >= wanted => {
                    report(ShardReport { path, games, positions, repaired: None });
                    return Ok(());
                }
                Err(error) if error.kind() == io::ErrorKind::InvalidData => Some(error),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(in_file(&path)(error)),
                _ => None,
            };
            let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ index.rotate_left(32));
            let player = Player::new(evaluator.clone(), nodes, extras);
            let mut labeller = new_labeller().map_err(Error::Label)?;
            let [held_back, training] = self.play(player, wanted, &mut labeller, &mut random).map_err(Error::Label)?;
            // The record says that the name is this job's, whatever a crash has left there.
            shard::write(Destination::with_force(&path, true), wanted as u32, &held_back, &training)?;
            report(ShardReport { path, games: wanted, positions: (held_back.len() + training.len()) as u64, repaired });
            Ok(())
        })
    }

    fn job<E: Evaluator + Clone + Send + 'static>(&self, evaluator: &E) -> Job {
        // Any evaluator may play, so it is known by the scores of one short game.
        let (samples, _) = Player::new(evaluator.clone(), QUICK_NODES, Extras::None).play(&[], &mut Rng::with_seed(0));
        let scores: Vec<_> = samples.iter().flat_map(|(_, score)| score.to_le_bytes()).collect();
        let job = Job::new("self-play").input("the player", "its evaluator or search", Fingerprint::of_bytes(&scores));
        if self.openings.is_empty() {
            return job;
        }
        let openings: Vec<_> = self.openings.iter().map(Position::to_string).collect();
        job.input("the openings", "their file", Fingerprint::of_bytes(openings.concat().as_bytes()))
    }

    /// Locks the folder's record for the seed, and makes sure that the seed's shards are this job's.
    fn claim(&self, folder: &Destination, job: &Job) -> Result<Output, Error> {
        fs::create_dir_all(folder.path()).map_err(in_file(folder.path()))?;
        let record = Output::new(folder.join(format!("{}.job", self.seed)), FileKind::Job)?.locked()?;
        if !job.is_recorded_in(&record)? {
            for path in self.shards_in(folder.path()).map_err(in_file(folder.path()))? {
                if !folder.is_forced() {
                    return Err(in_file(&path)(invalid("nothing says how it was made; add games under another seed")));
                }
                fs::remove_file(&path).map_err(in_file(&path))?;
            }
            job.record_in(&record)?;
        }
        Ok(record)
    }

    fn shards_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let prefix = format!("{}-", self.seed);
        let is_of_seed = |name: &str| name.strip_prefix(&prefix)?.strip_suffix(".shard")?.parse::<u64>().ok();
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.file_name().and_then(|name| is_of_seed(name.to_str()?)).is_some());
        Ok(paths)
    }

    /// The records to hold back and those to train on, both shuffled.
    fn play<E: Evaluator + Clone + Send + 'static>(
        &self,
        mut player: Player<E>,
        games: u64,
        labeller: &mut impl Labeller,
        random: &mut Rng,
    ) -> io::Result<[Vec<Record>; 2]> {
        let mut records = [Vec::new(), Vec::new()];
        let mut samples = Vec::new();
        // The number and the winner of each sample's game.
        let mut origins: Vec<(u64, Option<Color>)> = Vec::new();
        for game in 0..games {
            let (mut played, winner) = player.play(&self.openings, random);
            samples.append(&mut played);
            origins.resize(samples.len(), (game, winner));
            if game + 1 < games && !(game + 1).is_multiple_of(GAMES_PER_LABELLING) {
                continue;
            }
            let labels = labeller.label_all(&samples)?;
            for (((position, _), (game, winner)), label) in samples.drain(..).zip(origins.drain(..)).zip(labels) {
                let result = match winner {
                    Some(winner) if winner == position.side_to_move() => Wdl::Win,
                    Some(_) => Wdl::Loss,
                    None => Wdl::Draw,
                };
                let part = usize::from(game % HELD_BACK_SHARE != 0);
                records[part].extend(label.map(|centipawns| Record::new(&position, centipawns, result)));
            }
        }
        for part in &mut records {
            random.shuffle(part);
        }
        Ok(records)
    }
}
