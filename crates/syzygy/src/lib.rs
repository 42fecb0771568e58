#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod file_cache;
mod material;
mod numbering;
mod probe;
mod root;
mod stream;
mod table;
mod tables;

use std::io;
use std::path::{Path, PathBuf};

use gambol_board::{Game, Position};
use gambol_traits::{RootVerdict, Tablebase, Wdl};

use crate::tables::Tables;

/// Why a folder or a table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This folder or file cannot be read.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
    /// This file is cut off, is partly blank, or is not a table.
    #[error("{} is cut off or damaged", .0.display())]
    Damaged(PathBuf),
    /// None of these folders holds a usable `.rtbw` file.
    #[error("there are no Syzygy tables in {}", .0.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", "))]
    NoTables(Vec<PathBuf>),
}

impl Error {
    fn about(path: PathBuf, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => Self::Damaged(path),
            _ => Self::Io(path, error),
        }
    }
}

/// The tables in some folders.
#[derive(Debug)]
pub struct Syzygy {
    tables: Tables,
}

impl Syzygy {
    /// Finds the tables and checks that each is as long as its header says and is not blank at its end, as a download that
    /// has stopped leaves it.
    ///
    /// # Errors
    /// If a folder cannot be read, or there is no usable table. Damaged tables among good ones are
    /// [left out](Self::faults).
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let folders: Vec<_> = folders.into_iter().map(|folder| folder.as_ref().to_owned()).collect();
        Ok(Self { tables: Tables::find(&folders)? })
    }

    /// Why tables were left out at the start. [`Tablebase::take_faults`] tells of those that fail later.
    pub fn faults(&self) -> &[Error] {
        &self.tables.left_out
    }

    /// The result for the side to move with a fresh fifty-move count: 2 for a win, 1 for a win that comes too late,
    /// 0 for a draw, and -1 and -2 likewise for losses.
    pub fn value(&self, position: &Position) -> Option<i32> {
        if self.covers(position) { self.tables.wdl(position) } else { None }
    }

    /// The plies to the next capture, pawn move or mate with best play: negative for the losing side, 0 in a draw,
    /// and beyond 100 if the fifty-move rule saves the loser. Some tables count one ply too few.
    pub fn distance_to_zero(&self, position: &Position) -> Option<i32> {
        if !self.covers(position) {
            None
        } else if position.count_moves() == 0 {
            Some(0)
        } else {
            self.tables.dtz(position)
        }
    }

    fn covers(&self, position: &Position) -> bool {
        position.castling_rooks().is_empty() && position.occupied().len() <= self.max_men()
    }
}

impl Tablebase for Syzygy {
    fn max_men(&self) -> u32 {
        self.tables.most_pieces
    }

    fn probe(&self, position: &Position) -> Option<Wdl> {
        Some(match self.value(position)? {
            2 => Wdl::Win,
            -2 => Wdl::Loss,
            _ => Wdl::Draw,
        })
    }

    fn probe_root(&self, game: &Game) -> Option<RootVerdict> {
        if self.covers(game.position()) { self.tables.root_verdict(game) } else { None }
    }

    fn take_faults(&self) -> Vec<String> {
        self.tables.take_failures().iter().map(|error| format!("an endgame table cannot be used: {error}")).collect()
    }
}
