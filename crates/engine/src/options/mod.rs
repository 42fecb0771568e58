//! The engine's options. One list yields the UCI options, the CECP features, the flags and the configuration keys.
//!
//! Code names an option by its [`Key`]. A string names one only where a protocol, a flag or a file is read.
//!
//! ```
//! use gambol_engine::options::{HASH, MOVE_OVERHEAD, Options};
//!
//! let mut options = Options::from_iter([HASH.definition(), MOVE_OVERHEAD.definition()]);
//! options.set("move-overhead", "50")?;
//! assert_eq!(options.get(MOVE_OVERHEAD), 50);
//! assert_eq!(options.set("hsah", "1").unwrap_err().to_string(), "there is no option `hsah`; the nearest is `hash`");
//! # Ok::<(), gambol_engine::options::OptionError>(())
//! ```

mod definition;
mod key;
mod standard;

use std::fmt::Display;
use std::ops::Index;

use gambol_search::Parameters;

pub(crate) use self::definition::Need;
pub use self::definition::{Audience, Definition, Kind, Value};
pub use self::key::Key;
pub use self::standard::*;
pub use crate::policy::Desire;
use crate::text::excerpt;

/// An unknown option, or a value that an option does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("there is no option `{name}`; the nearest is `{nearest}`")]
    Unknown {
        /// The name as it was given.
        name: String,
        /// The key that is most like it.
        nearest: String,
    },
    /// The option does not take this value.
    #[error("`{key}` takes {expected}, not `{value}`")]
    Invalid {
        /// The option's key.
        key: String,
        /// What it takes, in words.
        expected: String,
        /// The value as it was given.
        value: String,
    },
    /// The value could not be acted on: a file is missing or damaged, or there is too little memory.
    #[error("{name} cannot be {value}: {cause}")]
    Refused {
        /// The option's name.
        name: String,
        /// The value.
        value: String,
        /// Why, in words.
        cause: String,
        /// The kind of error, if it came from the system; otherwise [`Other`](std::io::ErrorKind::Other).
        kind: std::io::ErrorKind,
    },
}

/// Options with their values. In names, case and punctuation do not count: `Move Overhead` is `move-overhead`.
///
/// Indexing by name gives the value, and panics if there is no such option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options(Vec<(Definition, Value)>);

impl Options {
    /// Those of any engine with Gambol's search, at their defaults.
    pub fn standard() -> Self {
        standard_options(Some(&Parameters::default())).into_iter().map(|(definition, _)| definition).collect()
    }

    /// The value of an option.
    ///
    /// # Panics
    /// If it is not among these.
    pub fn get<T>(&self, key: Key<T>) -> T {
        key.read(&self.0[self.place_of(key.name())].1)
    }

    /// Gives an option a value.
    ///
    /// # Panics
    /// If it is not among these, or the value is out of its range.
    pub fn put<T: Display>(&mut self, key: Key<T>, value: T) {
        let place = self.place_of(key.name());
        self.replace(place, self.0[place].0.declared(&value));
    }

    /// Every option, with its present value.
    pub fn iter(&self) -> impl Iterator<Item = (&Definition, &Value)> {
        self.0.iter().map(|(definition, value)| (definition, value))
    }

    /// The option of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn definition(&self, name: &str) -> Result<&Definition, OptionError> {
        Ok(&self.0[self.find(name)?].0)
    }

    /// Reads a value for the option of this name.
    ///
    /// # Errors
    /// If there is no such option or it does not take the value; nothing has changed then.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), OptionError> {
        let place = self.find(name)?;
        self.replace(place, self.0[place].0.parse(text)?);
        Ok(())
    }

    /// Those that are offered to this audience.
    #[must_use]
    pub fn only_for(&self, audience: Audience) -> Self {
        Self(self.0.iter().filter(|(definition, _)| definition.is_for(audience)).cloned().collect())
    }

    pub(crate) fn is_default<T>(&self, key: Key<T>) -> bool {
        let (definition, value) = self.at(self.place_of(key.name()));
        value == definition.default_value()
    }

    pub(crate) fn at(&self, place: usize) -> (&Definition, &Value) {
        let (definition, value) = &self.0[place];
        (definition, value)
    }

    pub(crate) fn replace(&mut self, place: usize, value: Value) {
        self.0[place].1 = value;
    }

    /// By the name that code has declared.
    pub(crate) fn place_of(&self, name: &str) -> usize {
        let place = self.0.iter().position(|(definition, _)| definition.name() == name);
        place.unwrap_or_else(|| panic!("there is no option `{name}`"))
    }

    /// By the name that somebody has typed.
    pub(crate) fn find(&self, name: &str) -> Result<usize, OptionError> {
        self.0.iter().position(|(definition, _)| is_same_name(definition.name(), name)).ok_or_else(|| {
            let name = excerpt(name);
            OptionError::Unknown { nearest: self.nearest(&name), name }
        })
    }

    fn nearest(&self, name: &str) -> String {
        let name: String = letters(name).collect();
        let distance = |definition: &&Definition| {
            let known: String = letters(definition.name()).collect();
            let distance = strsim::damerau_levenshtein(&name, &known);
            // A part of a name, such as `depth`, is a better clue than a few letters in common.
            (distance > 1 && !known.contains(&name), distance)
        };
        self.iter().map(|(definition, _)| definition).min_by_key(distance).map(Definition::key).unwrap_or_default()
    }
}

pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).map(|c| c.to_ascii_lowercase())
}

impl FromIterator<Definition> for Options {
    fn from_iter<I: IntoIterator<Item = Definition>>(definitions: I) -> Self {
        let at_default = |definition: Definition| (definition.clone(), definition.default_value().clone());
        Self(definitions.into_iter().map(at_default).collect())
    }
}

impl Index<&str> for Options {
    type Output = Value;

    fn index(&self, name: &str) -> &Value {
        &self.0[self.find(name).unwrap_or_else(|error| panic!("{error}"))].1
    }
}
