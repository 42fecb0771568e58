#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod folders;
mod material;
mod numbering;
mod probe;
mod stream;
mod table;

use std::path::{Path, PathBuf};
use std::{cmp, io};

use gambol_board::{Game, Move, Position};
use gambol_traits::{RootVerdict, Tablebase, Wdl};

use crate::folders::Folders;

/// Why a folder or a table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This folder or file cannot be read.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
    /// This file is cut off, or is not a table.
    #[error("{} is cut off or damaged", .0.display())]
    Damaged(PathBuf),
    /// None of these folders holds a usable `.rtbw` file.
    #[error("there are no Syzygy tables in {}", .0.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", "))]
    NoTables(Vec<PathBuf>),
}

/// The tables in some folders.
#[derive(Debug)]
pub struct Syzygy {
    folders: Folders,
}

impl Syzygy {
    /// Finds the tables and checks that each is as long as its header says.
    ///
    /// # Errors
    /// If a folder cannot be read, or there is no usable table. Damaged tables among good ones are
    /// [left out](Self::faults).
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let folders: Vec<_> = folders.into_iter().map(|folder| folder.as_ref().to_owned()).collect();
        Folders::survey(&folders).map(|folders| Self { folders })
    }

    /// Why tables were left out.
    pub fn faults(&self) -> &[Error] {
        &self.folders.faults
    }

    /// The result for the side to move with a fresh fifty-move count: 2 for a win, 1 for a win that comes too late,
    /// 0 for a draw, and -1 and -2 likewise for losses.
    pub fn value(&self, position: &Position) -> Option<i32> {
        self.covers(position).then(|| self.folders.wdl(position))?
    }

    /// The plies to the next capture, pawn move or mate with best play: negative for the losing side, 0 in a draw,
    /// and beyond 100 if the fifty-move rule saves the loser. Some tables count one ply too few.
    pub fn distance_to_zero(&self, position: &Position) -> Option<i32> {
        self.covers(position).then(|| if position.count_moves() == 0 { Some(0) } else { self.folders.dtz(position) })?
    }

    fn covers(&self, position: &Position) -> bool {
        position.castling_rooks().is_empty() && position.occupied().len() <= self.max_men()
    }
}

struct RootMove {
    mv: Move,
    /// From -2 to 2, given the moves already counted towards the fifty.
    value: i32,
    plies: u32,
}

fn under_fifty_move_rule(value: i32) -> Wdl {
    match value {
        2 => Wdl::Win,
        -2 => Wdl::Loss,
        _ => Wdl::Draw,
    }
}

impl Tablebase for Syzygy {
    fn max_men(&self) -> u32 {
        self.folders.most_pieces
    }

    fn probe(&self, position: &Position) -> Option<Wdl> {
        self.value(position).map(under_fifty_move_rule)
    }

    /// The winner may choose among the moves that leave it time to spare, until a position has come twice. From then
    /// on only the fastest will do.
    fn probe_root(&self, game: &Game) -> Option<RootVerdict> {
        let position = Some(game.position()).filter(|position| self.covers(position))?;
        let judge = |mv| {
            let dtz = self.folders.dtz_by(position, mv)?;
            let is_in_time = dtz.unsigned_abs() + position.halfmove_clock() <= 100;
            Some(RootMove { mv, value: dtz.signum() * (1 + i32::from(is_in_time)), plies: dtz.unsigned_abs() })
        };
        let mut moves = position.legal_moves().into_iter().map(judge).collect::<Option<Vec<_>>>()?;
        let best = moves.iter().map(|known| known.value).max()?;
        moves.retain(|known| known.value == best);
        if best > 0 {
            let fastest = moves.iter().map(|known| known.plies).min()?;
            let allowed = if has_repeated(game) { 0 } else { 97_u32.saturating_sub(position.halfmove_clock()) };
            moves.retain(|known| known.plies <= cmp::max(fastest, allowed));
        } else if best == -1 {
            let slowest = moves.iter().map(|known| known.plies).max()?;
            moves.retain(|known| known.plies == slowest);
        }
        Some(RootVerdict::new(under_fifty_move_rule(best), moves.iter().map(|known| known.mv).collect::<Vec<Move>>()))
    }
}

fn has_repeated(game: &Game) -> bool {
    let mut keys: Vec<_> = game.repeatable_keys().chain([game.position().key()]).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}
