//! A flag for each option.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, ValueHint};
use clap::{Arg, ArgAction, ArgMatches, Command};
use gambol_engine::Session;
use gambol_engine::formats::Encoding;
use gambol_engine::options::{Audience, Definition, Kind, Options};

use crate::{Choices, Configuration, Error, Files};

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
    let given = |key: String| matches.try_get_one::<String>(&key).ok()?.cloned().map(|value| (key, value));
    options.iter().map(|(definition, _)| definition.key()).filter_map(given).collect()
}

/// The flags that set up an engine: one for each option, `--config`, `--book`, `--no-book` and `--encoding`. As
/// [`clap::Args`] they are those of Gambol's own engine.
///
/// ```
/// use gambol_engine::Session;
/// use gambol_host::{Files, Flags, clap::Command};
///
/// let mut session = Session::new();
/// let matches = Flags::add_to(Command::new("mine"), session.options()).get_matches_from(["mine", "--hash", "1"]);
/// Flags::read(session.options(), &matches).set_up(&mut session, Files::new("mine"))?;
/// assert_eq!(session.options()["Hash"].number(), 1);
/// # Ok::<(), gambol_host::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flags {
    /// The configuration file, if not the usual one.
    pub config: Option<PathBuf>,
    /// The encoding of every text.
    pub encoding: Encoding,
    /// The options that were given.
    pub choices: Choices,
}

impl Flags {
    /// The heading of the options' flags in the help.
    pub const HEADING: &str = "Engine options";

    /// Adds the flags for an engine with these options.
    pub fn add_to(command: Command, options: &Options) -> Command {
        let file = |name: &'static str, help| {
            Arg::new(name).long(name).value_name("FILE").value_hint(ValueHint::FilePath).help(help)
        };
        let command = command
            .arg(
                file("config", "The configuration file, if not the usual one")
                    .value_parser(clap::value_parser!(PathBuf)),
            )
            .arg(file("book", "Play from this opening book"))
            .arg(
                Arg::new("no-book")
                    .long("no-book")
                    .action(ArgAction::SetTrue)
                    .conflicts_with("book")
                    .help("Play from no book"),
            )
            .args(options.only_for(Audience::User).iter().map(|(option, _)| flag(option).help_heading(Self::HEADING)));
        if command.get_arguments().any(|flag| flag.get_id() == "encoding") {
            command
        } else {
            command.arg(Self::encoding_flag())
        }
    }

    /// The flag `--encoding`, whose value is an [`Encoding`].
    pub fn encoding_flag() -> Arg {
        let parse = |name: &str| name.parse::<Encoding>().map_err(|error| error.reason().to_string());
        let help = "The encoding of the texts that are read, such as windows-1251, if the guess is wrong";
        Arg::new("encoding").long("encoding").value_name("NAME").value_parser(parse).help(help)
    }

    /// Reads the flags that [`add_to`](Self::add_to) added.
    pub fn read(options: &Options, matches: &ArgMatches) -> Self {
        let (mut choices, book) = (given(options, matches), matches.get_one::<String>("book"));
        choices.extend(book.map(|book| ("book-file".to_owned(), book.clone())));
        choices.extend(
            (book.is_some() || matches.get_flag("no-book"))
                .then(|| ("own-book".to_owned(), book.is_some().to_string())),
        );
        let encoding = matches.get_one("encoding").copied().unwrap_or_default();
        Self { config: matches.get_one("config").cloned(), encoding, choices }
    }

    /// The configuration that they name, or the usual one if there is one. `play` has the options of its table `[play]`.
    ///
    /// # Errors
    /// If it cannot be read, or has a fault.
    pub fn configuration(
        &self,
        files: &Files,
        engine: &Options,
        play: Option<&Options>,
    ) -> Result<Configuration, Error> {
        let path = self.config.clone().or_else(|| files.configuration_file().filter(|path| path.exists()));
        path.map_or_else(
            || Ok(Configuration::default()),
            |path| Configuration::load(&path, self.encoding, engine, play),
        )
    }

    /// Gives a session the files, then the configuration's options, and then the flags'.
    ///
    /// # Errors
    /// As [`configuration`](Self::configuration).
    pub fn set_up(&self, session: &mut Session, files: Files) -> Result<(), Error> {
        let configuration = self.configuration(&files, session.options(), None)?;
        session.set_storage(files.with_encoding(self.encoding));
        Ok(configuration
            .engine
            .iter()
            .chain(&self.choices)
            .try_for_each(|(name, value)| session.set_option(name, value))?)
    }
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        Self::add_to(command, &Options::new())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::read(&Options::new(), matches))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
