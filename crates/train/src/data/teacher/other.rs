//! Stockfish's other kinds of network, which `nnue_rs` evaluates one position at a time.

use gambol_board::{Color, PieceKind, Position};

/// In the network's own units, for the side to move.
pub fn value(network: &nnue_rs::Network, position: &Position) -> i32 {
    network.evaluate(&Board(position))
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
