//! An engine as the command line names it.

use std::path::{self, Path, PathBuf};
use std::str::FromStr;
use std::{env, fmt};

use anyhow::{Context, ensure};
use gambol_arena::{Contestant, Fault, Launch, Pace, Protocol};
use gambol_engine::Session;
use gambol_engine::text::{excerpt, printable};

use super::conditions::move_time;
use crate::settings;

/// `uci:COMMAND`, `cecp:COMMAND` or `self`, and then `|NAME=VALUE` for each option. The names `name`, `dir`, `tc`,
/// `movetime`, `nodes` and `depth`, in lower case, are for the match and not for the engine.
#[derive(Clone, Debug)]
pub struct Entrant {
    text: String,
    /// None for `self`.
    launch: Option<Box<Launch>>,
    folder: PathBuf,
    pub(super) options: Vec<(String, String)>,
    pub(super) name: Option<String>,
    pub(super) pace: Option<Pace>,
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut parts = text.split('|').map(str::trim);
        let program = parts.next().unwrap_or_default();
        let launch = match program.split_once(':') {
            Some(("cecp" | "xboard", command)) => Some(Launch::new(Protocol::Cecp, command)),
            Some(("uci", command)) => Some(Launch::new(Protocol::Uci, command)),
            _ if program == "self" => None,
            _ => Some(Launch::new(Protocol::Uci, program)),
        };
        let mut entrant = Self {
            text: text.to_owned(),
            launch: launch.map(Box::new),
            folder: PathBuf::new(),
            options: Vec::new(),
            name: None,
            pace: None,
        };
        for part in parts {
            let (name, value) = part.split_once('=').context("each option must be a name, `=` and a value")?;
            entrant.add(name.trim(), value.trim()).map_err(|error| anyhow::anyhow!("{}: {error}", excerpt(part)))?;
        }
        Ok(entrant)
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}

impl Entrant {
    fn add(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        const COUNT: &str = "it must be a whole number from 1 up";
        let pace = match name {
            "tc" => Pace::Clock(value.parse()?),
            "movetime" => Pace::MoveTime(move_time(value)?),
            "nodes" => Pace::Nodes(value.parse().ok().filter(|&nodes| nodes > 0).context(COUNT)?),
            "depth" => Pace::Depth(value.parse().ok().filter(|&plies| plies > 0).context(COUNT)?),
            "name" => {
                ensure!(!["", "?"].contains(&value), "that is no name");
                self.name = Some(printable(value));
                return Ok(());
            }
            "dir" => {
                let launch = self.launch.take().context("`self` has no folder of its own")?;
                self.launch = Some(Box::new(launch.folder(value)));
                self.folder = value.into();
                return Ok(());
            }
            _ => {
                self.options.push((name.to_owned(), value.to_owned()));
                return Ok(());
            }
        };
        ensure!(self.pace.replace(pace).is_none(), "an engine takes only one of tc, movetime, nodes and depth");
        Ok(())
    }

    /// Starts it for a command that sets the limits itself.
    pub fn start(&self) -> Result<Box<dyn Contestant>, Fault> {
        if self.pace.is_some() {
            return Err(Fault::Setup(format!("{self}: only in a match does an engine have a limit of its own")));
        }
        self.start_with(|launch| launch)
    }

    pub(super) fn start_with(&self, adjust: impl FnOnce(Launch) -> Launch) -> Result<Box<dyn Contestant>, Fault> {
        let mut engine: Box<dyn Contestant> = match &self.launch {
            Some(launch) => Box::new(adjust(Launch::clone(launch)).start()?),
            None => Box::new(own_session()),
        };
        self.settings().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }

    pub(super) const fn is_self(&self) -> bool {
        self.launch.is_none()
    }

    /// The options in the order in which to set them: a preset first, so that it does not undo the others.
    pub(super) fn settings(&self) -> impl Iterator<Item = &(String, String)> {
        let (presets, others): (Vec<_>, Vec<_>) =
            self.options.iter().partition(|(name, _)| name.eq_ignore_ascii_case("Preset"));
        presets.into_iter().chain(others)
    }

    /// The files that decide how it plays: its program, and those that its arguments and options name.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.launch.as_deref().map(Launch::words).unwrap_or_default();
        let arguments = words.windows(2).map(|pair| pair[1].split_once('=').unwrap_or((&pair[0], &pair[1])));
        let options = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let inputs = arguments.chain(options).filter(|&(name, value)| !is_written(name, value));
        let named = inputs.map(|(_, value)| self.folder.join(value)).filter(|path| path.is_file());
        words.first().and_then(|program| find_program(program)).into_iter().chain(named).collect()
    }
}

/// Gambol's own engine, with access to files.
pub(super) fn own_session() -> Session {
    let mut session = gambol::session();
    session.set_storage(settings::files());
    session
}

/// Whether an option or a flag seems to name a file that the engine writes, and that so changes from run to run.
fn is_written(name: &str, value: &str) -> bool {
    let name = name.rsplit(path::is_separator).next().unwrap_or_default().to_lowercase();
    ["log", "debug", "learn", "gamesfile"].iter().any(|word| name.contains(word))
        || Path::new(value).extension().is_some_and(|extension| extension == "log")
}

fn find_program(program: &str) -> Option<PathBuf> {
    let folders = match env::var_os("PATH") {
        Some(folders) if !program.contains(path::is_separator) => env::split_paths(&folders).collect(),
        _ => vec![PathBuf::new()],
    };
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    folders.iter().flat_map(|folder| names.each_ref().map(|name| folder.join(name))).find(|path| path.is_file())
}
