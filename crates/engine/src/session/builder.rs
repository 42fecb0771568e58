//! Putting a session together.

use std::any::Any;
use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::Session;
use crate::options::{Definition, Value};
use crate::player::Player;
use crate::policy::Policy;
use crate::referee::Referee;
use crate::settings::{Choices, Effect, Shelf, standard_options};
use crate::storage::NoStorage;
use crate::thinker::Thinker;
use crate::{Backend, BackendError};

/// Makes a [`Session`] around a backend of your own. The engine has all of Gambol's options but those of its evaluators.
///
/// ```
/// use gambol_engine::options::{Definition, Kind};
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
/// let weight = Definition::new("Weight", Kind::Number(1..=9), "The centipawns for each legal move.");
/// let mut session = Session::builder("Roamer 1.0", Searcher::new(Mobility(1)))
///     .author("You")
///     .option(weight, |searcher, value| Ok(searcher.set_evaluator(Mobility(value.number() as i32))))
///     .build();
/// session.set_option("Weight", "3")?;
/// assert_eq!(session.evaluate().centipawns(), 60);
/// # Ok::<(), gambol_engine::options::OptionError>(())
/// ```
#[must_use]
pub struct SessionBuilder<B> {
    name: String,
    author: String,
    thinker: Thinker,
    options: Vec<(Definition, Option<Effect>)>,
    implication: Option<[&'static str; 3]>,
    backend: PhantomData<B>,
}

impl Session {
    /// Begins an engine of this name, such as `Roamer 1.0`, that searches with `backend`.
    pub fn builder<B: Backend>(name: &str, backend: B) -> SessionBuilder<B> {
        SessionBuilder {
            name: name.to_owned(),
            author: "unknown".to_owned(),
            options: standard_options(backend.parameters()),
            thinker: Thinker::new(backend),
            implication: None,
            backend: PhantomData,
        }
    }
}

impl<B: Backend> SessionBuilder<B> {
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
        apply: impl Fn(&mut B, &Value) -> Result<(), BackendError> + Send + Sync + 'static,
    ) -> Self {
        self.add(definition, move |backend, value, _| apply(backend, value))
    }

    /// As [`option`](Self::option), for one of [`Kind::File`](crate::options::Kind::File): `apply` is given the file's
    /// contents, or nothing for an empty path.
    pub fn file_option(
        self,
        definition: Definition,
        apply: impl Fn(&mut B, Option<&[u8]>) -> Result<(), BackendError> + Send + Sync + 'static,
    ) -> Self {
        let mut builder = self.add(definition, move |backend, _, contents| apply(backend, contents));
        if let Some((_, Some(Effect::Own { reads_file, .. }))) = builder.options.last_mut() {
            *reads_file = true;
        }
        builder
    }

    fn add(
        mut self,
        definition: Definition,
        apply: impl Fn(&mut B, &Value, Option<&[u8]>) -> Result<(), BackendError> + Send + Sync + 'static,
    ) -> Self {
        let is_new =
            self.options.iter().all(|(known, _)| known.key().replace('-', "") != definition.key().replace('-', ""));
        assert!(is_new, "the engine has an option `{}` already", definition.name());
        let apply = Arc::new(move |backend: &mut dyn Backend, value: &Value, contents: Option<&[u8]>| {
            (backend as &mut dyn Any).downcast_mut().map_or(Ok(()), |backend| apply(backend, value, contents))
        });
        self.options.push((definition, Some(Effect::Own { apply, reads_file: false })));
        self
    }

    /// While `cause` is not empty, `option` has this value unless it is set.
    pub(crate) fn implying(self, cause: &'static str, option: &'static str, value: &'static str) -> Self {
        Self { implication: Some([cause, option, value]), ..self }
    }

    /// The engine, idle at the starting position, with no access to files.
    pub fn build(self) -> Session {
        Session {
            name: self.name,
            author: self.author,
            referee: Referee::new(),
            player: Player::default(),
            policy: Policy::new(),
            choices: Choices::new(self.options, self.implication),
            shelf: Shelf::default(),
            storage: Box::new(NoStorage),
            is_saved: false,
            search: None,
            thinker: self.thinker,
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
