//! The commands that play engines against each other.

mod entrant;
mod matches;
mod spsa;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use gambol_arena::{Match, Pace};

pub use self::entrant::Entrant;
use crate::input::{Faults, Texts};
use crate::settings::seconds;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Plays two engines against each other, and gives the Elo between them
    Match(matches::Arguments),
    /// Tunes an engine's parameters by games; run it again to resume
    Spsa(spsa::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(arguments) => arguments.run(),
            Self::Spsa(arguments) => arguments.run(),
        }
    }
}

/// How the games are played.
#[derive(Debug, clap::Args)]
struct Conditions {
    /// The games to play, in pairs that share an opening
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    games: u64,
    /// The seconds for the game and for each move
    #[arg(long, value_name = "BASE+INCREMENT", default_value = "5+0.05", value_parser = clock)]
    tc: (Duration, Duration),
    /// The nodes for each move, in place of a clock
    #[arg(long, value_name = "N", conflicts_with_all = ["tc", "depth"], value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The plies for each move, in place of a clock
    #[arg(long, value_name = "N", conflicts_with = "tc", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// EPD or PGN to open from, in place of random moves
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// For the order of the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    /// Plays every game to its end, even when both engines agree on the result
    #[arg(long)]
    play_out: bool,
    #[command(flatten)]
    texts: Texts,
}

impl Conditions {
    const fn pairs(&self) -> u64 {
        self.games.div_ceil(2)
    }

    fn to_match(&self, faults: &mut Faults) -> anyhow::Result<Match> {
        let pace =
            self.nodes.map(Pace::Nodes).or(self.depth.map(Pace::Depth)).unwrap_or(Pace::Clock(self.tc.0, self.tc.1));
        let openings = self.texts.openings(self.openings.as_deref(), faults)?;
        anyhow::ensure!(self.openings.is_none() || !openings.is_empty(), "--openings: the file holds no position");
        Ok(Match::new(pace).openings(openings).seed(self.seed).jobs(self.jobs.into()).adjudicating(!self.play_out))
    }
}

fn clock(text: &str) -> anyhow::Result<(Duration, Duration)> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let is_sane =
        |&(base, increment): &(Duration, Duration)| !base.is_zero() && base.max(increment).as_secs() < 1 << 24;
    seconds(base).ok().zip(seconds(increment).ok()).filter(is_sane).context("it must be seconds, as in 8+0.08")
}
