//! The configuration file.

use std::fs::File;
use std::path::Path;

use gambol_engine::formats::{Encoding, read_text};
use gambol_engine::options::{Audience, Definition, Kind, Options, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::error::{Error, in_file};

const LONGEST_LINE: usize = 64 << 10;
/// Far more than all the keys need. The parser takes some hundred bytes for each.
const MOST_TOKENS: usize = 50_000;

/// Options by key with their values, in the order in which they are to be set.
pub type Choices = Vec<(String, String)>;

/// A configuration file, in TOML.
///
/// ```
/// use gambol_engine::options::Options;
///
/// let configuration = gambol_host::Configuration::parse("MultiPV = 2", "a.toml".as_ref(), &Options::new(), None)?;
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
type Fault = (usize, String);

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
        let fault = |line, cause| Error::Configuration { path: path.to_owned(), line, cause };
        if let Some(index) = text.lines().position(|line| line.len() > LONGEST_LINE) {
            return Err(fault(index + 1, "the line is longer than 64 KiB".to_owned()));
        }
        let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        let essence = Essence::of(text).map_err(|(at, cause)| fault(line(at), cause))?;
        DeTable::parse(&essence.text)
            .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))
            .and_then(|table| Self::interpret(table.get_ref(), path.parent().unwrap_or(Path::new("")), engine, play))
            .map_err(|(at, cause)| fault(line(essence.origin(at)), cause))
    }

    fn interpret(table: &DeTable, folder: &Path, engine: &Options, play: Option<&Options>) -> Result<Self, Fault> {
        let (mut configuration, engine) = (Self::default(), &engine.only_for(Audience::User));
        for (key, value) in table {
            let DeValue::Table(section) = value.get_ref() else {
                configuration.engine.push(choice((engine, play), key, value, folder)?);
                continue;
            };
            let (options, choices) = match (&**key.get_ref(), play) {
                ("play", None) => continue,
                ("play", Some(play)) => ((play, Some(engine)), &mut configuration.play),
                ("white", _) => ((engine, play), &mut configuration.by_side[0]),
                ("black", _) => ((engine, play), &mut configuration.by_side[1]),
                (name, _) => {
                    return Err((
                        key.span().start,
                        format!("there is no table `{name}`; there are play, white and black"),
                    ));
                }
            };
            for (key, value) in section {
                choices.push(choice(options, key, value, folder)?);
            }
        }
        Ok(configuration)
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

/// A text without its comments and empty lines, which may be many.
#[derive(Default)]
struct Essence {
    text: String,
    /// Where each token starts, here and in the file.
    starts: Vec<(usize, usize)>,
}

impl Essence {
    fn of(file: &str) -> Result<Self, Fault> {
        let mut essence = Self::default();
        for token in toml_parser::Source::new(file).lex() {
            let (span, starts_line) = (token.span(), essence.text.is_empty() || essence.text.ends_with('\n'));
            match token.kind() {
                TokenKind::Comment => {}
                TokenKind::Whitespace | TokenKind::Newline if starts_line => {}
                _ if essence.starts.len() == MOST_TOKENS => {
                    return Err((span.start(), "there are far more settings than options".into()));
                }
                _ if span.len() > 16 * LONGEST_LINE => {
                    return Err((span.start(), "the value is longer than 1 MiB".into()));
                }
                _ => {
                    essence.starts.push((essence.text.len(), span.start()));
                    essence.text.push_str(&file[span.start()..span.end()]);
                }
            }
        }
        Ok(essence)
    }

    fn origin(&self, at: usize) -> usize {
        self.starts.iter().rfind(|&&(start, _)| start <= at).map_or(0, |&(start, origin)| origin + at - start)
    }
}

fn choice(
    (options, others): (&Options, Option<&Options>),
    key: &Spanned<impl AsRef<str>>,
    value: &Spanned<DeValue>,
    folder: &Path,
) -> Result<(String, String), Fault> {
    let (name, at) = (key.get_ref().as_ref(), key.span().start);
    let definition = options.definition(name).map_err(|error| match others.map(|others| others.definition(name)) {
        Some(Ok(_)) => {
            (at, format!("`{name}` is in the wrong place: the engine's keys go first, the terminal's under [play]"))
        }
        _ => (at, error.to_string()),
    })?;
    let text = match value.get_ref() {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or(number.to_string(), |n| n.to_string())
        }
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(on) => on.to_string(),
        other => {
            return Err((
                at,
                format!("`{name}` takes {}, not a value of type {}", definition.kind(), other.type_str()),
            ));
        }
    };
    let text = definition.parse(&text).map_err(|error| (at, error.to_string()))?.to_string();
    let text = match definition.kind() {
        Kind::File if !text.is_empty() => folder.join(text).to_string_lossy().into_owned(),
        Kind::Folders if !text.is_empty() => {
            let folders = std::env::join_paths(std::env::split_paths(&text).map(|path| folder.join(path)));
            folders.map_or(text.clone(), |folders| folders.to_string_lossy().into_owned())
        }
        _ => text,
    };
    Ok((definition.key(), text))
}
