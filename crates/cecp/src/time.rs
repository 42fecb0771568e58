//! Time controls and clock readings.

use std::time::Duration;

use gambol_engine::{Pace, Role};

use crate::Cecp;
use crate::refusal::Refusal;

/// Far beyond any game, yet safe to calculate with. With `nps`, seconds stand for nodes and can be many.
const MOST_SECONDS: f64 = 1e15;

/// What `time` and `otim` said. Whose clocks they are is certain only when the engine starts to play.
#[derive(Debug, Default)]
pub struct Readings {
    pub own: Option<Duration>,
    pub opponent: Option<Duration>,
}

impl Cecp {
    /// Sets the clocks from `time` and `otim`, if the engine has a side.
    pub(crate) fn apply_readings(&mut self) {
        let Role::Player(side) = self.session.role() else { return };
        let Readings { own, opponent } = std::mem::take(&mut self.readings);
        // Cute Chess rounds `st` down to whole seconds, and gives the true time for the move as `time`.
        if self.session.clock().pace() == Pace::PerMove(Duration::ZERO)
            && let Some(own) = own
        {
            self.session.set_pace(Pace::PerMove(own));
        }
        for (side, time) in [(side, own), (!side, opponent)] {
            if let Some(time) = time {
                self.session.clock_mut().set_remaining(side, time);
            }
        }
    }
}

/// The arguments of `level`: moves, minutes or `minutes:seconds`, and seconds of increment.
pub fn level(arguments: &str) -> Result<Pace, Refusal> {
    let read = || {
        let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        // Later versions may append the next period to the base, as in `25+5`.
        let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next()?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = duration(minutes, 60.0)? + duration(seconds, 1.0)?;
        Some(Pace::Periods { moves: moves.parse().ok()?, base, increment: duration(increment, 1.0)? })
    };
    read().ok_or_else(|| Refusal::error("expected moves, minutes and seconds of increment"))
}

/// The argument of `st`.
pub fn per_move(seconds: &str) -> Result<Pace, Refusal> {
    duration(seconds, 1.0).map(Pace::PerMove).ok_or_else(|| Refusal::error("expected seconds"))
}

/// The argument of `time` or `otim`.
pub fn reading(centiseconds: &str) -> Result<Duration, Refusal> {
    duration(centiseconds, 0.01).ok_or_else(|| Refusal::error("expected centiseconds"))
}

/// A number of units. Less than none is none.
fn duration(text: &str, unit_seconds: f64) -> Option<Duration> {
    let units = text.parse::<f64>().ok().filter(|units| units.is_finite())?;
    Duration::try_from_secs_f64((units * unit_seconds).clamp(0.0, MOST_SECONDS)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_read_as_interfaces_write_them() {
        for (text, moves, base, increment) in [
            ("40 5 0", 40, 300_000, 0),
            ("0 4:32 3.0", 0, 272_000, 3000),
            ("40 25+5 0", 40, 1_500_000, 0),
            ("0 0 0.5", 0, 0, 500),
        ] {
            let base = Duration::from_millis(base);
            let increment = Duration::from_millis(increment);
            assert_eq!(level(text).unwrap(), Pace::Periods { moves, base, increment }, "{text}");
        }
        for text in ["", "1", "x 1 1", "0 : 0", "0 1 nan", "0 1 2 3"] {
            assert!(level(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_negative_clock_is_an_empty_one() {
        assert_eq!(reading("-5").unwrap(), Duration::ZERO);
        assert_eq!(reading("150").unwrap(), Duration::from_millis(1500));
    }
}
