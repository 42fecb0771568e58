//! What an opponent has played before, and how it went.

use std::collections::HashMap;
use std::io::Read;

use gambol_board::{Color, Move, PackedPosition, Position};
use gambol_formats::pgn::{GameResult, PlayerName, Reader};
use gambol_formats::{Error, ErrorKind};
use smallvec::SmallVec;

/// Later positions are hardly ever met again.
const PLIES: usize = 60;

/// One answer of the opponent's in one position.
#[derive(Clone, Copy, Debug)]
struct Habit {
    mv: Move,
    games: u32,
    half_points: u32,
}

/// The beginnings of everyone's games, so that a new opponent needs no file.
pub(crate) struct Archive(Vec<Opening>);

struct Opening {
    players: [Box<str>; 2],
    start: PackedPosition,
    moves: Box<[Move]>,
    result: GameResult,
}

impl Archive {
    /// Gives the first bad game's fault too. A file that cannot be read, or has only bad games, is an error.
    pub fn read(input: impl Read) -> Result<(Self, Option<Error>), Error> {
        let mut reader = Reader::new(input);
        let mut games = Vec::new();
        let mut first_fault = None;
        while let Some(game) = reader.next_view() {
            match game {
                Ok(game) => games.push(Opening {
                    players: ["White", "Black"].map(|side| game.tag(side).unwrap_or_default().into()),
                    start: game.start().pack(),
                    moves: game.moves().take(PLIES).take_while(|&mv| mv != Move::NULL).collect(),
                    result: game.result(),
                }),
                Err(fault) if fault.kind() == ErrorKind::Io => return Err(fault),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        match first_fault {
            Some(fault) if games.is_empty() => Err(fault),
            fault => Ok((Self(games), fault)),
        }
    }

    pub(super) fn study(&self, name: &str) -> Study {
        let name = PlayerName::new(name);
        let mut study = Study::default();
        for game in &self.0 {
            for side in Color::ALL {
                if name.matches(&game.players[side.index()]) {
                    study.learn(game, side);
                }
            }
        }
        study
    }
}

/// By the key of a position with the opponent to move. Nearly all have one answer.
#[derive(Debug, Default)]
pub(crate) struct Study(HashMap<u64, SmallVec<[Habit; 1]>>);

impl Study {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn learn(&mut self, game: &Opening, side: Color) {
        let half_points = match game.result {
            GameResult::Win(winner) => 2 * u32::from(winner == side),
            GameResult::Draw | GameResult::Unknown => 1,
        };
        let Ok(mut position) = game.start.unpack() else { return };
        for &mv in &game.moves {
            if position.side_to_move() == side {
                let habits = self.0.entry(position.key()).or_default();
                match habits.iter_mut().find(|habit| habit.mv == mv) {
                    Some(habit) => {
                        habit.games += 1;
                        habit.half_points += half_points;
                    }
                    None => habits.push(Habit { mv, games: 1, half_points }),
                }
            }
            position.play_unchecked(mv);
        }
    }

    /// By how many thousandths the opponent has scored under a half after our move, if at all. Two imaginary draws
    /// keep a single game from counting for much.
    pub(crate) fn weakness(&self, position: &Position, mv: Move) -> Option<i32> {
        let habits = self.0.get(&position.after(mv).key())?;
        let games = 2 + habits.iter().map(|habit| u64::from(habit.games)).sum::<u64>();
        let half_points = 2 + habits.iter().map(|habit| u64::from(habit.half_points)).sum::<u64>();
        let lack = 500 - (500 * half_points / games) as i32;
        (lack > 0).then_some(lack)
    }

    /// The opponent's most frequent answer in a position.
    pub(crate) fn habit(&self, position: &Position) -> Option<Move> {
        let habit = self.0.get(&position.key())?.iter().max_by_key(|habit| habit.games)?;
        position.is_legal(habit.mv).then_some(habit.mv)
    }
}
