//! A flag for each option of a set.

use std::marker::PhantomData;

use clap::builder::{PossibleValuesParser, ValueHint};
use clap::{Arg, ArgMatches, Command};
use gambol_engine::options::{Definition, Kind, Options};

use super::Choices;

/// A set of options.
pub trait Source {
    const HEADING: &str;

    fn definitions() -> Vec<Definition>;

    /// The options at their defaults.
    fn options() -> Options {
        Self::definitions().into_iter().collect()
    }
}

#[derive(Debug)]
pub struct Flags<S>(Choices, PhantomData<S>);

impl<S> Flags<S> {
    /// The options that were given, each by its key.
    pub const fn given(&self) -> &Choices {
        &self.0
    }
}

fn flag(definition: Definition) -> Arg {
    let default = definition.default_value().to_string();
    let help = definition.help().trim_end_matches('.');
    let help = if default.is_empty() { help.to_owned() } else { format!("{help} [default: {default}]") };
    let flag = Arg::new(definition.key()).long(definition.key()).help(help);
    let flag = match definition.kind() {
        Kind::Choice(words) => {
            return flag.value_name("NAME").value_parser(PossibleValuesParser::new(words)).ignore_case(true);
        }
        Kind::Switch => flag.value_name("true|false").num_args(0..=1).default_missing_value("true"),
        Kind::Number(_) => flag.value_name("N").allow_negative_numbers(true),
        Kind::File => flag.value_name("FILE").value_hint(ValueHint::FilePath),
        Kind::Folders => flag.value_name("FOLDERS").value_hint(ValueHint::DirPath),
        _ => flag.value_name("TEXT"),
    };
    flag.value_parser(move |text: &str| definition.parse(text).map(|value| value.to_string()))
}

impl<S: Source> clap::Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(S::definitions().into_iter().map(|definition| flag(definition).help_heading(S::HEADING)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Source> clap::FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: String| matches.get_one::<String>(&key).cloned().map(|value| (key, value));
        Ok(Self(S::definitions().iter().map(Definition::key).filter_map(given).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
