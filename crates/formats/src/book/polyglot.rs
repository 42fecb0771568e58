//! Polyglot's `.bin` format: big-endian entries of key, move, weight and four spare bytes, in the order of the keys.

use std::io;

use gambol_board::{Move, PieceKind, Position, Square};

use super::statistics::with_key;
use super::{BookMove, Match};

const ENTRY_BYTES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: u64,
    pub mv: u16,
    pub weight: u16,
}

pub(super) struct Polyglot(Vec<Entry>);

impl Polyglot {
    pub fn read(bytes: &[u8]) -> io::Result<Self> {
        let damaged = |what: String| Err(io::Error::new(io::ErrorKind::InvalidData, what));
        let (chunks, rest) = bytes.as_chunks::<ENTRY_BYTES>();
        let entry = |&bytes| {
            let bits = u128::from_be_bytes(bytes);
            Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
        };
        let entries: Vec<_> = chunks.iter().map(entry).collect();
        match entries.windows(2).position(|pair| pair[0].key > pair[1].key) {
            Some(index) => {
                damaged(format!("not a Polyglot book: the key at byte {} is out of order", 16 * (index + 1)))
            }
            None if !rest.is_empty() => damaged(format!("the Polyglot book is cut off at byte {}", bytes.len())),
            None => Ok(Self(entries)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let mut moves: Vec<BookMove> = Vec::new();
        for entry in with_key(&self.0, position.polyglot_key(), |entry| entry.key) {
            let Some(mv) = decode(position, entry.mv).filter(|_| entry.weight > 0) else { continue };
            let weight = u64::from(entry.weight);
            match moves.iter_mut().find(|known| known.mv == mv) {
                Some(known) => known.weight += weight,
                None => moves.push(BookMove { mv, weight, statistics: None, found: Match::Direct, names: Vec::new() }),
            }
        }
        moves
    }
}

/// Text in one-byte characters has no zeros, and wide text has its mark or a zero in every pair.
pub(super) fn looks_like_one(bytes: &[u8]) -> bool {
    let is_wide = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 0, 0xfe, 0xff, ..])
        || bytes.chunks(2).take(64).all(|pair| pair.contains(&0) && pair != [0, 0]);
    !is_wide && bytes.iter().take(ENTRY_BYTES).any(|&byte| byte == 0)
}

/// Castling is the king taking its rook, as in [`Move`].
pub(super) fn encode(mv: Move) -> u16 {
    (mv.promotion().map_or(0, PieceKind::index) << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

fn decode(position: &Position, code: u16) -> Option<Move> {
    let square = |bits: u16| Square::from_index(usize::from(bits & 63));
    let promotion = if code >> 12 == 0 { None } else { Some(*PieceKind::ALL.get(usize::from(code >> 12))?) };
    position.find_move(square(code >> 6)?, square(code)?, promotion)
}

pub(super) fn write(mut entries: Vec<Entry>) -> Vec<u8> {
    entries.sort_by_key(|entry| (entry.key, std::cmp::Reverse(entry.weight), entry.mv));
    let bits = |entry: Entry| u128::from(entry.key) << 64 | u128::from(entry.mv) << 48 | u128::from(entry.weight) << 32;
    entries.into_iter().flat_map(|entry| bits(entry).to_be_bytes()).collect()
}
