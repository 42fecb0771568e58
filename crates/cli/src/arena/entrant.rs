//! An engine as the command line names it.

use std::str::FromStr;

use anyhow::Context;
use gambol_arena::{Contestant, Fault, Process};

use crate::settings;

/// `uci:COMMAND`, `cecp:COMMAND` or `self`, and then `|NAME=VALUE` for each option.
#[derive(Clone, Debug)]
pub struct Entrant {
    program: String,
    options: Vec<(String, String)>,
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut parts = text.split('|').map(str::trim);
        let program = parts.next().unwrap_or_default().to_owned();
        let option = |part: &str| {
            let (name, value) = part.split_once('=').context("each option must be a name, `=` and a value")?;
            Ok((name.trim().to_owned(), value.trim().to_owned()))
        };
        Ok(Self { program, options: parts.map(option).collect::<anyhow::Result<_>>()? })
    }
}

impl Entrant {
    pub fn start(&self) -> Result<Box<dyn Contestant>, Fault> {
        let mut engine: Box<dyn Contestant> = match self.program.split_once(':') {
            Some(("cecp", command)) => Box::new(Process::cecp(command)?),
            Some(("uci", command)) => Box::new(Process::uci(command)?),
            _ if self.program == "self" => {
                let mut session = gambol::session();
                session.set_storage(settings::files());
                Box::new(session)
            }
            _ => Box::new(Process::uci(&self.program)?),
        };
        self.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }

    /// What its options may name as files.
    pub fn values(&self) -> impl Iterator<Item = &std::path::Path> {
        self.options.iter().map(|(_, value)| value.as_ref())
    }
}
