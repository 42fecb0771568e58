//! An option as code names it, with the type of its value.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::{Audience, Definition, Kind, Value};

/// Declares an option whose value is a `T`. Code reads and sets the option through its key, so the compiler checks the
/// name and the type.
///
/// ```
/// use gambol_engine::options::{Key, Options};
///
/// const CONTEMPT: Key<i32> = Key::number("Contempt", -100..=100, "What a draw is worth.").with_default(&20);
///
/// let mut options = Options::from_iter([CONTEMPT.definition()]);
/// assert_eq!(options.get(CONTEMPT), 20);
/// options.set("contempt", "-5")?;
/// assert_eq!(options.get(CONTEMPT), -5);
/// # Ok::<(), gambol_engine::options::OptionError>(())
/// ```
pub struct Key<T: 'static> {
    name: &'static str,
    shape: Shape,
    help: &'static str,
    default: Option<&'static T>,
    audiences: &'static [Audience],
    /// Empty unless the shape is a choice.
    alternatives: &'static [T],
    read: fn(&Value, &[T]) -> T,
}

/// A [`Kind`] that can be a constant.
#[derive(Clone, Copy)]
enum Shape {
    Switch,
    Number { least: i64, most: i64 },
    Choice,
    Text,
    File,
    Folders,
}

impl Key<bool> {
    /// An option that is on or off. By default it is off.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::Switch, help, |value, _| value.is_on())
    }
}

impl Key<String> {
    /// An option that takes any text. By default it is empty.
    pub const fn text(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Shape::Text, help, |value, _| value.text().to_owned())
    }

    /// An option that names a file, or is empty.
    pub const fn file(name: &'static str, help: &'static str) -> Self {
        Self { shape: Shape::File, ..Self::text(name, help) }
    }

    /// An option that names folders, or is empty.
    pub const fn folders(name: &'static str, help: &'static str) -> Self {
        Self { shape: Shape::Folders, ..Self::text(name, help) }
    }
}

impl<T: TryFrom<i64> + Default> Key<T> {
    /// An option that takes a whole number in a range that fits `T`. By default it is the least.
    pub const fn number(name: &'static str, range: RangeInclusive<i64>, help: &'static str) -> Self {
        let shape = Shape::Number { least: *range.start(), most: *range.end() };
        Self::new(name, shape, help, |value, _| value.number().try_into().unwrap_or_default())
    }
}

impl<T: Copy + Display> Key<T> {
    /// An option that takes one of these, each named as it displays, in lower case. By default it is the first.
    pub const fn choice(name: &'static str, alternatives: &'static [T], help: &'static str) -> Self {
        let read = |value: &Value, alternatives: &[T]| {
            let named = alternatives.iter().find(|alternative| word(alternative) == value.text());
            *named.unwrap_or(&alternatives[0])
        };
        Self { alternatives, ..Self::new(name, Shape::Choice, help, read) }
    }
}

impl<T> Key<T> {
    const fn new(name: &'static str, shape: Shape, help: &'static str, read: fn(&Value, &[T]) -> T) -> Self {
        Self { name, shape, help, default: None, audiences: Audience::ALL, alternatives: &[], read }
    }

    /// The same option with another default.
    #[must_use]
    pub const fn with_default(self, default: &'static T) -> Self {
        Self { default: Some(default), ..self }
    }

    /// The same option, offered only to these.
    #[must_use]
    pub const fn only_for(self, audiences: &'static [Audience]) -> Self {
        Self { audiences, ..self }
    }

    /// The name as UCI has it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// One of this option's values, typed.
    pub fn read(self, value: &Value) -> T {
        (self.read)(value, self.alternatives)
    }
}

impl<T: Display> Key<T> {
    /// The option as protocols, flags and configuration files see it.
    ///
    /// # Panics
    /// If the default is out of range.
    pub fn definition(self) -> Definition {
        let kind = match self.shape {
            Shape::Switch => Kind::Switch,
            Shape::Number { least, most } => Kind::Number(least..=most),
            Shape::Choice => Kind::one_of(self.alternatives.iter().map(word)),
            Shape::Text => Kind::Text,
            Shape::File => Kind::File,
            Shape::Folders => Kind::Folders,
        };
        let definition = Definition::new(self.name, kind, self.help).only_for(self.audiences);
        match self.default {
            Some(default) => definition.with_default(default),
            None => definition,
        }
    }
}

fn word(alternative: &impl Display) -> String {
    alternative.to_string().to_lowercase()
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.name).finish()
    }
}
