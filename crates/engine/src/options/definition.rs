//! One option: its name, its kind of value and its purpose.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Key, OptionError};
use crate::text::excerpt;

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// On or off.
    Switch,
    /// A whole number.
    Number(RangeInclusive<i64>),
    /// One of these words.
    Choice(Vec<String>),
    /// Any text.
    Text,
    /// The path of a file, or nothing.
    File,
    /// The paths of folders, or nothing.
    Folders,
    /// None: setting the option does something.
    Button,
}

impl Kind {
    /// A choice among these words; the first is the default.
    pub fn one_of(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Choice(words.into_iter().map(|word| word.to_string()).collect())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch => f.write_str("true or false"),
            Self::Number(range) => write!(f, "a number from {} to {}", range.start(), range.end()),
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
            Self::Text => f.write_str("text"),
            Self::File => f.write_str("a file"),
            Self::Folders => f.write_str("folders"),
            Self::Button => f.write_str("no value"),
        }
    }
}

/// The value of an option. It displays as text that the option reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// That of a switch.
    Switch(bool),
    /// That of a number.
    Number(i64),
    /// That of any other kind.
    Text(String),
}

impl Value {
    /// Whether it is a switch that is on.
    pub fn is_on(&self) -> bool {
        *self == Self::Switch(true)
    }

    /// The number, or 0 if it is none.
    pub const fn number(&self) -> i64 {
        if let Self::Number(number) = *self { number } else { 0 }
    }

    /// The text; that of a switch or a number is empty.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Those to whom an option can be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// UCI interfaces.
    Uci,
    /// CECP interfaces, unless they have a command for it.
    Cecp,
    /// People, by flags and in the configuration file.
    User,
}

impl Audience {
    pub(super) const ALL: &[Self] = &[Self::Uci, Self::Cecp, Self::User];
}

/// The values of another option under which an option has an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Need {
    pub option: &'static str,
    /// There is at least one.
    pub values: Vec<Value>,
}

/// What there is to know about an option.
///
/// ```
/// use gambol_engine::options::{Definition, Kind};
///
/// let contempt = Definition::new("DrawScore", Kind::Number(-100..=100), "What a draw is worth.").with_default(0);
/// assert_eq!(contempt.key(), "draw-score");
/// assert!(contempt.parse("500").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    name: String,
    kind: Kind,
    default: Value,
    help: &'static str,
    audiences: &'static [Audience],
    need: Option<Need>,
}

impl Definition {
    /// An option for every audience. It is off, at its least, at its first word or empty until it is set.
    pub fn new(name: impl Into<String>, kind: Kind, help: &'static str) -> Self {
        let default = match &kind {
            Kind::Switch => Value::Switch(false),
            Kind::Number(range) => Value::Number(*range.start()),
            Kind::Choice(words) => Value::Text(words.first().cloned().unwrap_or_default()),
            _ => Value::Text(String::new()),
        };
        Self { name: name.into(), kind, default, help, audiences: Audience::ALL, need: None }
    }

    /// The same option with another default.
    ///
    /// # Panics
    /// If the option does not take that value.
    #[must_use]
    pub fn with_default(self, value: impl fmt::Display) -> Self {
        Self { default: self.declared(&value), ..self }
    }

    /// The same option, which has an effect only while another has one of these values. Setting this option then gives
    /// the other the first of them, unless [that has been set too](crate::Session::set_options).
    ///
    /// # Panics
    /// If there are no values, or the other option does not take one.
    #[must_use]
    pub fn needing<T: fmt::Display>(self, other: Key<T>, values: impl IntoIterator<Item = T>) -> Self {
        let definition = other.definition();
        let values: Vec<_> = values.into_iter().map(|value| definition.declared(&value)).collect();
        assert!(!values.is_empty(), "`{}` could never have an effect", self.name);
        Self { need: Some(Need { option: other.name(), values }), ..self }
    }

    /// A value that code has written, so that a wrong one is a bug.
    pub(super) fn declared(&self, value: &impl fmt::Display) -> Value {
        self.parse(&value.to_string()).unwrap_or_else(|error| panic!("{error}"))
    }

    pub(crate) const fn need(&self) -> Option<&Need> {
        self.need.as_ref()
    }

    /// The same option, offered only to these.
    #[must_use]
    pub fn only_for(self, audiences: &'static [Audience]) -> Self {
        Self { audiences, ..self }
    }

    /// The name as UCI has it: `Move Overhead`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name as flags and configuration files have it: `move-overhead`.
    pub fn key(&self) -> String {
        let mut key = String::new();
        let mut after_lower = false;
        for c in self.name.chars() {
            if after_lower && c.is_ascii_uppercase() {
                key.push('-');
            }
            after_lower = c.is_ascii_lowercase();
            key.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { '-' });
        }
        key
    }

    /// The values that it takes.
    pub const fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Its value until it is set.
    pub const fn default_value(&self) -> &Value {
        &self.default
    }

    /// What it does, in a sentence or two.
    pub const fn help(&self) -> &'static str {
        self.help
    }

    /// Whether it is offered to this audience. Anyone may set it all the same.
    pub fn is_for(&self, audience: Audience) -> bool {
        self.audiences.contains(&audience)
    }

    /// Reads a value.
    ///
    /// # Errors
    /// If the option does not take it.
    pub fn parse(&self, text: &str) -> Result<Value, OptionError> {
        let text = text.trim();
        let value = match &self.kind {
            Kind::Switch => match text.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Switch(true)),
                "false" | "off" | "no" | "0" => Some(Value::Switch(false)),
                _ => None,
            },
            Kind::Number(range) => text.parse().ok().filter(|number| range.contains(number)).map(Value::Number),
            Kind::Choice(words) => words.iter().find(|word| word.eq_ignore_ascii_case(text)).cloned().map(Value::Text),
            Kind::Text | Kind::File | Kind::Folders => Some(Value::Text(text.to_owned())),
            Kind::Button => Some(self.default.clone()),
        };
        value.ok_or_else(|| OptionError::Invalid {
            key: self.key(),
            expected: self.kind.to_string(),
            value: excerpt(text),
        })
    }
}
