//! Accuracy, as Lichess defines it.

use gambol_board::Color;
use gambol_traits::Score;

/// Lichess's curve is drawn over Stockfish's scores. On people's games those are so much larger than the network's, by
/// least squares in the percentages.
const STOCKFISH_CENTIPAWN: f64 = 1.3;

/// What a score promises between people, from 0 to 100, by Lichess's curve.
pub fn winning_percent(score: Score) -> f64 {
    let centipawns = (STOCKFISH_CENTIPAWN * f64::from(score.centipawns())).clamp(-1000.0, 1000.0);
    100.0 / (1.0 + (-0.003_682_08 * centipawns).exp())
}

/// The average of two means over those of a side's moves that count: the harmonic one, and one weighted by how much
/// the game swung there.
pub(super) fn of(for_white: &[Score], side: Color, counts: impl Fn(usize) -> bool) -> Option<f64> {
    let percents: Vec<_> =
        for_white.iter().map(|&score| winning_percent(if side == Color::White { score } else { -score })).collect();
    let plies = percents.len().checked_sub(1)?;
    let window = (plies / 10).clamp(2, 8).min(percents.len());
    let mut moves = Vec::new();
    for ply in (0..plies).filter(|&ply| counts(ply)) {
        let loss = (percents[ply] - percents[ply + 1]).max(0.0);
        let accuracy = (103.1668 * (-0.043_544 * loss).exp() - 2.1669).clamp(0.0, 100.0);
        let weight = deviation(&percents[(ply + 2).saturating_sub(window)..][..window]).clamp(0.5, 12.0);
        moves.push((accuracy, weight));
    }
    if moves.is_empty() {
        return None;
    }
    let reciprocals: f64 = moves.iter().map(|(accuracy, _)| 1.0 / accuracy.max(1.0)).sum();
    let weighted: f64 = moves.iter().map(|(accuracy, weight)| accuracy * weight).sum();
    let weights: f64 = moves.iter().map(|(_, weight)| weight).sum();
    Some(f64::midpoint(moves.len() as f64 / reciprocals, weighted / weights))
}

fn deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_side_that_loses_ground_is_inaccurate() {
        let scores = [0, -300, -300].map(Score::from_centipawns);
        let [white, black] = Color::ALL.map(|side| of(&scores, side, |ply| ply % 2 == side.index()).unwrap());
        // From 50% to 19.2%.
        assert!((white - 24.8).abs() < 0.1 && (black - 100.0).abs() < 1e-9, "{white} {black}");
        assert_eq!(of(&scores[..2], Color::Black, |ply| ply == 1), None);
    }

    #[test]
    fn a_move_weighs_more_where_the_game_swings() {
        // White's moves are 24.8 and 100 accurate, and weigh 12 and 0.5: the means are 39.7 and 27.8.
        let scores = [0, -300, -300, -300].map(Score::from_centipawns);
        let accuracy = of(&scores, Color::White, |ply| ply % 2 == 0).unwrap();
        assert!((accuracy - 33.8).abs() < 0.1, "{accuracy}");
    }
}
