//! The 0x88 difference table.

use super::{BISHOP_STEPS, Cell, KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURE_STEPS, index};
use crate::{Color, Piece, PieceKind, Square};

/// How one square lies from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    step: i8,
    distance: u8,
    /// A bit for each piece, at its cell's `piece_slot`.
    attackers: u16,
}

impl Difference {
    /// The step that, repeated, leads from the first square to the second, if they share a line.
    #[inline]
    pub const fn step(self) -> Option<isize> {
        if self.step == 0 { None } else { Some(self.step as isize) }
    }

    /// The number of king moves between the squares.
    #[inline]
    pub const fn distance(self) -> u8 {
        self.distance
    }

    /// Whether `piece` on the first square attacks the second when nothing stands between.
    #[inline]
    pub const fn can_attack(self, piece: Piece) -> bool {
        self.suits(Cell::new(piece.color, piece.kind))
    }

    #[inline]
    pub(crate) const fn suits(self, attacker: Cell) -> bool {
        self.attackers >> attacker.piece_slot() & 1 != 0
    }

    /// Zero for squares that share no line.
    #[inline]
    pub(crate) const fn raw_step(self) -> i8 {
        self.step
    }
}

/// How `to` lies from `from`, by one lookup.
///
/// ```
/// use gambol_board::{Square, mailbox};
///
/// let difference = mailbox::difference(Square::C1, Square::H6);
/// assert_eq!((difference.step(), difference.distance()), (Some(17), 5));
/// ```
#[inline]
pub const fn difference(from: Square, to: Square) -> Difference {
    between_cells(index(from) as u8, index(to) as u8)
}

#[inline]
pub(crate) const fn between_cells(from: u8, to: u8) -> Difference {
    TABLE[to.wrapping_sub(from) as usize]
}

/// Differences run from -119 to 119, so their low byte indexes the table.
static TABLE: [Difference; 256] = {
    let mut table = [Difference { step: 0, distance: 0, attackers: 0 }; 256];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (Square::ALL[pair / 64], Square::ALL[pair % 64]);
        let delta = index(to) as isize - index(from) as isize;
        table[delta as u8 as usize] = describe(delta, from.distance(to));
        pair += 1;
    }
    table
};

const fn describe(delta: isize, distance: u8) -> Difference {
    let on_line = distance > 0 && delta % distance as isize == 0 && is_among(delta / distance as isize, &KING_STEPS);
    let step = if on_line { delta / distance as isize } else { 0 };
    let mut attackers = 0;
    let mut piece = 0;
    while piece < 12 {
        let color = Color::ALL[piece / 6];
        let kind = PieceKind::ALL[piece % 6];
        let attacks = match kind {
            PieceKind::Pawn => is_among(delta, &PAWN_CAPTURE_STEPS[color.index()]),
            PieceKind::Knight => is_among(delta, &KNIGHT_STEPS),
            PieceKind::Bishop => is_among(step, &BISHOP_STEPS),
            PieceKind::Rook => on_line && !is_among(step, &BISHOP_STEPS),
            PieceKind::Queen => on_line,
            PieceKind::King => distance == 1,
        };
        attackers |= (attacks as u16) << Cell::new(color, kind).piece_slot();
        piece += 1;
    }
    Difference { step: step as i8, distance, attackers }
}

const fn is_among(step: isize, steps: &[isize]) -> bool {
    match steps {
        [] => false,
        [first, rest @ ..] => *first == step || is_among(step, rest),
    }
}

/// Whether a piece could attack a cell or one of its neighbours, on an empty board.
#[inline]
pub(crate) fn could_attack_near(attacker: Cell, from: u8, to: u8) -> bool {
    static NEAR_ATTACKERS: [u16; 256] = {
        let mut table = [0; 256];
        let mut i = 0;
        while i < 256 * 8 {
            let delta = (i / 8) as u8;
            table[i / 8] |=
                TABLE[i / 8].attackers | TABLE[delta.wrapping_add_signed(KING_STEPS[i % 8] as i8) as usize].attackers;
            i += 1;
        }
        table
    };
    NEAR_ATTACKERS[usize::from(to.wrapping_sub(from))] >> attacker.piece_slot() & 1 != 0
}

/// The neighbours of `to` that a piece could attack on an empty board, a bit for each of the king's steps.
#[inline]
pub(crate) fn steps_in_range(attacker: Cell, from: u8, to: u8) -> u8 {
    static WAYS: [[u8; 16]; 256] = {
        let mut table = [[0; 16]; 256];
        let mut i = 0;
        while i < 256 * 16 * 8 {
            let delta = i / (16 * 8);
            let slot = i / 8 % 16;
            let way = i % 8;
            let neighbour = (delta as u8).wrapping_add_signed(KING_STEPS[way] as i8);
            table[delta][slot] |= ((TABLE[neighbour as usize].attackers >> slot & 1) as u8) << way;
            i += 1;
        }
        table
    };
    WAYS[usize::from(to.wrapping_sub(from))][attacker.piece_slot()]
}
