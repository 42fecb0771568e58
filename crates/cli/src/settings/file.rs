//! The configuration file.

use std::fmt::Write;
use std::io;
use std::path::Path;

use anyhow::{Context, anyhow};
use gambol_engine::options::{Definition, Kind, Options, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Choices, EngineOptions, Source};
use crate::play::PlayOptions;
use crate::{input, storage};

const LONGEST_LINE: usize = 64 << 10;

#[derive(Debug, Default)]
pub struct Configuration {
    pub engine: Choices,
    pub play: Choices,
    /// The engine's options when it plays White, and Black, in the terminal.
    pub by_side: [Choices; 2],
}

/// What is wrong, and at which byte.
type Fault = (usize, String);

impl Configuration {
    /// Reads a file, or the usual one if there is one.
    pub fn load(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.map(Path::to_owned).or_else(|| storage::config_file().ok().filter(|path| path.exists()))
        else {
            return Ok(Self::default());
        };
        let read = || -> io::Result<_> { gambol_formats::read_text(std::fs::File::open(&path)?) };
        let text = read().with_context(|| input::name(&path))?;
        Self::parse(&text, path.parent().unwrap_or(Path::new("")))
            .map_err(|fault| anyhow!("{}:{fault}", input::name(&path)))
    }

    /// Paths are taken from `folder`. An error starts with its line.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, String> {
        if let Some(index) = text.lines().position(|line| line.len() > LONGEST_LINE) {
            return Err(format!("{}: the line is longer than 64 KiB", index + 1));
        }
        let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        let table = DeTable::parse(text)
            .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()));
        table
            .and_then(|table| Self::interpret(table.get_ref(), folder))
            .map_err(|(at, what)| format!("{}: {what}", line(at)))
    }

    fn interpret(table: &DeTable, folder: &Path) -> Result<Self, Fault> {
        let (engine, play) = (EngineOptions::options(), PlayOptions::options());
        let mut configuration = Self::default();
        for (key, value) in table {
            let DeValue::Table(section) = value.get_ref() else {
                configuration.engine.push(choice([&engine, &play], key, value, folder)?);
                continue;
            };
            let (options, choices) = match &**key.get_ref() {
                "play" => ([&play, &engine], &mut configuration.play),
                "white" => ([&engine, &play], &mut configuration.by_side[0]),
                "black" => ([&engine, &play], &mut configuration.by_side[1]),
                name => {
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
}

fn choice(
    [options, others]: [&Options; 2],
    key: &Spanned<impl AsRef<str>>,
    value: &Spanned<DeValue>,
    folder: &Path,
) -> Result<(String, String), Fault> {
    let (name, at) = (key.get_ref().as_ref(), key.span().start);
    let definition = options.definition(name).map_err(|error| match others.definition(name) {
        Ok(_) => {
            (at, format!("`{name}` is in the wrong place: the engine's keys go first, the terminal's under [play]"))
        }
        Err(_) => (at, error.to_string()),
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

/// A line of the file.
pub fn line(definition: &Definition, value: &Value) -> String {
    let value = match value {
        Value::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        other => other.to_string(),
    };
    format!("{} = {value}", definition.key())
}

/// A file that has every key at its default, commented out.
pub fn template() -> String {
    let mut text = "# Gambol's configuration. Flags override it, and an interface overrides both.\n\
                    # Relative paths start from this file's folder. Each value shown is the default.\n"
        .to_owned();
    for (heading, definitions) in [("", EngineOptions::definitions()), ("\n[play]\n", PlayOptions::definitions())] {
        text.push_str(heading);
        for option in definitions {
            let _ = write!(
                text,
                "\n# {}\n# It takes {}.\n#{}\n",
                option.help(),
                option.kind(),
                line(&option, option.default_value())
            );
        }
    }
    text + "\n# In `gambol play`, any of the engine's keys can differ by the side that it plays.\n[white]\n\n[black]\n"
}

/// The keys as the manual lists them.
pub fn tables() -> String {
    let table = |heading: &str, definitions: Vec<Definition>| {
        let rows = definitions.iter().map(|option| {
            let (key, kind, default, help) = (option.key(), option.kind(), option.default_value(), option.help());
            format!("| `{key}` | {kind} | {default} | {help} |\n")
        });
        rows.fold(format!("## {heading}\n\n| Key | Takes | Default | Purpose |\n|---|---|---|---|\n"), |table, row| {
            table + &row
        })
    };
    table(EngineOptions::HEADING, EngineOptions::definitions())
        + "\n"
        + &table(PlayOptions::HEADING, PlayOptions::definitions())
}
