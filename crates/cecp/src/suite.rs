//! The console's `epd`: a test suite that runs while the engine goes on listening.

use std::fmt;
use std::io::Read;

use gambol_analysis::Trial;
use gambol_engine::formats::epd;
use gambol_engine::{Event, Game, Output, Request, Role};

use crate::Cecp;
use crate::console::say;
use crate::refusal::{Outcome, Refusal};

/// A test suite in progress.
pub struct Suite {
    records: epd::Reader<Box<dyn Read + Send>>,
    request: Request,
    trial: Option<Trial>,
    solved: u64,
    tried: u64,
    game_before: Game,
    role_before: Role,
}

impl Suite {
    /// The records that cannot be tried are reported on the way.
    fn next_trial(&mut self, output: Output<'_>) -> Option<Trial> {
        for record in &mut self.records {
            match record {
                Ok(record) => {
                    let line = record.line();
                    match Trial::new(record) {
                        Some(trial) => return Some(trial),
                        None => say(&format!("line {line}: there is nothing to find"), output),
                    }
                }
                Err(error) => say(&format!("line {error}"), output),
            }
        }
        None
    }
}

impl fmt::Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Suite").field("solved", &self.solved).field("tried", &self.tried).finish_non_exhaustive()
    }
}

impl Cecp {
    pub(crate) fn start_suite(&mut self, path: &str, output: Output<'_>) -> Outcome {
        let suite = Suite {
            records: epd::Reader::new(self.session.storage().open(path).map_err(Refusal::error)?),
            request: self.session.move_limits(),
            trial: None,
            solved: 0,
            tried: 0,
            game_before: self.session.game().clone(),
            role_before: self.session.role(),
        };
        self.set_role(Role::Idle);
        self.suite = Some(suite);
        self.start_trial(output);
        Ok(())
    }

    /// Passes an event to the suite, and tells whether that is all there is to do with it.
    pub(crate) fn follow_suite(&mut self, event: &Event, output: Output<'_>) -> bool {
        let Some(Suite { trial: Some(trial), solved, tried, .. }) = &mut self.suite else { return false };
        if trial.observe(event) {
            *solved += u64::from(trial.solved_at().is_some());
            *tried += 1;
            say(&trial.to_string(), output);
            self.start_trial(output);
        }
        !matches!(event, Event::Trouble(_))
    }

    /// After the last, it returns to the game.
    fn start_trial(&mut self, output: Output<'_>) {
        let Some(mut suite) = self.suite.take() else { return };
        suite.trial = suite.next_trial(output);
        if let Some(trial) = &suite.trial {
            trial.start(&mut self.session, suite.request.clone());
            self.suite = Some(suite);
        } else {
            say(&format!("solved {}/{}", suite.solved, suite.tried), output);
            self.session.set_game(suite.game_before);
            self.set_role(suite.role_before);
        }
    }
}
