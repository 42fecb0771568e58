//! The game and its clocks, and when it is over.

use std::sync::Arc;
use std::time::Duration;

use gambol_board::{Color, Game, IllegalMove, Move};
use gambol_search::{TimeSource, real_time};

use crate::{Cause, Clock, Ending, Pace};

/// Bare WebAssembly knows neither the time nor the date.
pub(crate) const HAS_SYSTEM_TIME: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

pub(crate) struct Referee {
    game: Game,
    pub clock: Clock,
    pub time_source: Arc<dyn TimeSource>,
    /// Whether that source moves at all.
    pub has_time: bool,
    ending: Option<Ending>,
}

impl Referee {
    pub fn new() -> Self {
        Self {
            game: Game::default(),
            clock: Clock::default(),
            time_source: real_time(),
            has_time: HAS_SYSTEM_TIME,
            ending: None,
        }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn mover(&self) -> Color {
        self.game.position().side_to_move()
    }

    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn set_game(&mut self, game: Game) {
        self.game = game;
        self.ending = None;
        self.clock.restart_period(self.mover());
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.clock = Clock::new(pace);
        if self.game.moves().len() == 0 {
            self.clock.restart_period(self.mover());
        }
    }

    pub fn run_clock(&mut self) {
        self.clock.run(self.mover(), &self.time_source);
    }

    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mover = self.mover();
        self.game.play(mv)?;
        self.clock.press(mover);
        self.ending = None;
        Ok(())
    }

    pub fn undo(&mut self, plies: usize) {
        self.clock.raise_flags();
        for _ in 0..plies {
            self.game.undo();
            self.clock.take_back(self.mover());
        }
        self.ending = None;
    }

    pub fn end(&mut self, ending: Ending) {
        self.clock.stop();
        self.ending = Some(ending);
    }

    pub fn reopen(&mut self) {
        self.ending = None;
    }

    pub fn time_to_flag(&self) -> Option<Duration> {
        let is_over = self.ending.is_some() || self.game.outcome().is_some();
        if is_over { None } else { self.clock.remaining(self.mover()) }
    }

    /// A fallen flag loses, unless the other side could not mate.
    pub fn ending_on_time(&self) -> Option<Ending> {
        if !self.time_to_flag()?.is_zero() {
            return None;
        }
        let other = !self.mover();
        let winner = self.game.position().has_mating_material(other).then_some(other);
        Some(Ending::new(winner, Cause::Time))
    }
}
