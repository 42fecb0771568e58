//! One labelled position, in the 32 bytes of the bullet trainer's format.

use bytemuck::{Pod, Zeroable};
use gambol_board::{Color, Piece, PieceKind, Position, Setup, Square, SquareSet};
use gambol_traits::Wdl;

/// The bit of a piece's code that marks it as the opponent's.
const OPPONENT: u8 = 8;
const KING: u8 = PieceKind::King as u8;

/// A position with its score and its game's result, turned so that White is to move. Castling rights, en passant and
/// the clocks are not kept.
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
    spare: [u8; 3],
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
        Self {
            occupied: occupied.bits().to_le_bytes(),
            codes,
            centipawns: (centipawns.clamp(-32_000, 32_000) as i16).to_le_bytes(),
            result: result as u8,
            kings: [mover, !mover].map(|side| position.king(side).relative_to(side).index() as u8),
            spare: [0; 3],
        }
    }

    /// The score for the side to move.
    pub const fn centipawns(&self) -> i32 {
        i16::from_le_bytes(self.centipawns) as i32
    }

    /// The game's result for the side to move.
    pub const fn result(&self) -> Wdl {
        match self.result {
            0 => Wdl::Loss,
            1 => Wdl::Draw,
            _ => Wdl::Win,
        }
    }

    /// The position, unless the bytes make none.
    pub fn position(&self) -> Option<Position> {
        let mut setup = Setup::default();
        for (square, color, kind) in self.is_sound().then(|| self.pieces())? {
            setup[square] = Some(Piece::new(Color::ALL[color], PieceKind::ALL[kind]));
        }
        Position::try_from(&setup).ok()
    }

    /// Whether it has at most 32 pieces, all of known kinds, a king for each side, and a result.
    pub(crate) fn is_sound(&self) -> bool {
        let (mut kings, mut is_known) = ([0; 2], true);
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
