//! Putting a session together.

use std::collections::{HashSet, VecDeque};
use std::fmt;

use super::Session;
use crate::options::{Definition, Value, is_same_name, standard_options};
use crate::player::Player;
use crate::policy::Policy;
use crate::referee::Referee;
use crate::settings::{Effect, LoadedFiles, Settings};
use crate::storage::NoStorage;
use crate::thinker::{Configurable, Thinker};
use crate::{Backend, BackendError};

/// Makes a [`Session`] around a backend. It has the [standard options](crate::options#constants), and any that you add.
///
/// ```
/// use gambol_engine::options::Key;
/// use gambol_engine::search::Searcher;
/// use gambol_engine::traits::{Evaluation, Evaluator};
/// use gambol_engine::{Position, Score, Session};
///
/// #[derive(Clone)]
/// struct Mobility(i32);
///
/// impl Evaluator for Mobility {
///     fn evaluate(&mut self, position: &Position) -> Evaluation {
///         Score::from_centipawns(self.0 * position.count_moves() as i32).into()
///     }
/// }
///
/// const WEIGHT: Key<i32> = Key::number("Weight", 1..=9, "The centipawns for each legal move.");
///
/// let mut session = Session::builder("Roamer 1.0", Searcher::new(Mobility(1)))
///     .author("You")
///     .option(WEIGHT.definition(), |searcher, value| Ok(searcher.set_evaluator(Mobility(WEIGHT.read(value)))))
///     .build();
/// session.set(WEIGHT, 3)?;
/// assert_eq!(session.evaluate(&Position::start()).centipawns(), 60);
/// # Ok::<(), gambol_engine::options::OptionError>(())
/// ```
#[must_use]
pub struct SessionBuilder<B> {
    name: String,
    author: String,
    options: Vec<(Definition, Effect)>,
    embedded: Embedded<B>,
}

/// What the embedder has given.
struct Embedded<B> {
    owner: B,
    backend: fn(&mut B) -> &mut dyn Backend,
    /// One for each of its options.
    appliers: Vec<Box<Apply<B>>>,
}

type Apply<B> = dyn Fn(&mut B, &Value, Option<&[u8]>) -> Result<(), BackendError> + Send;

impl<B: Send> Configurable for Embedded<B> {
    fn backend(&mut self) -> &mut dyn Backend {
        (self.backend)(&mut self.owner)
    }

    fn apply(&mut self, option: usize, value: &Value, contents: Option<&[u8]>) -> Result<(), BackendError> {
        self.appliers[option](&mut self.owner, value, contents)
    }
}

impl Session {
    /// Begins an engine of this name, such as `Roamer 1.0`, that searches with `backend`.
    pub fn builder<B: Backend>(name: &str, backend: B) -> SessionBuilder<B> {
        SessionBuilder::with_owner(name, backend, |backend| backend)
    }
}

impl<B: Send + 'static> SessionBuilder<B> {
    /// As [`Session::builder`], for an engine whose options replace its backend: they are given the `owner`, in which
    /// `backend` finds the present one.
    pub fn with_owner(name: &str, mut owner: B, backend: fn(&mut B) -> &mut dyn Backend) -> Self {
        Self {
            name: name.to_owned(),
            author: "unknown".to_owned(),
            options: standard_options(backend(&mut owner).parameters()),
            embedded: Embedded { owner, backend, appliers: Vec::new() },
        }
    }

    /// The author, as UCI shows them.
    pub fn author(self, author: &str) -> Self {
        Self { author: author.to_owned(), ..self }
    }

    /// Adds an option. Between searches, `apply` is given each new value; the backend must start at the default. If it
    /// fails, the user is told why and the old value returns.
    ///
    /// # Panics
    /// If the engine has an option of that name already.
    pub fn option(
        self,
        definition: Definition,
        apply: impl Fn(&mut B, &Value) -> Result<(), BackendError> + Send + 'static,
    ) -> Self {
        self.add(definition, Effect::Own, Box::new(move |backend, value, _| apply(backend, value)))
    }

    /// As [`option`](Self::option), for one of [`Kind::File`](crate::options::Kind::File): `apply` is given the file's
    /// contents, or nothing for an empty path.
    pub fn file_option(
        self,
        definition: Definition,
        apply: impl Fn(&mut B, Option<&[u8]>) -> Result<(), BackendError> + Send + 'static,
    ) -> Self {
        self.add(definition, Effect::OwnFile, Box::new(move |backend, _, contents| apply(backend, contents)))
    }

    fn add(mut self, definition: Definition, effect: fn(usize) -> Effect, apply: Box<Apply<B>>) -> Self {
        let is_taken = self.options.iter().any(|(known, _)| is_same_name(known.name(), definition.name()));
        assert!(!is_taken, "the engine has an option `{}` already", definition.name());
        self.options.push((definition, effect(self.embedded.appliers.len())));
        self.embedded.appliers.push(apply);
        self
    }

    /// The engine, idle at the starting position, with no access to files.
    ///
    /// # Panics
    /// If an option [needs](Definition::needing) one that the engine lacks.
    pub fn build(self) -> Session {
        Session {
            name: self.name,
            author: self.author,
            referee: Referee::new(),
            player: Player::default(),
            policy: Policy::new(),
            settings: Settings::new(self.options),
            remarks_made: HashSet::new(),
            files: LoadedFiles::default(),
            storage: Box::new(NoStorage),
            is_saved: false,
            search: None,
            thinker: Thinker::new(self.embedded),
            interrupter: crate::Interrupter::default(),
            cluster: None,
            events: VecDeque::new(),
        }
    }
}

impl<B> fmt::Debug for SessionBuilder<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionBuilder").field("name", &self.name).finish_non_exhaustive()
    }
}
