//! What the results say. The two games of an opening are not independent, so the pair is the unit.

mod ratings;
mod record;
mod sprt;
mod standings;
mod tally;

pub use self::ratings::{Rating, Ratings};
pub use self::record::GameRecord;
pub use self::sprt::{EloScale, Sprt};
pub use self::standings::{Player, Standings};
pub use self::tally::Tally;

/// The standard deviations on either side of a 95% interval.
const DEVIATIONS: f64 = 1.96;
/// The Elo for which the odds grow by a factor of e.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The share of the points that goes with these log odds.
fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}
