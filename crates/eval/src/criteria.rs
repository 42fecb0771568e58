//! bishbosh's evaluation: the weighted mean of a few criteria, each from -1 to 1.

use alloc::string::String;
use core::str::FromStr;

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::internal::excerpt;
use gambol_board::{Color, Piece, PieceKind, Position, SquareSet, attacks};
use gambol_traits::{Evaluation, Evaluator, Score};

use crate::geometry::{ahead, files, from_edge, isolated, passed, rank, ranks};

/// A criterion's value for one side; the other side's is taken from it.
type Measure = fn(&Position, Color) -> f32;

/// Each criterion's name, measure and usual weight.
const CRITERIA: [(&str, Measure, f32); 8] = [
    ("material", material, 1.0),
    ("mobility", mobility, 0.024),
    ("piece-square-value", piece_square_value, 0.043),
    ("castling-potential", castling_potential, 0.005),
    ("defence", defence, 0.0),
    ("doubled-pawns", doubled_pawns, 0.0),
    ("isolated-pawns", isolated_pawns, 0.0),
    ("passed-pawns", passed_pawns, 0.0),
];

/// The most material that a side can have: nine queens and its other pieces, in pawns.
const MOST_MATERIAL: f32 = 103.0;

/// A small evaluator in the manner of bishbosh. It parses from a list of the weights to change:
///
/// ```
/// use gambol_eval::Criteria;
///
/// let criteria: Criteria = "mobility=0.1, passed-pawns=0.05".parse()?;
/// assert!(criteria.fitness(&"4k3/8/8/P7/8/8/8/4K3 w".parse().unwrap()) > 0.0);
/// # Ok::<(), gambol_eval::CriteriaError>(())
/// ```
///
/// The criteria are `material`, `mobility`, `piece-square-value`, `castling-potential`, `defence`, `doubled-pawns`,
/// `isolated-pawns` and `passed-pawns`. A weight is from 0 to 1, and at 0 its criterion is not computed.
#[derive(Clone, Debug, PartialEq)]
pub struct Criteria([f32; CRITERIA.len()]);

/// Why a weight cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CriteriaError {
    /// No criterion has this name.
    #[error("`{0}` is not one of the criteria: {names}", names = CRITERIA.map(|criterion| criterion.0).join(", "))]
    Unknown(String),
    /// This criterion was not given a number from 0 to 1.
    #[error("`{0}` takes `=` and a weight from 0 to 1")]
    Weight(String),
}

impl Criteria {
    /// Sets one weight.
    ///
    /// # Errors
    /// If there is no such criterion or the weight is out of range.
    pub fn set(&mut self, name: &str, weight: f32) -> Result<(), CriteriaError> {
        let index = CRITERIA.iter().position(|criterion| criterion.0.eq_ignore_ascii_case(name));
        let index = index.ok_or_else(|| CriteriaError::Unknown(excerpt(name)))?;
        if !(0.0..=1.0).contains(&weight) {
            return Err(CriteriaError::Weight(name.into()));
        }
        self.0[index] = weight;
        Ok(())
    }

    /// The weighted mean for the side to move, from -1 to 1.
    pub fn fitness(&self, position: &Position) -> f32 {
        let side = position.side_to_move();
        let total = self.0.iter().sum::<f32>();
        let used = CRITERIA.iter().zip(self.0).filter(|&(_, weight)| weight > 0.0);
        let lead = |measure: Measure| (measure(position, side) - measure(position, !side)).clamp(-1.0, 1.0);
        used.fold(0.0, |mean, (&(_, measure, _), weight)| mean + weight / total * lead(measure))
    }
}

impl Default for Criteria {
    fn default() -> Self {
        Self(CRITERIA.map(|(_, _, weight)| weight))
    }
}

impl FromStr for Criteria {
    type Err = CriteriaError;

    fn from_str(text: &str) -> Result<Self, CriteriaError> {
        let mut criteria = Self::default();
        for setting in text.split([',', ';']).filter(|setting| !setting.trim().is_empty()) {
            let (name, weight) = setting.split_once('=').unwrap_or((setting, ""));
            criteria.set(name.trim(), weight.trim().parse().unwrap_or(f32::NAN))?;
        }
        Ok(criteria)
    }
}

impl Evaluator for Criteria {
    /// Scaled so that a pawn is about 100 while material has nearly all the weight.
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        Score::from_centipawns((self.fitness(position) * MOST_MATERIAL * 100.0) as i32).into()
    }
}

fn material(position: &Position, side: Color) -> f32 {
    let value = |kind: PieceKind| kind.exchange_value() * position.pieces(side, kind).len() as i32;
    PieceKind::ALL.into_iter().map(value).sum::<i32>() as f32 / (100.0 * MOST_MATERIAL)
}

/// Each further move is worth less. A side that would have to be given the turn by a pass in check has none counted.
fn mobility(position: &Position, side: Color) -> f32 {
    let mut turn = position.clone();
    let has_turn = turn.side_to_move() == side || turn.pass().is_ok();
    if has_turn { -1.0 / (1 + turn.count_moves()) as f32 } else { 0.0 }
}

/// Pawns like to advance and pieces like the centre. So does the king, once few pieces are left.
fn piece_square_value(position: &Position, side: Color) -> f32 {
    let emptiness = 1.0 - position.occupied().len() as f32 / 32.0;
    let value = |square| {
        let Some(Piece { kind, .. }) = position.piece_at(square) else { return 0.0 };
        let file = from_edge(square.file()) as f32;
        let rank = rank(side, square);
        let centrality = (file + from_edge(rank as u8) as f32) / 6.0;
        match kind {
            Pawn => rank as f32 * (emptiness + file / 3.0) / 12.0,
            Knight | Bishop => centrality,
            Rook | Queen => centrality / 4.0,
            King => emptiness * centrality + (1.0 - emptiness) * (1.0 - centrality),
        }
    };
    position.by_color(side).into_iter().map(value).sum::<f32>() / 16.0
}

/// A position has no history, so a king counts as castled when it is on a wing with no rook shut in behind it.
fn castling_potential(position: &Position, side: Color) -> f32 {
    let king = position.king(side);
    let rights = position.castling_rooks() & position.by_color(side);
    let corner = if king.file() < 4 { files(0, king.file()) } else { files(king.file(), 7) };
    let home = ranks(side, 0, 0);
    let has_castled = rights.is_empty()
        && home.contains(king)
        && !(3..6).contains(&king.file())
        && !(corner & home).intersects(position.pieces(side, Rook));
    if has_castled { 1.0 } else { rights.len() as f32 / 2.0 }
}

fn defence(position: &Position, side: Color) -> f32 {
    let pieces = position.by_color(side);
    let king = position.king(side);
    let defended = |from| {
        position.piece_at(from).map_or(SquareSet::EMPTY, |piece| attacks::piece(piece, from, position.occupied()))
    };
    pieces.into_iter().map(|from| (defended(from) & (pieces - king)).len()).sum::<u32>() as f32 / 70.0
}

fn doubled_pawns(position: &Position, side: Color) -> f32 {
    let pawns = position.pieces(side, Pawn);
    -((pawns & ahead(side, pawns)).len() as f32) / 6.0
}

fn isolated_pawns(position: &Position, side: Color) -> f32 {
    -(isolated(position.pieces(side, Pawn)).len() as f32) / 8.0
}

fn passed_pawns(position: &Position, side: Color) -> f32 {
    let passed = passed(side, position.pieces(side, Pawn), position.pieces(!side, Pawn));
    passed.into_iter().map(|pawn| 1.0 / (7 - rank(side, pawn)) as f32).sum::<f32>() / 8.0
}
