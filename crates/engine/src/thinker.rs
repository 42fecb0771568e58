//! The backend, and what the session keeps beside it.

use std::sync::Arc;

use gambol_board::{Game, Position};
use gambol_search::{Limits, Parameters};
use gambol_traits::{Evaluator, RootVerdict, Tablebase, Wdl};

use crate::options::Options;
use crate::task::{SharedBackend, Task, Waker};
use crate::{Backend, BackendError};

/// The greatest limit is none, whatever the tables.
const MOST_PIECES: u32 = 7;

pub(crate) struct Thinker {
    pub backend: SharedBackend,
    /// A copy of the backend's, for use while that is searching.
    pub evaluator: Box<dyn Evaluator + Send>,
    /// What the preset `default` stands for.
    pub parameters: Option<Parameters>,
    pub tables: Option<Arc<dyn Tablebase>>,
    pub waker: Waker,
    /// Whether the backend has learnt nothing since it was last cleared.
    is_blank: bool,
}

impl Thinker {
    pub fn new(backend: impl Backend) -> Self {
        Self {
            evaluator: backend.copy_evaluator(),
            parameters: backend.parameters().cloned(),
            backend: SharedBackend::new(backend),
            tables: None,
            waker: Arc::new(|| {}),
            is_blank: true,
        }
    }

    pub fn start(&mut self, game: Game, limits: Limits) -> Task {
        self.is_blank = false;
        Task::start(self.backend.clone(), game, limits, self.waker.clone())
    }

    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_blank, true) {
            self.backend.with(Backend::clear);
        }
    }

    pub fn use_tables(&self, most_pieces: u32) {
        let limited =
            |tables| if most_pieces < MOST_PIECES { Arc::new(Limited { tables, most_pieces }) as _ } else { tables };
        self.backend.with(|backend| backend.set_tablebase(self.tables.clone().map(limited)));
    }

    /// The preset, with the parameters that a build for tuning has moved from their defaults.
    pub fn use_preset(&self, preset: &str, options: &Options) -> Result<(), BackendError> {
        let Some(own) = &self.parameters else { return Ok(()) };
        let mut parameters = Parameters::preset(preset).filter(|_| preset != "default").unwrap_or_else(|| own.clone());
        for (option, value) in options.iter().filter(|(option, value)| option.default_value() != *value) {
            if own.iter().any(|parameter| parameter.name == option.name()) {
                parameters.set(option.name(), value.number() as i32)?;
            }
        }
        self.backend.with(|backend| backend.set_parameters(parameters));
        Ok(())
    }
}

/// Tables that are asked only about so many pieces.
struct Limited {
    tables: Arc<dyn Tablebase>,
    most_pieces: u32,
}

impl Tablebase for Limited {
    fn max_men(&self) -> u32 {
        self.tables.max_men().min(self.most_pieces)
    }

    fn probe(&self, position: &Position) -> Option<Wdl> {
        self.tables.probe(position)
    }

    fn probe_root(&self, game: &Game) -> Option<RootVerdict> {
        (game.position().occupied().len() <= self.most_pieces).then(|| self.tables.probe_root(game))?
    }
}
