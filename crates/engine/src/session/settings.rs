//! Acting on options.

use gambol_search::{Parameters, Searcher};

use super::Session;
use super::search::Purpose;
use crate::choice::Dice;
use crate::options::registry::{CLEAR_HASH, HASH, OPPONENT, PRESET, SEED, SYZYGY_PATH, THREADS, UCI_OPPONENT};
use crate::options::{Kind, OptionError, Options};
use crate::task::SharedSearcher;
use crate::{Event, StorageError};

impl Session {
    /// The options and their values.
    pub const fn options(&self) -> &Options {
        &self.options
    }

    /// Sets an option. Memory is taken and files are read when the session is next polled between searches; if that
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

    pub(super) fn settle_options(&mut self) {
        for (name, old) in std::mem::take(&mut self.unsettled) {
            if let Err(error) = self.act_on(&name) {
                self.events.push_back(Event::Trouble(format!("{name} is unchanged: {error}")));
                let _ = self.options.set(&name, &old.to_string());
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
                let tablebase = path.map(|folders| self.storage.tablebase(folders)).transpose()?;
                self.searcher.with(|searcher| searcher.set_tablebase(tablebase));
            }
            UCI_OPPONENT => {
                // The name follows the title, the rating and `human` or `computer`.
                let name: Vec<_> = value.text().split_whitespace().skip(3).collect();
                self.options.set(OPPONENT, &name.join(" "))?;
            }
            _ if name == PRESET || Parameters::default().iter().any(|parameter| parameter.name == name) => {
                let parameters = self.parameters()?;
                self.searcher.with(|searcher| searcher.set_parameters(parameters));
            }
            _ => {}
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
        for (definition, _) in self.options.iter() {
            if [HASH, THREADS, PRESET, SYZYGY_PATH].contains(&definition.name()) {
                self.unsettled.push((definition.name().to_owned(), definition.default_value().clone()));
            }
        }
    }
}
