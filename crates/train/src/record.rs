//! One labelled position, in the 32 bytes of the bullet trainer's format.

use bytemuck::{Pod, Zeroable};
use gambol_board::{Color, Move, Piece, PieceKind, Position, Setup, Square, SquareSet};
use gambol_traits::Wdl;

/// The bit of a piece's code that marks it as the opponent's.
const OPPONENT: u8 = 8;
const KING: u8 = PieceKind::King as u8;
const NO_SCORE: u8 = 1;
const NO_RESULT: u8 = 2;

/// The share of the point at odds of e to the power of `output`.
pub fn sigmoid(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

/// A position with its score and its game's result, turned so that White is to move. En passant and the clocks are not
/// kept.
///
/// ```
/// use gambol_board::Position;
/// use gambol_train::Record;
/// use gambol_traits::Wdl;
///
/// let position: Position = "4k3/4p3/8/8/8/8/8/4K3 b - - 0 1".parse()?;
/// let record = Record::new(&position, 140, Wdl::Win);
/// assert_eq!(record.position(), Some(position.color_flipped()));
/// # Ok::<(), gambol_board::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    occupied: [u8; 8],
    /// Four bits for each occupied square, from a1 on.
    codes: [u8; 16],
    centipawns: [u8; 2],
    /// 0 for a loss, 1 for a draw and 2 for a win.
    result: u8,
    /// The mover's and the opponent's, each as its owner sees the board.
    kings: [u8; 2],
    /// The files of the mover's and the opponent's rooks that may castle. bullet leaves this and the next to its users.
    castling: [u8; 2],
    /// Which labels it lacks.
    missing: u8,
}

impl Record {
    /// The score and the result are for the side to move.
    pub fn new(position: &Position, centipawns: i32, result: Wdl) -> Self {
        let mover = position.side_to_move();
        let occupied = position.occupied().relative_to(mover);
        let mut codes = [0; 16];
        let pieces = occupied.into_iter().filter_map(|square| position.piece_at(square.relative_to(mover)));
        for (index, piece) in pieces.enumerate() {
            let code = piece.kind as u8 | if piece.color == mover { 0 } else { OPPONENT };
            codes[index / 2] |= code << (index % 2 * 4);
        }
        let castling = position.castling_rooks().relative_to(mover).bits().to_le_bytes();
        Self {
            occupied: occupied.bits().to_le_bytes(),
            codes,
            centipawns: (centipawns.clamp(-32_000, 32_000) as i16).to_le_bytes(),
            result: result as u8,
            kings: [mover, !mover].map(|side| position.king(side).relative_to(side).index() as u8),
            castling: [castling[0], castling[7]],
            missing: 0,
        }
    }

    /// As [`new`](Self::new), from labels for White, of which one may be missing.
    pub(crate) fn for_white(position: &Position, centipawns: Option<i32>, result: Option<Wdl>) -> Self {
        let is_white = position.side_to_move() == Color::White;
        let score = centipawns.unwrap_or(0).saturating_mul(if is_white { 1 } else { -1 });
        let mut record = Self::new(position, score, result.unwrap_or(Wdl::Draw));
        if !is_white {
            record.result = 2 - record.result;
        }
        record.missing = if centipawns.is_none() { NO_SCORE } else { 0 } | if result.is_none() { NO_RESULT } else { 0 };
        record
    }

    /// Whether a position can teach a static evaluator, given the best move there: no tactic decides its score.
    pub(crate) fn is_quiet(position: &Position, best: Move) -> bool {
        best != Move::NULL && !position.is_check() && !position.is_capture(best) && best.promotion().is_none()
    }

    /// Without what bullet's format does not define.
    #[must_use]
    pub(crate) const fn plain(self) -> Self {
        Self { castling: [0; 2], missing: 0, ..self }
    }

    /// The score for the side to move, or 0 if it has none.
    pub const fn centipawns(&self) -> i32 {
        i16::from_le_bytes(self.centipawns) as i32
    }

    /// The game's result for the side to move, or a draw if it has none.
    pub const fn result(&self) -> Wdl {
        match self.result {
            0 => Wdl::Loss,
            1 => Wdl::Draw,
            _ => Wdl::Win,
        }
    }

    /// Whether it has a score. People's own files may give only a result.
    pub const fn has_score(&self) -> bool {
        self.missing & NO_SCORE == 0
    }

    /// Whether it has a result. People's own files may give only a score.
    pub const fn has_result(&self) -> bool {
        self.missing & NO_RESULT == 0
    }

    /// The share of the point that an evaluator should promise the side to move. A score of `scale` centipawns makes
    /// the odds e to 1. Where there are both labels, the result makes up `result_weight` of it, from 0 to 1.
    pub fn target(&self, scale: f32, result_weight: f32) -> f32 {
        let promised = sigmoid(self.centipawns() as f32 / scale);
        let points = f32::from(self.result() as u8) / 2.0;
        match (self.has_score(), self.has_result()) {
            (true, true) => promised + result_weight * (points - promised),
            (true, false) => promised,
            (false, _) => points,
        }
    }

    /// The position, unless the bytes make none.
    pub fn position(&self) -> Option<Position> {
        let mut setup = Setup::default();
        for (square, color, kind) in self.is_sound().then(|| self.pieces())? {
            setup[square] = Some(Piece::new(Color::ALL[color], PieceKind::ALL[kind]));
        }
        setup.castling_rooks = SquareSet::from_bits(u64::from(self.castling[0]) | u64::from(self.castling[1]) << 56);
        Position::try_from(&setup).ok()
    }

    /// Whether it has at most 32 pieces, all of known kinds, a king for each side, and a result.
    pub(crate) fn is_sound(&self) -> bool {
        let mut kings = [0; 2];
        let mut is_known = true;
        for (_, color, kind) in self.pieces() {
            kings[color] += u32::from(kind == usize::from(KING));
            is_known &= kind <= usize::from(KING);
        }
        is_known && kings == [1, 1] && self.piece_count() <= 32 && self.result <= 2
    }

    pub(crate) const fn piece_count(&self) -> u32 {
        u64::from_le_bytes(self.occupied).count_ones()
    }

    /// Each piece's square, and the indices of its colour and kind.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, usize, usize)> {
        let mut codes = u128::from_le_bytes(self.codes);
        SquareSet::from_bits(u64::from_le_bytes(self.occupied)).into_iter().map(move |square| {
            let code = codes as usize;
            codes >>= 4;
            (square, code >> 3 & 1, code & 7)
        })
    }
}
