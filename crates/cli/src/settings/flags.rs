//! A flag for each of the engine's options.

use clap::builder::{PossibleValuesParser, ValueHint};
use clap::{Arg, ArgMatches, Command};
use gambol_engine::options::{Audience, Definition, Kind, Options};

/// The options that were given, each by its key.
#[derive(Debug, Default)]
pub struct Flags(Vec<(String, String)>);

impl Flags {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

fn definitions() -> Vec<Definition> {
    let options = Options::engine();
    options.iter().map(|(definition, _)| definition).filter(|option| option.is_for(Audience::User)).cloned().collect()
}

fn flag(definition: Definition) -> Arg {
    let default = definition.default_value().to_string();
    let help = definition.help().trim_end_matches('.');
    let help = if default.is_empty() { help.to_owned() } else { format!("{help} [default: {default}]") };
    let flag = Arg::new(definition.key()).long(definition.key()).help(help).help_heading("Engine options");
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

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        command.args(definitions().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: String| matches.get_one::<String>(&key).cloned().map(|value| (key, value));
        Ok(Self(definitions().iter().map(Definition::key).filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
