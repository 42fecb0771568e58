//! The file of the unfinished game. Only what this program read or wrote there itself is ever replaced or removed.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gambol_formats::FileKind;

use super::record::Saved;
use crate::output::{Output, name};
use crate::settings;

/// So many terminals' games are found again without their names.
const USUAL_FILES: u32 = 20;

pub struct SaveFile {
    path: PathBuf,
    /// What it holds, as far as this program knows.
    contents: Option<Vec<u8>>,
    /// Tells other terminals that the game is in play.
    lock: Option<File>,
}

impl SaveFile {
    /// A file in the user's data folder that no other terminal is using: one with a game, if there is one.
    pub fn usual() -> anyhow::Result<Self> {
        let first = settings::files().data_file("current.pgn")?;
        let paths: Vec<_> = (1..=USUAL_FILES).map(|number| numbered(&first, number)).collect();
        let mut free = paths.iter().filter(|path| path.is_file()).chain(paths.iter().filter(|path| !path.exists()));
        free.find_map(|path| Self::take(path).ok()).with_context(|| format!("{} cannot be used", name(&first)))
    }

    /// The file that the user has named, unless it is in use or holds something else.
    pub fn named(path: &Path, games_file: &Path) -> anyhow::Result<Self> {
        let is_blank =
            || fs::read(path).is_ok_and(|bytes| bytes.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()));
        if path.is_file() && FileKind::of(path).with_context(|| name(path))? != Some(FileKind::SavedGame) {
            ensure!(is_blank(), "{}: it is not a game that `gambol play` saved; :load opens any game", name(path));
        } else if let Err(error) =
            gambol_formats::Output::new(path, FileKind::SavedGame).and_then(|own| own.apart_from([games_file]))
        {
            // Another fault shows when the game is saved, and does not keep it from being played.
            ensure!(error.kind() != io::ErrorKind::AlreadyExists, "{}: {error}", name(path));
        }
        Self::take(path)
    }

    fn take(path: &Path) -> anyhow::Result<Self> {
        let mut file = Self { path: path.to_owned(), contents: None, lock: None };
        if path.is_file() {
            file.contents = Some(fs::read(path).with_context(|| name(path))?);
            if !file.lock() {
                bail!("{}: its game is being played in another terminal", name(path));
            }
        }
        Ok(file)
    }

    /// False only if another program has the lock: not every file system has locks.
    fn lock(&mut self) -> bool {
        self.lock = File::open(&self.path).ok();
        !matches!(self.lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)))
    }

    /// Whether the file is still as this program left it. The lock goes, since on Windows it bars even reading.
    fn is_untouched(&mut self) -> bool {
        self.lock = None;
        !self.path.is_file() || fs::read(&self.path).is_ok_and(|held| Some(held) == self.contents)
    }

    /// The game, if there is one; an error means that the file is damaged.
    pub fn read(&self) -> Option<anyhow::Result<Saved>> {
        self.contents.as_deref().map(Saved::parse)
    }

    /// Saves the game. If someone else has taken the name, it moves on to another.
    pub fn write(&mut self, text: String) -> anyhow::Result<()> {
        if !self.is_untouched() {
            self.move_on();
        }
        Output::new(&self.path, FileKind::SavedGame, None::<&Path>)?.write(&text)?;
        self.contents = Some(text.into_bytes());
        self.lock();
        Ok(())
    }

    /// Leaves the file as it is, and takes the next free name, such as `current-2.pgn`.
    pub fn move_on(&mut self) {
        let free = (2..u32::MAX).map(|number| numbered(&self.path, number)).find(|path| !path.exists());
        *self = Self { path: free.unwrap_or_default(), contents: None, lock: None };
    }

    pub fn remove(&mut self) -> anyhow::Result<()> {
        if self.holds_a_game() {
            fs::remove_file(&self.path).with_context(|| self.name())?;
        }
        self.contents = None;
        Ok(())
    }

    fn holds_a_game(&mut self) -> bool {
        self.is_untouched() && self.path.is_file()
    }

    /// Moves the game, if there is one, to a name that is not taken, such as `current.damaged-1.pgn`, and gives that.
    pub fn set_aside(&mut self, label: &str) -> anyhow::Result<Option<String>> {
        if !self.holds_a_game() {
            return Ok(None);
        }
        let mut names = (1..u32::MAX).map(|number| self.path.with_extension(format!("{label}-{number}.pgn")));
        let free = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&self.path, &free).with_context(|| format!("cannot set {} aside", self.name()))?;
        self.contents = None;
        Ok(Some(name(&free)))
    }

    pub fn name(&self) -> String {
        name(&self.path)
    }
}

fn numbered(first: &Path, number: u32) -> PathBuf {
    let mut stem = first.file_stem().unwrap_or_default().to_owned();
    stem.push(format!("-{number}.pgn"));
    if number == 1 { first.to_owned() } else { first.with_file_name(stem) }
}
