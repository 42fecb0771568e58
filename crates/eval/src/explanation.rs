//! A score, term by term.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use gambol_board::Color;

use crate::pair::{FULL_PHASE, Pair};
use crate::rebel::FinalScaling;
use crate::sink::{Adder, EVEN_CHANCES, PAWN_UNITS, Sink, Sums, curve};
use crate::weights::table::FAMILIES;
use crate::weights::{Account, Weight};
use crate::{Assessment, Placement, Rebel, Weights, endings, terms};

/// What one term gives each side. Names and groups may change between releases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// Such as `pawn structure`.
    pub group: &'static str,
    /// The name of its weights, such as `isolated`.
    pub name: String,
    /// White's and Black's centipawns in the middlegame.
    pub middlegame: [f64; 2],
    /// White's and Black's centipawns in the endgame.
    pub endgame: [f64; 2],
}

/// How [`Rebel`](crate::Rebel) came to a score. Unless a rule dictates the score, White's is the sum of
/// [`balance`](Self::balance) over the terms, times the scale.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The terms that apply, in the order of their groups.
    pub terms: Vec<Term>,
    /// 1 with all the pieces on the board, down to 0 with none.
    pub phase: f64,
    /// The factor for the better side's winning chances; 0 if a known ending or a great lead dictates the score.
    pub scale: f64,
    /// The name of the late ending that sets the scale or the score.
    pub ending: Option<&'static str>,
    /// The result.
    pub assessment: Assessment,
}

/// The sink that also keeps each term's sum apart.
struct Ledger<'a> {
    adder: Adder<'a>,
    by_family: Vec<[Pair; 2]>,
}

impl Sink for Ledger<'_> {
    fn add(&mut self, side: Color, weight: Weight, count: i32) {
        self.by_family[weight.family][side.index()] += self.adder.value(weight, count);
        self.adder.add(side, weight, count);
    }
}

impl Explanation {
    pub(crate) fn new(placement: &Placement, weights: &Weights, assessment: Assessment) -> Self {
        let adder = Adder::new(weights, Sums::default());
        let mut ledger = Ledger { adder, by_family: vec![[Pair::ZERO; 2]; FAMILIES.len()] };
        let structure = terms::kings_and_pawns(placement, &mut ledger);
        terms::pieces(placement, structure, &mut ledger);
        let Ledger { mut adder, by_family } = ledger;

        let linear = FAMILIES.iter().zip(by_family).filter(|(family, _)| family.account == Account::Score);
        let mut terms: Vec<_> = linear
            .filter(|(_, sums)| *sums != [Pair::ZERO; 2])
            .map(|(family, sums)| Term::new(family.group, family.name(), sums))
            .collect();
        terms.push(Term::new("king attack", "curve".into(), adder.sums.attack.map(curve)));
        let FinalScaling { phase, share, .. } = FinalScaling::new(placement, structure, &mut adder);
        Self {
            terms,
            phase: f64::from(phase) / f64::from(FULL_PHASE),
            scale: f64::from(share) / f64::from(EVEN_CHANCES),
            ending: endings::recognise(placement).map(|ending| ending.name),
            assessment,
        }
    }

    /// A term's centipawns for White less those for Black, blended by the phase.
    pub fn balance(&self, term: &Term) -> f64 {
        let lead = |[white, black]: [f64; 2]| white - black;
        self.phase * lead(term.middlegame) + (1.0 - self.phase) * lead(term.endgame)
    }
}

impl Term {
    fn new(group: &'static str, name: String, sums: [Pair; 2]) -> Self {
        let centipawns = |units: i32| f64::from(units) * 100.0 / f64::from(PAWN_UNITS);
        let middlegame = sums.map(Pair::middlegame).map(centipawns);
        let endgame = sums.map(Pair::endgame).map(centipawns);
        Self { group, name, middlegame, endgame }
    }
}

impl Rebel {
    /// Scores a placement term by term. This one allocates.
    pub fn explain(&mut self, placement: &Placement) -> Explanation {
        let assessment = self.assess(placement);
        Explanation::new(placement, &self.weights, assessment)
    }
}
