//! The `Variant` tag.

/// What servers and programs call standard chess, and Chess960, without case, spaces or punctuation.
const STANDARD: &str = "standard normal chess standardchess normalchess orthodox regular classic classical \
    fromposition setup custom odds oddschess thematic untimed lightning bullet blitz rapid";
const CHESS960: &str =
    "chess960 960 frc dfrc fischerandom fischerrandom fischerrandomchess fisherrandom wildfr freestyle freestylechess";

/// The kinds of chess that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard chess, from any position.
    Standard,
    /// Chess960.
    Chess960,
}

impl Variant {
    /// What a `Variant` tag means, if it is one of these. A tag that names nothing means standard chess.
    ///
    /// ```
    /// use gambol_formats::pgn::Variant;
    ///
    /// let named = ["Fischer Random", "From Position", "?", "Atomic"].map(Variant::named);
    /// assert_eq!(named, [Some(Variant::Chess960), Some(Variant::Standard), Some(Variant::Standard), None]);
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        if !name.contains(char::is_alphanumeric) || is_one_of(STANDARD, name) {
            Some(Self::Standard)
        } else {
            is_one_of(CHESS960, name).then_some(Self::Chess960)
        }
    }
}

fn is_one_of(names: &str, variant: &str) -> bool {
    let plain = || variant.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    names.split(' ').any(|known| known.chars().eq(plain()))
}
