//! Starting positions by Scharnagl's numbers.

use crate::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Color, Piece, Position, Setup, Square};

const STANDARD: u32 = 518;

impl Position {
    /// The Chess960 starting position with this number, if it is under 960. Standard chess is 518.
    ///
    /// ```
    /// # use gambol_board::Position;
    /// assert_eq!(Position::chess960(518), Some(Position::start()));
    /// ```
    pub fn chess960(number: u32) -> Option<Self> {
        Self::double_chess960(number, number)
    }

    /// The double Chess960 starting position, in which each side has a number of its own.
    pub fn double_chess960(white: u32, black: u32) -> Option<Self> {
        (white < 960 && black < 960).then(|| Self::from_valid(&Setup::numbered([white, black])))
    }
}

impl Setup {
    pub(crate) fn start() -> Self {
        Self::numbered([STANDARD; 2])
    }

    fn numbered(numbers: [u32; 2]) -> Self {
        let mut setup = Self::default();
        for side in Color::ALL {
            for (file, kind) in (0..).zip(back_rank(numbers[side.index()] as usize)) {
                let square = Square::at(file, 0).relative_to(side);
                setup[square] = Some(Piece::new(side, kind));
                setup[square.shifted(side.forward())] = Some(Piece::new(side, Pawn));
                if kind == Rook {
                    setup.castling_rooks |= square;
                }
            }
        }
        setup
    }
}

fn back_rank(number: usize) -> [PieceKind; 8] {
    const KNIGHT_PAIRS: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    // A pawn marks a file that is still free.
    let mut rank = [Pawn; 8];
    rank[number % 4 * 2 + 1] = Bishop;
    rank[number / 4 % 4 * 2] = Bishop;
    let (left, right) = KNIGHT_PAIRS[number / 96];
    for (free, kind) in [(number / 16 % 6, Queen), (right, Knight), (left, Knight), (0, Rook), (0, King), (0, Rook)] {
        if let Some(file) = rank.iter_mut().filter(|kind| **kind == Pawn).nth(free) {
            *file = kind;
        }
    }
    rank
}
