//! Gambol's own engine: its search with a choice of four evaluators. It is built as any embedder's would be.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use gambol_board::Game;
use gambol_eval::{Criteria, Oracle, Rebel, Rules, Weights};
use gambol_formats::read_text;
use gambol_nnue::{Network, Neural};
use gambol_search::{Handle, Limits, Observer, Parameters, Peers, Report, Searcher, TimeSource};
use gambol_traits::{Evaluator, Tablebase};

use crate::options::{Definition, Kind, Options};
use crate::{Backend, BackendError, NAME, Session, SessionBuilder};

const EVALUATORS: [(&str, Choice); 4] =
    [("neural", Choice::Neural), ("rebel", Choice::Rebel), ("oracle", Choice::Oracle), ("bishbosh", Choice::Bishbosh)];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Choice {
    #[default]
    Neural,
    Rebel,
    Oracle,
    Bishbosh,
}

/// All that the evaluators are made of, whichever is in use.
#[derive(Clone, Default)]
struct Knowledge {
    choice: Choice,
    network: Network,
    weights: Weights,
    rules: Rules,
    criteria: Criteria,
}

/// Parsing the built-in weights and rules is most of the cost of a new session.
static BUILT_IN: LazyLock<Knowledge> = LazyLock::new(Knowledge::default);

/// Each evaluator has a search compiled for it.
trait AnySearcher: Backend {
    fn successor_with(&self, knowledge: Knowledge) -> Result<Box<dyn AnySearcher>, BackendError>;
}

impl<E: Evaluator + Clone + Send + 'static> AnySearcher for Searcher<E> {
    fn successor_with(&self, knowledge: Knowledge) -> Result<Box<dyn AnySearcher>, BackendError> {
        let Knowledge { choice, network, weights, rules, criteria } = knowledge;
        Ok(match choice {
            Choice::Neural => Box::new(self.successor(Neural::with_network(network))?),
            Choice::Rebel => Box::new(self.successor(Rebel::with_weights(weights))?),
            Choice::Oracle => Box::new(self.successor(Oracle::new(Rebel::with_weights(weights), rules))?),
            Choice::Bishbosh => Box::new(self.successor(criteria)?),
        })
    }
}

struct BuiltIn {
    knowledge: Knowledge,
    searcher: Box<dyn AnySearcher>,
}

impl BuiltIn {
    fn change(&mut self, change: impl FnOnce(&mut Knowledge)) -> Result<(), BackendError> {
        let mut knowledge = self.knowledge.clone();
        change(&mut knowledge);
        (self.searcher, self.knowledge) = (self.searcher.successor_with(knowledge.clone())?, knowledge);
        Ok(())
    }
}

fn definitions() -> [Definition; 5] {
    let evaluators = Kind::one_of(EVALUATORS.map(|(name, _)| name));
    [
        Definition::new(
            "Evaluator",
            evaluators,
            "The network, Rebel, Rebel with the oracle's plans, or bishbosh's criteria.",
        ),
        Definition::new("NetworkFile", Kind::File, "A network for the neural evaluator, in place of the built-in one."),
        Definition::new("WeightsFile", Kind::File, "Weights for Rebel, which then plays unless an evaluator is named."),
        Definition::new("RulesFile", Kind::File, "Plans for the oracle, in place of the built-in ones."),
        Definition::new("Criteria", Kind::Text, "Weights for the bishbosh evaluator, as in mobility=0.1,defence=0.02."),
    ]
}

fn builder() -> SessionBuilder<BuiltIn> {
    let [evaluator, network, weights, rules, criteria] = definitions();
    let searcher = Box::new(Searcher::without_table(Neural::new()));
    Session::builder(NAME, BuiltIn { knowledge: BUILT_IN.clone(), searcher })
        .author("the Gambol project")
        .option(evaluator, |engine, name| {
            let (_, choice) = EVALUATORS.into_iter().find(|(known, _)| *known == name.text()).unwrap_or_default();
            engine.change(|knowledge| knowledge.choice = choice)
        })
        .file_option(network, |engine, file| {
            let network = file.map(Network::from_bytes).transpose()?.unwrap_or_default();
            engine.change(|knowledge| knowledge.network = network)
        })
        .file_option(weights, |engine, file| {
            let weights = parse(file)?;
            engine.change(|knowledge| knowledge.weights = weights)
        })
        .file_option(rules, |engine, file| {
            let rules = parse(file)?;
            engine.change(|knowledge| knowledge.rules = rules)
        })
        .option(criteria, |engine, text| {
            let criteria = parse(Some(text.text().as_bytes()).filter(|text| !text.is_empty()))?;
            engine.change(|knowledge| knowledge.criteria = criteria)
        })
        .implying("WeightsFile", "Evaluator", "rebel")
}

fn parse<T: Default + FromStr<Err: Into<BackendError>>>(file: Option<&[u8]>) -> Result<T, BackendError> {
    file.map_or_else(|| Ok(T::default()), |file| read_text(file)?.parse().map_err(Into::into))
}

impl Session {
    /// Gambol's own engine, idle at the starting position, with no access to files.
    pub fn new() -> Self {
        builder().build()
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The options of Gambol's own engine, at their defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Default for Options {
    fn default() -> Self {
        let standard = crate::settings::standard_options(Some(&Parameters::default()));
        standard.into_iter().map(|(definition, _)| definition).chain(definitions()).collect()
    }
}

impl Backend for BuiltIn {
    fn search_with(&mut self, game: &Game, limits: &Limits, handle: &Handle, observer: &mut dyn Observer) -> Report {
        self.searcher.search_with(game, limits, handle, observer)
    }

    fn copy_evaluator(&self) -> Box<dyn Evaluator + Send> {
        self.searcher.copy_evaluator()
    }

    fn clear(&mut self) {
        self.searcher.clear();
    }

    fn set_hash_size(&mut self, megabytes: usize) -> Result<(), BackendError> {
        self.searcher.set_hash_size(megabytes)
    }

    fn set_threads(&mut self, threads: usize) -> Result<(), BackendError> {
        self.searcher.set_threads(threads)
    }

    fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) {
        self.searcher.set_tablebase(tablebase);
    }

    fn parameters(&self) -> Option<&Parameters> {
        self.searcher.parameters()
    }

    fn set_parameters(&mut self, parameters: Parameters) {
        self.searcher.set_parameters(parameters);
    }

    fn set_time_source(&mut self, time_source: Arc<dyn TimeSource>) {
        self.searcher.set_time_source(time_source);
    }

    fn set_peers(&mut self, peers: Option<Arc<dyn Peers>>) {
        self.searcher.set_peers(peers);
    }

    fn take_faults(&mut self) -> Vec<String> {
        self.searcher.take_faults()
    }
}
