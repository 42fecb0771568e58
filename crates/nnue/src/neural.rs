//! The evaluator.

use core::fmt;

use gambol_board::internal::{Instructions, Job, Set};
use gambol_board::{Color, PieceKind, Placement, PlacementError, Position, Square};
use gambol_traits::{Evaluation, Evaluator, PlayedMove, Score, draws};

use crate::accumulator::Accumulators;
use crate::board::Board;
use crate::inputs::head;
use crate::score_cache::ScoreCache;
use crate::shape::Quantisation;
use crate::simd::{self, Block, DotSquares, Lanes, NarrowBlock, Side};
use crate::{Network, Shape, bare_king, material};

const MOST_CENTIPAWNS: i32 = bare_king::WON - 1;

/// The neural evaluator. Scores are for the side to move, with a pawn at about 100, and may change between releases.
///
/// It keeps the sums of boards that it has seen, and updates them by what differs, so any order of calls gives the same
/// values. A search that tells it of no moves is served fastest by [`score_bitboards`](Self::score_bitboards) or
/// `assess`. Give each thread a clone: clones share the network.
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
    scores: ScoreCache,
    instructions: Instructions,
}

impl Neural {
    /// An evaluator with the built-in network.
    pub fn new() -> Self {
        Self::with_network(Network::built_in())
    }

    /// An evaluator with another network.
    pub fn with_network(network: Network) -> Self {
        Self {
            accumulators: Accumulators::new(&network),
            scores: ScoreCache::new(),
            instructions: Instructions::fastest(),
            network,
        }
    }

    /// The network in use.
    pub const fn network(&self) -> &Network {
        &self.network
    }

    /// Scores any board. [`Placement::hanging`] finds its hanging pieces.
    ///
    /// ```
    /// use gambol_board::Placement;
    ///
    /// let placement: Placement = "r1bqkbnr/pppp1ppp/8/4p3/3nP3/5N2/PPPP1PPP/RNB1KB1R w KQkq -".parse()?;
    /// assert!(gambol_nnue::Neural::new().assess(&placement).centipawns() < -300);
    /// # Ok::<(), gambol_board::FenError>(())
    /// ```
    #[cfg(feature = "placement")]
    #[inline]
    pub fn assess(&mut self, placement: &Placement) -> Score {
        // Every placement has passed that check already.
        self.check_and_score(placement).unwrap_or_default()
    }

    /// The score of the bitboards of [`Placement::from_bitboards`], at the least cost. It does not ask whether the
    /// waiting side is in check.
    ///
    /// ```
    /// use gambol_board::Color;
    ///
    /// let [white_king, black_king, white_queen] = [1 << 4, 1 << 60, 1 << 3];
    /// let colors = [white_king | white_queen, black_king];
    /// let kinds = [0, 0, 0, 0, white_queen, white_king | black_king];
    /// assert!(gambol_nnue::Neural::new().score_bitboards(Color::Black, &colors, &kinds)?.centipawns() < -900);
    /// # Ok::<(), gambol_board::PlacementError>(())
    /// ```
    ///
    /// # Errors
    /// If the bitboards disagree, or the board is impossible in another way.
    #[inline]
    pub fn score_bitboards(
        &mut self,
        side_to_move: Color,
        colors: &[u64; 2],
        kinds: &[u64; 6],
    ) -> Result<Score, PlacementError> {
        self.check_and_score(&Placement::unchecked(side_to_move, *colors, *kinds))
    }

    /// The same for the array of [`Placement::from_letters`].
    ///
    /// # Errors
    /// If a byte stands for no piece, or the board is impossible in another way.
    #[inline]
    pub fn score_letters(&mut self, side_to_move: Color, letters: &[u8; 64]) -> Result<Score, PlacementError> {
        self.check_and_score(&Placement::unchecked_letters(side_to_move, letters)).map_err(PlacementError::in_letters)
    }

    fn check_and_score(&mut self, placement: &Placement) -> Result<Score, PlacementError> {
        self.instructions.run(ForeignRequest { neural: self, placement })
    }

    /// What the piece on a square is worth to its owner: the centipawns that the network would take off without it.
    /// A king and an empty square have no worth.
    pub fn worth(&mut self, position: &Position, square: Square) -> Option<i32> {
        let piece = position.piece_at(square).filter(|piece| piece.kind != PieceKind::King)?;
        let mover = position.side_to_move();
        let mut ask = |board| self.instructions.run(NetworkRequest { neural: self, board, mover });
        let board = Board::from(position);
        let for_mover = ask(board) - ask(board.without(square));
        Some(if piece.color == mover { for_mover } else { -for_mover })
    }

    // Not inlined, so that the arithmetic is compiled once, and as well as this crate is.
    fn score(&mut self, placement: &Placement) -> Score {
        Score::from_centipawns(self.instructions.run(ScoreRequest { neural: self, placement }))
    }

    /// The network's value, with the rules for what no network learns. `IS_TOLD` says whether the board ends the line
    /// of moves that the search has told of.
    #[inline(always)]
    fn centipawns<S: Set, const IS_TOLD: bool>(&mut self, placement: &Placement) -> i32 {
        // A file of version 1 scores as it always has, with the one rule for a bare king.
        let has_rules = self.network.version() > 1;
        let draw = if has_rules { draws::recognise(placement) } else { None };
        if draw.is_some_and(draws::Draw::is_dead) {
            return 0;
        }
        if let Some(score) = bare_king::score(placement) {
            return score;
        }
        let mover = placement.side_to_move();
        let (board, surplus) = if has_rules { material::without_surplus(placement) } else { (placement.into(), 0) };
        let score = (self.ask_network::<S, IS_TOLD>(board, mover) + surplus).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS);
        let score = if has_rules { material::temper(placement, score) } else { score };
        draw.map_or(score, |draw| draw.scale(mover, score))
    }

    #[inline(always)]
    fn ask_network<S: Set, const IS_TOLD: bool>(&mut self, board: Board, mover: Color) -> i32 {
        let head = head(board.occupied().len());
        let centipawns = if self.network.shape() == Shape::Plain {
            self.shallow_output::<S, Block, IS_TOLD>(head, board, mover)
        } else if self.network.shape() == Shape::Shallow {
            self.shallow_output::<S, NarrowBlock, IS_TOLD>(head, board, mover)
        } else {
            let Self { network, accumulators, .. } = self;
            let sums = if IS_TOLD {
                accumulators.sums::<S, NarrowBlock>(network, board, mover)
            } else {
                accumulators.sums_from_recent::<S, NarrowBlock>(network, board, mover, [(); 2]).0
            };
            hidden_output::<S>(network, head, sums)
        };
        centipawns.clamp((-MOST_CENTIPAWNS).into(), MOST_CENTIPAWNS.into()) as i32
    }

    /// The centipawns of a network without hidden layers, whose input weights are `L`.
    #[inline(always)]
    fn shallow_output<S: Set, L: Lanes, const IS_TOLD: bool>(
        &mut self,
        head: usize,
        board: Board,
        mover: Color,
    ) -> i64 {
        let Self { network, accumulators, .. } = self;
        let one = L::QUANTISATION.input_scale();
        let (own_row, other_row) = network.output_rows(head);
        let sum = if IS_TOLD {
            let [own, other] = accumulators.sums::<S, L>(network, board, mover);
            simd::dot_squares::<S>(own.pieces, own_row, one).wrapping_add(simd::dot_squares::<S>(
                other.pieces,
                other_row,
                one,
            ))
        } else {
            let sinks = [DotSquares::<S>::new(own_row, one), DotSquares::new(other_row, one)];
            accumulators.sums_from_recent::<S, L>(network, board, mover, sinks).1
        };
        let output = i64::from(sum / i32::from(one)) + i64::from(network.output_bias(head));
        output * i64::from(network.scale()) / i64::from(one * L::QUANTISATION.output_scale())
    }
}

/// The centipawns of a network with hidden layers.
#[inline(always)]
fn hidden_output<S: Set>(network: &Network, head: usize, sums: [Side; 2]) -> i64 {
    const BIAS_STEP: f32 = 1.0 / (Quantisation::Narrow.input_scale() * Quantisation::Narrow.output_scale()) as f32;
    let (first_weights, hidden) = network.hidden_layers(head);
    let first = simd::first_layer::<S>(sums, first_weights);
    let output = hidden.output(&first) + network.output_bias(head) as f32 * BIAS_STEP;
    (output * f32::from(network.scale())) as i64
}

/// A board's score, as work for the processor's best instructions.
struct ScoreRequest<'a> {
    neural: &'a mut Neural,
    placement: &'a Placement,
}

impl Job for ScoreRequest<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<S: Set>(self) -> i32 {
        self.neural.centipawns::<S, true>(self.placement)
    }
}

/// The same for another program's board. The check is part of the work, since it counts squares.
struct ForeignRequest<'a> {
    neural: &'a mut Neural,
    placement: &'a Placement,
}

impl Job for ForeignRequest<'_> {
    type Output = Result<Score, PlacementError>;

    #[inline(always)]
    fn run<S: Set>(self) -> Self::Output {
        let Self { neural, placement } = self;
        placement.check_pieces()?;
        let key = Board::from(placement).key(placement.side_to_move());
        if let Some(centipawns) = neural.scores.get(key) {
            return Ok(Score::from_centipawns(centipawns));
        }
        let centipawns = neural.centipawns::<S, false>(placement);
        neural.scores.set(key, centipawns);
        Ok(Score::from_centipawns(centipawns))
    }
}

/// The network's own value, likewise.
struct NetworkRequest<'a> {
    neural: &'a mut Neural,
    board: Board,
    mover: Color,
}

impl Job for NetworkRequest<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<S: Set>(self) -> i32 {
        self.neural.ask_network::<S, false>(self.board, self.mover)
    }
}

impl Evaluator for Neural {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        self.score(&position.into()).into()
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
    use crate::hidden::{Float, Hidden};
    use crate::parts::Parts;
    use crate::shape::{HEADS, INPUTS, THREAT_INPUTS};

    /// Every weight differs, so no wrong input can hide.
    fn noise(shape: Shape, width: usize, threat_width: usize, buckets: usize) -> Parts {
        let mut random = Rng::with_seed(1);
        let mut hidden = std::vec![bytemuck::Zeroable::zeroed(); if shape.has_hidden_layers() { HEADS } else { 0 }];
        bytemuck::cast_slice_mut::<Hidden, Float>(&mut hidden).fill_with(|| Float::new(random.f32() - 0.5));
        let mut weights = |count: usize| (0..count).map(|_| random.i16(-60..=60)).collect::<Vec<_>>();
        Parts {
            shape,
            width,
            threat_width,
            king_buckets: KingBuckets::new(buckets).unwrap(),
            scale: 400,
            biases: weights(width),
            inputs: weights(buckets * INPUTS * width),
            threats: weights(THREAT_INPUTS * threat_width),
            outputs: weights(HEADS * 2 * shape.weights_per_square() * width),
            hidden,
            output_biases: [-900, 800, -700, 600, -500, 400, -300, 200],
            padding: Vec::new(),
        }
    }

    fn of_every_shape() -> [Parts; 4] {
        [
            noise(Shape::Plain, 96, 0, 12),
            noise(Shape::Shallow, 32, 0, 1),
            noise(Shape::Layered, 64, 0, 2),
            noise(Shape::Layered, 256, 192, 3),
        ]
    }

    #[test]
    fn the_weights_come_back_from_the_file() {
        for parts in of_every_shape() {
            assert!(Network::from_bytes(&parts.to_bytes()).unwrap().to_parts() == parts, "{}", parts.shape);
        }
    }

    #[test]
    fn every_way_to_a_position_gives_the_fresh_portable_value() {
        let mut random = Rng::with_seed(2);
        let mut seen = [0; 4];
        let mut networks = of_every_shape().map(|parts| Network::from_bytes(&parts.to_bytes()).unwrap()).to_vec();
        networks.push(Network::built_in());
        for (game, network) in networks.iter().cycle().take(35).enumerate() {
            let with = |instructions| Neural { instructions, ..Neural::with_network(network.clone()) };
            let blank = with(Instructions::PORTABLE);
            let mut told: Vec<_> = Instructions::available().map(with).collect();
            let mut untold = blank.clone();
            let mut earlier = Vec::new();
            let mut position = Position::chess960(if game % 2 == 0 { 518 } else { random.u32(..960) }).unwrap();
            for _ in 0..400 {
                let moves = position.legal_moves();
                if (moves.is_empty() || random.u8(..5) == 0)
                    && let Some(before) = earlier.pop()
                {
                    position = before;
                    seen[0] += 1;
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
                    position.play(mv).unwrap();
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

    fn bitboards(position: &Position) -> ([u64; 2], [u64; 6]) {
        let colors = Color::ALL.map(|side| position.by_color(side).bits());
        (colors, PieceKind::ALL.map(|kind| position.by_kind(kind).bits()))
    }

    #[test]
    fn a_search_that_tells_of_no_moves_gets_the_same_values() {
        let mut random = Rng::with_seed(3);
        let mut networks = of_every_shape().map(|parts| Network::from_bytes(&parts.to_bytes()).unwrap()).to_vec();
        // Its rows end with part of a tile.
        networks.push(Network::from_bytes(&noise(Shape::Shallow, 160, 0, 8).to_bytes()).unwrap());
        networks.push(Network::built_in());
        let starts = [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            "7k/nnnn2pp/8/8/8/8/QQQ3PP/RRRR3K w - -",
            "8/8/3k4/3p4/8/2BK4/7P/8 w - -",
        ];
        for network in networks {
            let with = |instructions| Neural { instructions, ..Neural::with_network(network.clone()) };
            let mut told = with(Instructions::PORTABLE);
            let mut untold: Vec<_> = Instructions::available().map(|set| [with(set), with(set)]).collect();
            let mut seen: Vec<Position> = starts.iter().map(|fen| fen.parse().unwrap()).collect();
            for _ in 0..1_000 {
                // Mostly a step from one of the last few, and sometimes from anywhere.
                let reach = if random.u8(..8) == 0 { seen.len() } else { 3 };
                let mut position = seen[random.usize(seen.len() - reach..seen.len())].clone();
                for _ in 0..random.u8(..3) {
                    let pass = (!position.is_check() && random.u8(..8) == 0).then_some(Move::NULL);
                    if let Some(mv) = pass.or_else(|| random.choice(position.legal_moves().iter().copied())) {
                        position.play(mv).unwrap();
                    }
                }
                let right = Ok(told.evaluate(&position).score());
                let mover = position.side_to_move();
                let (colors, kinds) = bitboards(&position);
                let letters = Square::ALL.map(|at| position.piece_at(at).map_or(b'.', |piece| piece.letter() as u8));
                for [by_bitboards, by_letters] in &mut untold {
                    assert_eq!(by_bitboards.score_bitboards(mover, &colors, &kinds), right, "{position}");
                    assert_eq!(by_letters.score_letters(mover, &letters), right, "{position}");
                }
                seen.push(position);
            }
        }
    }

    #[test]
    fn a_pawn_is_worth_about_a_hundred() {
        let position = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1 w - - 0 9".parse::<Position>().unwrap();
        let pawns = Color::ALL.into_iter().flat_map(|side| position.pieces(side, PieceKind::Pawn));
        let worths: Vec<_> = pawns.map(|square| Neural::new().worth(&position, square).unwrap()).collect();
        assert!((70..=140).contains(&(worths.iter().sum::<i32>() / worths.len() as i32)), "{worths:?}");
    }
}
