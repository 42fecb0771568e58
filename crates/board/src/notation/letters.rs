//! The piece letters of each language.

use core::{fmt, str::FromStr};

use super::UnknownName;
use crate::{Color, Piece, PieceKind};

macro_rules! languages {
    ($($language:ident $name:literal $letters:literal,)*) => {
        /// The symbols for the pieces in algebraic notation. It parses from and displays as its English name.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Letters {
            /// Pawn to king: `PNBRQK`.
            #[default]
            English,
            $(#[doc = concat!("Pawn to king: `", $letters, "`.")] $language,)*
            /// The Unicode chess symbols, which are also read along with every language.
            Figurines,
        }

        impl Letters {
            /// Every language, and the figurines.
            pub const ALL: &[Self] = &[Self::English, $(Self::$language,)* Self::Figurines];

            const fn name(self) -> &'static str {
                match self {
                    Self::English => "english",
                    $(Self::$language => $name,)*
                    Self::Figurines => "figurines",
                }
            }

            const fn ascii(self) -> &'static [u8] {
                match self {
                    Self::English | Self::Figurines => b"PNBRQK",
                    $(Self::$language => $letters.as_bytes(),)*
                }
            }
        }
    };
}

languages! {
    Czech "czech" "PJSVDK",
    Danish "danish" "BSLTDK",
    Dutch "dutch" "OPLTDK",
    Estonian "estonian" "PROVLK",
    Finnish "finnish" "PRLTDK",
    French "french" "PCFTDR",
    German "german" "BSLTDK",
    Hungarian "hungarian" "GHFBVK",
    Icelandic "icelandic" "PRBHDK",
    Italian "italian" "PCATDR",
    Norwegian "norwegian" "BSLTDK",
    Polish "polish" "PSGWHK",
    Portuguese "portuguese" "PCBTDR",
    Romanian "romanian" "PCNTDR",
    Spanish "spanish" "PCATDR",
    Swedish "swedish" "BSLTDK",
}

impl Letters {
    /// The symbol for a kind of piece.
    pub const fn symbol(self, kind: PieceKind) -> char {
        match self {
            Self::Figurines => Piece::new(Color::White, kind).figurine(),
            _ => self.ascii()[kind.index()] as char,
        }
    }

    /// The kind that an upper-case letter stands for.
    #[inline]
    pub(super) fn kind(self, letter: u8) -> Option<PieceKind> {
        self.ascii().iter().position(|&own| own == letter).map(|index| PieceKind::from_index(index as u8))
    }

    /// This language's letter for a figurine of either colour.
    pub(super) fn letter_for_figurine(self, figurine: char) -> Option<u8> {
        let depicts = |kind| Color::ALL.into_iter().any(|color| Piece::new(color, kind).figurine() == figurine);
        PieceKind::ALL.into_iter().find(|&kind| depicts(kind)).map(|kind| self.ascii()[kind.index()])
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Letters {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up(name, Self::ALL, Self::name)
    }
}
