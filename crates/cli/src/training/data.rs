//! `gambol train data`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use gambol_arena::{Contestant, Pace, Turn};
use gambol_board::{Game, Position};
use gambol_eval::Rebel;
use gambol_files::{FileKind, Fingerprint};
use gambol_nnue::Neural;
use gambol_train::{Labeller, OwnSearch, SelfPlay, ShardReport, Teacher};

use crate::arena::Entrant;
use crate::input::{Faults, Texts};
use crate::output::Force;
use crate::settings::Cores;
use crate::{input, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The folder for the shards, each of a thousand games with a teacher and otherwise of a hundred
    folder: PathBuf,
    /// The games to play
    #[arg(long, value_name = "N", default_value = "10k", value_parser = super::count)]
    games: u64,
    /// The nodes searched for each move [default: 64 with a teacher, otherwise 5000]
    #[arg(long, value_name = "N", value_parser = super::count)]
    nodes: Option<u64>,
    /// Each seed gives other games, in shards of other names
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Labels by this network, Stockfish's or Gambol's, in place of the player's search
    #[arg(long, value_name = "FILE")]
    teacher: Option<PathBuf>,
    /// The teacher labels positions that the searches evaluated, in place of detours; best for `gambol tune`
    #[arg(long, requires = "teacher")]
    leaves: bool,
    /// Labels by this engine's search, as in `uci:stockfish|Hash=16`
    #[arg(long, conflicts_with = "teacher")]
    engine: Option<Entrant>,
    /// The nodes that the engine searches for each label
    #[arg(long, value_name = "N", default_value = "5000", value_parser = super::count, requires = "engine")]
    engine_nodes: u64,
    /// The network that plays the games, if not the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Rebel plays the games, so that nothing comes from an earlier network
    #[arg(long, conflicts_with = "network")]
    rebel: bool,
    /// The weights that Rebel plays with, if not the built-in ones
    #[arg(long, value_name = "FILE", requires = "rebel")]
    weights: Option<PathBuf>,
    /// Opens the games from these positions or games, in place of random moves
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    texts: Texts,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    cores: Cores,
}

type NewLabeller<'a> = Box<dyn Fn() -> io::Result<Box<dyn Labeller>> + Sync + 'a>;

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        self.cores.claim()?;
        let openings = self.texts.openings(self.openings.as_deref(), &mut Faults::default())?;
        if let (Some(path), []) = (&self.openings, &openings[..]) {
            anyhow::bail!("{}: it holds no position", output::name(path));
        }
        let mut games = SelfPlay::new(self.games).seed(self.seed).openings(openings);
        if let Some(nodes) = self.nodes {
            games = games.nodes(nodes);
        }
        if self.leaves {
            games = games.leaves();
        }
        let folder = self.force.destination(&self.folder);
        let labeller = self.labeller()?;
        let bar = output::progress(self.games, "playing");
        let report = |shard: ShardReport| {
            let repair = shard.repaired.map(|fault| format!(", made again because {fault}")).unwrap_or_default();
            let line =
                format!("{}: {} games, {} positions{repair}", output::name(&shard.path), shard.games, shard.positions);
            // The shards matter more than their list.
            let _ = bar.suspend(|| writeln!(io::stdout(), "{line}"));
            bar.inc(shard.games);
        };
        if self.rebel {
            let player = Rebel::with_weights(self.texts.parse_or_default(self.weights.as_deref())?);
            Ok(games.write_shards(folder, &player, labeller, report)?)
        } else {
            let player = Neural::with_network(input::network(self.network.as_deref())?);
            Ok(games.write_shards(folder, &player, labeller, report)?)
        }
    }

    fn labeller(&self) -> anyhow::Result<NewLabeller<'_>> {
        Ok(match (&self.teacher, &self.engine) {
            (Some(path), _) => teacher(path)?,
            (_, Some(entrant)) => {
                let mut facts = vec![format!("{entrant} at {} nodes", self.engine_nodes)];
                for file in entrant.files() {
                    facts.push(format!("{:08x}", Fingerprint::of_file(file)?.checksum));
                }
                let name = facts.join(", ");
                Box::new(move || {
                    let engine = entrant.start().map_err(io::Error::other)?;
                    Ok(Box::new(Searching { engine, pace: Pace::Nodes(self.engine_nodes), name: name.clone() }))
                })
            }
            _ => Box::new(|| Ok(Box::new(OwnSearch))),
        })
    }
}

fn teacher(path: &Path) -> anyhow::Result<NewLabeller<'static>> {
    if FileKind::of(path)? == Some(FileKind::Network) {
        let network = input::network(Some(path))?;
        return Ok(Box::new(move || Ok(Box::new(Neural::with_network(network.clone())))));
    }
    let teacher = Teacher::from_bytes(&input::read_bytes(path)?).with_context(|| output::name(path))?;
    writeln!(io::stdout(), "{}: {} of its units make a pawn", output::name(path), teacher.pawn())?;
    Ok(Box::new(move || Ok(Box::new(teacher.clone()))))
}

/// Another engine as the source of the labels.
struct Searching {
    engine: Box<dyn Contestant>,
    pace: Pace,
    name: String,
}

impl Labeller for Searching {
    fn label(&mut self, position: &Position, _: i32) -> io::Result<Option<i32>> {
        let reply = self.engine.reply(Turn::new(&Game::new(position.clone()), self.pace)).map_err(io::Error::other)?;
        let score = reply.score.ok_or_else(|| io::Error::other("the engine gives no score"))?;
        Ok((!score.is_mate()).then(|| score.centipawns()))
    }

    fn name(&self) -> String {
        self.name.clone()
    }
}
