//! What a score promises.

use gambol_board::{PieceKind, Position};
use gambol_traits::Score;

/// The score at which half the games are won, and the centipawns that multiply the odds of a win by e: each with no
/// material and with all of it. `benches/chances` fits them.
const EVEN_WIN: [f64; 2] = [142.0, 68.0];
const SPREAD: [f64; 2] = [31.0, 72.0];
const ALL_MATERIAL: f64 = 78.0;

/// The chances of the side to move, in thousandths.
///
/// ```
/// use gambol_engine::{Chances, Position, Score};
///
/// let level = Chances::of(Score::ZERO, &Position::start());
/// assert!(level.win == level.loss && level.win + level.draw + level.loss == 1000);
/// ```
#[doc(alias = "WDL")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// Of a win.
    pub win: u32,
    /// Of a draw.
    pub draw: u32,
    /// Of a loss.
    pub loss: u32,
}

impl Chances {
    /// For a search's score of this position.
    pub fn of(score: Score, position: &Position) -> Self {
        let worth = |(kind, pawns): (PieceKind, u32)| position.by_kind(kind).len() * pawns;
        let material: u32 = PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(worth).sum();
        let win = wins(score.centipawns(), material);
        let loss = wins(-score.centipawns(), material);
        Self { win, draw: 1000_u32.saturating_sub(win + loss), loss }
    }
}

/// The games in a thousand that are won from this score, with so many pawns' worth on the board.
fn wins(centipawns: i32, material: u32) -> u32 {
    let fullness = (f64::from(material) / ALL_MATERIAL).min(1.0);
    let blend = |[bare, full]: [f64; 2]| bare + (full - bare) * fullness;
    let odds_against = ((blend(EVEN_WIN) - f64::from(centipawns)) / blend(SPREAD)).exp();
    (1000.0 / (1.0 + odds_against)).round() as u32
}
