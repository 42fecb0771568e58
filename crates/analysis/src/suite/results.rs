//! A suite's totals.

use std::fmt;

use gambol_engine::text::printable;

use super::Trial;

/// The counts of some trials. It displays as `solved 7/10`, with the points if there are any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The positions that were solved.
    pub solved: u64,
    /// All positions.
    pub tried: u64,
    /// The points that were earned.
    pub points: u64,
    /// The most that could have been.
    pub most_points: u64,
}

impl Tally {
    /// Counts a finished trial.
    pub fn add(&mut self, trial: &Trial) {
        let (points, most_points) = trial.points();
        self.solved += u64::from(trial.solved_at().is_some());
        self.tried += 1;
        self.points += u64::from(points);
        self.most_points += u64::from(most_points);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "solved {}/{}", self.solved, self.tried)?;
        if self.most_points > 0 {
            write!(f, ", {}/{} points", self.points, self.most_points)?;
        }
        Ok(())
    }
}

/// A suite's tally, and one for each theme if it gives points. It displays as a line for each theme, and the total.
#[derive(Clone, Debug, Default)]
pub struct Results {
    total: Tally,
    themes: Vec<(String, Tally)>,
}

impl Results {
    /// Counts a finished trial.
    pub fn add(&mut self, trial: &Trial) {
        self.total.add(trial);
        let Some(name) = theme(trial) else { return };
        if let Some((_, tally)) = self.themes.iter_mut().find(|(known, _)| *known == name) {
            tally.add(trial);
        } else {
            let mut tally = Tally::default();
            tally.add(trial);
            self.themes.push((name, tally));
        }
    }

    /// Of all trials.
    pub const fn total(&self) -> Tally {
        self.total
    }

    /// In the order in which they first came.
    pub fn themes(&self) -> &[(String, Tally)] {
        &self.themes
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, tally) in &self.themes {
            writeln!(f, "{:52} {tally}", printable(name))?;
        }
        self.total.fmt(f)
    }
}

/// A suite with points names its positions as in `STS(v1.0) Undermine.001`. The parts of one theme's name come
/// in more than one order.
fn theme(trial: &Trial) -> Option<String> {
    let (_, most_points) = trial.points();
    if most_points == 0 {
        return None;
    }
    let name = trial.record().id()?.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['.', ' ']);
    let (label, words) = name.split_once(' ').unwrap_or((name, ""));
    let mut parts: Vec<_> = words.split('/').collect();
    parts.sort_unstable();
    Some(format!("{label} {}", parts.join("/")).trim().to_owned())
}
