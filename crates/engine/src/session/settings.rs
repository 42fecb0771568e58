//! Acting on options.

use std::str::FromStr;
use std::sync::Arc;

use gambol_eval::{Oracle, Rebel};
use gambol_formats::book::Book;
use gambol_formats::read_text;
use gambol_search::{Parameters, Searcher};

use super::Session;
use super::search::Purpose;
use crate::choice::{Dice, Study};
use crate::evaluator::AnyEvaluator;
use crate::internal::excerpt;
use crate::options::registry::{
    BOOK_FILE, CLEAR_HASH, CRITERIA, EVALUATOR, HASH, OF_THE_SEARCHER, OPPONENT, PRESET, RULES_FILE, SEED, STUDY_FILE,
    SYZYGY_PATH, THREADS, UCI_OPPONENT, WEIGHTS_FILE,
};
use crate::options::{Kind, OptionError, Options};
use crate::task::SharedSearcher;
use crate::{Event, StorageError};

impl Session {
    /// The options and their values.
    pub const fn options(&self) -> &Options {
        &self.options
    }

    /// Sets an option. Memory is taken and files are read when the session is next used between searches; if that
    /// fails, an [`Event::Trouble`] says why and the old value returns. Pondering and analysis start afresh.
    ///
    /// # Errors
    /// If there is no such option or it does not take the value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let old = self.options.set(name, value)?;
        let definition = self.options.definition(name)?;
        // Naming the same file again reads it again.
        if old == self.options[name] && !matches!(definition.kind(), Kind::Button | Kind::File) {
            return Ok(());
        }
        if self.unsettled.iter().all(|(name, _)| name != definition.name()) {
            self.unsettled.push((definition.name().to_owned(), old));
        }
        if self.search.as_ref().is_some_and(|search| matches!(search.purpose, Purpose::Ponder(_) | Purpose::Analysis)) {
            self.cancel();
        }
        Ok(())
    }

    /// Acts on the options that have been set, unless a search is using the old ones.
    pub(super) fn settle_options(&mut self) {
        if self.search.is_some() {
            return;
        }
        for (name, old) in std::mem::take(&mut self.unsettled) {
            let value = self.options[&name].to_string();
            if let Err(error) = self.act_on(&name) {
                self.warn(format!("{name} cannot be {}: {error}", excerpt(&value)));
                let _ = self.options.set(&name, &old.to_string());
            } else if let Some(cluster) = self.cluster.as_ref().filter(|_| OF_THE_SEARCHER.contains(&&*name)) {
                cluster.set_option(&name, &value);
            }
        }
    }

    fn act_on(&mut self, name: &str) -> Result<(), StorageError> {
        let value = self.options[name].clone();
        let path = Some(value.text()).filter(|path| !path.is_empty());
        match name {
            HASH => self.searcher.with(|searcher| searcher.set_hash_size(value.number() as usize))?,
            THREADS => self.searcher.with(|searcher| searcher.set_threads(value.number() as usize))?,
            CLEAR_HASH => self.clear_searcher(),
            SEED => self.reseed(),
            SYZYGY_PATH => {
                let warn = &mut |fault| self.events.push_back(Event::Trouble(fault));
                let tablebase = path.map(|folders| self.storage.tablebase(folders, warn)).transpose()?;
                self.searcher.with(|searcher| searcher.set_tablebase(tablebase));
            }
            EVALUATOR | WEIGHTS_FILE | RULES_FILE | CRITERIA => {
                self.evaluator = self.build_evaluator(name)?;
                self.searcher.with(|searcher| searcher.set_evaluator(self.evaluator.clone()));
            }
            BOOK_FILE => {
                self.book = path.map(|path| self.storage.book(path)).transpose()?;
                if let Some(faults @ [first, ..]) = self.book.as_ref().map(Book::faults) {
                    self.warn(format!(
                        "{value}:{first} (faults in all: {}; the rest of the book is used)",
                        faults.len()
                    ));
                }
            }
            STUDY_FILE | OPPONENT => self.study_opponent()?,
            UCI_OPPONENT => {
                // The name follows the title, the rating and `human` or `computer`.
                let name: Vec<_> = value.text().split_whitespace().skip(3).collect();
                self.options.set(OPPONENT, &name.join(" "))?;
                self.study_opponent()?;
            }
            _ if name == PRESET || Parameters::default().iter().any(|parameter| parameter.name == name) => {
                let parameters = self.parameters()?;
                self.searcher.with(|searcher| searcher.set_parameters(parameters));
            }
            _ => {}
        }
        Ok(())
    }

    fn warn(&mut self, message: String) {
        self.events.push_back(Event::Trouble(message));
    }

    /// Builds the evaluator on account of one option. The faults of the others are theirs to report.
    fn build_evaluator(&self, changed: &str) -> Result<AnyEvaluator, StorageError> {
        let weights = self.load(WEIGHTS_FILE, changed)?;
        let (rules, criteria) = (self.load(RULES_FILE, changed)?, self.load(CRITERIA, changed)?);
        Ok(match self.options[EVALUATOR].text() {
            "oracle" => AnyEvaluator::Oracle(Oracle::new(Rebel::with_weights(weights), rules)),
            "bishbosh" => AnyEvaluator::Bishbosh(criteria),
            _ => AnyEvaluator::Rebel(Rebel::with_weights(weights)),
        })
    }

    /// What an option's file or text holds, or the default if it is empty.
    fn load<T: Default + FromStr<Err: Into<StorageError>>>(
        &self,
        name: &str,
        changed: &str,
    ) -> Result<T, StorageError> {
        let parse = |text: &str| text.parse::<T>().map_err(Into::into);
        let loaded = match self.options[name].text() {
            "" => Ok(T::default()),
            text if name == CRITERIA => parse(text),
            path => self.storage.open(path).and_then(|file| parse(&read_text(file)?)),
        };
        loaded.or_else(|error| if name == changed { Err(error) } else { Ok(T::default()) })
    }

    fn study_opponent(&mut self) -> Result<(), StorageError> {
        let (path, name) = (self.options[STUDY_FILE].text(), self.options[OPPONENT].text());
        self.study = None;
        if !path.is_empty() {
            let (study, fault) = Study::read(self.storage.open(path)?, name);
            self.events
                .extend(fault.map(|fault| Event::Trouble(format!("{path}:{fault} (the sound games are studied)"))));
            self.study = Some(Arc::new(study));
        }
        Ok(())
    }

    /// The preset, with the parameters that a build for tuning has moved from their defaults.
    fn parameters(&self) -> Result<Parameters, StorageError> {
        let mut parameters = Parameters::preset(self.options[PRESET].text()).unwrap_or_default();
        for parameter in Parameters::default().iter().filter(|_| cfg!(feature = "tuning")) {
            let value = self.options[parameter.name].number() as i32;
            if value != parameter.value {
                parameters.set(parameter.name, value)?;
            }
        }
        Ok(parameters)
    }

    pub(super) fn reseed(&mut self) {
        self.dice = u64::try_from(self.options[SEED].number()).map_or_else(|_| Dice::unpredictable(), Dice::new);
    }

    pub(super) fn clear_searcher(&mut self) {
        if !std::mem::replace(&mut self.blank, true) {
            self.searcher.with(Searcher::clear);
        }
    }

    /// Replaces a searcher that failed, since nothing is known of its state.
    pub(super) fn recover(&mut self, cause: &str) {
        self.events.push_back(Event::Trouble(format!("the search failed: {cause}")));
        self.searcher = SharedSearcher::new(self.evaluator.clone());
        self.searcher.with(|searcher| searcher.set_peers(self.cluster.clone().map(|cluster| cluster as _)));
        for (definition, _) in self.options.iter() {
            if OF_THE_SEARCHER.contains(&definition.name()) {
                self.unsettled.push((definition.name().to_owned(), definition.default_value().clone()));
            }
        }
    }
}
