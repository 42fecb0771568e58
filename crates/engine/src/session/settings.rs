//! Setting options, and acting on them.

use std::error::Error;
use std::io::{self, Read};
use std::sync::Arc;

use gambol_board::Color;
use gambol_search::Parameters;

use super::Session;
use super::search::Purpose;
use crate::options::{Definition, OptionError, Options, Value};
use crate::policy::{Archive, Handicap};
use crate::settings::{Change, Effect};
use crate::text::excerpt;
use crate::{Event, Storage, StorageError};

/// An endless file, such as a device, must not take all the memory.
const LARGEST_FILE: u64 = 256 << 20;

impl Session {
    /// The options and their values, but for those that are [set for one side](Self::set_option_for).
    pub const fn options(&self) -> &Options {
        self.choices.shared()
    }

    /// Sets an option. Memory is taken and files are read when the session is next used between searches; if that
    /// fails, an [`Event::Trouble`] says why and the old value returns. Pondering and analysis start afresh.
    ///
    /// # Errors
    /// If there is no such option or it does not take the value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.choose_option(None, name, value)
    }

    /// As [`set_option`](Self::set_option), but stops any search and acts at once.
    ///
    /// # Errors
    /// Also if the value cannot be acted on. The old value then stays.
    pub fn apply_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.options().definition(name)?.parse(value)?;
        self.cancel();
        self.settle_options();
        self.set_option(name, value)?;
        self.act_on_changes().into_iter().next().map_or(Ok(()), Err)
    }

    /// Sets an option for when the engine plays this side, until it is set for both.
    ///
    /// # Errors
    /// As [`set_option`](Self::set_option).
    pub fn set_option_for(&mut self, side: Color, name: &str, value: &str) -> Result<(), OptionError> {
        self.choose_option(Some(side), name, value)
    }

    /// The options that have been set for this side alone.
    pub fn options_for(&self, side: Color) -> impl Iterator<Item = (&Definition, &Value)> {
        self.choices.own(side)
    }

    /// Gives White the options of Black, and Black those of White.
    pub fn swap_options(&mut self) {
        self.choices.swap_sides();
    }

    /// The rating at which the engine plays this side, if its strength is limited by `UCI_Elo` or a level.
    pub fn rating(&self, side: Color) -> Option<u32> {
        self.choices.settings_for(side).style().handicap.map(Handicap::rating)
    }

    /// The switches and margins that the preset `default` stands for, if the search is Gambol's.
    pub const fn parameters(&self) -> Option<&Parameters> {
        self.thinker.parameters.as_ref()
    }

    /// Replaces those, and drops any search.
    pub fn set_parameters(&mut self, parameters: Parameters) {
        self.cancel();
        self.thinker.parameters = Some(parameters);
        let outcome = self.thinker.use_preset(&self.choices.settings().preset, self.choices.wanted());
        self.events.extend(outcome.err().map(|error| Event::Trouble(error.to_string())));
    }

    fn choose_option(&mut self, side: Option<Color>, name: &str, value: &str) -> Result<(), OptionError> {
        let is_changed = self.choices.set(side, name, value)?;
        if self.options().definition(name)?.name() == "UCI_Opponent" {
            // The name follows the title, the rating and `human` or `computer`.
            self.choices.set(side, "Opponent", &value.split_whitespace().skip(3).collect::<Vec<_>>().join(" "))?;
        }
        let is_open_ended = |purpose| matches!(purpose, Purpose::Ponder(_) | Purpose::Analysis);
        if is_changed && self.search.as_ref().is_some_and(|search| is_open_ended(search.purpose)) {
            self.cancel();
        }
        Ok(())
    }

    /// Acts on the options that have been set, unless a search is using the old ones.
    pub(super) fn settle_options(&mut self) {
        if self.search.is_none() {
            let refusals = self.act_on_changes();
            self.events.extend(refusals.iter().map(|refusal| Event::Trouble(refusal.to_string())));
        }
    }

    fn act_on_changes(&mut self) -> Vec<OptionError> {
        let mut refusals = Vec::new();
        self.choices.take_side(self.role().side(self.referee.mover()));
        while let Some(change) = self.choices.next_change() {
            let Some(effect) = self.choices.effect(change.index) else {
                self.choices.accept(change.index);
                continue;
            };
            let (definition, value) = self.choices.wanted().at(change.index).clone();
            if let Err(error) = self.act(&effect, change, &value) {
                self.choices.withdraw(change.index);
                refusals.push(refusal(&definition, &value, &*error));
                continue;
            }
            self.choices.accept(change.index);
            self.shelf.tidy(&self.choices);
            if let Some(cluster) = self.cluster.as_ref().filter(|_| effect.bears_on_search()) {
                cluster.set_option(definition.name(), &value.to_string());
            }
        }
        refusals
    }

    fn act(&mut self, effect: &Effect, change: Change, value: &Value) -> Result<(), StorageError> {
        let Self { choices, thinker, policy, shelf, storage, events, .. } = self;
        let (settings, mut warn) = (choices.settings(), |fault| events.push_back(Event::Trouble(fault)));
        match effect {
            Effect::Hash => thinker.backend.with(|backend| backend.set_hash_size(settings.hash))?,
            Effect::Threads => thinker.backend.with(|backend| backend.set_threads(settings.threads))?,
            Effect::ClearHash => thinker.clear(),
            Effect::Parameters => thinker.use_preset(&settings.preset, choices.wanted())?,
            Effect::ProbeLimit => thinker.use_tables(settings.probe_limit),
            Effect::Tables => {
                let load = |folders: &str| storage.tablebase(folders, &mut warn);
                thinker.tables = shelf.fetch(change, settings.table_folders.as_deref(), load)?;
                thinker.use_tables(settings.probe_limit);
            }
            Effect::Book => {
                policy.book = shelf.fetch(change, settings.book_file.as_deref(), |path| {
                    let book = storage.book(path)?;
                    if let faults @ [first, ..] = book.faults() {
                        warn(format!("{path}:{first} (faults in all: {}; the rest of the book is used)", faults.len()));
                    }
                    Ok(Arc::new(book))
                })?;
            }
            Effect::Seed => policy.reseed(settings.seed),
            Effect::Study => {
                policy.archive = shelf.fetch(change, settings.study_file.as_deref(), |path| {
                    let (archive, fault) = Archive::read(storage.open(path)?)?;
                    if let Some(fault) = fault {
                        warn(format!("{path}:{fault} (the sound games are studied)"));
                    }
                    Ok(Arc::new(archive))
                })?;
                policy.study(settings.opponent.as_deref());
            }
            Effect::Opponent => policy.study(settings.opponent.as_deref()),
            Effect::Own { apply, reads_file } => {
                let path = Some(value.text()).filter(|path| *reads_file && !path.is_empty());
                let apply = |contents: Option<&[u8]>| thinker.backend.with(|backend| apply(backend, value, contents));
                // Only contents that are accepted may replace those on the shelf.
                let mut is_applied = false;
                let contents = shelf.fetch(change, path, |path| {
                    let contents = read(&**storage, path)?;
                    is_applied = true;
                    apply(Some(&contents)).map(|()| contents)
                })?;
                if !is_applied {
                    apply(contents.as_deref())?;
                }
                thinker.evaluator = thinker.backend.with(|backend| backend.copy_evaluator());
            }
        }
        Ok(())
    }
}

fn read(storage: &dyn Storage, path: &str) -> Result<Arc<[u8]>, StorageError> {
    let mut contents = Vec::new();
    match storage.open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut contents)? as u64 {
        ..=LARGEST_FILE => Ok(contents.into()),
        _ => Err("the file is longer than 256 MiB".into()),
    }
}

fn refusal(definition: &Definition, value: &Value, error: &(dyn Error + 'static)) -> OptionError {
    let mut causes = std::iter::successors(Some(error), |&error| error.source());
    OptionError::Refused {
        name: definition.name().to_owned(),
        value: excerpt(&value.to_string()),
        cause: error.to_string(),
        kind: causes.find_map(|cause| cause.downcast_ref()).map_or(io::ErrorKind::Other, io::Error::kind),
    }
}
