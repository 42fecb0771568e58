//! Where UTF-16 or UTF-32 starts and ends. Files of games get joined, whatever their encodings.

use encoding_rs::{UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wide {
    /// The bytes of a code unit.
    pub width: usize,
    is_big_endian: bool,
}

impl Wide {
    /// Where wide text starts, if the byte at `at` is its byte-order mark or the first of its regular zeros. Within a
    /// file a mark needs a wide character after it, because in Windows-1251 its bytes are letters.
    pub fn starting_near(raw: &[u8], at: usize, is_start: bool) -> Option<(usize, Self)> {
        let (start, width, is_big_endian) = match raw[at..] {
            [0xff, 0xfe, 0, 0, ..] => (at, 4, false),
            [0, 0, 0xfe, 0xff, ..] => (at, 4, true),
            [0xff, 0xfe, _, 0, ..] => (at, 2, false),
            [0xfe, 0xff, 0, ..] => (at, 2, true),
            [first @ 0xff, 0xfe, ..] | [first @ 0xfe, 0xff, ..] if is_start && at == 0 => (0, 2, first == 0xfe),
            [0, 0, 0, 1..0x80, 0, 0, 0, 1..0x80, ..] if is_start && at <= 1 => (0, 4, at == 0),
            [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] if at == 0 => (0, 2, true),
            [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => (at - 1, 2, false),
            _ => return None,
        };
        Some((start, Self { width, is_big_endian }))
    }

    /// The encoding in which the text goes on here: this one, the other byte order, or none that is wide.
    pub fn going_on(self, raw: &[u8]) -> Option<Self> {
        if raw.starts_with(b"[Event") || raw.starts_with("\u{feff}".as_bytes()) {
            None
        } else if self.unit(raw) == Some(0xfffe) {
            Some(Self { is_big_endian: !self.is_big_endian, ..self })
        } else {
            Some(self)
        }
    }

    /// The bytes of the next run that is all ASCII or has none, up to about `wanted`. It has at least one unit, and
    /// never ends within a surrogate pair or a CRLF.
    pub fn run(self, raw: &[u8], wanted: usize) -> usize {
        let is_ascii = |at: usize| self.unit(&raw[at..]).map(|unit| unit < 0x80);
        let mut end = self.width.min(raw.len());
        while end < wanted && is_ascii(end) == is_ascii(0) && self.going_on(&raw[end..]) == Some(self) {
            end = raw.len().min(end + self.width);
        }
        let last = self.unit(&raw[end.saturating_sub(self.width)..]);
        match (last, self.unit(&raw[end..])) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) | (Some(0x0d), Some(0x0a)) => end + self.width,
            _ => end,
        }
    }

    pub fn decode(self, raw: &[u8]) -> String {
        if self.width == 4 {
            let character = |bytes| self.unit(bytes).and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
            return raw.chunks(4).map(character).collect();
        }
        let encoding = if self.is_big_endian { UTF_16BE } else { UTF_16LE };
        encoding.decode_without_bom_handling(raw).0.into_owned()
    }

    fn unit(self, raw: &[u8]) -> Option<u32> {
        let bytes = raw.get(..self.width)?.iter();
        let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        Some(if self.is_big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) })
    }
}
