//! The two clocks of a game.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use gambol_board::Color;
use gambol_search::{TimeControl, TimeSource};

/// How time is given to the players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// There is no clock.
    #[default]
    Free,
    /// So much for each move; what is not used is lost.
    PerMove(Duration),
    /// A running clock.
    Periods {
        /// The moves in a period; 0 if one period is the whole game.
        moves: u32,
        /// The time given for each period.
        base: Duration,
        /// The time added after each move.
        increment: Duration,
    },
}

/// The time since a side's clock was started.
#[derive(Clone)]
struct Stopwatch {
    side: Color,
    time_source: Arc<dyn TimeSource>,
    since: Duration,
}

impl Stopwatch {
    fn elapsed(&self) -> Duration {
        self.time_source.now().saturating_sub(self.since)
    }
}

// It only reads the time.
impl UnwindSafe for Stopwatch {}
impl RefUnwindSafe for Stopwatch {}

impl fmt::Debug for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} for {:?}", self.side, self.elapsed())
    }
}

/// Both players' time. The [`Session`](crate::Session) starts, stops and presses it.
///
/// ```
/// use std::time::Duration;
/// use gambol_engine::{Clock, Color, Pace};
///
/// let base = Duration::from_secs(180);
/// let increment = Duration::from_secs(2);
/// assert_eq!(Clock::new(Pace::Periods { moves: 0, base, increment }).remaining(Color::White), Some(base));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pace: Pace,
    remaining: [Duration; 2],
    /// What each side had when its turn began.
    at_turn: [Duration; 2],
    moves_made: [u32; 2],
    running: Option<Stopwatch>,
}

impl Clock {
    /// Stopped clocks at the start of the first period.
    pub fn new(pace: Pace) -> Self {
        let time = match pace {
            Pace::Free => Duration::ZERO,
            Pace::PerMove(time) | Pace::Periods { base: time, .. } => time,
        };
        Self { pace, remaining: [time; 2], at_turn: [time; 2], ..Self::default() }
    }

    /// How time is given.
    pub const fn pace(&self) -> Pace {
        self.pace
    }

    /// What the clock of `side` shows now, if there is a running clock. Zero means that its flag has fallen.
    pub fn remaining(&self, side: Color) -> Option<Duration> {
        let Pace::Periods { .. } = self.pace else { return None };
        let used = match &self.running {
            Some(watch) if watch.side == side => watch.elapsed(),
            _ => Duration::ZERO,
        };
        Some(self.remaining[side.index()].saturating_sub(used))
    }

    /// Corrects the clock of `side`. If there was no clock, the game now has one, of a single period.
    pub fn set_remaining(&mut self, side: Color, time: Duration) {
        if self.pace == Pace::Free {
            *self = Self::new(Pace::Periods { moves: 0, base: time, increment: Duration::ZERO });
        }
        self.stop();
        self.remaining[side.index()] = time;
        if !time.is_zero() {
            self.at_turn[side.index()] = time;
        }
    }

    /// Lets the clock of `side` run, and stops the other.
    pub(crate) fn run(&mut self, side: Color, time_source: &Arc<dyn TimeSource>) {
        self.stop();
        self.running = Some(Stopwatch { side, time_source: Arc::clone(time_source), since: time_source.now() });
    }

    pub(crate) fn stop(&mut self) {
        if let Some(watch) = self.running.take() {
            let remaining = &mut self.remaining[watch.side.index()];
            *remaining = remaining.saturating_sub(watch.elapsed());
        }
    }

    /// Gives a side whose flag has fallen the time of its last turn again.
    pub(crate) fn raise_flags(&mut self) {
        self.stop();
        for (remaining, at_turn) in self.remaining.iter_mut().zip(self.at_turn) {
            if remaining.is_zero() {
                *remaining = at_turn;
            }
        }
    }

    /// `side` has moved, and gets the time that the move earns.
    pub(crate) fn press(&mut self, side: Color) {
        self.stop();
        let side = side.index();
        self.moves_made[side] = self.moves_made[side].saturating_add(1);
        self.remaining[side] = self.remaining[side].saturating_add(self.earned_by(self.moves_made[side]));
        self.at_turn[side] = self.remaining[side];
    }

    /// A move of `side` is taken back, and with it the time that it earned.
    pub(crate) fn take_back(&mut self, side: Color) {
        self.stop();
        let side = side.index();
        if self.moves_made[side] == 0 {
            return;
        }
        if let Some(less) = self.remaining[side].checked_sub(self.earned_by(self.moves_made[side])) {
            self.remaining[side] = less;
        }
        self.moves_made[side] -= 1;
    }

    /// What a side's move of this number earns: the increment, and the next period's time if it ends one.
    fn earned_by(&self, number: u32) -> Duration {
        match self.pace {
            Pace::Periods { moves, base, increment } if number.is_multiple_of(moves) => increment.saturating_add(base),
            Pace::Periods { increment, .. } => increment,
            Pace::Free | Pace::PerMove(_) => Duration::ZERO,
        }
    }

    /// Counts the moves of the period from here. A period ends after Black's move, so if Black begins, White's first
    /// has one move less.
    pub(crate) fn restart_period(&mut self, first_mover: Color) {
        self.moves_made = [u32::from(first_mover == Color::Black), 0];
    }

    fn moves_to_go(&self, side: Color) -> Option<u32> {
        let Pace::Periods { moves, .. } = self.pace else { return None };
        self.moves_made[side.index()].checked_rem(moves).map(|made| moves - made)
    }

    /// The running clock of `side`, as a search wants it.
    pub(crate) fn control(&self, side: Color) -> Option<TimeControl> {
        let Pace::Periods { increment, .. } = self.pace else { return None };
        let control = TimeControl::new(self.remaining(side)?).increment(increment);
        Some(self.moves_to_go(side).map_or(control, |moves| control.moves_to_go(moves)))
    }
}

#[cfg(test)]
mod tests {
    use gambol_board::Color::{Black, White};

    use super::*;

    fn periods(moves: u32, base: u64, increment: u64) -> Clock {
        Clock::new(Pace::Periods { moves, base: Duration::from_secs(base), increment: Duration::from_secs(increment) })
    }

    #[test]
    fn a_finished_period_earns_the_next() {
        let mut clock = periods(2, 60, 1);
        clock.press(White);
        assert_eq!((clock.moves_to_go(White), clock.moves_to_go(Black)), (Some(1), Some(2)));
        clock.press(White);
        assert_eq!((clock.moves_to_go(White), clock.remaining(White)), (Some(2), Some(Duration::from_secs(122))));
        clock.take_back(White);
        assert_eq!((clock.moves_to_go(White), clock.remaining(White)), (Some(1), Some(Duration::from_secs(61))));
    }

    #[test]
    fn white_has_a_move_less_in_a_period_that_black_begins() {
        let mut clock = periods(40, 60, 0);
        clock.restart_period(Black);
        assert_eq!((clock.moves_to_go(White), clock.moves_to_go(Black)), (Some(39), Some(40)));
    }

    #[test]
    fn one_period_has_no_moves_to_go() {
        let mut clock = periods(0, u64::MAX, u64::MAX);
        clock.press(Black);
        assert_eq!((clock.moves_to_go(Black), clock.remaining(Black)), (None, Some(Duration::MAX)));
    }

    #[test]
    fn a_reading_alone_makes_a_clock() {
        let mut clock = Clock::default();
        assert_eq!(clock.remaining(White), None);
        clock.set_remaining(White, Duration::from_secs(3));
        assert_eq!(clock.remaining(White), Some(Duration::from_secs(3)));
    }
}
