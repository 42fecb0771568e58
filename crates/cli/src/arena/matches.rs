//! `gambol match`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use gambol_arena::{Fixture, Match, Pair, Sprt, Standings, distinct_names};
use gambol_files::{FileKind, Job};

use super::Entrant;
use super::conditions::Conditions;
use super::interrupt::{self, Shared};
use super::journal::Journal;
use super::lineup::Lineup;
use super::progress::{Progress, note};
use super::summary::{Test, count, forfeits, summary};
use crate::input::Faults;
use crate::output::{Force, name};

/// The rounds of a test that runs until it is decided.
const ENDLESS: u64 = 1 << 40;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// `uci:COMMAND`, `cecp:COMMAND` or `self`, then `|NAME=VALUE` for each option, or for its own name, dir, tc,
    /// movetime, nodes or depth. Of two, the figures are the first's; more play a round robin
    #[arg(required = true, num_args = 2.., value_name = "ENGINE")]
    engines: Vec<Entrant>,
    /// The first engine plays each of the others, and they do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Appends the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    test: Test,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let sprt = self.test.sprt(self.engines.len())?;
        let mut lineup = Lineup::new(&self.engines, &self.conditions);
        let others = lineup.inputs().into_iter().chain(self.conditions.log.clone());
        let pgn = self.force.claim_optional(self.pgn.as_deref(), FileKind::Games, others)?;
        let mut faults = Faults::default();
        let book = self.conditions.book(&mut faults)?;
        let job = lineup.describe(Job::new("a match").setting("--gauntlet", self.gauntlet))?;
        let journal = Journal::open(pgn, self.conditions.describe(job, &book), self.conditions.seed, self.force)?;
        lineup.open_log(self.force, &[])?;

        let mut names = Vec::new();
        for (index, entrant) in self.engines.iter().enumerate() {
            let engine = lineup.try_out(index, &book)?;
            names.push(entrant.name.clone().unwrap_or_else(|| engine.name()).trim().to_owned());
        }
        let names = distinct_names(&names);
        let mut contest = self.conditions.to_match(book)?.names(names.clone());
        for index in 0..names.len() {
            contest = contest.pace_for(index, lineup.pace(index));
        }

        let plan = Plan { pairings: self.pairings(), rounds: self.rounds(sprt), names, sprt };
        let work = |state: &Shared<State>| play(&contest, &lineup, &plan, state);
        let (state, outcome) = interrupt::watch(State::resume(&plan, journal), work, State::break_off)?;
        let has_passed = sprt.is_none_or(|sprt| sprt.verdict(&state.standings.tally(0, 1)) == Some(true));
        let is_clean = forfeits(state.standings.players()) == 0;
        state.conclude(outcome)?;
        lineup.check_log()?;
        Ok(if has_passed && is_clean { faults.exit_code() } else { ExitCode::FAILURE })
    }

    fn pairings(&self) -> Vec<[usize; 2]> {
        let engines = self.engines.len();
        let firsts = if self.gauntlet { 0..1 } else { 0..engines };
        firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
    }

    fn rounds(&self, sprt: Option<Sprt>) -> u64 {
        if sprt.is_some() && self.conditions.games.is_none() { ENDLESS } else { self.conditions.pairs() }
    }
}

/// Who plays whom, and until when.
struct Plan {
    names: Vec<String>,
    pairings: Vec<[usize; 2]>,
    rounds: u64,
    sprt: Option<Sprt>,
}

impl Plan {
    fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (0..self.rounds).flat_map(|round| self.pairings.iter().map(move |&engines| Fixture::new(round, engines)))
    }

    fn games(&self) -> u64 {
        self.rounds.saturating_mul(2 * self.pairings.len() as u64)
    }
}

/// Plays the fixtures that are left.
fn play(contest: &Match, lineup: &Lineup, plan: &Plan, state: &Shared<State>) -> anyhow::Result<()> {
    let was_suspended = interrupt::suspension()?;
    while !state.with(|state| state.is_over()) {
        was_suspended.store(false, Ordering::Relaxed);
        let is_left = |fixture: &Fixture| state.with(|state| state.journal.pair(fixture, &plan.names).is_none());
        let mut outcome = Ok(());
        let take = |fixture: &Fixture, pair: &Pair| {
            // The games that were running have lost time on their clocks, so they are played again.
            if was_suspended.load(Ordering::Relaxed) {
                return ControlFlow::Break(());
            }
            state.with(|state| {
                outcome = state.add(fixture, pair);
                if outcome.is_err() || state.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        };
        contest.play_fixtures(plan.fixtures().filter(is_left), |index| lineup.start(index), take)?;
        outcome?;
    }
    Ok(())
}

struct State<'a> {
    plan: &'a Plan,
    journal: Journal,
    standings: Standings,
    progress: Progress,
}

impl<'a> State<'a> {
    fn resume(plan: &'a Plan, journal: Journal) -> Self {
        let mut standings = Standings::default();
        for name in &plan.names {
            standings.enter(name);
        }
        let rounds_begun = journal.rounds_begun();
        let begun = plan.fixtures().take_while(|fixture| fixture.round < rounds_begun);
        standings.add_games(begun.filter_map(|fixture| journal.pair(&fixture, &plan.names)).flatten());

        let state = Self { plan, progress: Progress::new(standings.games()), journal, standings };
        if let (games @ 1.., Some(path)) = (state.standings.games(), state.journal.path()) {
            let sequel =
                if state.is_over() { "it is over, and another --seed gives other games" } else { "it goes on" };
            state.progress.say(&format!("{}: it has {games} games of this match; {sequel}", name(path)));
        }
        state
    }

    fn is_over(&self) -> bool {
        let is_decided = self.plan.sprt.is_some_and(|sprt| sprt.verdict(&self.standings.tally(0, 1)).is_some());
        is_decided || self.standings.games() >= self.plan.games()
    }

    fn add(&mut self, fixture: &Fixture, pair: &Pair) -> anyhow::Result<()> {
        self.journal.add(pair)?;
        let games = self.journal.pair(fixture, &self.plan.names);
        self.standings.add_games(games.ok_or_else(|| anyhow::anyhow!("the engines' names are too alike: add |name="))?);
        self.progress.report_forfeits(pair);
        self.progress.show(&summary(&self.standings, self.plan.sprt), self.standings.games(), self.games_left());
        Ok(())
    }

    fn games_left(&self) -> Option<u64> {
        let at_most = self.plan.games() - self.standings.games();
        match self.plan.sprt.and_then(|sprt| sprt.games_left(&self.standings.tally(0, 1))) {
            Some(games) => Some(at_most.min(games as u64)),
            None if self.plan.rounds == ENDLESS => None,
            None => Some(at_most),
        }
    }

    fn break_off(self) {
        drop(self.progress);
        let _ = writeln!(io::stdout(), "{}", summary(&self.standings, self.plan.sprt));
        let sequel = if self.journal.path().is_some() { "; the same command resumes" } else { "" };
        note(&format!("stopped after {}{sequel}", count(self.standings.games(), "game")));
    }

    /// The games that were played before an error still have their result.
    fn conclude(self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        drop(self.progress);
        if outcome.is_ok() {
            self.journal.finish();
        }
        let mut printed = Ok(());
        if self.standings.games() > 0 {
            printed = writeln!(io::stdout(), "{}", summary(&self.standings, self.plan.sprt));
        }
        outcome?;
        // The exit status is the verdict, whether or not anyone reads the figures.
        Ok(printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?)
    }
}
