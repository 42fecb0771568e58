//! What an engine may spend: clocks and fixed limits.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use gambol_engine::text::excerpt;

/// Half a year, which keeps every sum of times far from overflow.
const MOST_SECONDS: f64 = 16e6;

/// What an engine may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// A clock.
    Clock(TimeControl),
    /// So much time for each move.
    MoveTime(Duration),
    /// So many nodes for each move.
    Nodes(u64),
    /// So many plies for each move.
    Depth(u32),
}

impl Pace {
    /// The clock at the start of a game, if there is one.
    pub(crate) fn clock(self) -> Option<Clock> {
        if let Self::Clock(control) = self { Some(Clock::new(control)) } else { None }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(f),
            Self::MoveTime(time) => write!(f, "{} seconds a move", time.as_secs_f64()),
            Self::Nodes(nodes) => write!(f, "{nodes} nodes a move"),
            Self::Depth(plies) => write!(f, "depth {plies}"),
        }
    }
}

/// The rules of a clock. It parses from `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, and displays as in PGN's tag.
///
/// ```
/// let control: gambol_arena::TimeControl = "40/1:30+0.5".parse()?;
/// assert_eq!(control.to_string(), "40/90+0.5");
/// # Ok::<(), gambol_arena::TimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The moves after which the base time is added again; none if it must last the whole game.
    pub moves: Option<NonZeroU32>,
    /// The time at the start.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

/// This text is no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no clock: write seconds, as in 8+0.08, 0+0.2, 40/60 or 2:30+1")]
pub struct TimeControlError(String);

impl TimeControl {
    fn parse(text: &str) -> Option<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok()?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let base = seconds(minutes)? * 60 + seconds(base)?;
        let increment = seconds(increment)?;
        // The protocols count whole milliseconds.
        ((base + increment).as_millis() > 0).then_some(Self { moves, base, increment })
    }
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.trim().parse().ok()?;
    (0.0..MOST_SECONDS).contains(&seconds).then(|| Duration::from_micros((seconds * 1e6).round() as u64))
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        Self::parse(text).ok_or_else(|| TimeControlError(excerpt(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.base))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}

/// One player's clock during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Its rules.
    pub control: TimeControl,
    /// The time left.
    pub remaining: Duration,
    /// The moves until the base time is added again.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock at the start of a game. With no base time, the first move has the increment.
    pub fn new(control: TimeControl) -> Self {
        let remaining = if control.base.is_zero() { control.increment } else { control.base };
        Self { control, remaining, moves_to_go: control.moves.map(NonZeroU32::get) }
    }

    /// Ends a move that took so long.
    pub fn press(&mut self, used: Duration) {
        self.remaining = self.remaining.saturating_sub(used).saturating_add(self.control.increment);
        self.moves_to_go = self.moves_to_go.map(|moves| moves.saturating_sub(1));
        if self.moves_to_go == Some(0) {
            self.remaining = self.remaining.saturating_add(self.control.base);
            self.moves_to_go = self.control.moves.map(NonZeroU32::get);
        }
    }
}

#[test]
fn clocks_are_read_as_people_write_them() {
    for (text, tag) in [("40/60", "40/60"), ("0+0.2", "0+0.2"), ("2:30 + 1", "150+1"), ("8.0+.08", "8+0.08")] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), tag);
    }
    for text in ["", "0", "0+0", "0/60", "-1+2", "1+0,1", "inf", "nan+1", "1e99", "40/60/20"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn a_new_period_brings_the_base_time_again() {
    let mut clock = Clock::new("2/10+1".parse().unwrap());
    clock.press(Duration::from_secs(4));
    assert_eq!((clock.remaining.as_secs(), clock.moves_to_go), (7, Some(1)));
    clock.press(Duration::from_secs(4));
    assert_eq!((clock.remaining.as_secs(), clock.moves_to_go), (14, Some(2)));
}
