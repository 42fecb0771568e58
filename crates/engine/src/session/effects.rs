//! Acting on the options that have been set: taking memory, starting threads and reading files.

use std::error::Error;
use std::io::{self, Read};
use std::sync::Arc;

use super::Session;
use crate::options::{
    BOOK_FILE, Definition, HASH, OPPONENT, OptionError, SEED, STUDY_FILE, SYZYGY_PATH, SYZYGY_PROBE_LIMIT, THREADS,
    Value,
};
use crate::policy::{Archive, load_openings};
use crate::settings::{Change, Effect};
use crate::text::excerpt;
use crate::{Event, Storage, StorageError};

/// An endless file, such as a device, must not take all the memory.
const LARGEST_FILE: u64 = 256 << 20;

impl Session {
    /// Acts on the options that have been set, unless a search is using the old ones.
    pub(super) fn settle_options(&mut self) {
        let refusals = self.act_on_changes();
        self.events.extend(refusals.iter().map(|refusal| Event::Trouble(refusal.to_string())));
    }

    pub(super) fn act_on_changes(&mut self) -> Vec<OptionError> {
        let mut refusals = Vec::new();
        if self.search.is_some() {
            return refusals;
        }
        self.settings.take_side(self.role().side(self.referee.mover()));
        while let Some(change) = self.settings.next_change() {
            if let Err(error) = self.act(change) {
                let (definition, value) = self.settings.current().at(change.option);
                refusals.push(refusal(definition, value, &*error));
                self.settings.withdraw(change.option);
                continue;
            }
            self.settings.accept(change.option);
            self.files.retain(|path| self.settings.assignments().mention(path));
            if change.effect.bears_on_search() {
                self.tell_cluster(change.option);
            }
        }
        refusals
    }

    fn act(&mut self, change: Change) -> Result<(), StorageError> {
        let options = self.settings.current();
        let (_, value) = options.at(change.option);
        match change.effect {
            Effect::None => {}
            Effect::Hash => self.thinker.with_backend(|backend| backend.set_hash_size(options.get(HASH)))?,
            Effect::Threads => self.thinker.with_backend(|backend| backend.set_threads(options.get(THREADS)))?,
            Effect::ClearHash => self.thinker.clear(),
            Effect::Parameters => self.thinker.use_parameters(options)?,
            Effect::ProbeLimit => {
                self.thinker.use_tables(self.thinker.tables.clone(), options.get(SYZYGY_PROBE_LIMIT))?;
            }
            Effect::Tables => self.load_tables(change)?,
            Effect::Book => self.load_book(change)?,
            Effect::Handicap => load_openings(),
            Effect::Seed => self.policy.reseed(options.get(SEED)),
            Effect::Study => self.load_archive(change)?,
            Effect::Opponent => self.policy.study(&options.get(OPPONENT)),
            Effect::Own(option) => self.thinker.apply(option, value, None)?,
            Effect::OwnFile(option) => self.load_own_file(change, option)?,
        }
        Ok(())
    }

    fn load_tables(&mut self, change: Change) -> Result<(), StorageError> {
        let options = self.settings.current();
        let folders = options.get(SYZYGY_PATH);
        let mut warn = |fault| self.events.push_back(Event::Trouble(fault));
        let load = || self.storage.tablebase(&folders, &mut warn);
        let tables = self.files.tables.get_or_load(change, &folders, load)?;
        self.thinker.use_tables(tables, options.get(SYZYGY_PROBE_LIMIT))
    }

    fn load_book(&mut self, change: Change) -> Result<(), StorageError> {
        let path = self.settings.current().get(BOOK_FILE);
        self.policy.book = self.files.books.get_or_load(change, &path, || {
            let book = self.storage.book(&path)?;
            if let faults @ [first, ..] = book.faults() {
                let warning = format!("{path}:{first} (faults in all: {}; the rest of the book is used)", faults.len());
                self.events.push_back(Event::Trouble(warning));
            }
            Ok(Arc::new(book))
        })?;
        Ok(())
    }

    fn load_archive(&mut self, change: Change) -> Result<(), StorageError> {
        let options = self.settings.current();
        let path = options.get(STUDY_FILE);
        self.policy.archive = self.files.archives.get_or_load(change, &path, || {
            let (archive, fault) = Archive::read(self.storage.open(&path)?)?;
            if let Some(fault) = fault {
                self.events.push_back(Event::Trouble(format!("{path}:{fault} (the sound games are studied)")));
            }
            Ok(Arc::new(archive))
        })?;
        self.policy.study(&options.get(OPPONENT));
        Ok(())
    }

    fn load_own_file(&mut self, change: Change, option: usize) -> Result<(), StorageError> {
        let (_, value) = self.settings.current().at(change.option);
        let path = value.text();
        if path.is_empty() {
            return self.thinker.apply(option, value, None);
        }
        let contents = self.files.contents.get(change, path).map_or_else(|| read(&*self.storage, path), Ok)?;
        self.thinker.apply(option, value, Some(&contents))?;
        // Only contents that were accepted may replace those that are kept.
        self.files.contents.insert(path, contents);
        Ok(())
    }

    /// The option that it needs goes with it, so that the others do not infer a value of their own.
    fn tell_cluster(&self, option: usize) {
        let Some(cluster) = &self.cluster else { return };
        let options = self.settings.current();
        let needed = options.at(option).0.need().map(|need| options.place_of(need.option));
        for (definition, value) in std::iter::once(option).chain(needed).map(|option| options.at(option)) {
            cluster.set_option(definition.name(), &value.to_string());
        }
    }
}

fn read(storage: &dyn Storage, path: &str) -> Result<Arc<[u8]>, StorageError> {
    let mut contents = Vec::new();
    storage.open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut contents)?;
    if contents.len() as u64 > LARGEST_FILE {
        return Err("the file is longer than 256 MiB".into());
    }
    Ok(contents.into())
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
