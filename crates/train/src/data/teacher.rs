//! A network in Stockfish's format, as the source of labels.

use std::sync::Arc;
use std::{fmt, io};

use gambol_board::{Color, PieceKind, Position};
use nnue_rs::{Accumulator, Network};

use super::Labeller;

/// So many of the teacher's units make 100 centipawns on Rebel's scale.
const PAWN: i32 = 375;

/// Labels positions by the static value of a network in the format of Stockfish 15. Clones share the weights.
///
/// Stockfish writes its own network when it is sent `export_net FILE`.
#[derive(Clone)]
pub struct Teacher {
    network: Arc<Network>,
    last: Position,
    sums: Accumulator,
    spare: Accumulator,
}

impl Teacher {
    /// Reads the network's file.
    ///
    /// # Errors
    /// If it is no such network.
    pub fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let network = Network::from_bytes(packed(bytes).as_deref().unwrap_or(bytes)).map_err(|error| {
            io::Error::new(io::ErrorKind::InvalidData, format!("not a whole network of Stockfish 15 ({error})"))
        })?;
        let last = Position::start();
        let sums = network.accumulator(&Board(&last));
        Ok(Self { network: Arc::new(network), last, spare: sums.clone(), sums })
    }

    /// The static value for the side to move.
    pub fn centipawns(&mut self, position: &Position) -> i32 {
        let only_in = |a: &Position, b: &Position| -> Vec<_> {
            let mut pieces = Vec::with_capacity(32);
            for color in Color::ALL {
                for kind in PieceKind::ALL {
                    let squares = a.pieces(color, kind) - b.pieces(color, kind);
                    pieces.extend(squares.into_iter().map(|square| (square.index() as u8, piece(color, kind))));
                }
            }
            pieces
        };
        let (removed, added) = (only_in(&self.last, position), only_in(position, &self.last));
        self.network.update_changes(
            &Board(&self.last),
            &Board(position),
            &removed,
            &added,
            &self.sums,
            &mut self.spare,
        );
        std::mem::swap(&mut self.sums, &mut self.spare);
        self.last.clone_from(position);
        self.network.evaluate_accumulator(&self.sums, side(position.side_to_move())) * 100 / PAWN
    }
}

impl Labeller for Teacher {
    fn label(&mut self, position: &Position, _: i32) -> io::Result<Option<i32>> {
        Ok(Some(self.centipawns(position)))
    }

    fn is_static(&self) -> bool {
        true
    }
}

impl fmt::Debug for Teacher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Teacher").finish_non_exhaustive()
    }
}

/// Stockfish 15 writes its first three arrays plainly, and `nnue_rs` reads only the LEB128 form of later versions.
fn packed(plain: &[u8]) -> Option<Vec<u8>> {
    const MARK: &[u8] = b"COMPRESSED_LEB128";
    const WIDTH: usize = 1024;
    const INPUTS: usize = 22_528;
    let description = u32::from_le_bytes(*plain.get(8..)?.first_chunk()?) as usize;
    let (header, mut rest) = plain.split_at_checked(description.checked_add(16)?)?;
    if rest.starts_with(MARK) {
        return None;
    }
    let mut packed = header.to_vec();
    for (count, size) in [(WIDTH, 2), (INPUTS * WIDTH, 2), (INPUTS * 8, 4)] {
        let mut numbers = Vec::new();
        for bytes in rest.split_off(..count * size)?.chunks(size) {
            let number = match *bytes {
                [a, b] => i16::from_le_bytes([a, b]).into(),
                _ => i32::from_le_bytes(*bytes.first_chunk()?).into(),
            };
            leb128::write::signed(&mut numbers, number).ok()?;
        }
        packed.extend([MARK, &(numbers.len() as u32).to_le_bytes(), &numbers].concat());
    }
    packed.extend(rest);
    Some(packed)
}

struct Board<'a>(&'a Position);

impl nnue_rs::Board for Board<'_> {
    fn side_to_move(&self) -> nnue_rs::Color {
        side(self.0.side_to_move())
    }

    fn king_square(&self, color: nnue_rs::Color) -> u8 {
        self.0.king(if color == nnue_rs::Color::White { Color::White } else { Color::Black }).index() as u8
    }

    fn for_each_piece(&self, visit: &mut dyn FnMut(u8, nnue_rs::Piece)) {
        for square in self.0.occupied() {
            if let Some(found) = self.0.piece_at(square) {
                visit(square.index() as u8, piece(found.color, found.kind));
            }
        }
    }
}

fn side(color: Color) -> nnue_rs::Color {
    [nnue_rs::Color::White, nnue_rs::Color::Black][color.index()]
}

fn piece(color: Color, kind: PieceKind) -> nnue_rs::Piece {
    use nnue_rs::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    nnue_rs::Piece::new(side(color), [Pawn, Knight, Bishop, Rook, Queen, King][kind.index()])
}
