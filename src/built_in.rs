//! Gambol's own engine: its search with a choice of four evaluators. It is built as any embedder's would be.

use std::fmt;
use std::str::FromStr;

use gambol_engine::options::{Definition, Key, Options};
use gambol_engine::{Backend, BackendError, Session, SessionBuilder};
use gambol_eval::{Criteria, Oracle, Rebel, Rules, Weights};
use gambol_formats::read_text;
use gambol_nnue::{Network, Neural};
use gambol_search::Searcher;
use gambol_traits::Evaluator;

/// The name and version of Gambol's own engine, as interfaces and saved games show it.
pub const NAME: &str = concat!("Gambol ", env!("CARGO_PKG_VERSION"));

/// The option `Evaluator`.
pub const EVALUATOR: Key<EvaluatorKind> = Key::choice(
    "Evaluator",
    &[EvaluatorKind::Neural, EvaluatorKind::Rebel, EvaluatorKind::Oracle, EvaluatorKind::Bishbosh],
    "The network, Rebel, Rebel with the oracle's plans, or bishbosh's criteria.",
);

/// The option `NetworkFile`.
pub const NETWORK_FILE: Key<String> =
    Key::file("NetworkFile", "A network for the neural evaluator, in place of the built-in one.");

/// The option `WeightsFile`.
pub const WEIGHTS_FILE: Key<String> = Key::file("WeightsFile", "Weights for Rebel, in place of the built-in ones.");

/// The option `RulesFile`.
pub const RULES_FILE: Key<String> = Key::file("RulesFile", "Plans for the oracle, in place of the built-in ones.");

/// The option `Criteria`.
pub const CRITERIA: Key<String> =
    Key::text("Criteria", "Weights for the bishbosh evaluator, as in mobility=0.1,defence=0.02.");

/// The evaluators that Gambol's own engine can play with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EvaluatorKind {
    /// [`Neural`].
    #[default]
    Neural,
    /// [`Rebel`].
    Rebel,
    /// [`Oracle`].
    Oracle,
    /// [`Criteria`].
    Bishbosh,
}

impl fmt::Display for EvaluatorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// Gambol's own engine, idle at the starting position. It has no access to files until it is
/// [given some](Session::set_storage).
///
/// ```
/// use gambol::built_in::{EVALUATOR, EvaluatorKind};
/// use gambol::{Game, Request};
///
/// let mut session = gambol::session();
/// session.set(EVALUATOR, EvaluatorKind::Rebel)?;
/// let thought = session.analyse(&Game::default(), &Request::to_depth(4))?;
/// assert_eq!(thought.report.depth(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn session() -> Session {
    let [evaluator, network, weights, rules, criteria] = definitions();
    let searcher = Box::new(Searcher::without_table(Neural::new()));
    let engine = Engine { knowledge: Knowledge::default(), searcher };
    SessionBuilder::with_owner(NAME, engine, |engine| &mut *engine.searcher)
        .author("the Gambol project")
        .option(evaluator, |engine, name| engine.change(|knowledge| knowledge.kind = EVALUATOR.read(name)))
        .file_option(network, |engine, file| {
            let network = file.map(Network::from_bytes).transpose()?;
            engine.change(|knowledge| knowledge.network = network)
        })
        .file_option(weights, |engine, file| {
            let weights = file.map(parse).transpose()?;
            engine.change(|knowledge| knowledge.weights = weights)
        })
        .file_option(rules, |engine, file| {
            let rules = file.map(parse).transpose()?;
            engine.change(|knowledge| knowledge.rules = rules)
        })
        .option(criteria, |engine, text| {
            let criteria = if text.text().is_empty() { None } else { Some(text.text().parse()?) };
            engine.change(|knowledge| knowledge.criteria = criteria)
        })
        .build()
}

/// The options of Gambol's own engine, at their defaults.
pub fn options() -> Options {
    Options::standard().iter().map(|(definition, _)| definition.clone()).chain(definitions()).collect()
}

fn definitions() -> [Definition; 5] {
    use EvaluatorKind::{Bishbosh, Neural, Oracle, Rebel};
    [
        EVALUATOR.definition(),
        NETWORK_FILE.definition().needing(EVALUATOR, [Neural]),
        WEIGHTS_FILE.definition().needing(EVALUATOR, [Rebel, Oracle]),
        RULES_FILE.definition().needing(EVALUATOR, [Oracle]),
        CRITERIA.definition().needing(EVALUATOR, [Bishbosh]),
    ]
}

fn parse<T: FromStr<Err: Into<BackendError>>>(file: &[u8]) -> Result<T, BackendError> {
    read_text(file)?.parse().map_err(Into::into)
}

struct Engine {
    knowledge: Knowledge,
    searcher: Box<dyn AnySearcher>,
}

impl Engine {
    /// Nothing changes if the new search cannot be started.
    fn change(&mut self, change: impl FnOnce(&mut Knowledge)) -> Result<(), BackendError> {
        let mut knowledge = self.knowledge.clone();
        change(&mut knowledge);
        self.searcher = self.searcher.successor_with(&mut knowledge)?;
        self.knowledge = knowledge;
        Ok(())
    }
}

/// What the evaluators are made of. A part that is missing is the built-in one, which is read when it is first used.
#[derive(Clone, Default)]
struct Knowledge {
    kind: EvaluatorKind,
    network: Option<Network>,
    weights: Option<Weights>,
    rules: Option<Rules>,
    criteria: Option<Criteria>,
}

impl Knowledge {
    fn neural(&mut self) -> Neural {
        Neural::with_network(self.network.get_or_insert_default().clone())
    }

    fn rebel(&mut self) -> Rebel {
        Rebel::with_weights(self.weights.get_or_insert_default().clone())
    }

    fn oracle(&mut self) -> Oracle<Rebel> {
        Oracle::new(self.rebel(), self.rules.get_or_insert_default().clone())
    }
}

/// Each evaluator has a search compiled for it.
trait AnySearcher: Backend {
    fn successor_with(&self, knowledge: &mut Knowledge) -> Result<Box<dyn AnySearcher>, BackendError>;
}

impl<E: Evaluator + Clone + Send + 'static> AnySearcher for Searcher<E> {
    fn successor_with(&self, knowledge: &mut Knowledge) -> Result<Box<dyn AnySearcher>, BackendError> {
        Ok(match knowledge.kind {
            EvaluatorKind::Neural => Box::new(self.successor(knowledge.neural())?),
            EvaluatorKind::Rebel => Box::new(self.successor(knowledge.rebel())?),
            EvaluatorKind::Oracle => Box::new(self.successor(knowledge.oracle())?),
            EvaluatorKind::Bishbosh => Box::new(self.successor(knowledge.criteria.clone().unwrap_or_default())?),
        })
    }
}
