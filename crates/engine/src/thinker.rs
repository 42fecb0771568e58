//! The backend, and what the session keeps beside it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gambol_board::{Game, Position};
use gambol_search::Parameters;
use gambol_traits::{Evaluator, RootVerdict, Tablebase, Wdl};

use crate::options::{Options, PRESET, Value};
use crate::task::{Inline, Job, Task, Threaded, Waker};
use crate::{Backend, BackendError};

/// The greatest limit is none, whatever the tables.
const MOST_PIECES: u32 = 7;

/// A backend with the options that its embedder has added.
pub(crate) trait Configurable: Send {
    fn backend(&mut self) -> &mut dyn Backend;

    /// Gives the option of this number its value and, if it names a file, that file's contents.
    fn apply(&mut self, option: usize, value: &Value, contents: Option<&[u8]>) -> Result<(), BackendError>;
}

/// A running search keeps it locked.
#[derive(Clone)]
pub(crate) struct SharedBackend(Arc<Mutex<dyn Configurable>>);

impl SharedBackend {
    pub fn lock(&self) -> MutexGuard<'_, dyn Configurable + 'static> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Thinker {
    shared: SharedBackend,
    /// A copy of the backend's, for use while that is searching.
    pub evaluator: Box<dyn Evaluator + Send>,
    /// What the preset `default` stands for.
    pub parameters: Option<Parameters>,
    pub tables: Option<Arc<dyn Tablebase>>,
    pub waker: Waker,
    pub is_threaded: bool,
    /// Whether the backend has learnt nothing since it was last cleared.
    is_blank: bool,
}

impl Thinker {
    pub fn new(mut configurable: impl Configurable + 'static) -> Self {
        Self {
            evaluator: configurable.backend().copy_evaluator(),
            parameters: configurable.backend().parameters().cloned(),
            shared: SharedBackend(Arc::new(Mutex::new(configurable))),
            tables: None,
            waker: Arc::new(|| {}),
            is_threaded: !cfg!(target_family = "wasm"),
            is_blank: true,
        }
    }

    /// No search may be running.
    pub fn with_backend<T>(&self, action: impl FnOnce(&mut dyn Backend) -> T) -> T {
        action(self.shared.lock().backend())
    }

    pub fn start(&mut self, job: Job) -> Box<dyn Task> {
        self.is_blank = false;
        if self.is_threaded {
            Box::new(Threaded::start(self.shared.clone(), job, self.waker.clone()))
        } else {
            Box::new(Inline::start(self.shared.clone(), job, self.waker.clone()))
        }
    }

    pub fn clear(&mut self) {
        if !self.is_blank {
            self.is_blank = true;
            self.shared.lock().backend().clear();
        }
    }

    /// Acts on one of the embedder's options, which may replace the evaluator.
    pub fn apply(&mut self, option: usize, value: &Value, contents: Option<&[u8]>) -> Result<(), BackendError> {
        self.shared.lock().apply(option, value, contents)?;
        self.evaluator = self.with_backend(|backend| backend.copy_evaluator());
        Ok(())
    }

    /// The old tables stay if the backend refuses these.
    pub fn use_tables(&mut self, tables: Option<Arc<dyn Tablebase>>, most_pieces: u32) -> Result<(), BackendError> {
        let limited = match tables.clone() {
            Some(tables) if most_pieces < MOST_PIECES => Some(Arc::new(Limited { tables, most_pieces }) as _),
            tables => tables,
        };
        self.with_backend(|backend| backend.set_tablebase(limited))?;
        self.tables = tables;
        Ok(())
    }

    /// The preset, with the parameters that a build for tuning has moved from their defaults.
    pub fn use_parameters(&self, options: &Options) -> Result<(), BackendError> {
        let Some(own) = &self.parameters else { return Ok(()) };
        let mut parameters = match options.get(PRESET) {
            "default" => own.clone(),
            preset => Parameters::preset(preset).ok_or("there is no such preset")?,
        };
        for (option, value) in options.iter() {
            if value != option.default_value() && own.iter().any(|parameter| parameter.name == option.name()) {
                parameters.set(option.name(), value.number() as i32)?;
            }
        }
        self.with_backend(|backend| backend.set_parameters(parameters));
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
        if game.position().occupied().len() > self.most_pieces { None } else { self.tables.probe_root(game) }
    }
}
