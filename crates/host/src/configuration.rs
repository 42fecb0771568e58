//! The configuration file.

use std::borrow::Cow;
use std::env;
use std::fs::File;
use std::path::Path;

use gambol_engine::formats::{Encoding, read_text};
use gambol_engine::options::{Audience, Definition, Kind, Options, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::error::{Error, in_file};

/// Options by key with their values, in the order in which they are to be set.
pub type Choices = Vec<(String, String)>;

/// A configuration file, in TOML.
///
/// ```
/// use gambol_engine::options::Options;
///
/// let configuration = gambol_host::Configuration::parse("MultiPV = 2", "a.toml".as_ref(), &Options::standard(), None)?;
/// assert_eq!(configuration.engine, [("multi-pv".to_owned(), "2".to_owned())]);
/// # Ok::<(), gambol_host::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Configuration {
    /// The engine's options.
    pub engine: Choices,
    /// The table `[play]`, for a program that has a board of its own.
    pub play: Choices,
    /// The tables `[white]` and `[black]`: the engine's options for each side at that board.
    pub by_side: [Choices; 2],
}

/// What is wrong, and at which byte.
struct Fault {
    at: usize,
    cause: String,
}

impl Configuration {
    pub(crate) fn load(
        path: &Path,
        encoding: Encoding,
        engine: &Options,
        play: Option<&Options>,
    ) -> Result<Self, Error> {
        let text = File::open(path).and_then(|file| read_text(encoding.decode(file))).map_err(in_file(path))?;
        Self::parse(&text, path, engine, play)
    }

    /// Reads the text of the file at `path`, from whose folder its paths start. Without options for `play`, that table
    /// is passed over.
    ///
    /// # Errors
    /// If it is no TOML, or has an unknown key or a wrong value.
    pub fn parse(text: &str, path: &Path, engine: &Options, play: Option<&Options>) -> Result<Self, Error> {
        let reader =
            Reader { folder: path.parent().unwrap_or(Path::new("")), engine: &engine.only_for(Audience::User), play };
        reader.read(text).map_err(|Fault { at, cause }| {
            let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            Error::Configuration { path: path.to_owned(), line, cause }
        })
    }

    /// The line of the file that gives an option this value.
    pub fn line(definition: &Definition, value: &Value) -> String {
        match value {
            Value::Text(text) => {
                format!("{} = {}", definition.key(), TomlStringBuilder::new(text).as_basic().to_toml_value())
            }
            other => format!("{} = {other}", definition.key()),
        }
    }
}

/// What a file's keys and paths are read against.
struct Reader<'a> {
    folder: &'a Path,
    engine: &'a Options,
    play: Option<&'a Options>,
}

type TomlKey<'a> = Spanned<Cow<'a, str>>;

impl Reader<'_> {
    fn read(&self, text: &str) -> Result<Configuration, Fault> {
        let file = DeTable::parse(text).map_err(|error| Fault {
            at: error.span().map_or(0, |span| span.start),
            cause: error.message().to_owned(),
        })?;
        let mut configuration = Configuration::default();
        for (key, value) in file.get_ref() {
            let DeValue::Table(table) = value.get_ref() else {
                self.add(&mut configuration.engine, self.engine, key, value.get_ref())?;
                continue;
            };
            let (options, choices) = match (key.get_ref().as_ref(), self.play) {
                ("play", None) => continue,
                ("play", Some(play)) => (play, &mut configuration.play),
                ("white", _) => (self.engine, &mut configuration.by_side[0]),
                ("black", _) => (self.engine, &mut configuration.by_side[1]),
                (name, _) => {
                    let cause = format!("there is no table `{name}`; there are play, white and black");
                    return Err(Fault { at: key.span().start, cause });
                }
            };
            for (key, value) in table {
                self.add(choices, options, key, value.get_ref())?;
            }
        }
        Ok(configuration)
    }

    /// Adds the choice of one of `options`.
    fn add(&self, choices: &mut Choices, options: &Options, key: &TomlKey, value: &DeValue) -> Result<(), Fault> {
        let fault = |cause| Fault { at: key.span().start, cause };
        let definition = self.definition(options, key.get_ref()).map_err(fault)?;
        let key = definition.key();
        let value = self.value(definition, value).map_err(fault)?;
        // TOML takes `MultiPV` and `multi-pv` for two keys.
        if choices.iter().any(|(other_key, other_value)| *other_key == key && *other_value != value) {
            return Err(fault(format!("`{key}` is set twice, to different values")));
        }
        choices.push((key, value));
        Ok(())
    }

    fn definition<'o>(&self, options: &'o Options, name: &str) -> Result<&'o Definition, String> {
        options.definition(name).map_err(|unknown| {
            if self.play.into_iter().chain([self.engine]).any(|others| others.definition(name).is_ok()) {
                format!("`{name}` is in the wrong place: the engine's keys go first, the terminal's under [play]")
            } else {
                unknown.to_string()
            }
        })
    }

    fn value(&self, definition: &Definition, value: &DeValue) -> Result<String, String> {
        let text = match value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
                Ok(decimal) => decimal.to_string(),
                Err(_) => number.to_string(),
            },
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(on) => on.to_string(),
            other => {
                let found = other.type_str();
                return Err(format!("`{}` takes {}, not a value of type {found}", definition.key(), definition.kind()));
            }
        };
        let text = definition.parse(&text).map_err(|error| error.to_string())?.to_string();
        let path = match definition.kind() {
            Kind::File if !text.is_empty() => self.folder.join(text).into_os_string(),
            Kind::Folders if !text.is_empty() => {
                let folders = env::split_paths(&text).map(|folder| self.folder.join(folder));
                env::join_paths(folders).unwrap_or_else(|_| text.clone().into())
            }
            _ => return Ok(text),
        };
        Ok(path.to_string_lossy().into_owned())
    }
}
