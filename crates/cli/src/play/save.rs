//! The file of the unfinished game. Only what this program read or wrote there itself is ever replaced or removed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gambol_files::{Destination, ErrorKind, FileKind, Output};

use super::record::Saved;
use crate::output::name;
use crate::settings;

/// So many terminals' games are found again without their names.
const USUAL_FILES: u32 = 20;

pub struct SaveFile {
    /// Its lock tells other terminals that the game is in play. It is forced, since
    /// [`is_untouched`](Self::is_untouched) is a stricter test than that of the file's kind.
    output: Output,
    /// What it holds, as far as this program knows.
    contents: Option<Vec<u8>>,
}

impl SaveFile {
    /// A file in the user's data folder that no other terminal is using: one with a game, if there is one.
    pub fn usual() -> anyhow::Result<Self> {
        let first = settings::files().data_file("current.pgn")?;
        let paths: Vec<_> = (1..=USUAL_FILES).map(|number| numbered(&first, number)).collect();
        let with_games = paths.iter().filter(|path| path.is_file());
        let unused = paths.iter().filter(|path| !path.exists());
        Self::first_free(with_games.chain(unused))?.with_context(|| format!("{} is in use", name(&first)))
    }

    /// The file that the user has named, unless it is in use or holds something else.
    pub fn named(path: &Path, games_file: &Path) -> anyhow::Result<Self> {
        let Some(file) = Self::first_free([path])? else {
            bail!("{}: its game is being played in another terminal", name(path));
        };
        // A power cut may leave a file of zeros, which is set aside as damaged.
        let is_blank = |bytes: &Vec<u8>| bytes.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
        if !file.contents.as_ref().is_none_or(is_blank) {
            let is_ours = FileKind::of(path).with_context(|| name(path))? == Some(FileKind::SavedGame);
            ensure!(is_ours, "{}: it is not a game that `gambol play` saved; :load opens any game", name(path));
        }
        file.output.clone().apart_from([games_file])?;
        Ok(file)
    }

    /// The first of these that no other program has locked. It is read only once it is locked.
    fn first_free(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> anyhow::Result<Option<Self>> {
        for path in paths {
            let path = path.as_ref();
            let output = match Output::new(Destination::with_force(path, true), FileKind::SavedGame)?.locked() {
                Err(error) if error.kind() == ErrorKind::Busy => continue,
                output => output?,
            };
            let contents = if path.is_file() { Some(fs::read(path).with_context(|| name(path))?) } else { None };
            return Ok(Some(Self { output, contents }));
        }
        Ok(None)
    }

    fn path(&self) -> &Path {
        self.output.path()
    }

    /// Whether the file is still as this program left it. An editor takes no lock.
    fn is_untouched(&self) -> bool {
        !self.path().is_file() || fs::read(self.path()).is_ok_and(|held| Some(held) == self.contents)
    }

    /// The game, if there is one; an error means that the file is damaged.
    pub fn read(&self) -> Option<anyhow::Result<Saved>> {
        self.contents.as_deref().map(Saved::parse)
    }

    /// Saves the game. If someone else has taken the name, it moves on to another.
    pub fn write(&mut self, text: String) -> anyhow::Result<()> {
        if !self.is_untouched() {
            self.move_on()?;
        }
        self.output.write(&text)?;
        self.contents = Some(text.into_bytes());
        Ok(())
    }

    /// Leaves the file as it is, and takes the next free name, such as `current-2.pgn`.
    pub fn move_on(&mut self) -> anyhow::Result<()> {
        let unused = (2..u32::MAX).map(|number| numbered(self.path(), number)).filter(|path| !path.exists());
        *self = Self::first_free(unused)?.context("there is no free name")?;
        Ok(())
    }

    pub fn remove(&mut self) -> anyhow::Result<()> {
        if self.holds_a_game() {
            fs::remove_file(self.path()).with_context(|| self.name())?;
        }
        self.contents = None;
        Ok(())
    }

    fn holds_a_game(&self) -> bool {
        self.is_untouched() && self.path().is_file()
    }

    /// Moves the game, if there is one, to a name that is not taken, such as `current.damaged-1.pgn`, and gives that.
    pub fn set_aside(&mut self, label: &str) -> anyhow::Result<Option<String>> {
        if !self.holds_a_game() {
            return Ok(None);
        }
        let mut names = (1..u32::MAX).map(|number| self.path().with_extension(format!("{label}-{number}.pgn")));
        let free = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(self.path(), &free).with_context(|| format!("cannot set {} aside", self.name()))?;
        self.contents = None;
        Ok(Some(name(&free)))
    }

    pub fn name(&self) -> String {
        name(self.path())
    }
}

fn numbered(first: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return first.to_owned();
    }
    let mut stem = first.file_stem().unwrap_or_default().to_owned();
    stem.push(format!("-{number}.pgn"));
    first.with_file_name(stem)
}
