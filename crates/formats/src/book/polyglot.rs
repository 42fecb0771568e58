//! Polyglot's `.bin` format: big-endian entries of key, move, weight and four spare bytes, in the order of the keys.

use std::io;

use gambol_board::{PackedMove, PieceKind, Position, Square};

use super::statistics::with_key;
use super::{BookMove, Entry, Match};

const ENTRY_BYTES: usize = 16;

type Bytes = [u8; ENTRY_BYTES];

/// The file as it is.
pub(super) struct Polyglot(Vec<u8>);

fn key(bytes: &Bytes) -> u64 {
    (u128::from_be_bytes(*bytes) >> 64) as u64
}

/// Castling is the king taking its rook, as in [`PackedMove`].
fn decode(bytes: &Bytes) -> Option<Entry> {
    let bits = u128::from_be_bytes(*bytes);
    let code = (bits >> 48) as u16;
    let weight = (bits >> 32) as u16;
    let square = |bits: u16| Square::from_index(usize::from(bits & 63));
    let promotion = if code >> 12 == 0 { None } else { Some(*PieceKind::ALL[..5].get(usize::from(code >> 12))?) };
    let mv = PackedMove::new(square(code >> 6)?, square(code)?, promotion);
    (code != 0).then(|| Entry { polyglot_key: key(bytes), position: None, mv, weight: weight.into() })
}

impl Polyglot {
    pub fn read(bytes: Vec<u8>) -> io::Result<Self> {
        let damaged = |what: String| Err(io::Error::new(io::ErrorKind::InvalidData, what));
        let (entries, rest) = bytes.as_chunks::<ENTRY_BYTES>();
        match entries.windows(2).position(|pair| key(&pair[0]) > key(&pair[1])) {
            Some(index) => {
                damaged(format!("not a Polyglot book: the key at byte {} is out of order", 16 * (index + 1)))
            }
            None if !rest.is_empty() => damaged(format!("the Polyglot book is cut off at byte {}", bytes.len())),
            None => Ok(Self(bytes)),
        }
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.0.as_chunks().0.iter().filter_map(decode)
    }

    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = Vec::new();
        let entries = with_key(self.0.as_chunks().0, position.polyglot_key(), key).iter().filter_map(decode);
        for Entry { mv, weight, .. } in entries.filter(|entry| entry.weight > 0) {
            if let Some(mv) = position.find_move(mv.from(), mv.to(), mv.promotion()) {
                add_weight(&mut moves, mv, weight);
            }
        }
        moves
    }
}

pub(super) fn add_weight(moves: &mut Vec<BookMove>, mv: gambol_board::Move, weight: u64) {
    match moves.iter_mut().find(|known| known.mv == mv) {
        Some(known) => known.weight += weight,
        None => moves.push(BookMove { mv, weight, statistics: None, found: Match::Direct, names: Vec::new() }),
    }
}

/// Whether the start of a file has the structure of a Polyglot book: keys in order, with moves that pieces can make.
pub fn looks_like_polyglot(start: &[u8]) -> bool {
    let (entries, _) = start.as_chunks::<ENTRY_BYTES>();
    // Under the key 0, some books have a header.
    let keyed = || entries.iter().filter(|bytes| key(bytes) != 0);
    let has_sound_move = |bytes: &&Bytes| decode(bytes).is_some_and(|entry| is_possible(entry.mv));
    // Text has no zeros, and wide text has one in every pair of bytes.
    let is_binary = |bytes: &Bytes| bytes.contains(&0) && bytes[2..8].chunks(2).any(|pair| !pair.contains(&0));
    entries.is_sorted_by_key(key)
        && keyed().any(is_binary)
        && 10 * keyed().filter(has_sound_move).count() > 9 * keyed().count()
}

/// Whether a queen or a knight could make the move on an empty board.
fn is_possible(mv: PackedMove) -> bool {
    let files = (mv.from().index() % 8).abs_diff(mv.to().index() % 8);
    let ranks = (mv.from().index() / 8).abs_diff(mv.to().index() / 8);
    mv.from() != mv.to() && (files == ranks || files * ranks == 0 || files * ranks == 2)
}

/// One position's entries, with the weights scaled to fit. A move without weight is left out.
pub(super) fn entries(key: u64, moves: &[(PackedMove, u64)]) -> Vec<Bytes> {
    let divisor = moves.iter().map(|(_, weight)| weight.div_ceil(u16::MAX.into())).max().unwrap_or(1);
    let encode = |&(mv, weight): &(PackedMove, u64)| {
        let code = mv.promotion().map_or(0, PieceKind::index) << 12 | mv.from().index() << 6 | mv.to().index();
        (u128::from(key) << 64 | (code as u128) << 48 | u128::from(weight.div_ceil(divisor)) << 32).to_be_bytes()
    };
    moves.iter().filter(|(_, weight)| *weight > 0).map(encode).collect()
}

/// By key, and then the weightiest first.
pub(super) fn write(mut entries: Vec<Bytes>) -> Vec<u8> {
    entries.sort_unstable_by_key(|bytes| (key(bytes), !bytes[10], !bytes[11], bytes[8], bytes[9]));
    entries.into_flattened()
}
