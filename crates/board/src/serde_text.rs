//! Serde support: the text that chess programs already exchange, and the packed forms as their numbers.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Game, Move, Notation, PackedMove, PackedPosition, Position, Square};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Move, Position, Square);
// A move's text means nothing without its position: read a string and call `Position::parse_move`.
from_text!(Position, Square);

macro_rules! as_number {
    ($($type:ty: $number:ty, $to:ident, $from:ident;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.$to().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$number>::deserialize(deserializer).map(Self::$from)
            }
        }
    )*};
}

as_number! {
    PackedMove: u16, bits, from_bits;
    PackedPosition: [u8; 32], to_bytes, from_bytes;
}

/// A pair: the starting position, and the moves as [`Notation::Chess960`] writes them.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Coordinates do not depend on the position.
        let moves: Vec<_> = self.moves().map(|mv| self.start().write_move(mv, Notation::Chess960)).collect();
        (self.start(), moves).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (start, moves) = <(Position, Vec<String>)>::deserialize(deserializer)?;
        let mut game = Self::new(start);
        for text in moves {
            let mv = if text == "0000" { Ok(Move::NULL) } else { game.position().parse_move(text) };
            game.play(mv.map_err(D::Error::custom)?).map_err(D::Error::custom)?;
        }
        Ok(game)
    }
}
