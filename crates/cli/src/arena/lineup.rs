//! The engines of a match or a tuning, which must stay the same throughout.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Context;
use gambol_arena::{Contestant, Fault, Launch, Pace, Turn};
use gambol_board::{Game, Position};
use gambol_files::{FileKind, Fingerprint, Job};

use super::Entrant;
use super::conditions::Conditions;
use super::log::Log;
use crate::output::{Force, name};

pub struct Lineup<'a> {
    entrants: &'a [Entrant],
    conditions: &'a Conditions,
    /// Each engine's files, with the times of their last changes.
    files: Vec<Vec<(PathBuf, Option<SystemTime>)>>,
    log: Option<Arc<Log>>,
}

impl<'a> Lineup<'a> {
    pub fn new(entrants: &'a [Entrant], conditions: &'a Conditions) -> Self {
        let stamp = |path: PathBuf| (path.clone(), modified(&path));
        let files = entrants.iter().map(|entrant| entrant.files().into_iter().map(stamp).collect()).collect();
        Self { entrants, conditions, files, log: None }
    }

    /// The files that are read, and that no output may be.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.files.iter().flatten().map(|(path, _)| path.clone()).chain(self.conditions.openings.clone()).collect()
    }

    /// Opens the log, if one is asked for, apart from the inputs and these other files.
    pub fn open_log(&mut self, force: Force, others: &[&Path]) -> anyhow::Result<()> {
        let inputs = self.inputs();
        let others = inputs.iter().map(PathBuf::as_path).chain(others.iter().copied());
        let output = force.claim_optional(self.conditions.log.as_deref(), FileKind::Log, others)?;
        self.log = output.map(Log::open).transpose()?;
        Ok(())
    }

    pub fn check_log(&self) -> anyhow::Result<()> {
        self.log.as_ref().map_or(Ok(()), |log| log.check())
    }

    /// Adds each engine as it was typed, and the contents of its files.
    pub fn describe(&self, mut job: Job) -> anyhow::Result<Job> {
        for (number, (entrant, files)) in (1..).zip(self.entrants.iter().zip(&self.files)) {
            let role = format!("engine {number}");
            job = job.setting(&role, entrant).files(&role, files.iter().map(|(path, _)| path))?;
            if entrant.is_self() {
                let program = std::env::current_exe().context("cannot find this program's own file")?;
                job = job.input(&role, "gambol", Fingerprint::of_file(program)?);
            }
        }
        Ok(job)
    }

    pub fn pace(&self, index: usize) -> Pace {
        self.entrants[index].pace.unwrap_or(self.conditions.pace())
    }

    pub fn start(&self, index: usize) -> Result<Box<dyn Contestant>, Fault> {
        if let Some((path, _)) = self.files[index].iter().find(|(path, time)| modified(path) != *time) {
            return Err(Fault::Setup(format!("{} has changed since the games began", name(path))));
        }
        let entrant = &self.entrants[index];
        entrant.start_with(|launch: Launch| {
            let launch = launch.start_time(self.conditions.start_time).lenient(self.conditions.lenient);
            match &self.log {
                Some(log) => launch.log(log.recorder(&entrant.to_string())),
                None => launch,
            }
        })
    }

    /// Starts an engine before any game is played, to see that it can play these openings at its pace.
    pub fn try_out(&self, index: usize, book: &[Position]) -> anyhow::Result<Box<dyn Contestant>> {
        let mut engine = self.start(index)?;
        let hardest = book.iter().find(|position| position.has_chess960_castling()).or(book.first());
        let game = Game::new(hardest.cloned().unwrap_or_default());
        engine.new_game(Turn::new(&game, self.pace(index))).with_context(|| self.entrants[index].to_string())?;
        Ok(engine)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
