//! A flag for each option.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, ValueHint};
use clap::{Arg, ArgAction, ArgMatches, Command};
use gambol_engine::Session;
use gambol_engine::formats::Encoding;
use gambol_engine::options::{Audience, BOOK_FILE, Definition, Kind, OWN_BOOK, Options};

use crate::{Choices, Flags, Program};

/// The flag for an option, such as `--move-overhead N`.
pub fn flag(definition: &Definition) -> Arg {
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
    let definition = definition.clone();
    flag.value_parser(move |text: &str| definition.parse(text).map(|value| value.to_string()))
}

/// Those of these options whose [flags](flag) were given.
pub fn given(options: &Options, matches: &ArgMatches) -> Choices {
    let mut choices = Choices::new();
    for (definition, _) in options.iter() {
        if let Ok(Some(value)) = matches.try_get_one::<String>(&definition.key()) {
            choices.push((definition.key(), value.clone()));
        }
    }
    choices
}

fn file_flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("FILE").value_hint(ValueHint::FilePath).help(help)
}

impl Flags {
    /// The heading of the options' flags in the help.
    pub const HEADING: &str = "Engine options";

    /// Adds the flags for an engine with these options: one for each, `--config`, `--book`, `--no-book` and
    /// `--encoding`.
    ///
    /// ```
    /// use gambol_engine::options::Options;
    /// use gambol_host::{Flags, clap::Command};
    ///
    /// let options = Options::standard();
    /// let matches = Flags::add_to(Command::new("mine"), &options).get_matches_from(["mine", "--hash", "1"]);
    /// assert_eq!(Flags::read(&options, &matches).choices, [("hash".to_owned(), "1".to_owned())]);
    /// ```
    pub fn add_to(command: Command, options: &Options) -> Command {
        let config = file_flag("config", "The configuration file, if not the usual one");
        let book = file_flag("book", "Play from this opening book");
        let no_book = Arg::new("no-book").long("no-book").action(ArgAction::SetTrue).help("Play from no book");
        let command = command
            .arg(config.value_parser(clap::value_parser!(PathBuf)))
            .arg(book)
            .arg(no_book.conflicts_with("book"))
            .args(options.only_for(Audience::User).iter().map(|(option, _)| flag(option).help_heading(Self::HEADING)));
        let has_encoding = command.get_arguments().any(|flag| flag.get_id() == "encoding");
        if has_encoding { command } else { command.arg(Self::encoding_flag()) }
    }

    /// The flag `--encoding`, whose value is an [`Encoding`].
    pub fn encoding_flag() -> Arg {
        let parse = |name: &str| name.parse::<Encoding>().map_err(|error| error.reason().to_string());
        let help = "The encoding of the texts that are read, such as windows-1251, if the guess is wrong";
        Arg::new("encoding").long("encoding").value_name("NAME").value_parser(parse).help(help)
    }

    /// Reads the flags that [`add_to`](Self::add_to) added.
    pub fn read(options: &Options, matches: &ArgMatches) -> Self {
        let mut choices = given(options, matches);
        if let Some(book) = matches.get_one::<String>("book") {
            choices.push((BOOK_FILE.definition().key(), book.clone()));
        }
        if matches.get_flag("no-book") {
            choices.push((OWN_BOOK.definition().key(), false.to_string()));
        }
        let encoding = matches.get_one("encoding").copied().unwrap_or_default();
        Self { config: matches.get_one("config").cloned(), encoding, choices }
    }
}

impl Program {
    /// Adds `--log` and the [`Flags`] for an engine with these options.
    pub fn add_to(command: Command, options: &Options) -> Command {
        let log = file_flag("log", "Append every line to and from the interface to this file");
        Flags::add_to(command.arg(log.value_parser(clap::value_parser!(PathBuf))), options)
    }

    /// Reads the flags that [`add_to`](Self::add_to) added.
    pub fn read(options: &Options, matches: &ArgMatches) -> Self {
        Self { flags: Flags::read(options, matches), log: matches.get_one("log").cloned(), commands: Vec::new() }
    }

    /// Ends the process if the arguments are wrong, or ask for help.
    pub(crate) fn from_arguments(name: &str, session: &Session) -> Self {
        let commands = Arg::new("commands").value_name("COMMAND").num_args(0..);
        let command = Command::new(name.to_owned())
            .about(format!("{}, a chess engine that speaks CECP and UCI", session.name()))
            .arg(commands.help("Obeys these and ends, as in `bench`"));
        let matches = Self::add_to(command, session.options()).get_matches();
        let commands = matches.get_many("commands").unwrap_or_default().cloned().collect();
        Self { commands, ..Self::read(session.options(), &matches) }
    }
}
