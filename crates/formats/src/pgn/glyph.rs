//! Numeric annotation glyphs.

use std::fmt;

use crate::text::is_dash;

/// A numeric annotation glyph (NAG). It displays as `$1`.
#[doc(alias = "NAG")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph(pub u8);

/// The printed symbols for each glyph.
const SYMBOLS: &[(u8, &str)] = &[
    (1, "!"),
    (2, "?"),
    (3, "!! !!! ‼"),
    (4, "?? ??? ⁇"),
    (5, "!? ⁉"),
    (6, "?! ⁈"),
    (7, "□"),
    (10, "= == =/="),
    (13, "∞ ~ ~~"),
    (14, "+= +/= ⩲"),
    (15, "=+ =/+ ⩱"),
    (16, "+/- ±"),
    (17, "-/+ ∓"),
    (18, "+-"),
    (19, "-+"),
    (20, "+-- ++--"),
    (21, "--+ -++ --++"),
    (22, "⨀ ⊙"),
    (26, "○"),
    (32, "⟳"),
    (36, "↑"),
    (40, "→"),
    (44, "=/∞ ∞/= =∞ ~/= =/~ ⯹"),
    (132, "⇆ ⇄"),
    (138, "⨁ ⊕"),
    (140, "∆ Δ"),
    (142, "⌓ ≥"),
    (143, "≤"),
    (146, "N TN"),
    (201, "D"),
];

impl Glyph {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    /// How it is printed, such as `!?` or `+-`, if it has a symbol.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|&&(number, _)| number == self.0)?.1.split(' ').next()
    }

    pub(super) fn from_symbol(word: &str) -> Option<Self> {
        let plain = || word.chars().map(|c| if is_dash(c) { '-' } else { c });
        let found = SYMBOLS.iter().find(|(_, symbols)| symbols.split(' ').any(|symbol| symbol.chars().eq(plain())));
        found.map(|&(number, _)| Self(number))
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}
