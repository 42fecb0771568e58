//! `gambol match`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_arena::{Pair, Sprt, Tally};
use gambol_engine::text::printable;
use gambol_formats::FileKind;

use super::{Conditions, Entrant};
use crate::input::Faults;
use crate::output::{self, Output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// `uci:COMMAND`, `cecp:COMMAND` or `self`, then `|NAME=VALUE` for each option; the figures are the first's
    #[arg(required = true, num_args = 2, value_name = "ENGINE", action = clap::ArgAction::Set)]
    engines: Vec<Entrant>,
    #[command(flatten)]
    conditions: Conditions,
    /// Stops once one of two Elo differences is the likelier, as in 0,5; it fails unless that is the higher
    #[arg(long, value_name = "LOW,HIGH", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Appends the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

fn sprt(text: &str) -> anyhow::Result<Sprt> {
    let bounds =
        text.split_once(',').and_then(|(low, high)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?)));
    let is_sane = |&(low, high): &(f64, f64)| low < high && high - low < 2000.0;
    bounds
        .filter(is_sane)
        .map(|(low, high)| Sprt { low, high })
        .context("it must be a lower and a higher Elo, as in 0,5")
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let inputs = self.engines.iter().flat_map(Entrant::values).chain(self.conditions.openings.as_deref());
        let games = Output::optional(self.pgn.as_deref(), FileKind::Games, inputs)?;
        let (mut faults, mut tally, mut trouble) = (Faults::default(), Tally::default(), Ok(()));
        let (contest, bar) =
            (self.conditions.to_match(&mut faults)?, output::progress(self.conditions.pairs(), "playing"));
        let verdict = |tally: &Tally| self.sprt.and_then(|sprt| sprt.verdict(tally));
        contest.play(
            self.conditions.pairs(),
            |index| self.engines[index].start(),
            |pair| {
                tally.add(pair);
                bar.set_message(tally.to_string());
                bar.inc(1);
                trouble = bar.suspend(|| record(pair, games.as_ref(), &mut faults));
                if trouble.is_err() || verdict(&tally).is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        drop(bar);
        writeln!(io::stdout(), "{tally}")?;
        trouble?;
        let Some(sprt) = self.sprt else { return Ok(faults.exit_code()) };
        let word = verdict(&tally).map_or("undecided", |has_passed| if has_passed { "passed" } else { "failed" });
        writeln!(io::stdout(), "SPRT {word}: LLR {:.2} of ±{:.2}", sprt.log_likelihood_ratio(&tally), Sprt::BOUND)?;
        Ok(if verdict(&tally) == Some(true) { faults.exit_code() } else { ExitCode::FAILURE })
    }
}

fn record(pair: &Pair, games: Option<&Output>, faults: &mut Faults) -> anyhow::Result<()> {
    for (index, fault) in pair.iter().filter_map(|game| game.fault.as_ref()) {
        faults.0 += 1;
        writeln!(
            io::stderr(),
            "the {} engine loses a game: {}",
            ["first", "second"][*index],
            printable(&fault.to_string())
        )?;
    }
    games.map_or(Ok(()), |games| games.append(&format!("{}{}", pair[0].pgn, pair[1].pgn)))
}
