//! The evaluator.

use core::fmt;

use gambol_board::{Color, PieceKind, Position, Square};
use gambol_traits::{Evaluation, Evaluator, PlayedMove, Score};

use crate::accumulator::Accumulators;
use crate::board::Board;
use crate::header::Quantisation;
use crate::simd::{Block, Instructions, Job, NarrowBlock, Weigh};
use crate::{Network, bare_king};

const MOST_CENTIPAWNS: i64 = bare_king::WON as i64 - 1;

/// The neural evaluator. Scores are for the side to move, with a pawn at about 100, and may change between releases.
///
/// It keeps the sums of the boards that it has seen, and updates them by what differs. So a search that never tells
/// it of a move gets the same values, at nearly the same speed.
///
/// ```
/// use gambol_board::Position;
/// use gambol_nnue::Neural;
/// use gambol_traits::Evaluator;
///
/// let (mut neural, position) = (Neural::new(), "4k3/8/8/8/8/8/3PP3/4K3 w - -".parse::<Position>()?);
/// assert_eq!(neural.evaluate(&position), neural.evaluate(&position.color_flipped()));
/// # Ok::<(), gambol_board::FenError>(())
/// ```
#[doc(alias = "NNUE")]
#[derive(Clone)]
pub struct Neural {
    network: Network,
    accumulators: Accumulators,
    instructions: Instructions,
}

impl Neural {
    /// An evaluator with the built-in network.
    pub fn new() -> Self {
        Self::with_network(Network::built_in())
    }

    /// An evaluator with another network.
    pub fn with_network(network: Network) -> Self {
        Self { accumulators: Accumulators::new(&network), network, instructions: Instructions::fastest() }
    }

    /// The network in use.
    pub const fn network(&self) -> &Network {
        &self.network
    }

    /// Scores any board. [`Placement::hanging`](gambol_eval::Placement::hanging) finds its hanging pieces.
    ///
    /// ```
    /// use gambol_eval::Placement;
    ///
    /// let placement: Placement = "r1bqkbnr/pppp1ppp/8/4p3/3nP3/5N2/PPPP1PPP/RNB1KB1R w KQkq -".parse()?;
    /// assert!(gambol_nnue::Neural::new().assess(&placement).centipawns() < -300);
    /// # Ok::<(), gambol_board::FenError>(())
    /// ```
    #[cfg(feature = "placement")]
    #[inline]
    pub fn assess(&mut self, placement: &gambol_eval::Placement) -> Score {
        let board = Board::new(placement.by_color(Color::Black), |kind| placement.by_kind(kind));
        Score::from_centipawns(self.centipawns(board, placement.side_to_move()))
    }

    /// What the piece on a square is worth to its owner: the centipawns that the network would take off without it.
    /// A king and an empty square have no worth.
    pub fn worth(&mut self, position: &Position, square: Square) -> Option<i32> {
        let piece = position.piece_at(square).filter(|piece| piece.kind != PieceKind::King)?;
        let (board, mover) = (Board::from(position), position.side_to_move());
        let for_mover = self.ask_network(board, mover) - self.ask_network(board.without(square), mover);
        Some(if piece.color == mover { for_mover } else { -for_mover })
    }

    #[inline(always)]
    fn centipawns(&mut self, board: Board, mover: Color) -> i32 {
        bare_king::score(&board, mover).unwrap_or_else(|| self.ask_network(board, mover))
    }

    #[inline(always)]
    fn ask_network(&mut self, board: Board, mover: Color) -> i32 {
        let centipawns = self.instructions.run(Question { neural: self, board, mover });
        centipawns.clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS) as i32
    }
}

struct Question<'a> {
    neural: &'a mut Neural,
    board: Board,
    mover: Color,
}

impl Job for Question<'_> {
    type Output = i64;

    #[inline(always)]
    fn run(self, weigh: impl Weigh) -> i64 {
        let Self { neural: Neural { network, accumulators, .. }, board, mover } = self;
        match network.quantisation() {
            Quantisation::Wide => accumulators.evaluate::<Block>(network, board, mover, weigh),
            Quantisation::Narrow => accumulators.evaluate::<NarrowBlock>(network, board, mover, weigh),
        }
    }
}

impl Evaluator for Neural {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        Score::from_centipawns(self.centipawns(position.into(), position.side_to_move())).into()
    }

    fn set_root(&mut self, _: &Position) -> u64 {
        self.accumulators.return_to_root();
        0
    }

    #[inline]
    fn make_move(&mut self, played: PlayedMove) {
        self.accumulators.push(played.before().into());
    }

    #[inline]
    fn pop(&mut self) {
        self.accumulators.pop();
    }

    #[inline]
    fn won_ending(&self) -> Option<Score> {
        Some(Score::from_centipawns(bare_king::WON))
    }
}

impl Default for Neural {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Neural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neural").field("network", &self.network).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use fastrand::Rng;
    use gambol_board::Move;

    use super::*;
    use crate::KingBuckets;
    use crate::header::{HEADS, INPUTS};
    use crate::network::Parts;

    /// Every weight differs, so no wrong input can hide.
    fn noise(width: usize, buckets: usize, quantisation: Quantisation) -> Parts {
        let mut random = Rng::with_seed(1);
        let weights = (0..(buckets * INPUTS + 2 * HEADS) * width).map(|_| random.i16(-60..=60)).collect();
        let king_buckets = KingBuckets::new(buckets).unwrap();
        let biases = [(); HEADS].map(|()| random.i32(-999..999));
        Parts { width, king_buckets, quantisation, weights, biases, scale: 400 }
    }

    #[test]
    fn the_weights_come_back_from_the_file() {
        for parts in [noise(96, 3, Quantisation::Wide), noise(96, 3, Quantisation::Narrow)] {
            assert!(Network::from_bytes(&parts.to_bytes()).unwrap().to_parts().weights == parts.weights);
        }
    }

    #[test]
    fn every_way_to_a_position_gives_the_fresh_portable_value() {
        let (mut random, mut seen) = (Rng::with_seed(2), [0; 4]);
        let [wide, narrow] = [noise(96, 12, Quantisation::Wide), noise(32, 1, Quantisation::Narrow)]
            .map(|parts| Network::from_bytes(&parts.to_bytes()).unwrap());
        for (game, network) in [Network::built_in(), wide, narrow].iter().cycle().take(36).enumerate() {
            let with = |instructions| Neural { instructions, ..Neural::with_network(network.clone()) };
            let (blank, mut told) = (
                with(Instructions::available().next().unwrap()),
                Instructions::available().map(with).collect::<Vec<_>>(),
            );
            let (mut untold, mut earlier) = (blank.clone(), Vec::new());
            let mut position = Position::chess960(if game % 2 == 0 { 518 } else { random.u32(..960) }).unwrap();
            for _ in 0..400 {
                let moves = position.legal_moves();
                if (moves.is_empty() || random.u8(..5) == 0)
                    && let Some(before) = earlier.pop()
                {
                    (position, seen[0]) = (before, seen[0] + 1);
                    told.iter_mut().for_each(Evaluator::pop);
                } else {
                    let rare = moves.iter().copied().find(|mv| mv.is_castling() || mv.promotion().is_some());
                    let pass = (!position.is_check() && random.u8(..12) == 0).then_some(Move::NULL);
                    let mv = rare.or(pass).unwrap_or_else(|| moves[random.usize(..moves.len())]);
                    for (count, is_kind) in
                        seen[1..].iter_mut().zip([mv.is_castling(), mv.promotion().is_some(), mv == Move::NULL])
                    {
                        *count += u32::from(is_kind);
                    }
                    for neural in &mut told {
                        neural.make_move(PlayedMove::new(&position, mv, &position.after(mv)));
                    }
                    earlier.push(position.clone());
                    if mv == Move::NULL { position.pass().unwrap() } else { position.play_unchecked(mv) }
                }
                // Positions that are passed over must be caught up with later.
                if random.bool() {
                    let fresh = blank.clone().evaluate(&position);
                    assert!(
                        told.iter_mut().chain([&mut untold]).all(|neural| neural.evaluate(&position) == fresh),
                        "{position}"
                    );
                    assert_eq!(untold.evaluate(&position.color_flipped()), fresh, "{position}");
                }
            }
        }
        assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
    }

    #[test]
    fn a_pawn_is_worth_about_a_hundred() {
        let position = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1 w - - 0 9".parse::<Position>().unwrap();
        let pawns = Color::ALL.into_iter().flat_map(|side| position.pieces(side, PieceKind::Pawn));
        let worths: Vec<_> = pawns.map(|square| Neural::new().worth(&position, square).unwrap()).collect();
        assert!((70..=140).contains(&(worths.iter().sum::<i32>() / worths.len() as i32)), "{worths:?}");
    }
}
