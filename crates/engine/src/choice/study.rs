//! What an opponent has played before, and how it went.

use std::collections::HashMap;
use std::io::Read;

use gambol_board::{Color, Move, Position};
use gambol_formats::Error;
use gambol_formats::pgn::{GameResult, GameView, Reader};

/// Later positions are hardly ever met again.
const PLIES: usize = 60;

/// One answer of the opponent's in one position.
#[derive(Clone, Copy, Debug)]
struct Habit {
    mv: Move,
    games: u32,
    half_points: u32,
}

/// By the key of a position with the opponent to move.
#[derive(Debug, Default)]
pub(crate) struct Study(HashMap<u64, Vec<Habit>>);

impl Study {
    /// Learns from the games of one player, and gives the first fault in the file too.
    pub(crate) fn read(input: impl Read, name: &str) -> (Self, Option<Error>) {
        let (mut study, mut reader, mut first_fault) = (Self::default(), Reader::new(input), None);
        while let Some(game) = reader.next_view() {
            match game {
                Ok(game) => Color::ALL
                    .into_iter()
                    .filter(|&side| game.is_played_by(side, name))
                    .for_each(|side| study.learn(&game, side)),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        (study, first_fault)
    }

    fn learn(&mut self, game: &GameView, side: Color) {
        let half_points = match game.result() {
            GameResult::Win(winner) => 2 * u32::from(winner == side),
            GameResult::Draw | GameResult::Unknown => 1,
        };
        let mut position = game.start().clone();
        for mv in game.moves().take(PLIES).take_while(|&mv| mv != Move::NULL) {
            if position.side_to_move() == side {
                let habits = self.0.entry(position.key()).or_default();
                match habits.iter_mut().find(|habit| habit.mv == mv) {
                    Some(habit) => {
                        (habit.games, habit.half_points) = (habit.games + 1, habit.half_points + half_points);
                    }
                    None => habits.push(Habit { mv, games: 1, half_points }),
                }
            }
            position.play(mv);
        }
    }

    /// By how many thousandths the opponent has scored under a half after our move, if at all. Two imaginary draws
    /// keep a single game from counting for much.
    pub(crate) fn weakness(&self, position: &Position, mv: Move) -> Option<i32> {
        let habits = self.0.get(&position.after(mv).key())?;
        let total = |count: fn(&Habit) -> u32| habits.iter().map(|habit| u64::from(count(habit))).sum::<u64>() + 2;
        Some(500 - (500 * total(|habit| habit.half_points) / total(|habit| habit.games)) as i32)
            .filter(|&lack| lack > 0)
    }

    /// The opponent's most frequent answer in a position.
    pub(crate) fn habit(&self, position: &Position) -> Option<Move> {
        let habit = self.0.get(&position.key())?.iter().max_by_key(|habit| habit.games)?;
        position.is_legal(habit.mv).then_some(habit.mv)
    }
}
