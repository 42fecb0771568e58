//! The files that options name, kept in memory, so that a change of sides reads nothing.

use std::any::Any;
use std::collections::HashMap;

use super::choices::{Change, Choices};
use crate::StorageError;

/// By option and path.
#[derive(Default)]
pub(crate) struct Shelf(HashMap<(usize, String), Box<dyn Any + Send>>);

impl Shelf {
    /// What is kept for the path or, if the option has just been set, what `load` gives.
    pub fn fetch<T: Clone + Send + 'static>(
        &mut self,
        change: Change,
        path: Option<&str>,
        load: impl FnOnce(&str) -> Result<T, StorageError>,
    ) -> Result<Option<T>, StorageError> {
        let Some(path) = path else { return Ok(None) };
        let key = (change.index, path.to_owned());
        let kept = self.0.get(&key).filter(|_| !change.is_fresh).and_then(|kept| kept.downcast_ref::<T>());
        let contents = kept.cloned().map_or_else(|| load(path), Ok)?;
        self.0.insert(key, Box::new(contents.clone()));
        Ok(Some(contents))
    }

    /// Drops what no option names any more.
    pub fn tidy(&mut self, choices: &Choices) {
        self.0.retain(|(index, path), _| choices.names(*index, path));
    }
}
