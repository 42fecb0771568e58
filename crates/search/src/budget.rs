//! How much time a move may take.

use std::time::Duration;

use crate::{Limits, Parameters, TimeControl};

/// No clock is longer; the cap keeps the arithmetic from overflowing.
const LONGEST: Duration = Duration::from_secs(1 << 30);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// The usual time after which no new iteration begins.
    pub soft: Option<Duration>,
    /// The time at which the search is cut off.
    pub hard: Option<Duration>,
}

/// How the last iterations went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trend {
    /// The iterations for which the best move has stayed the same.
    pub stability: u32,
    /// The share of the nodes that went to the best move.
    pub effort: f64,
    /// How far the value has fallen below its recent average, in centipawns.
    pub fall: i32,
}

impl Trend {
    /// One that leaves the time about as it is.
    pub const USUAL: Self = Self { stability: 3, effort: 0.7, fall: 0 };
}

impl Budget {
    pub fn new(limits: &Limits, parameters: &Parameters) -> Self {
        let overhead = if limits.nodes_per_second.is_some() { Duration::ZERO } else { limits.overhead.min(LONGEST) };
        // A fixed time keeps half of itself even under a large overhead: no flag depends on the rest.
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2).min(LONGEST));
        let shares = limits.time_control.map(|control| share_out(control, overhead, parameters));
        let soft = shares.map(|(soft, _)| soft);
        let hard = shares.map(|(_, hard)| hard);
        Self { soft, hard: [fixed, hard].into_iter().flatten().min() }
    }

    /// Whether to end after an iteration. A steady, obvious move gets less time, and a falling score more.
    pub fn is_spent(&self, elapsed: Duration, trend: Trend, parameters: &Parameters) -> bool {
        let percent = |value: i32| f64::from(value) / 100.0;
        let stability = 1.0 + percent(parameters.time_stability) * (2.5 / f64::from(1 + trend.stability.min(8)) - 0.7);
        let effort = 1.0 + percent(parameters.time_effort) * (0.7 - trend.effort);
        let fall = 1.0 + percent(parameters.time_fall) * percent(trend.fall.clamp(-15, 60));
        self.soft.is_some_and(|soft| elapsed >= soft.mul_f64((stability * effort * fall).clamp(0.2, 4.0)))
    }
}

/// The soft and the hard limit for a move on this clock.
fn share_out(control: TimeControl, overhead: Duration, parameters: &Parameters) -> (Duration, Duration) {
    let usable = control.remaining.min(LONGEST).saturating_sub(overhead);
    let horizon = parameters.time_horizon as u32;
    let moves = control.moves_to_go.map_or(horizon, |moves| moves.min(horizon));
    let income = control.increment.min(LONGEST) * (moves - 1);
    let pool = (usable + income).saturating_sub(overhead * (moves - 1)).max(usable / 4);
    let soft = pool / moves * parameters.time_soft_percent as u32 / 100;
    // Even the last move before the control leaves a margin.
    let most = if moves == 1 { usable * 4 / 5 } else { usable / 2 };
    (soft.min(most), (soft * parameters.time_hard_percent as u32 / 100).min(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn budget(control: TimeControl) -> Budget {
        Budget::new(&Limits::new().time_control(control).overhead(ms(10)), &Parameters::default())
    }

    #[test]
    fn no_clock_is_ever_used_up() {
        for remaining in [0, 1, 10, 11, 100, 60_000, u64::MAX] {
            for (increment, moves) in [(0, 0), (0, 1), (5_000, 0), (5_000, 1), (u64::MAX, u32::MAX)] {
                let Budget { soft, hard } =
                    budget(TimeControl::new(ms(remaining)).increment(ms(increment)).moves_to_go(moves));
                assert!(soft <= hard);
                assert!(hard.unwrap() <= ms(remaining).saturating_sub(ms(10)) * 4 / 5);
            }
        }
    }

    #[test]
    fn an_increment_and_a_near_control_each_give_more_time() {
        let sudden_death = TimeControl::new(ms(60_000));
        assert!(budget(sudden_death.increment(ms(1_000))).soft > budget(sudden_death).soft);
        assert!(budget(sudden_death.moves_to_go(5)).soft > budget(sudden_death).soft);
    }

    #[test]
    fn an_unsettled_search_goes_on_longer() {
        let budget = budget(TimeControl::new(ms(60_000)));
        let parameters = Parameters::default();
        let soft = budget.soft.unwrap();
        assert!(budget.is_spent(soft, Trend { stability: 8, effort: 0.9, fall: 0 }, &parameters));
        assert!(!budget.is_spent(soft, Trend { stability: 0, effort: 0.4, fall: 40 }, &parameters));
    }
}
