//! The sets of squares that rules speak of. Each is found in a position turned so that "we" are White.

use alloc::boxed::Box;
use alloc::vec::Vec;

use gambol_board::PieceKind::{self, King, Pawn};
use gambol_board::{Color, Position, SquareSet, attacks};

use crate::geometry::{CENTRE, ahead, beside, files, isolated, passed, ranks, whole_files};

/// Squares that belong to one side.
pub(super) type Feature = fn(&Position, Color) -> SquareSet;

pub(super) type Relation = fn(SquareSet) -> SquareSet;

pub(super) const AREAS: [(&str, SquareSet); 6] = [
    ("anywhere", SquareSet::ALL),
    ("centre", CENTRE),
    ("queenside", files(0, 2)),
    ("kingside", files(5, 7)),
    ("dark", SquareSet::DARK),
    ("light", SquareSet::LIGHT),
];

/// What can follow `our` or `their`, besides a kind of piece.
pub(super) const FEATURES: [(&str, Feature); 11] = [
    ("men", Position::by_color),
    ("pieces", |position, side| position.by_color(side) - position.by_kind(Pawn) - position.by_kind(King)),
    ("half", |_, side| ranks(side, 0, 3)),
    ("wing", |position, side| match position.king(side).file() {
        0..3 => files(0, 2),
        3..5 => files(3, 4),
        _ => files(5, 7),
    }),
    ("holes", |position, side| ranks(side, 2, 4) - beside(ahead(side, position.pieces(side, Pawn)))),
    ("passers", |position, side| passed(side, position.pieces(side, Pawn), position.pieces(!side, Pawn))),
    ("isolanis", |position, side| isolated(position.pieces(side, Pawn))),
    ("weak-pawns", |position, side| {
        let pawns = position.pieces(side, Pawn);
        pawns - beside(pawns | ahead(side, pawns))
    }),
    ("blocked-pawns", |position, side| position.pieces(side, Pawn) & position.pieces(!side, Pawn).forward(!side)),
    ("pawn-attacks", |position, side| attacks::pawns(side, position.pieces(side, Pawn))),
    ("free-files", |position, side| !whole_files(position.pieces(side, Pawn))),
];

/// What can stand before a region to make another.
pub(super) const RELATIONS: [(&str, Relation); 6] = [
    ("not", |squares| !squares),
    ("near", |squares| squares.into_iter().fold(squares, |near, square| near | attacks::king(square))),
    ("before", |squares| squares.forward(Color::White)),
    ("below", |squares| squares.forward(Color::Black)),
    ("ahead-of", |squares| ahead(Color::White, squares)),
    ("behind", |squares| ahead(Color::Black, squares)),
];

#[derive(Clone, Debug)]
pub(super) enum Region {
    Fixed(SquareSet),
    Pieces(Color, PieceKind),
    Feature(Color, Feature),
    Related(Relation, Box<Region>),
    All(Vec<Region>),
    Any(Vec<Region>),
}

impl Region {
    pub fn squares(&self, position: &Position) -> SquareSet {
        match self {
            Self::Fixed(squares) => *squares,
            Self::Pieces(side, kind) => position.pieces(*side, *kind),
            Self::Feature(side, feature) => feature(position, *side),
            Self::Related(relation, region) => relation(region.squares(position)),
            Self::All(regions) => regions.iter().fold(SquareSet::ALL, |all, region| all & region.squares(position)),
            Self::Any(regions) => regions.iter().fold(SquareSet::EMPTY, |any, region| any | region.squares(position)),
        }
    }
}
