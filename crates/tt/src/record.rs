//! What a table can hold.

/// The bits that a [`Record`] may use. The table keeps the search's generation in the other five of a word.
pub const RECORD_BITS: u32 = 59;

/// An entry type of your own, for a [`TableOf`](crate::TableOf).
///
/// ```
/// use gambol_tt::{Record, TableOf};
///
/// /// The leaves under a position.
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Perft {
///     depth: u8,
///     leaves: u32,
/// }
///
/// impl Record for Perft {
///     fn pack(self) -> u64 {
///         u64::from(self.leaves) << 8 | u64::from(self.depth)
///     }
///
///     fn unpack(bits: u64, _age: u8) -> Self {
///         Self { depth: bits as u8, leaves: (bits >> 8) as u32 }
///     }
///
///     fn priority(self) -> u8 {
///         self.depth
///     }
/// }
///
/// let table = TableOf::<Perft>::new(1)?;
/// table.store(0xfeed_beef, Perft { depth: 3, leaves: 8902 });
/// assert_eq!(table.probe(0xfeed_beef), Some(Perft { depth: 3, leaves: 8902 }));
/// # Ok::<(), gambol_tt::SizeError>(())
/// ```
pub trait Record: Copy {
    /// The record as a number of at most [`RECORD_BITS`] bits. A table panics if it is given more.
    fn pack(self) -> u64;

    /// The inverse of [`pack`](Self::pack). `age` tells how many searches have begun since it was stored, modulo 31.
    fn unpack(bits: u64, age: u8) -> Self;

    /// How much it is worth keeping: usually its depth.
    fn priority(self) -> u8;
}
