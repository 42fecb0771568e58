//! The part of the position that got worse, where neither mate nor material explains a mistake.

use gambol_board::Color;

use super::features::{self, Feature, Kind};
use super::material::{self, Gain};
use super::{Case, Chance, Claim, listed};
use crate::review::line::Line;

/// The lines are compared at their first quiet position from each of these plies on. The earliest that explains the
/// mistake is taken, as its line is the easiest to follow.
const HORIZONS: [usize; 4] = [2, 4, 6, 8];
const LAST_PLY: usize = 12;
/// A difference counts only as far as it is still there so many plies later.
const LASTING_PLIES: usize = 4;
/// The least difference that is worth a mention.
const LEAST_CENTIPAWNS: i32 = 20;
const MOST_MENTIONS: usize = 2;

/// Something that is better for a chance's side in its line than in the other.
struct Difference {
    centipawns: i32,
    /// Who has the feature.
    owner: Color,
    feature: Feature,
    /// Whether it was not there before the move.
    is_new: bool,
}

/// The greatest differences in one line, at one ply.
struct Account<'a> {
    chance: Chance<'a>,
    plies: usize,
    /// Material that is too little to explain the mistake alone.
    gain: Option<Gain<'a>>,
    differences: Vec<Difference>,
}

/// Finds differences that are worth so many centipawns.
pub(super) fn explain(case: Case<'_>, least: i32) -> Option<Claim> {
    let can_be_named = |gain: &Gain<'_>| gain.is_sure(case) && !gain.leaves_choices() && !gain.is_promotion();
    let gain = material::greatest_gain(case).filter(can_be_named);
    // To name a little material where much is lost would mislead.
    let explains = |account: &Account<'_>| {
        account.centipawns() >= if account.gain.is_some() { case.loss() / 3 } else { 0 }.max(least)
    };
    HORIZONS.into_iter().find_map(|horizon| {
        let accounts =
            [case.missed(), case.allowed()].into_iter().filter_map(|chance| Account::of(chance, horizon, gain));
        accounts.filter(explains).max_by_key(Account::centipawns).map(|account| account.claim())
    })
}

impl<'a> Account<'a> {
    fn of(chance: Chance<'a>, horizon: usize, gain: Option<Gain<'a>>) -> Option<Self> {
        let gain = gain.filter(|gain| gain.chance.is_missed == chance.is_missed);
        let horizon = horizon.max(gain.map_or(0, |gain| gain.plies));
        let plies = chance.line.quiet_plies(horizon).next().filter(|&ply| ply <= LAST_PLY)?;
        let mut differences = Vec::new();
        for owner in Color::ALL {
            differences.extend(differences_for(owner, chance, plies));
        }
        if gain.is_none() {
            // Where the line has won material that cannot be claimed, to name something much smaller would mislead.
            let won_anyway = chance.other.lasting_gain(chance.side).map_or(0, |(gain, _)| gain);
            let unclaimed = chance.line.material_kept(chance.side, plies) - won_anyway;
            differences.retain(|difference| 2 * difference.centipawns >= unclaimed);
        }
        differences.sort_by_key(|difference| -difference.centipawns);
        let greatest = differences.first()?.centipawns;
        differences.retain(|difference| 2 * difference.centipawns >= greatest);
        differences.dedup_by_key(|difference| difference.feature.kind);
        differences.truncate(MOST_MENTIONS - usize::from(gain.is_some()));
        Some(Self { chance, plies, gain, differences })
    }

    fn centipawns(&self) -> i32 {
        let material = self.gain.map_or(0, |gain| gain.centipawns);
        material + self.differences.iter().map(|difference| difference.centipawns).sum::<i32>()
    }

    fn claim(&self) -> Claim {
        let Self { chance, plies, .. } = *self;
        let mut clauses = Vec::new();
        if let Some(gain) = self.gain {
            clauses.push(format!("{} {}", if chance.is_missed { "wins" } else { "loses" }, gain.in_words()));
        }
        for same in self.differences.chunk_by(|a, b| a.verb() == b.verb()) {
            let features: Vec<_> = same.iter().map(|difference| difference.feature.words.clone()).collect();
            clauses.push(format!("{} {}", same[0].verb(), listed(&features)));
        }
        let sentence = if chance.is_missed {
            format!("It misses {}, which {}.", chance.text(plies), listed(&clauses))
        } else {
            format!("It {}: {}.", listed(&clauses), chance.text(plies))
        };
        let material = self.gain.map(Gain::won);
        Claim { material, ..chance.claim(self.differences[0].feature.kind.theme(), plies, sentence) }
    }
}

impl Difference {
    fn verb(&self) -> String {
        if self.is_new && self.feature.worth > 0 {
            format!("gives {}", self.owner)
        } else {
            format!("leaves {} with", self.owner)
        }
    }
}

/// The strengths of the chance's side, or the weaknesses of its opponent, that the other line does not have.
fn differences_for(owner: Color, chance: Chance<'_>, plies: usize) -> Vec<Difference> {
    let sign = if owner == chance.side { 1 } else { -1 };
    let near = |line: &Line, ply: usize| {
        let quiet = line.quiet_plies(ply).next().or_else(|| line.quiet_plies(1).next_back());
        features::of(line, quiet.unwrap_or(line.plies()), owner)
    };
    let at_start = features::of(chance.line, 0, owner);
    let own = near(chance.line, plies);
    let other = near(chance.other, plies);
    let own_later = near(chance.line, plies + LASTING_PLIES);
    let other_later = near(chance.other, plies + LASTING_PLIES);

    let mut differences = Vec::new();
    for kind in Kind::ALL {
        let total = |features: &[Feature]| -> i32 {
            features.iter().filter(|feature| feature.kind == kind).map(|feature| sign * feature.worth).sum()
        };
        let now = total(&own) - total(&other);
        let later = total(&own_later) - total(&other_later);
        let centipawns = now.min(i32::midpoint(now, later));
        if centipawns < LEAST_CENTIPAWNS || later <= 0 {
            continue;
        }
        // How much greater a feature is than its like among others.
        let excess = |feature: &Feature, others: &[Feature]| {
            let like = others.iter().find(|like| like.words == feature.words);
            sign * (feature.worth - like.map_or(0, |like| like.worth))
        };
        let named = own.iter().filter(|feature| feature.kind == kind && sign * feature.worth > 0);
        if let Some(feature) = named.max_by_key(|feature| excess(feature, &other))
            && excess(feature, &other) > 0
        {
            let is_new = excess(feature, &at_start) > 0;
            if is_new || kind.is_weighty() {
                differences.push(Difference { centipawns, owner, feature: feature.clone(), is_new });
            }
        }
    }
    differences
}
