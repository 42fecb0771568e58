//! The evaluation as a smooth function of its weights, for `gambol-tune`. It is no API.
//!
//! The weights are a list of middlegame and endgame values.

use alloc::boxed::Box;
use alloc::vec::Vec;

use gambol_board::Color;

use crate::lopsided::{FULL_DOUBT, Lead, falls_short};
use crate::pair::{FULL_PHASE, Pair};
use crate::sink::{CHANCES_RANGE, CURVE_SLOPE, CURVE_WIDTH, EVEN_CHANCES, GREATEST_COUNTER, PAWN_UNITS, Sink};
use crate::weights::{Account, COUNT, LIMIT, Weight};
use crate::{Placement, Weights, endings, terms};

/// A weight's middlegame and endgame value, or the derivatives by them.
pub type Value = [f32; 2];

#[doc(hidden)]
impl Weights {
    /// Every weight.
    pub fn to_values(&self) -> Vec<Value> {
        (0..COUNT).map(|index| self.get(index).halves().map(|half| half as f32)).collect()
    }

    /// The nearest weights to a list like that of [`to_values`](Self::to_values). Missing entries are zero.
    pub fn from_values(values: &[Value]) -> Self {
        let round = |value: f32| ((value + 0.5_f32.copysign(value)) as i32).clamp(-LIMIT, LIMIT);
        Self::from_pairs(values.iter().map(|&[middlegame, endgame]| Pair::new(round(middlegame), round(endgame))))
    }
}

/// The score, then each side's attack, then each side's chances.
const SUMS: usize = 5;
const ATTACK: usize = 1;
const CHANCES: usize = 3;

/// The sink that records how often each weight counts.
#[derive(Default)]
struct Recorder([Vec<(u16, i16)>; SUMS]);

impl Sink for Recorder {
    fn add(&mut self, side: Color, weight: Weight, count: i32) {
        let (sum, count) = match weight.account {
            Account::Score => (0, if side == Color::White { count } else { -count }),
            Account::Attack => (ATTACK + side.index(), count),
            Account::Chances => (CHANCES + side.index(), count),
        };
        if count != 0 {
            self.0[sum].push((weight.index as u16, count as i16));
        }
    }
}

/// What a placement's score depends on.
#[derive(Clone, Debug)]
pub struct Features {
    /// Weights with their counts, one sum after another.
    counts: Box<[(u16, i16)]>,
    ends: [u16; SUMS],
    phase: f32,
    lead: Lead,
}

/// A score, and what its derivatives need.
#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    /// The score for White.
    pub centipawns: f32,
    /// Its derivatives by each sum.
    slopes: [Value; SUMS],
}

impl Features {
    /// The features of a placement, unless it is a known ending whose score or scale no weight decides.
    pub fn new(placement: &Placement) -> Option<Self> {
        if endings::recognise(placement).is_some() {
            return None;
        }
        let mut recorder = Recorder::default();
        let structure = terms::kings_and_pawns(placement, &mut recorder);
        terms::pieces(placement, structure, &mut recorder);
        for side in Color::ALL {
            terms::chances(placement, structure, side, &mut recorder);
        }
        let mut counts = Vec::new();
        let ends = recorder.0.map(|mut sum| {
            sum.sort_unstable();
            let merged = sum.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum()));
            counts.extend(merged.filter(|&(_, count): &(u16, i16)| count != 0));
            counts.len() as u16
        });
        let phase = terms::phase(placement) as f32 / FULL_PHASE as f32;
        Some(Self { counts: counts.into(), ends, phase, lead: Lead::of(placement) })
    }

    fn counts(&self, sum: usize) -> &[(u16, i16)] {
        &self.counts[sum.checked_sub(1).map_or(0, |before| self.ends[before].into())..self.ends[sum].into()]
    }

    fn sum(&self, sum: usize, values: &[Value]) -> Value {
        self.counts(sum).iter().fold([0.0; 2], |[middlegame, endgame], &(index, count)| {
            let value = values[usize::from(index)];
            [middlegame + value[0] * f32::from(count), endgame + value[1] * f32::from(count)]
        })
    }

    /// The score under these weights. It equals the evaluator's but for rounding.
    ///
    /// # Panics
    /// If the list is shorter than that of [`Weights::to_values`].
    pub fn predict(&self, values: &[Value]) -> Prediction {
        let shares = [self.phase, 1.0 - self.phase];
        let blend = |value: Value| shares[0] * value[0] + shares[1] * value[1];
        let counters = [ATTACK, ATTACK + 1].map(|sum| self.sum(sum, values));
        let [white, black] = counters.map(|counter| blend(counter.map(curve)));
        let blended = blend(self.sum(0, values)) + white - black;

        let better = CHANCES + usize::from(blended <= 0.0);
        let free_chances = EVEN_CHANCES as f32 + blend(self.sum(better, values));
        let fitted_chances = free_chances.clamp(CHANCES_RANGE.0 as f32, CHANCES_RANGE.1 as f32);
        let doubt = self.lead.doubt() as f32 / FULL_DOUBT as f32;
        let chances = EVEN_CHANCES as f32 + (fitted_chances - EVEN_CHANCES as f32) * doubt;
        let unit = 100.0 / (PAWN_UNITS * EVEN_CHANCES) as f32;

        let mut slopes = [[0.0; 2]; SUMS];
        let assured = self.lead.assured_units();
        if falls_short((blended * chances) as i32 / EVEN_CHANCES, assured) {
            return Prediction { centipawns: (100 * assured) as f32 / PAWN_UNITS as f32, slopes };
        }
        slopes[0] = shares.map(|share| share * chances * unit);
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            slopes[ATTACK + side] = [0, 1].map(|half| sign * slopes[0][half] * curve_slope(counters[side][half]));
        }
        if (CHANCES_RANGE.0 as f32..=CHANCES_RANGE.1 as f32).contains(&free_chances) {
            slopes[better] = shares.map(|share| share * blended * unit * doubt);
        }
        Prediction { centipawns: blended * chances * unit, slopes }
    }

    /// Adds `factor` times the derivatives of a prediction by the weights.
    ///
    /// # Panics
    /// If the list is shorter than that of [`Weights::to_values`].
    pub fn add_gradient(&self, prediction: &Prediction, factor: f32, gradient: &mut [Value]) {
        for (sum, slope) in prediction.slopes.iter().enumerate() {
            let slope = slope.map(|half| half * factor);
            for &(index, count) in self.counts(sum) {
                let entry = &mut gradient[usize::from(index)];
                *entry = [entry[0] + slope[0] * f32::from(count), entry[1] + slope[1] * f32::from(count)];
            }
        }
    }
}

fn curve(counter: f32) -> f32 {
    let counter = counter.min(GREATEST_COUNTER as f32);
    counter / CURVE_SLOPE as f32 + counter.max(0.0) * counter.max(0.0) / CURVE_WIDTH as f32
}

fn curve_slope(counter: f32) -> f32 {
    let slope = 1.0 / CURVE_SLOPE as f32 + 2.0 * counter.max(0.0) / CURVE_WIDTH as f32;
    if counter > GREATEST_COUNTER as f32 { 0.0 } else { slope }
}
