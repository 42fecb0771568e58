//! How a table numbers its positions. Mirror images share a number, and so do the orders of like pieces.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use gambol_board::{Color, Piece, PieceKind, Position, Square};

use crate::material::Material;

const MOST_PIECES: usize = 7;
/// Where the first piece of a pawnless table may stand: under the long diagonal, then on it.
const TRIANGLE: [Square; 10] = {
    use Square as S;
    [S::B1, S::C1, S::D1, S::C2, S::D2, S::D3, S::A1, S::B2, S::C3, S::D4]
};
const PLACEMENTS_OF_THREE: u64 = 31_332;

type Squares = ArrayVec<Square, MOST_PIECES>;

/// Pieces that are numbered together, and what their number is multiplied by.
#[derive(Clone, Copy, Debug)]
struct Group {
    length: usize,
    factor: u64,
}

/// The numbering for one side to move and, with pawns, one file of the leading pawn.
#[derive(Debug)]
pub struct Numbering {
    pieces: ArrayVec<Piece, MOST_PIECES>,
    groups: ArrayVec<Group, MOST_PIECES>,
    /// How many numbers there are.
    pub size: u64,
}

impl Numbering {
    /// `codes` lists the pieces. `turns` says when the leading group and the other side's pawns take their factors; the
    /// other groups take the turns between.
    pub fn new(material: Material, file: u8, codes: &[u8], turns: [u8; 2]) -> Option<Self> {
        let piece = |&code: &u8| {
            Some(Piece::new(
                Color::ALL[usize::from(code / 8)],
                *PieceKind::ALL.get(usize::from(code % 8).checked_sub(1)?)?,
            ))
        };
        let pieces: ArrayVec<_, MOST_PIECES> = codes.iter().map(piece).collect::<Option<_>>()?;
        let (leading, leading_size) = match material.sides_with_pawns() {
            0 if material.has_a_single_piece() => (3, PLACEMENTS_OF_THREE),
            0 => (2, KING_PAIRS.len() as u64),
            _ => {
                let pawns = pieces.iter().take_while(|&&piece| piece == pieces[0]).count();
                (pawns, placements_before(Square::new(file, 7)?, pawns))
            }
        };
        let lengths = [leading].into_iter().chain(pieces[leading..].chunk_by(|a, b| a == b).map(<[Piece]>::len));
        let mut groups: ArrayVec<_, MOST_PIECES> = lengths.map(|length| Group { length, factor: 0 }).collect();

        let special = material.sides_with_pawns().max(1);
        let mut free = 64 - groups.get(..special)?.iter().map(|group| group.length).sum::<usize>();
        let mut size = 1_u64;
        let mut others = special..groups.len();
        for turn in 0..groups.len() as u8 {
            let index = turns[..special].iter().position(|&own| own == turn).or_else(|| others.next())?;
            let Group { length, factor } = &mut groups[index];
            *factor = size;
            size *= match index {
                0 => leading_size,
                1 if special == 2 => binomial(48 - leading, *length),
                _ => binomial(free, *length),
            };
            free -= if index < special { 0 } else { *length };
        }
        Some(Self { pieces, groups, size })
    }

    /// For a table with pawns, the file from a to d of the leading one.
    pub fn file_of(&self, position: &Position) -> u8 {
        let Piece { color, kind } = self.pieces[0];
        if kind != PieceKind::Pawn {
            return 0;
        }
        let leading = position.pieces(color, kind).into_iter().max_by_key(|&square| pawn_code(square));
        leading.map_or(0, |square| square.file().min(7 - square.file()))
    }

    /// The position must have the table's material, in the table's colours.
    pub fn number(&self, position: &Position) -> Option<u64> {
        let mut squares = Squares::new();
        for piece in &self.pieces {
            squares
                .push(position.pieces(piece.color, piece.kind).into_iter().find(|square| !squares.contains(square))?);
        }
        let leading = self.groups[0].length;
        let mut number = self.groups[0].factor
            * if self.pieces[0].kind == PieceKind::Pawn {
                number_leading_pawns(&mut squares, leading)
            } else {
                number_leading_pieces(&mut squares, leading)?
            };
        let mut placed = leading;
        for group in &self.groups[1..] {
            let (earlier, later) = squares.split_at_mut(placed);
            let own = &mut later[..group.length];
            own.sort_unstable();
            let first_square = if self.pieces[placed].kind == PieceKind::Pawn { 8 } else { 0 };
            let code = |square: &Square| (square.index() - count_below(*square, earlier)).saturating_sub(first_square);
            number += group.factor * combination(own.iter().map(code));
            placed += group.length;
        }
        Some(number)
    }
}

fn number_leading_pawns(squares: &mut [Square], count: usize) -> u64 {
    squares[..count].sort_unstable_by_key(|&square| std::cmp::Reverse(pawn_code(square)));
    reflect_if(squares[0].file() > 3, squares, Square::flip_file);
    squares[1..count].sort_unstable_by_key(|&square| pawn_code(square));
    placements_before(squares[0], count) + combination(squares[1..count].iter().map(|&square| pawn_code(square)))
}

/// From 47 on a2 down to 0 on e7: the pawn nearest the edge, and then nearest home, leads.
fn pawn_code(square: Square) -> usize {
    let (file, rank) = (usize::from(square.file()), usize::from(square.rank()));
    (49 - 12 * file.min(7 - file)).saturating_sub(2 * rank + file / 4)
}

/// The placements of so many pawns whose leader stands lower on this square's file.
fn placements_before(square: Square, pawns: usize) -> u64 {
    let lower = (1..square.rank()).filter_map(|rank| Square::new(square.file(), rank));
    lower.map(|leader| binomial(pawn_code(leader), pawns - 1)).sum()
}

fn number_leading_pieces(squares: &mut [Square], count: usize) -> Option<u64> {
    reflect_if(squares[0].file() > 3, squares, Square::flip_file);
    reflect_if(squares[0].rank() > 3, squares, Square::flip_rank);
    let first_off = squares[..count].iter().copied().position(|square| !is_on_diagonal(square));
    reflect_if(first_off.is_some_and(|index| squares[index].rank() > squares[index].file()), squares, transposed);
    if count == 2 {
        return KING_PAIRS.iter().position(|pair| pair == &squares[..2]).map(|number| number as u64);
    }

    // Of three pieces, the first so many are on the diagonal, the next is under it, and the rest are anywhere.
    let free = |index: usize| squares[index].index() - count_below(squares[index], &squares[..index]);
    let along = |index: usize| usize::from(squares[index].rank()) - count_below(squares[index], &squares[..index]);
    let under = |index: usize| {
        let (file, rank) = (usize::from(squares[index].file()), usize::from(squares[index].rank()));
        rank * (15 - rank) / 2 + file - rank - 1
    };
    let sizes = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28];
    let within = match first_off {
        Some(0) => (TRIANGLE.iter().position(|&square| square == squares[0])? * 63 + free(1)) * 62 + free(2),
        Some(1) => (along(0) * 28 + under(1)) * 62 + free(2),
        Some(_) => (along(0) * 7 + along(1)) * 28 + under(2),
        None => (along(0) * 7 + along(1)) * 6 + along(2),
    };
    Some((sizes[..first_off.unwrap_or(3)].iter().sum::<usize>() + within) as u64)
}

/// The 462 ways for two kings to stand, those with both on the diagonal last.
static KING_PAIRS: LazyLock<Vec<[Square; 2]>> = LazyLock::new(|| {
    let mut pairs: Vec<_> = TRIANGLE.into_iter().flat_map(|first| Square::ALL.map(|second| [first, second])).collect();
    pairs.retain(|&[first, second]| {
        first.distance(second) > 1 && !(is_on_diagonal(first) && second.rank() > second.file())
    });
    pairs.sort_by_key(|pair| pair.iter().copied().all(is_on_diagonal));
    pairs
});

fn is_on_diagonal(square: Square) -> bool {
    square.file() == square.rank()
}

fn transposed(square: Square) -> Square {
    Square::ALL[usize::from(8 * square.file() + square.rank())]
}

fn reflect_if(is_wanted: bool, squares: &mut [Square], reflect: fn(Square) -> Square) {
    if is_wanted {
        for square in squares {
            *square = reflect(*square);
        }
    }
}

fn count_below(square: Square, others: &[Square]) -> usize {
    others.iter().filter(|&&other| other < square).count()
}

/// The place of a set among all of its size, from its members in rising order.
fn combination(members: impl Iterator<Item = usize>) -> u64 {
    members.zip(1..).map(|(member, count)| binomial(member, count)).sum()
}

fn binomial(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) as u64 / (taken as u64 + 1))
}
