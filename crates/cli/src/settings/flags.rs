//! The flags of Gambol's own engine.

use std::ops::Deref;

/// [`gambol_host::Flags`] for Gambol's options, to be flattened into a command's arguments.
#[derive(Clone, Debug, Default)]
pub struct Flags(gambol_host::Flags);

impl Deref for Flags {
    type Target = gambol_host::Flags;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl clap::Args for Flags {
    fn augment_args(command: clap::Command) -> clap::Command {
        gambol_host::Flags::add_to(command, &gambol::options())
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(gambol_host::Flags::read(&gambol::options(), matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
